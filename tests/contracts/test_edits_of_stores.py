"""Each writer of a store has a kind of its own, and an edit is judged for each."""

import pytest

from tests.contracts.support import (
    APPEND,
    MERGE,
    ORDERS,
    TRACK,
    deliver,
    refused,
    run_as_planned,
)

ALERTS = "stores: {alerts: {%s}}\nanalyses:\n  a: {outputs: {alerts: select 1 as id}}\n"
OTHER = "  b: {outputs: {alerts: select 2 as id}}\n"


async def test_the_rows_of_a_removed_analysis_leave_a_derived_store(shop):
    await shop.define(ALERTS % "" + OTHER + "queries: {n: {sql: select count(*) from alerts}}")
    await shop.run(roots=["alerts"])
    await shop.define(ALERTS % "" + "queries: {n: {sql: select count(*) from alerts}}")
    assert (await shop.status("alerts")).stale == "shop.b no longer writes it"
    swept = await shop.run(roots=["alerts"])
    assert (await shop.rows("alerts"), await shop.rows("n")) == ([(1,)], [(1,)])
    assert await run_as_planned(shop, "alerts") == {"a": "skip"}
    await shop.rollback(execution=swept.id)
    assert await shop.rows("alerts") == [(1,), (2,)]


async def test_the_history_of_a_removed_analysis_stays_until_the_store_is_rebuilt(shop):
    await shop.define(ALERTS % APPEND + OTHER)
    await shop.run("alerts")
    assert "Analysis b is a history" in await refused(shop, ALERTS % APPEND)
    await shop.define(ALERTS % APPEND, accept="b")
    assert "keeps the history of shop.b" in (await shop.run("alerts")).steps[0].notes[0]
    assert await shop.rows("alerts") == [(1,), (1,), (2,)]
    await shop.rebuild("alerts")
    assert await shop.rows("alerts") == [(1,), (1,), (1,)]


async def test_an_edit_of_a_store_counts_each_writers_rows_at_the_stores_line(shop):
    await shop.define(ALERTS % APPEND + OTHER)
    for name in ("alerts", "a"):
        await shop.run(name)
    first, second = (await refused(shop, ALERTS % "" + OTHER)).splitlines()
    assert first.startswith("shop/rerail.yaml:2: Analysis a, for shop.alerts")
    assert ("its 2 rows" in first, "its 1 row " in second) == (True, True)
    await shop.define(ALERTS % "" + OTHER, accept="alerts")
    await shop.run("alerts")
    assert await shop.rows("alerts") == [(1,), (2,)]


@pytest.mark.parametrize("python", [False, True])
async def test_one_store_of_an_analysis_is_rebuilt_while_another_goes_on(shop, python):
    shop.write("jobs.py", "def f(ctx): return {it: ctx.inputs['orders'] for it in 'ab'}")
    outputs = (
        "python: 'jobs:f', outputs: [a, b]"
        if python
        else "outputs: {a: table orders, b: table orders}"
    )
    await shop.define(f"""{ORDERS % MERGE}
stores: {{a: {{{APPEND}, history: false}}, b: {{{APPEND}}}}}
analyses:
  both: {{inputs: {{orders: {{load: new}}}}, {outputs}}}
{TRACK}""")
    for number, rows in enumerate(["1,1 2,1", "1,2"]):
        deliver(shop, number, rows)
        await run_as_planned(shop, "t")
    assert await shop.rows("a") == [(1, 2), (2, 1)]
    assert await shop.rows("b") == [(1, 1), (1, 2), (2, 1)]
