"""Rollbacks past the undo data of tables that can be computed again."""

from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

import pytest

from tests.engine.harness import ended

BRIEF = "keep_runs: 0, keep_for: 0"
SOURCE = "sources: {orders: {file: 'in/*.csv', table_strategy: merge, key: id}}\n"
TRACK = "tracks: {daily: {roots: orders}}\n"


async def deliver(shop, *rows, **options):
    """A run after each row, with the undo data pruned."""
    ids = []
    for row in rows:
        shop.write(f"in/{len([*shop.folder.glob('in/*')]):02}.csv", f"id,n\n{row}\n")
        ids.append((await shop.run("daily", **options)).id)
    await shop.physical_tables()
    return ids


async def test_a_chain_goes_back_to_its_definition_parameters_and_inputs(shop):
    def project(columns):
        return f"""{SOURCE}{TRACK}queries:
          scaled: {{sql: "select {columns}, n * param('by')::int as n from orders", {BRIEF}}}
          odd: {{sql: select * from scaled where id % 2 = 1, table_strategy: virtual}}
          total: {{sql: "select sum(n) from odd, generate_series(1, 3000) g group by g", {BRIEF}}}
        """

    await shop.define(project("id"))
    await deliver(shop, "1,1", "3,2", params={"by": "10"})
    then = [await shop.rows(it) for it in ("orders", "scaled", "total")]
    await shop.define(project("id, 'new' as label"))
    bad, _ = await deliver(shop, "1,7", "5,7", params={"by": "2"})
    preview = await shop.client.preview_rollback(execution=bad, cascade=True)
    assert {it.stage for it in preview.steps if it.recomputed} == {"shop.scaled", "shop.total"}
    commits = await shop.db.fetchval("select count(*) from rerail_data.commits")
    rollback = await shop.rollback(execution=bad, cascade=True)
    assert [await shop.rows(it) for it in ("orders", "scaled", "total")] == then
    assert await shop.db.fetchval("select count(*) from rerail_data.commits") == commits + 1
    assert "computed again" in rollback.steps[-1].notes[0]
    assert {it.table for it in (await shop.client.diff(rollback.id)).tables} >= {"shop.orders"}
    unrecorded = """
        select count(*) from pg_tables
        where tablename ~ '^heap_' and substr(tablename, 6) not in (
            select id::text from rerail_data.heaps union select heap::text from rerail_data.datasets
        )"""
    assert await shop.db.fetchval(unrecorded) == 0
    await shop.run("daily", params={"by": "1"})
    assert set(await shop.rows("total")) == {(16,)}


async def test_an_input_whose_rows_are_gone_too_is_computed_on_the_way_and_stays(shop):
    await shop.define(f"""{SOURCE}{TRACK}queries:
          doubled: {{sql: "select id, 2 * n as n from orders", {BRIEF}}}
          total: {{sql: select sum(n) from doubled, {BRIEF}}}""")
    await deliver(shop, "1,1", "1,2", "1,3")
    for expected in ([(4,)], [(2,)], None):
        await shop.rollback("total")
        assert await shop.rows("total") == expected
    assert await shop.rows("doubled") == [(1, 6)]


@pytest.mark.parametrize(
    ("definition", "why"),
    [
        ("sql: 'select n, now() from orders'", "shop.q reads the clock"),
        ("sql: 'select n from orders, public.rates'", "shop.q reads a table outside"),
        ("sql: table orders, table_strategy: append", "shop.q is a history"),
    ],
)
async def test_what_cannot_be_computed_again_is_named(shop, definition, why):
    await shop.db.execute("create table public.rates as select 1 as rate")
    await shop.define(f"{SOURCE}{TRACK}queries: {{q: {{{definition}, {BRIEF}}}}}")
    await deliver(shop, "1,1", "1,2")
    before = await shop.rows("q")
    refused = await shop.rollback("daily", expect="rejected")
    assert why in refused.error
    assert (await shop.rows("q"), await shop.rows("orders")) == (before, [(1, 2)])


async def test_a_source_that_is_gone_bounds_its_readers(shop):
    await shop.define(f"""
        keep_runs: 0
        keep_for: 0
        sources: {{orders: {{file: 'in/*.csv', table_strategy: merge, key: id}}}}
        queries: {{total: {{sql: select sum(n) from orders}}}}
        {TRACK}""")
    await deliver(shop, "1,1", "1,2")
    refused = await shop.rollback("total", expect="rejected")
    assert "rows that it read of shop.orders are gone too" in refused.error


