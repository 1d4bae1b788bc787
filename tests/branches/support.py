SHOP = """
sources:
  orders: {file: "orders/*.csv", table_strategy: append}
queries:
  paid: {sql: "select id, customer, amount from orders where amount > 0"}
  revenue: {sql: "select customer, sum(amount)::int as total from paid group by 1", key: customer}
  best: {sql: "select max(total) as total from revenue"}
  count: {sql: "select count(*)::int as n from orders"}
exports:
  report: {input: revenue, file: out/revenue.csv}
tracks:
  daily: {roots: orders}
"""
WITH_REFUNDS = SHOP.replace(" where amount > 0", "")


def deliver(shop, number, *rows):
    lines = "".join(f"{','.join(map(str, row))}\n" for row in rows)
    shop.write(f"orders/{number}.csv", f"id,customer,amount\n{lines}")


async def in_production(shop, yaml=SHOP):
    deliver(shop, 1, (1, "a", 10), (2, "a", -4), (3, "b", 7))
    await shop.define(yaml)
    return await shop.run("daily")


async def tried(shop, yaml=WITH_REFUNDS, branch="b", **options):
    await shop.edit(yaml, branch)
    return await shop.run(branch=branch, **options)


async def seen(shop, table, branch="b"):
    return (await shop.client.sql(f"select * from shop.{table} t order by t", branch=branch)).rows


def actions(execution):
    """By stage. A table that a promote has taken over counts as that."""
    return {
        step.stage.partition(".")[2]: "taken over" if _is_taken_over(step) else step.action
        for step in execution.steps
        if step.stage
    }


def _is_taken_over(step):
    return any("Taken over" in note for note in step.notes)
