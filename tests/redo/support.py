from tests.engine.harness import ended

PIPELINE = """
sources:
  orders: {file: 'in/*.csv', table_strategy: %s, key: [id]}
queries:
  total: {sql: select sum(amount) from orders}
exports:
  report: {input: total, file: out/total.csv}
tracks:
  daily: {roots: [report]}
"""


async def redo(shop, rollback, expect="succeeded"):
    """A preview must agree with it."""
    preview = await shop.client.preview_redo(rollback.id)
    execution = await ended(await shop.client.redo(rollback.id), expect)
    if expect != "failed":
        assert preview.refusal == execution.error
    return execution


async def load(shop, name, rows, target="daily", header="id,amount", **options):
    shop.write(f"in/{name}.csv", f"{header}\n{rows}\n")
    return await shop.run(target, **options)


async def state(shop):
    file = shop.folder / "out/total.csv"
    exported = file.read_text() if file.exists() else None
    return await shop.rows("orders"), await shop.rows("total"), exported


async def is_idle(shop, name="daily"):
    is_stale = any(it.stale for it in (await shop.client.status()).stages)
    planned = {step.action for step in (await shop.client.plan(name)).steps}
    return not is_stale and planned == {"skip"}
