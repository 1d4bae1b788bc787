"""A wholesaler's tables in the manner of TPC-H, and analytical queries over them."""

from typing import NamedTuple

ORDERS = 150_000  # with four items each


class Table(NamedTuple):
    rows: int
    key: str
    columns: str  # from the row's number `n`, and the random numbers `a`, `b` and `c`
    is_merged: bool = False

    def select(self, day: str) -> str:
        """Day 0 gives every row. A later day changes all of them, or a twentieth if it merges."""
        step = f"case {day} when 0 then 1 else 20 end" if self.is_merged else "1"
        chance = ", ".join(
            f"abs(hashint8extended(n, {day} * 3 + {seed} + {self.rows}) >> 33)::int as {name}"
            for seed, name in enumerate("abc")
        )
        numbers = f"generate_series(0, {self.rows - 1}, {step}) n"
        columns = " ".join(self.columns.split())
        return f"select {columns} from (select n, {chance} from {numbers} offset 0) chance"


def tables(orders: int) -> dict[str, Table]:
    customers, parts, suppliers = orders // 10, orders // 8, orders // 150
    ordered = "date '2020-01-01' + abs(hashint4({}) % 2400)"
    # Each part has four suppliers.
    supplier = f"({{}} + {{}} * {suppliers // 4}) % {suppliers}"
    return {
        "nations": Table(
            25, "nation_id", "n as nation_id, 'nation ' || n as nation, n % 5 as region"
        ),
        "suppliers": Table(
            suppliers,
            "supplier_id",
            "n as supplier_id, md5(a::text) as supplier, b % 25 as nation_id",
        ),
        "parts": Table(
            parts,
            "part_id",
            """n as part_id, md5(a::text) as part, 'brand ' || a % 25 as brand,
            'kind ' || b % 150 as kind, 1 + c % 50 as size""",
        ),
        "offers": Table(
            parts * 4,
            "part_id, supplier_id",
            f"""n / 4 as part_id, {supplier.format("n / 4", "n % 4")} as supplier_id,
            a % 10000 as stock, round(b % 100000 / 100.0, 2) as cost, md5(c::text) as remark""",
        ),
        "customers": Table(
            customers,
            "customer_id",
            """n as customer_id, md5(a::text) as customer, a % 25 as nation_id,
            'segment ' || b % 5 as segment, round(c % 1000000 / 100.0, 2) as balance""",
            is_merged=True,
        ),
        "orders": Table(
            orders,
            "order_id",
            f"""n as order_id, a % {customers * 2 // 3} as customer_id,
            {ordered.format("n")} as ordered_on, 'priority ' || b % 5 as priority,
            round(c % 50000000 / 100.0, 2) as total, md5(c::text) as remark""",
            is_merged=True,
        ),
        "items": Table(
            orders * 4,
            "order_id, line",
            f"""n / 4 as order_id, n % 4 as line, a % {parts} as part_id,
            {supplier.format(f"a % {parts}", "b % 4")} as supplier_id, 1 + c % 50 as quantity,
            round(b % 10000000 / 100.0, 2) as price, round(c % 11 / 100.0, 2) as discount,
            (array['kept', 'returned', 'open'])[1 + a / 7 % 3] as state,
            {ordered.format("n / 4")} + b % 121 as shipped_on,
            {ordered.format("n / 4")} + 30 + c % 61 as promised_on,
            'mode ' || c / 100 % 7 as mode, md5(a::text) as remark""",
            is_merged=True,
        ),
    }


