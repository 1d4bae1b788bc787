"""A query's local SQL on the published rows of its inputs."""

import pytest

from rerail.schemas.errors import StepError

ORDERS = "sources: {orders: {file: orders.csv}}\n"


@pytest.fixture
async def desk(desk):
    desk.shop.write("orders.csv", "id,amount\n1,2.50\n2,4.00\n3,\n")
    await desk.shop.define(ORDERS + "queries: {ids: {sql: select id from orders}}")
    await desk.shop.run("ids", upstream=True)
    return desk


async def test_it_shows_the_local_sql_and_applies_nothing(desk):
    desk.shop.write(
        "queries/ids.sql", "select amount::numeric(5, 1), param('p') from orders order by id desc"
    )
    preview = await desk.preview(ORDERS, "ids", limit=2, params={"p": 7})
    assert [(it.name, it.type) for it in preview.columns] == [
        ("amount", "numeric(5,1)"),
        ("param", "text"),
    ]
    assert (preview.rows, preview.total, preview.notes) == (((None, "7"), ("4.0", "7")), None, ())
    assert await desk.shop.rows("ids") == [(1,), (2,), (3,)]
    assert (await desk.shop.client.status()).version == 1


async def test_inputs_without_a_table_are_computed_and_others_read_as_published(desk):
    queries = """
queries:
  ids: {sql: select -id as id from orders}
  odd: {sql: select id from ids where id % 2 = 1, table_strategy: virtual}
  tens: {sql: select 10 * id as id from shop.odd}
  q:
    sql: select sum(id), param('p') from tens
    table_strategy: append
    inputs: {tens: {load: new}}
"""
    preview = await desk.preview(ORDERS + queries, "q")
    assert (preview.rows, preview.total) == ((("40", None),), 1)
    assert preview.notes == (
        "shop.ids was read as it is published, without its local edits.",
        "shop.tens has not been built, so it was computed from its SQL.",
        "All of shop.tens was read, as in a rebuild. A run has `load: new`.",
        "The parameter p was NULL. To set it: --param p=VALUE",
    )


async def test_it_sees_no_held_work(desk):
    shop = desk.shop
    yaml = f"""{ORDERS}
queries:
  q: {{sql: select count(*) from orders}}
  bad: {{sql: select 1 / (id - 9) from orders}}
"""
    await shop.define(yaml)
    shop.write("orders.csv", "id,amount,more\n9,1,1\n")
    assert (await shop.run(roots=["orders"], expect="failed")).held
    assert (await desk.preview(yaml, "q")).rows == (("3",),)


async def test_it_follows_a_local_rename_and_reads_applied_projects(desk):
    await desk.shop.define("queries: {rate: {sql: select 2 as r, shared: true}}", project="bank")
    await desk.shop.run("rate")
    yaml = """
        sources: {sales: {file: orders.csv, renamed_from: orders}}
        queries: {q: {sql: "select sum(id * r) from sales, bank.rate", inputs: [bank.rate]}}
    """
    assert (await desk.preview(yaml, "q")).rows == (("12",),)


async def test_what_cannot_be_shown_is_said_in_the_users_terms(desk):
    desk.shop.write("queries/slip.sql", "select id,\n  amuont\nfrom shop.orders")
    await desk.shop.db.execute("create sequence public.ids")
    yaml = """
        sources:
          orders: {file: orders.csv}
          fresh: {file: orders.csv}
          fleeting: {file: orders.csv, table_strategy: virtual}
        queries:
          a: {sql: table slip}
          b: {sql: table fresh}
          c: {sql: table fleeting}
          d: {sql: select 1 / (id - 1) from orders}
          e: {sql: "select nextval('public.ids')"}
          f: {sql: "select id, id from orders"}
    """
    for name, text in {
        "slip": 'shop/queries/slip.sql:2: column "amuont" does not exist',
        "a": "shop/queries/slip.sql:2:",
        "b": "Its input shop.fresh has not been built",
        "c": "Its input shop.fleeting is virtual",
        "d": "shop/rerail.yaml:11: division by zero",
        "e": "read-only",
        "f": "2 columns named id",
    }.items():
        with pytest.raises(StepError, match=text):
            await desk.preview(yaml, name)