async def test_a_store_keeps_the_rows_of_its_other_writers(shop):
    shop.write("jobs.py", "def mark(ctx):\n    return {'both': [{'id': 9, 'n': 9}]}\n")
    await shop.define(f"""{SOURCE}{TRACK}
stores: {{both: {{table_strategy: overwrite, {BRIEF}}}, log: {{table_strategy: append}}}}
analyses:
  copy: {{outputs: {{both: table orders, log: table orders}}}}
  mark: {{python: 'jobs:mark', outputs: [both]}}""")
    await shop.run("mark")
    _, bad, _ = await deliver(shop, "1,1", "1,2", "2,2")
    await shop.rollback(execution=bad, cascade=True)
    assert (await shop.rows("both"), await shop.rows("log")) == ([(1, 1), (9, 9)], [(1, 1)])
    await shop.run("copy")
    assert await shop.rows("both") == [(1, 1), (9, 9)]


async def test_readers_that_lag_or_lead_still_equal_their_rebuild(shop):
    reader = "{sql: table copy, table_strategy: append, inputs: {copy: {load: new}}}"
    await shop.define(f"""
        sources: {{orders: {{file: 'in/*.csv', table_strategy: append}}}}
        queries:
          copy:
            {{sql: table orders, table_strategy: append, inputs: {{orders: {{load: new}}}},
             {BRIEF}}}
          lags: {reader}
          leads: {reader}
        tracks: {{daily: {{roots: orders, exclude: [lags, leads]}}}}""")
    await deliver(shop, "1,1")
    await shop.run("lags")
    await deliver(shop, "2,2", "3,3")
    await shop.run("leads")
    await shop.rollback("daily")
    for name in ("lags", "leads"):
        await shop.run(name)
        assert await shop.rows(name) == [(1, 1), (2, 2)]


async def test_a_table_of_windows_gets_only_those_that_it_covered(shop):
    shop.write("in/0.csv", "id,n\n1,1\n2,2\n3,3\n")
    await shop.define(f"""{SOURCE}queries:
          part: {{sql: table orders, inputs: {{orders: {{load: window, column: id}}}}, {BRIEF}}}""")
    await shop.run("orders")
    for start in (1, 2, 3):
        await shop.run("part", params={"start": str(start), "end": str(start + 1)})
    await shop.physical_tables()
    await shop.rollback("part")
    assert await shop.rows("part") == [(1, 1), (2, 2)]


async def test_an_exports_earlier_file_is_written_again(shop):
    await shop.define(f"""{SOURCE}{TRACK}queries:
          sorted: {{sql: select * from orders order by n desc, {BRIEF}}}
exports: {{report: {{input: sorted, file: out/report.csv, keep_runs: 1, keep_for: 0}}}}""")
    first, _ = await deliver(shop, "1,1", "2,5")
    file = shop.folder / "out/report.csv"
    then = file.read_bytes()
    bad, *_ = await deliver(shop, "3,3", "4,4", "5,5", "6,6")
    await shop.rollback(execution=bad, cascade=True)
    assert file.read_bytes() == then
    assert (await shop.client.show(bad)).undone == "all"
    await shop.rollback(execution=first, cascade=True)
    assert not file.exists()
    await ended(await shop.client.cleanup())
    assert not [*file.parent.glob(".rerail-undo/*")]  # what was kept for a redo is pruned too


async def test_a_recomputation_that_fails_publishes_nothing_and_is_resumed(shop):
    await shop.db.execute("create domain public.amount as bigint")
    await shop.define(f"""{SOURCE}{TRACK}queries:
          q: {{sql: "select n::public.amount::bigint from orders", {BRIEF}}}""")
    _, bad, _ = await deliver(shop, "1,1", "1,2", "1,3")
    await shop.db.execute("alter domain public.amount add constraint big check (value > 1)")
    failed = await shop.rollback(execution=bad, cascade=True, expect="failed")
    assert (await shop.rows("orders"), await shop.rows("q")) == ([(1, 3)], [(3,)])
    await shop.db.execute("alter domain public.amount drop constraint big")
    await ended(await shop.client.resume(failed.id))
    assert (await shop.rows("orders"), await shop.rows("q")) == ([(1, 1)], [(1,)])


