select
    orders.id,
    orders.day,
    orders.city,
    products.name as product,
    orders.quantity * orders.price as amount
from orders
join products using (sku)
