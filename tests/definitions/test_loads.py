import pytest

from rerail.definitions.loader import load_catalog

SOURCES = (
    "sources: {orders: {file: o.csv, table_strategy: append}, customers: {file: c.csv}, "
    "refunds: {file: r.csv, table_strategy: append}, regions: {file: g.csv}}\n"
)
CHANGED = """{
    orders: {load: changed, by: customer_id},
    refunds: {load: changed, by: customer_id},
    customers: {load: changed, by: id}}"""
NEW = "{orders: {load: new}, refunds: {load: new}}"
PAIRS = "{orders: {load: changed, by: [shop, day]}, refunds: {load: changed, by: [store, date]}}"


@pytest.fixture
def query(project):
    def write(sql, inputs=CHANGED, settings=""):
        body = f"{SOURCES}queries: {{q: {{table_strategy: append, inputs: {inputs}, {settings}}}}}"
        return project(body, files={"queries/q.sql": sql})

    return write


INDEPENDENT = """
select customer_id, sum(amount) from orders group by 1
select Customer_ID, count(*) from shop.ORDERS group by customer_id, status having count(*) > 1
select * from orders
table orders
(select distinct customer_id from orders order by 1)
select customer_id from orders limit all offset 0
select o.customer_id as customer_id, max(x) from orders o group by (o.customer_id, y)
select c as customer_id, n from (select customer_id as c, count(*) n from orders group by c) t
select o.id, o.customer_id, c.name from orders o join customers c on c.id = o.customer_id
select o.*, c.name from orders o, customers c where o.amount > 0 and (o.customer_id = c.id)
select c.id as customer_id, sum(amount) from customers c left join orders on customer_id = c.id group by c.id
select customer_id, sum(amount) from orders join refunds using (customer_id) group by customer_id
select * from orders natural join refunds
select customer_id from (orders join refunds using (customer_id)) join regions using (zip)
select o.customer_id from regions g join (orders o join refunds r on r.customer_id = o.customer_id) on true
select coalesce(o.customer_id, c.id) as customer_id, count(*) from orders o full join customers c on c.id = o.customer_id group by 1
select o.customer_id from orders o join refunds r on o.customer_id is not distinct from r.customer_id
select o.customer_id from orders o join customers c on o.customer_id = c.id or (c.id is null and o.customer_id is null)
select o.customer_id from orders o join customers c on coalesce(o.customer_id, -1) = coalesce(c.id::int, -1)
select g.owner as customer_id, count(*) from orders o join regions g on g.owner = o.customer_id group by g.owner
select owner as customer_id, count(*) from orders join regions g on owner = customer_id group by g.owner
select customer_id from orders join (select zip, count(*) from regions group by zip limit 3) g using (zip)
select customer_id, (select max(rate) from regions) from orders where zip in (select zip from regions limit 1)
select customer_id, rank() over (partition by day, customer_id order by amount) from orders
select customer_id, sum(x) filter (where y) over w, lag(x) over (w order by y) from orders window w as (partition by customer_id)
select customer_id, jsonb_agg(x) over (partition by customer_id) from orders
select distinct on (customer_id) * from orders order by customer_id, placed_at desc
select distinct on (1) customer_id, amount from orders
select customer_id, day, sum(x) from orders group by customer_id, rollup (day)
select customer_id, day, sum(x) from orders group by grouping sets ((customer_id, day), (customer_id))
select * from orders o where amount > (select avg(amount) from orders i where i.customer_id = o.customer_id)
select id, (select sum(amount) from orders where customer_id = c.id) from customers c
select * from customers c where not exists (select * from orders o where o.customer_id = c.id)
select * from customers where id in (select customer_id from orders)
select c.id, l.amount from customers c left join lateral (select amount from orders o where o.customer_id = c.id order by 1 limit 1) l on true
select customer_id, sum(x) from (select customer_id, x from orders union all select customer_id, -x from refunds) t group by 1
select owner as customer_id from regions union select customer_id from orders
select * from orders union all select * from refunds
select id from customers except select customer_id from orders
with t (c, n) as (select customer_id, count(*) from orders group by 1) select a.c as customer_id from t a join t b using (c)
with orders as (select 1 as id from regions limit 1) select c.id from customers c, orders
with t as (select * from orders) select customer_id, count(*) from t group by 1
select customer_id, tag, count(*) from orders, unnest(tags) tag group by 1, 2
select customer_id, e.key from orders o cross join lateral jsonb_each(o.doc) e
select a as customer_id from orders o (a, b)
select customer_id from orders full join refunds using (customer_id)
select customer_id, sum(x) from regions a join regions b using (id) left join orders using (customer_id) group by 1
select customer_id from regions right join orders using (customer_id)
select * from orders order by placed_at using > limit 1
"""  # noqa: E501


