"""A stage with nothing to do is skipped, and only then."""

import secrets

import pytest

from rerail.coordinator.planning import shortcuts
from rerail.workers.writes import strategies
from tests.contracts.support import deliver, run_as_planned
from tests.engine.harness import counts, ended

ORDERS = "sources: {orders: {file: 'in/*.csv', table_strategy: append}}\n"
TRACK = "tracks: {t: {roots: [orders]}}\n"


@pytest.fixture(params=["by workers", "by the coordinator"], autouse=True)
def _either_way(request, monkeypatch):
    monkeypatch.setattr(shortcuts, "_WORTH_IT_FROM", 10**6 if request.param == "by workers" else 1)


def query(sql, more=""):
    return f'{ORDERS}queries:\n  q: {{sql: "{sql}", {more}}}\n  r: {{sql: table q}}\n{TRACK}'


async def started(shop, definition, params=None):
    await shop.define(definition)
    deliver(shop, 1, "1,1 2,2")
    await run_as_planned(shop, "t", params)


async def test_what_has_nothing_to_do_succeeds_and_counts_as_a_run(shop):
    await started(shop, query("table orders"))
    assert {step.action for step in (await shop.client.plan("t")).steps} == {"skip"}
    idle = await shop.run("t")
    for number, step in enumerate(idle.steps):
        assert (step.status, step.action, step.changed) == ("succeeded", "skip", False)
        assert counts(idle, number) == (0, 0, 0)
        assert step.outputs[0].location.table == step.stage.partition(".")[2]
    assert "changed nothing" in (await shop.rollback("q")).notes[0]
    assert len(await shop.rows("q")) == 2


async def test_only_the_parameters_that_it_reads_count(shop):
    await started(shop, query("select * from orders where n > param('n')::int"), {"n": "0"})
    assert (await run_as_planned(shop, "t", {"n": "0", "other": "x"}))["q"] == "skip"
    assert (await run_as_planned(shop, "t", {"n": "1"}))["q"] == "rebuild"
    assert await shop.rows("r") == [(2, 2)]
    await shop.rollback("t")
    assert (await run_as_planned(shop, "t", {"n": "1"}))["q"] == "rebuild"


@pytest.mark.parametrize(
    "expression",
    ["now()", "random()", "(table public.x)", "pg_sleep(0)::text", "public.f()", "1 ### 1"],
)
async def test_what_rerail_cannot_watch_is_never_skipped(shop, expression):
    await shop.db.execute("""
        create table public.x as select 1 as x;
        create function public.f() returns int immutable return 1;
        create function public.g(int, int) returns int return 1;
        create operator public.### (function = public.g, leftarg = int, rightarg = int)
    """)
    await started(shop, query(f"select {expression} as it from orders", "inputs: [orders]"))
    for _ in range(2):
        assert (await run_as_planned(shop, "t"))["q"] == "rebuild"


@pytest.mark.parametrize("order", ["", "order by 1"])
@pytest.mark.parametrize("small", [0, 2000])
async def test_a_small_result_that_comes_out_the_same_is_no_change(shop, monkeypatch, order, small):
    monkeypatch.setattr(strategies, "SMALL", small)  # so that it goes by a new heap too
    await started(shop, query(f"select distinct n from orders {order}"))
    tables = await shop.physical_tables()
    deliver(shop, 2, "3,1")
    await shop.run("t", exclude=["r"])
    assert (await shop.status("r")).stale is None
    deliver(shop, 3, "4,2")
    assert await run_as_planned(shop, "t") == {"orders": "increment", "q": "rebuild", "r": "skip"}
    assert (await shop.status("q")).undoable_runs == 1
    assert len(await shop.physical_tables()) <= len(tables) + 1  # an empty undo table
    deliver(shop, 4, "5,3")
    assert (await run_as_planned(shop, "t"))["r"] == "rebuild"
    await shop.rollback("t")
    assert await shop.rows("q") == await shop.rows("r") == [(1,), (2,)]


