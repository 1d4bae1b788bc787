select city, count(*) as orders, sum(amount) as revenue
from orders
group by city