@pytest.mark.parametrize("sql", INDEPENDENT.strip().splitlines())
def test_changed_accepts_rows_that_depend_on_one_value(query, sql):
    assert load_catalog([query(sql)]).stages["shop.q"].load == "changed"


MIXED = """
LIMIT: select * from orders limit 10
LIMIT: select customer_id from orders union all select customer_id from refunds limit 1
LIMIT: with t as (select * from (select * from orders limit 5) a) select * from t
OFFSET: select * from orders offset 1
FETCH: select * from orders fetch first row only
GROUP BY: select max(customer_id) as customer_id from orders group by day
GROUP BY: select customer_id from orders join (select day from refunds group by day) r using (day)
GROUP BY: select customer_id % 2 as customer_id from orders group by 1
over all rows: select 1 as customer_id, count(*) from orders
over all rows: select 1 as customer_id, jsonb_agg(x) from orders
over all rows: select customer_id, amount / (select sum(amount) from orders) from orders
over all rows: select * from orders o where x > (select avg(x) from orders i where i.day = o.day)
window: select customer_id, rank() over (order by amount) from orders
window: select customer_id, sum(sum(x)) over () from orders group by 1
window: select customer_id, sum(x) over w from orders window w as (partition by day)
DISTINCT ON: select distinct on (day) * from orders
grouping set: select customer_id, sum(x) from orders group by rollup (customer_id)
grouping set: select customer_id, sum(x) from orders group by day, cube (customer_id)
grouping set: select customer_id, sum(x) from orders group by grouping sets ((customer_id), ())
not the input's: select customer_id % 10 as customer_id from orders
not the input's: select referrer as customer_id from orders
not the input's: select coalesce(customer_id, 0) as customer_id from orders
not the input's: select * from (select customer_id + 1 as customer_id from orders) t
not the input's: select customer_id from orders union all select referrer from refunds
may leave NULL: select c.id, o.x from orders o left join customers c on o.customer_id = c.id
may leave NULL: select o.customer_id, g.name from regions g left join orders o on o.region = g.id
may leave NULL: select c.id from customers c right join orders o on o.customer_id = c.id
may leave NULL: select o.customer_id from orders o full join refunds r using (customer_id)
may leave NULL: with t as (select max(o.customer_id) as customer_id from customers c left join orders o on o.customer_id = c.id group by c.id) table t
may leave NULL: select o.customer_id from regions g left join (customers c join orders o on c.id = o.customer_id) on c.region = g.id
may leave NULL: select customer_id from refunds union all select o.customer_id from customers c left join orders o on o.customer_id = c.id
no output column: select amount from orders
no output column: select * from (select sum(x) as total from orders group by customer_id) t
subquery: select * from orders where day in (select day from refunds)
subquery: select * from customers where id not in (select customer_id from orders)
subquery: select * from orders where exists (select 1 from refunds)
join: select o.customer_id from orders o join refunds r on r.order_id = o.id
join: select a.customer_id from orders a join orders b using (day)
join: select o.customer_id from orders o, customers c where o.customer_id = c.id or c.vip
join: select o.customer_id from orders o join customers c on o.customer_id is not null and c.id is not null or c.id = o.customer_id
join: with t as (select customer_id, day from orders) select a.customer_id from t a join t b using (day)
join: select * from customers c where exists (select from orders where customer_id = c.parent)
join: with recursive t as (select id from customers union select c.id from customers c join t on c.parent = t.id) table t
"""  # noqa: E501


@pytest.mark.parametrize("case", MIXED.strip().splitlines())
def test_changed_refuses_rows_that_mix_values(query, problems, case):
    words, _, sql = case.partition(": ")
    [problem] = problems(query(sql))
    assert words in problem


def test_a_refusal_names_the_line_and_the_way_out(query, problems):
    assert problems(query("select customer_id\nfrom orders\nlimit 5")) == [
        "shop/queries/q.sql:3: Query q has LIMIT, so it cannot be recomputed for one customer_id "
        "at a time. Change the SQL, or use `load: all`."
    ]


@pytest.mark.parametrize(
    ("columns", "by"),
    [
        ("o.id, o.customer_id", ("customer_id",)),
        ("o.*", ("customer_id",)),
        ("c.id, o.referrer as customer_id", ("id",)),
        ("g.*", ()),
    ],
)
def test_the_output_columns_that_hold_the_by_values(query, columns, by):
    sql = f"select {columns} from orders o join customers c on c.id = o.customer_id, regions g"
    assert load_catalog([query(sql)]).stages["shop.q"].sql.by == by