async def test_another_order_or_precision_is_a_change(shop):
    definition = query("%s") + "exports: {out: {input: q, file: out.csv}}"
    await started(shop, definition % "select n::numeric from orders order by n")
    for sql, lines in [
        ("select n::numeric from orders order /* ! */ by n desc", ["2", "1"]),
        ("select n * 1.0 as n from orders order by n desc", ["2.0", "1.0"]),
    ]:
        await shop.define(definition % sql)
        await run_as_planned(shop, "t")
        assert (shop.folder / "out.csv").read_text().split()[1:] == lines


async def test_a_source_in_another_order_is_a_change(shop):
    await shop.define("sources: {s: {file: in/1.csv}}\nexports: {out: {input: s, file: out.csv}}")
    for rows in ("1,1 2,2", "2,2 1,1"):
        deliver(shop, 1, rows)
        await shop.run(roots=["s"])
        assert (shop.folder / "out.csv").read_text().split()[1:] == rows.split()


async def test_a_parameter_can_read_the_clock(shop):
    await started(shop, query("select param('at')::timestamptz from orders"), {"at": "now"})
    first = await shop.rows("r")
    await run_as_planned(shop, "t", {"at": "now"})
    assert await shop.rows("r") != first


async def test_a_check_that_calls_a_function_is_made_though_the_step_is_skipped(shop):
    limit = "create or replace function public.most() returns int return %d"
    await shop.db.execute(limit % 2)
    await started(shop, query("table orders", "checks: [{sql: 'select from q where n > most()'}]"))
    await shop.db.execute(limit % 1)
    assert "The check" in (await shop.run("t", expect="failed")).error


async def test_a_comment_is_no_change_in_sql_or_in_python(shop):
    definition = f"""{query("%s")}stores: {{s: }}
analyses:
  a: {{python: 'jobs:f', outputs: s, inputs: {{orders: {{load: changed, by: id}}}}}}
  always: {{python: 'jobs:f', outputs: s, inputs: [orders]}}
"""
    shop.write("jobs.py", "def f(ctx): return {'s': ctx.inputs['orders']}")
    await started(shop, definition % "select id from orders")
    shop.write("jobs.py", "def f(ctx):\n    # As it is.\n    return {'s': ctx.inputs['orders']}\n")
    shop.write("rerail.yaml", "project: shop\n" + definition % "select  id /* all */ from orders")
    assert (await shop.client.apply(shop.folder)).changes == ()
    actions = await run_as_planned(shop, "t")
    assert [name for name, action in actions.items() if action != "skip"] == ["always"]


async def test_settings_that_change_no_rows_take_effect_in_a_skipped_step(shop):
    role = f"reader_{secrets.token_hex(4)}"
    await shop.db.execute(f"create role {role}")
    await started(shop, query("table orders"))
    indexes = "select count(*) from pg_indexes where indexdef like '%btree (n)'"
    for more, question, answer in [
        (f"grants: {role}", f"select has_table_privilege('{role}', 'shop.q', 'select')", True),
        ("indexes: [n]", indexes, 1),
        ("keep_runs: 77", "select count(*) from rerail_data.datasets where keep_runs = 77", 1),
    ]:
        await shop.define(query("table orders", more))
        assert {*(await run_as_planned(shop, "t")).values()} == {"skip"}
        assert await shop.db.fetchval(question) == answer
    await shop.db.execute("drop view shop.q")
    await shop.run("t")
    assert len(await shop.rows("q")) == 2
    await shop.define(query("table orders", "checks: [{min_rows: 3}]"))
    assert "min_rows" in (await shop.run("t", expect="failed")).error


async def test_a_check_that_reads_another_table_is_made_though_its_own_does_not_run(shop):
    check = "checks: [{sql: 'select * from orders, q where n > most'}]"
    await started(shop, query("select 2 as most", check))
    await shop.run("q")
    deliver(shop, 2, "3,3")
    assert "The check" in (await shop.run("t", expect="failed")).error