async def test_undo_data_that_was_only_due_is_of_no_use_once_rows_are_recomputed(shop, monkeypatch):
    monkeypatch.setattr("rerail.workers.runtime.service.keep_up", AsyncMock())
    await shop.define(f"""{TRACK}sources: {{orders: {{file: 'in/*.csv', table_strategy: append}}}}
queries:
  copy:
    {{sql: table orders, table_strategy: append, inputs: {{orders: {{load: new}}}},
     keep_runs: 1, keep_for: 0}}""")
    runs = []
    for number in range(4):
        shop.write(f"in/{number}.csv", f"id\n{number}\n")
        runs.append(await shop.run("daily"))
    rollback = await shop.rollback("daily", to=runs[1].finished_at)
    assert rollback.steps[-1].recomputed
    await shop.rollback("daily")
    assert await shop.rows("copy") == [(0,)]


@pytest.mark.slow
async def test_views_their_readers_and_their_exports_go_back(shop):
    def project(column):
        return f"""{SOURCE}{TRACK}queries:
          doubled: {{sql: "select id, 2 * n as n from orders", {BRIEF}}}
          shown: {{sql: select {column} from doubled, table_strategy: view, {BRIEF}}}
          above: {{sql: table shown, table_strategy: view, {BRIEF}}}
          copied: {{sql: table above, {BRIEF}}}
exports: {{report: {{input: above, file: out/report.csv, {BRIEF}}}}}"""

    file = shop.folder / "out/report.csv"
    await shop.define(project("n"))
    await deliver(shop, "1,1")
    await shop.define(project("n + 1 as m"))
    await deliver(shop, "1,2", "1,3")
    for name in ("copied", "report"):  # while their inputs stay ahead
        for _ in range(2):
            await shop.rollback(name)
    assert (await shop.rows("copied"), file.read_text()) == ([(2,)], "n\n2\n")
    await deliver(shop, "1,4")
    for _ in range(3):
        await shop.rollback("daily")
    for name in ("shown", "above", "copied"):
        assert await shop.rows(name) == [(2,)]
    assert file.read_text() == "n\n2\n"


async def test_an_export_of_a_view_that_reads_the_clock_is_not_written_again(shop):
    await shop.define(f"""{SOURCE}{TRACK}
queries: {{shown: {{sql: "select n, now() from orders", table_strategy: view}}}}
exports: {{report: {{input: shown, file: out/report.csv, {BRIEF}}}}}""")
    await deliver(shop, "1,1", "1,2")
    assert "shop.shown" in (await shop.rollback("daily", expect="rejected")).error


@pytest.mark.slow
@pytest.mark.parametrize("copies", [1, 3000])
async def test_such_a_rollback_is_redone(shop, copies):
    kept = "keep_runs: 0, keep_for: 1d"
    new = "table_strategy: append, inputs: {INPUT: {load: new}}"
    shop.write("jobs.py", "def mark(ctx):\n    return {'both': [{'id': 9, 'n': 9}]}\n")
    await shop.define(f"""
sources: {{orders: {{file: 'in/*.csv', table_strategy: append}}}}
queries:
  copy: {{sql: table orders, {new.replace("INPUT", "orders")}, {kept}}}
  reader: {{sql: table copy, {new.replace("INPUT", "copy")}}}
  many: {{sql: "select id from orders, generate_series(1, {copies})", {kept}}}
stores: {{both: {{table_strategy: overwrite, {kept}}}}}
analyses:
  fill: {{outputs: {{both: table orders}}}}
  mark: {{python: 'jobs:mark', outputs: [both]}}
exports: {{report: {{input: orders, file: out/report.csv, {kept}}}}}
tracks: {{daily: {{roots: orders, exclude: [reader]}}}}""")

    async def state():
        tables = [await shop.rows(it) for it in ("orders", "copy", "many", "both")]
        return tables, (shop.folder / "out/report.csv").read_text()

    await shop.run("mark")
    await deliver(shop, "1,1")
    before = await state()
    bad, _ = await deliver(shop, "2,2", "3,3")
    await ended(await shop.client.cleanup(as_of=datetime.now(UTC) + timedelta(days=2)))
    await deliver(shop, "4,4")
    after = await state()
    for _ in range(2):
        rollback = await shop.rollback(execution=bad, cascade=True)
        assert (await state(), any(it.recomputed for it in rollback.steps)) == (before, True)
        await shop.run("reader")
        await ended(await shop.client.redo(rollback.id))
        await shop.physical_tables()
        assert await state() == after
        assert (await shop.run("reader")).steps[0].action == "increment"
        assert await shop.rows("reader") == await shop.rows("orders")
        await shop.rollback("reader")
        await shop.rollback("reader")
