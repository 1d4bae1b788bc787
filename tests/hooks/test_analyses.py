import pytest

from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers.hooks.calls import call_analysis

COLUMNS = (Column(name="n", type="integer"), Column(name="id", type="uuid"))


async def analyse(bench, jobs, rows=3):
    orders = Arrival(
        f"(select n, md5(n::text)::uuid id from generate_series(1, {rows}) n)", COLUMNS
    )
    async with bench.database.transaction() as session:
        inputs = {"shop.orders": orders, "bank.orders": orders}
        outputs = {f"shop.{name}": Scratch(session, n) for n, name in enumerate("abc")}
        result = await call_analysis(bench.attempt(jobs), "jobs:run", session, inputs, outputs)
        return result.outputs


async def test_outputs_are_loaded_and_missing_ones_are_empty(bench):
    jobs = """
        def run(ctx):
            assert list(ctx.inputs) == ["orders", "bank.orders"]
            assert ctx.inputs["orders"].read_all() == ctx.inputs["shop.orders"].read_all()
            return {"a": ctx.inputs["bank.orders"], "shop.b": []}
    """
    a, b, c = (await analyse(bench, jobs)).values()
    assert (a.columns, a.rows) == (COLUMNS, 3)
    assert (b.columns, b.scratch) == (c.columns, c.scratch) == ((), None)


@pytest.mark.slow
async def test_rows_stream_through_in_bounded_memory(bench):
    jobs = """
        import pyarrow as pa
        def run(ctx):
            def batches():
                yield from ctx.inputs["orders"]
                print(pa.default_memory_pool().max_memory())
            return {"a": batches()}
    """
    assert (await analyse(bench, jobs, rows=500_000))["shop.a"].rows == 500_000
    assert int(*await bench.logs()) < 500_000 * 40 / 2


@pytest.mark.parametrize(
    ("returned", "reason"),
    [
        ("{'d': []}", "It returned d, but its `outputs` are shop.a, shop.b, shop.c"),
        ("{'a': [], 'shop.a': []}", "shop.a twice"),
        ("None", "not NoneType"),
        ("{'a': 5}", "^Output shop.a: Rows cannot be given as int"),
        ("ctx.inputs['order']", "order is not among its inputs: orders, bank.orders"),
        ("{'a': ({'n': 1 / n} for n in (1, 0))}", '^Traceback.*\n  File "jobs.py", line 1'),
    ],
)
async def test_mistakes_are_named(bench, returned, reason):
    with pytest.raises(StepError, match=reason):
        await analyse(bench, f"def run(ctx): return {returned}")