async def test_an_export_is_skipped_while_its_file_is_as_it_was_written(shop):
    await started(
        shop,
        f"{ORDERS}exports: {{out: {{input: orders, file: '{{to}}.csv'}}}}\n{TRACK}",
        {"to": "a"},
    )
    file = shop.folder / "a.csv"
    text = file.read_text()
    assert (await run_as_planned(shop, "t", {"to": "a"}))["out"] == "skip"
    for spoil in (file.unlink, lambda: file.write_text("edited")):
        spoil()
        assert (await run_as_planned(shop, "t", {"to": "a"}))["out"] == "rebuild"
        assert file.read_text() == text
    await run_as_planned(shop, "t", {"to": "b"})
    assert (shop.folder / "b.csv").read_text() == text


async def test_a_rebuild_a_dropped_table_and_a_virtual_input_are_not_skipped(shop):
    await started(shop, query("table orders"))
    assert [step.action for step in (await shop.rebuild("t")).steps] == [
        "skip",
        "rebuild",
        "rebuild",
    ]
    await ended(await shop.client.drop("r"))
    assert await run_as_planned(shop, "t") == {"orders": "skip", "q": "skip", "r": "rebuild"}
    await shop.define(query("select 7 as n from orders", "table_strategy: virtual"))
    for _ in range(2):
        assert (await run_as_planned(shop, "t"))["r"] == "rebuild"
    assert await shop.rows("r") == [(7,), (7,)]


async def test_the_event_changed_fires_only_when_rows_have_changed(shop):
    processes = """processes:
      on_change: {triggers: [{stage: q, event: changed}], tasks: {r: {stage: r}}}
      on_success: {triggers: [{stage: q}], tasks: {r: {stage: r}}}
    """
    await shop.define(query("select max(n) from orders") + processes)
    for number, rows in enumerate(["1,1", "", "2,0", "3,5"]):
        if rows:
            deliver(shop, number, rows)
        await shop.run("t")
    assert len(await shop.client.history("on_change")) == 2
    assert len(await shop.client.history("on_success")) == 4


async def test_skips_reach_round_the_steps_that_have_work(shop):
    """More stages than one batch takes: two chains and a fan, which meet in the end."""
    queries = {"a0": "select max(n) as n from orders", "b0": "select count(*) as n from orders"}
    queries |= {f"{c}{n}": f"table {c}{n - 1}" for c in "ab" for n in range(1, 25)}
    queries |= {f"f{n}": "table a3" for n in range(20)}
    queries["last"] = "select a24.n, b24.n as rows from a24, b24"
    lines = "".join(f"  {name}: {{sql: '{sql}'}}\n" for name, sql in queries.items())
    await started(shop, f"{ORDERS}queries:\n{lines}{TRACK}")
    assert {*(await run_as_planned(shop, "t")).values()} == {"skip"}
    deliver(shop, 2, "3,1")
    ran = {name for name, action in (await run_as_planned(shop, "t")).items() if action != "skip"}
    assert ran == {"orders", "a0", "last", *(f"b{n}" for n in range(25))}
    assert await shop.rows("last") == [(2, 3)]


async def test_no_step_is_skipped_on_rows_that_a_process_may_yet_undo(shop):
    process = """  gate:
    sql: select 1 / count(*) from pg_advisory_xact_lock(1) it where it is null
processes:
  p: {tasks: {t: {track: t}, gate: {stage: gate, after: t}}}
"""
    await started(shop, query("table orders").replace(TRACK, process + TRACK))
    await shop.db.execute("select pg_advisory_lock(1)")
    await shop.define(query("select id from orders").replace(TRACK, process + TRACK))
    saga = await shop.client.run("p")
    await shop.until("select count(*) from pg_locks where not granted and objid = 1")
    waiting = await shop.client.run(roots=["q"])
    await shop.until("select waits_for from rerail.executions where id = $1", waiting.id)
    await shop.db.execute("select pg_advisory_unlock(1)")
    await ended(saga, "failed")
    await ended(waiting)
    assert await shop.rows("r") == [(1,), (2,)]
