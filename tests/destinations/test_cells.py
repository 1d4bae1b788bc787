"""Each data strategy against each table strategy, by the rows that runs and rollbacks leave."""

from datetime import date

import pytest

from tests.destinations.support import FAR, define

SOURCES = """
sources:
  merged: {file: in/*.csv, table_strategy: merge, key: id}
  overwritten: {file: in/*.csv}
  appended: {file: in/*.csv, table_strategy: append}
  laid_out: {file: in/*.csv, table_strategy: layout}
  discarded: {file: in/*.csv, table_strategy: virtual}
"""
NAMES = ["merged", "overwritten", "appended", "laid_out", "discarded"]
FIRST, SECOND = [(1, "a"), (2, "b")], [(2, "c"), (3, "d")]

AFTER_ONE = [FIRST, FIRST, FIRST, [], None]
REPLACED = [SECOND, SECOND, SECOND, [], None]
AFTER_TWO = {
    "once": REPLACED,
    "overwrite": REPLACED,
    "delta": [[(1, "a"), *SECOND], SECOND, FIRST + SECOND, [], None],
}
WRITES = {
    "once": ["once", "once", "once", "layout", "discard"],
    "overwrite": ["overwrite", "overwrite", "overwrite", "layout", "discard"],
    "delta": ["merge", "overwrite", "append", "layout", "discard"],
}


def strategy(extracted):
    definition = f"{{s: {{extracted: {{{FAR}, schema: raw, {extracted}}}}}}}"
    return f"data_strategy: s}}\ndata_strategies: {definition}"


def replicate(mode):
    return f"replicate: {{{FAR}, schema: raw, mode: {mode}}}}}"


DESTINATIONS = {
    "new": (strategy("database: new"), "once"),
    "keep, overwrite": (strategy("database: keep, mode: overwrite"), "overwrite"),
    "keep, delta_merge": (strategy("database: keep, mode: delta_merge"), "delta"),
    "existing, overwrite": (strategy("mode: overwrite"), "overwrite"),
    "existing, delta_merge": (strategy("mode: delta_merge"), "delta"),
    "existing, new_schema": (strategy("mode: new_schema"), "once"),
    "replicate, merge": (replicate("merge"), "delta"),
    "replicate, overwrite": (replicate("overwrite"), "overwrite"),
}


async def tables(far, execution):
    outputs = (output for step in execution.steps for output in step.outputs)
    schema = next(output.location.schema_name for output in outputs if output.location)
    return [await far.of(execution).rows(f"{schema}.{name}") for name in NAMES]


@pytest.mark.slow
@pytest.mark.parametrize("name", DESTINATIONS)
async def test_two_runs_and_their_rollback(shop, far, name):
    destination, kind = DESTINATIONS[name]
    file = shop.write("in/1.csv", "id,v\n1,a\n2,b\n")
    await shop.define(f"{SOURCES}tracks:\n  t: {{roots: [{', '.join(NAMES)}], {destination}")
    first = await shop.run("t")
    assert await tables(far, first) == AFTER_ONE
    created = await far.databases(), await far.schemas()
    assert len(created[0]) == name.startswith(("new", "keep"))

    file.unlink()
    shop.write("in/2.csv", "id,v\n2,c\n3,d\n")
    second = await shop.run("t")
    writes = {step.stage: step.outputs[0].write for step in second.steps}
    assert [writes[f"shop.{it}"] for it in NAMES] == WRITES[kind]
    assert await tables(far, second) == AFTER_TWO[kind]
    assert await tables(far, first) == (AFTER_ONE if kind == "once" else AFTER_TWO[kind])
    assert [await shop.rows(it) for it in NAMES] == [None] * 5

    await shop.rollback("t")
    assert await tables(far, first) == AFTER_ONE
    assert (await far.databases(), await far.schemas()) == created

    await shop.rollback("t")
    assert (await far.databases(), await far.schemas()) == ([], [])


@pytest.mark.parametrize("period", ["", "delete_after_days: 1"])
async def test_a_line_that_was_cut_off_leaves_no_type_and_no_version(shop, home, period):
    stages = """
sources:
  orders: {file: orders/*.csv, table_strategy: scd2, key: id}
  events: {file: orders/*.csv, table_strategy: append}
"""
    await define(shop, period, stages=stages)
    shop.write("orders/1.csv", "id,day\n1,2027-01-0")
    await shop.run("t")
    shop.write("orders/1.csv", "id,day\n1,2027-01-05\n")
    completing = await shop.run("t", expect="failed" if period else "succeeded")
    if period:  # loaded again unasked, its rows would be kept for longer
        assert "rerail rebuild shop.events --track shop.t" in completing.error
        await shop.rebuild("events", track="t")
        await shop.run("t")
    assert await home.fetch("select id, day from raw.orders") == [(1, date(2027, 1, 5))]
    assert await home.rows("raw.events") == [(1, date(2027, 1, 5))]