QUERIES = {
    "totals by state": """
        select state, mode, sum(quantity) as quantity, sum(price * (1 - discount)),
               avg(discount), count(*)
        from items where shipped_on < '2026-06-01' group by 1, 2 order by 1, 2""",
    "a year's discounts": """
        select sum(price * discount) from items
        where shipped_on >= '2022-01-01' and shipped_on < '2023-01-01'
          and discount between 0.05 and 0.07 and quantity < 24""",
    "largest unshipped orders": """
        select order_id, sum(price * (1 - discount)) from customers
        join orders using (customer_id) join items using (order_id)
        where segment = 'segment 1' and ordered_on < '2023-03-15' and shipped_on > '2023-03-15'
        group by 1 order by 2 desc, 1 limit 10""",
    "orders with a late item": """
        select priority, count(*) from orders
        where ordered_on >= '2021-07-01' and ordered_on < '2021-10-01' and exists (
            select from items where order_id = orders.order_id and shipped_on > promised_on
        ) group by 1 order by 1""",
    "sales within a nation": """
        select nation, sum(price * (1 - discount)) from customers
        join orders using (customer_id) join items using (order_id)
        join suppliers using (supplier_id, nation_id) join nations using (nation_id)
        where region = 2 and ordered_on >= '2022-01-01' and ordered_on < '2023-01-01'
        group by 1 order by 1""",
    "trade between two nations": """
        select seller.nation, extract(year from shipped_on), sum(price) from items
        join suppliers using (supplier_id) join orders using (order_id)
        join customers using (customer_id)
        join nations seller on seller.nation_id = suppliers.nation_id
        join nations buyer on buyer.nation_id = customers.nation_id
        where (seller.nation, buyer.nation) in (('nation 3', 'nation 7'), ('nation 7', 'nation 3'))
        group by 1, 2 order by 1, 2""",
    "profit by nation and year": """
        select nation, extract(year from ordered_on), sum(price - cost * quantity) from items
        join parts using (part_id) join offers using (part_id, supplier_id)
        join suppliers using (supplier_id) join nations using (nation_id)
        join orders using (order_id)
        where part like 'a%' group by 1, 2 order by 1, 2""",
    "customers who return most": """
        select customer_id, nation, sum(price) from customers
        join orders using (customer_id) join items using (order_id) join nations using (nation_id)
        where ordered_on >= '2021-10-01' and ordered_on < '2022-01-01' and state = 'returned'
        group by 1, 2 order by 3 desc, 1 limit 20""",
    "cheapest offers": """
        select part_id, supplier, cost from parts
        join offers using (part_id) join suppliers using (supplier_id)
        where size = 15 and cost = (select min(cost) from offers where part_id = parts.part_id)
        order by 1, 2""",
    "customers by their number of orders": """
        select placed, count(*) from (
            select count(order_id) as placed from customers left join orders using (customer_id)
            group by customer_id
        ) counted group by 1 order by 1""",
    "a month's share of a brand": """
        select sum(price) filter (where brand = 'brand 3') / sum(price)
        from items join parts using (part_id)
        where shipped_on >= '2023-09-01' and shipped_on < '2023-10-01'""",
    "bulk orders": """
        select customer, order_id, total from customers join orders using (customer_id)
        where order_id in (select order_id from items group by 1 having sum(quantity) > 185)
        order by 3 desc, 2 limit 100""",
    "rich customers without orders": """
        select segment, count(*), sum(balance) from customers
        where balance > (select avg(balance) from customers)
          and not exists (select from orders where customer_id = customers.customer_id)
        group by 1 order by 1""",
    "a region's share by year": """
        select extract(year from ordered_on), sum(price) filter (where nation_id = 4) / sum(price)
            as share
        from items join parts using (part_id) join suppliers using (supplier_id)
        join orders using (order_id)
        where kind = 'kind 17' group by 1 order by 1""",
    "where the stock's value lies": """
        with held as (
            select part_id, sum(cost * stock) as worth
            from offers join suppliers using (supplier_id) where nation_id = 7 group by 1
        ) select * from held where worth > (select sum(worth) / 1000 from held) order by 2 desc""",
    "urgent orders by mode": """
        select mode, count(*) filter (where priority < 'priority 2') as urgent, count(*)
        from orders join items using (order_id)
        where mode in ('mode 1', 'mode 4') and shipped_on > promised_on
          and shipped_on >= '2022-01-01' and shipped_on < '2023-01-01'
        group by 1 order by 1""",
    "a quarter's best supplier": """
        with sold as (
            select supplier_id, sum(price * (1 - discount)) as revenue from items
            where shipped_on >= '2024-01-01' and shipped_on < '2024-04-01' group by 1
        ) select supplier, revenue from sold join suppliers using (supplier_id)
        where revenue = (select max(revenue) from sold) order by 1""",
    "suppliers for each kind of part": """
        select brand, kind, size, count(distinct supplier_id) from offers join parts using (part_id)
        where brand <> 'brand 9' and size in (3, 9, 14, 19, 23, 36, 45, 49)
          and supplier_id not in (select supplier_id from suppliers where supplier like '00%')
        group by 1, 2, 3 order by 4 desc, 1, 2, 3""",
    "revenue of small lots": """
        with lots as (
            select price, quantity, avg(quantity) over (partition by part_id) as usual
            from items join parts using (part_id) where brand = 'brand 23' and size = 7
        ) select sum(price) / 7 as yearly from lots where quantity < usual / 5""",
    "three kinds of discounted sales": """
        select sum(price * (1 - discount)) from items join parts using (part_id)
        where mode = 'mode 2' and (
            brand = 'brand 12' and quantity between 1 and 11 and size <= 5
            or brand = 'brand 23' and quantity between 10 and 20 and size <= 10
            or brand = 'brand 4' and quantity between 20 and 30 and size <= 15
        )""",
    "suppliers with too much stock": """
        select distinct supplier from suppliers join offers using (supplier_id) join (
            select part_id, supplier_id, sum(quantity) as sold from items
            where shipped_on >= '2022-01-01' and shipped_on < '2023-01-01' group by 1, 2
        ) sales using (part_id, supplier_id) join parts using (part_id)
        where nation_id = 3 and part like 'f%' and stock > 50 * sold order by 1""",
    "suppliers who alone were late": """
        select supplier, count(*) from suppliers join items own using (supplier_id)
        where nation_id = 20 and shipped_on > promised_on and not exists (
            select from items where order_id = own.order_id and line <> own.line
              and shipped_on > promised_on
        ) group by 1 order by 2 desc, 1 limit 100""",
}
