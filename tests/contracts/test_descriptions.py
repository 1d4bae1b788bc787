"""A description is for people, and no part of what makes a stage's rows."""

PROJECT = """
    sources:
      orders: {{file: orders.csv, table_strategy: append, description: {0}}}
    queries:
      revenue: {{sql: select sum(amount) from orders, description: {0}}}
    stores:
      alerts: {{description: {0}}}
    analyses:
      big: {{outputs: {{alerts: select id from orders}}, description: {0}}}
    exports:
      report: {{input: revenue, file: report.csv, description: {0}}}
    tracks:
      daily: {{roots: [orders]}}
"""


async def test_a_new_description_is_applied_and_leaves_nothing_to_do(shop):
    shop.write("orders.csv", "id,amount\n1,5\n")
    await shop.define(PROJECT.format("Old"))
    await shop.run("daily")

    applied = await shop.define(PROJECT.format("New"))
    assert [(it.change, it.rebuild) for it in applied.changes] == [("changed", None)] * 5
    assert not any(it.stale for it in (await shop.client.status()).stages)
    assert not any(step.changed for step in (await shop.run("daily")).steps)
