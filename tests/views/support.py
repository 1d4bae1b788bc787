"""A source, a view of it, a view of that, and a table that reads the last."""

from tests.engine.harness import ended

BIG = "select * from orders where n > 1"


def project(big=BIG, strategy="view", *, total="sum(n)", queries="", more=""):
    return f"""
sources:
  orders: {{file: orders.csv}}
queries:
  big: {{sql: "{big}", table_strategy: {strategy}}}
  above: {{sql: select * from big, table_strategy: view}}
  total: {{sql: "select ({total})::int as n from above"}}
{queries}
tracks:
  t: {{roots: [orders]}}
{more}
"""


def deliver(shop, *numbers):
    shop.write("orders.csv", "".join(f"{it}\n" for it in ("n", *numbers)))


async def first_run(shop, **options):
    deliver(shop, 1, 2, 3)
    await shop.define(project(**options))
    return await shop.run("t")


async def numbers(shop, table="above"):
    rows = await shop.rows(table)
    return rows and [row[0] for row in rows]


async def read(shop, table="above", **state):
    found = await shop.client.sql(f"select n from shop.{table} order by n", **state)
    return [int(n) for (n,) in found.cells]


def actions(execution):
    return {it.stage.partition(".")[2]: it.action for it in execution.steps if it.stage}


async def redo(shop, rollback):
    return await ended(await shop.client.redo(rollback.id))