def test_the_by_values_are_those_that_an_outer_join_always_has(query):
    sql = "select o.customer_id, c.id from {} on c.id = o.customer_id"
    for join, by in (
        ("customers c left join orders o", "id"),
        ("orders o left join customers c", "customer_id"),
    ):
        assert load_catalog([query(sql.format(join))]).stages["shop.q"].sql.by == (by,)


def test_by_columns_match_by_position(query, problems):
    sql = "select shop, day from orders join refunds on (shop, day) = ({})"
    assert load_catalog([query(sql.format("store, date"), PAIRS)]).stages["shop.q"].sql.by == (
        "shop",
        "day",
    )
    [problem] = problems(query(sql.format("date, store"), PAIRS))
    assert "does not equate" in problem


def test_new_inputs_may_be_stacked(query):
    sql = "select * from orders union all select * from refunds"
    stage = load_catalog([query(sql, NEW)]).stages["shop.q"]
    assert (stage.load, stage.contracts["shop.q"].history) == ("new", False)


@pytest.mark.parametrize(
    "sql",
    [
        "with t as (table orders union all table refunds) select * from t join customers on true",
        "with orders as (table customers) select * from orders, refunds",
    ],
)
def test_new_rows_may_be_joined_to_a_whole_input_if_the_kind_is_stated(query, problems, sql):
    [problem] = problems(query(sql, NEW))
    assert "its runs could differ from its rebuild" in problem
    assert load_catalog([query(sql, NEW, "history: true")]).stages["shop.q"].load == "new"


@pytest.mark.parametrize(
    "sql",
    [
        "select * from orders join refunds using (id)",
        "select * from orders a, shop.orders b",
        "with t as (table orders) select * from t a join t b using (id)",
        "select * from orders where id in (select id from refunds)",
        "table orders except table refunds",
    ],
)
def test_new_inputs_may_not_be_joined(query, problems, sql):
    [problem] = problems(query(sql, NEW))
    assert "would miss the pairs" in problem


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("inputs: {orders: {load: changed}}", "Add `by: COLUMN`"),
        ("inputs: {orders: {by: id}}", "needs `load: changed`"),
        ("inputs: {orders: {load: window}}", "Add `column: COLUMN`"),
        ("inputs: {orders: {load: changed, by: a, column: t}}", "needs `load: window`"),
        ("inputs: {orders: {load: chnged, by: a}}", "Did you mean changed?"),
        ("inputs: {orders: {load: changed, by: a}, refunds: {load: new}}", "one kind besides all"),
        (
            "inputs: {orders: {load: changed, by: a}, refunds: {load: changed, by: [a, b]}}",
            "as many `by` columns",
        ),
        ("inputs: {orders: {load: new}}", "state its table_strategy"),
        ("inputs: {orders: {load: new}}, table_strategi: append", "Did you mean table_strategy?"),
        ("inputs: {orders: {load: new}}, table_strategy: virtual", "keeps no rows"),
        ("inputs: {orders: {load: window, column: t}}, table_strategy: layout", "keeps no rows"),
        (
            "inputs: {orders: {load: new}}, table_strategy: merge, key: a, delete_missing: true",
            "needs every row",
        ),
    ],
)
def test_a_load_configuration_must_make_sense(project, problems, settings, words):
    [problem] = problems(project(f"{SOURCES}queries: {{q: {{sql: table orders, {settings}}}}}"))
    assert problem.startswith("shop/rerail.yaml:3: ")
    assert words in problem


def test_new_needs_the_strategy_of_each_store(project, problems):
    body = f"""{SOURCES}stores: {{a: {{table_strategy: overwrite, history: true}}, b: }}
analyses: {{x: {{python: "jobs:x", inputs: {NEW}, outputs: [a, b]}}}}
"""
    [problem] = problems(project(body))
    assert "state the store shop.b's table_strategy" in problem
    assert load_catalog([project(body + "defaults: {stores: {table_strategy: append}}")]).stages


def test_another_projects_store_cannot_take_up_delete_missing(project, problems):
    store = "stores: {s: {shared: true, table_strategy: merge, key: id, delete_missing: %s}}"
    shop = project(f"{SOURCES}analyses: {{x: {{inputs: {NEW}, outputs: {{hq.s: table orders}}}}}}")
    applied = load_catalog([shop, project(store % "false", "hq")])
    [problem] = problems(project(store % "true", "hq"), applied=applied)
    assert "delete_missing needs every row" in problem
