select
    city,
    count(*) as orders,
    sum(amount) as revenue,
    target,
    round(100 * sum(amount) / target) as percent_of_target
from shop.sales
join targets using (city)
group by city, target
