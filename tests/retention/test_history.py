"""`keep_history` prunes what is old, and nothing that is still needed."""

import pytest

from rerail.ledger.versions import Versions
from rerail.postgres import Database
from rerail.schemas.errors import RefusedError, RerailError
from rerail.workers.upkeep import prune_history
from tests.engine.harness import ended
from tests.retention.test_expiry import in_days, upkeep
from tests.retention.test_recomputing import SOURCE, TRACK, deliver

SETTINGS = "keep_history: 30d\nkeep_runs: 2\n"
TOTAL = "queries: {total: {sql: select sum(n) from orders}}\n"


async def prune(shop, days=31):
    await upkeep(shop, as_of=in_days(days))
    async with Database(shop.servers.database_url) as database:
        await prune_history(database, Versions(database), in_days(days))
    return [id_ for (id_,) in await shop.db.fetch("select id from rerail.executions order by 1")]


async def sizes(shop):
    tables = await shop.db.fetch(
        "select schemaname || '.' || tablename from pg_tables"
        " where schemaname like 'rerail%' and tablename !~ '_\\d+$'"
    )
    return {it: await shop.db.fetchval(f"select count(*) from {it}") for (it,) in tables}


async def test_the_default_keeps_all_and_so_does_a_period_that_is_not_over(shop):
    await shop.define(f"keep_runs: 0\n{SOURCE}{TRACK}")
    ids = await deliver(shop, "1,1", "1,2", "1,3")
    assert await prune(shop, days=9999) == ids
    await shop.define(f"keep_history: 30d\nkeep_runs: 0\n{SOURCE}{TRACK}")
    assert await prune(shop, days=29) == ids
    assert await prune(shop) == ids[-1:]


async def test_nothing_grows_with_the_runs_of_overwritten_tables(shop):
    shop.write("jobs.py", "def talk(ctx):\n    print('hello')\n")
    found = []
    for number in range(12):
        await shop.define(f"""{SETTINGS}sources: {{orders: {{file: in.csv}}}}
queries: {{total: {{sql: select sum(n) + {number} as n from orders}}}}
exports: {{report: {{input: total, file: out.csv}}}}
{TRACK}processes: {{p: {{tasks: {{load: {{track: daily}}, talk: {{python: 'jobs:talk'}}}}}}}}""")
        shop.write("in.csv", f"n\n{number}\n")
        await shop.run("p")
        if number in (7, 11):
            await prune(shop)
            found.append(await sizes(shop))
    assert found[0] == found[1]
    await shop.rollback("p")
    assert await shop.rows("total") == [(20,)]


async def test_rollbacks_go_as_far_as_before_and_the_present_stays(shop):
    await shop.define(f"{SETTINGS}{SOURCE}{TOTAL}{TRACK}")
    ids = await deliver(shop, *(f"{n},{n}" for n in range(1, 7)))
    await upkeep(shop, as_of=in_days(31))
    blame = await shop.client.blame("orders", where="true")
    assert await prune(shop) == ids[-3:]
    assert await shop.client.blame("orders", where="true") == blame
    assert {it.action for it in (await shop.run("daily")).steps} == {"skip"}
    await shop.rollback(execution=ids[-2], cascade=True)
    assert await shop.rows("total") == [(10,)]
    await shop.rollback("orders", to=blame.versions[0].at, cascade=True, expect="rejected")


async def test_the_past_is_read_as_it_was_or_not_at_all(shop):
    await shop.define(f"{SETTINGS}sources: {{orders: {{file: in.csv}}}}\n{TOTAL}{TRACK}")
    runs = []
    for number in range(7):
        shop.write("in.csv", f"n\n{number}\n")
        runs.append(await shop.run("daily"))
    await prune(shop)
    for number, run in enumerate(runs):
        if number >= 4:
            for when in ({"after": run.id}, {"as_of": run.finished_at}):
                assert (await shop.client.sql("table shop.orders", **when)).rows == [(number,)]
            continue
        with pytest.raises(RerailError, match=f"no execution {run.id}"):
            await shop.client.sql("table shop.total", after=run.id)
        with pytest.raises(RefusedError, match="no longer kept"):
            await shop.client.sql("table shop.total", as_of=run.finished_at)


async def test_what_can_be_computed_again_resumed_or_undone_by_a_hook_stays(shop):
    shop.write("jobs.py", "def do(ctx):\n    open('gate').close()\n\ndef undo(ctx):\n    pass\n")
    await shop.define(f"""{SETTINGS}{SOURCE}
queries: {{scaled: {{sql: "select n * param('by')::int from orders", keep_runs: 0}}}}
processes:
  plain: {{tasks: {{do: {{python: 'jobs:do'}}}}, on_failure: continue}}
  saga: {{tasks: {{do: {{python: 'jobs:do', undo: 'jobs:undo'}}}}}}""")
    shop.write("in/0.csv", "id,n\n1,1\n")
    await shop.run("orders")
    _, second, _ = [await shop.run("scaled", params={"by": str(n)}) for n in (1, 2, 3)]
    failed = await shop.run("plain", expect="failed")
    shop.write("gate", "")
    spare, _, saga, _ = [await shop.run(it) for it in ("plain", "plain", "saga", "saga")]
    assert {*range(1, saga.id + 2)} - {*await prune(shop)} == {spare.id}
    await ended(await shop.client.resume(failed.id))
    await shop.rollback(execution=second.id, cascade=True)
    assert await shop.rows("scaled") == [(1,)]


async def test_a_retracted_file_stays_out_and_an_old_one_can_be_retracted(shop):
    await shop.define(
        f"{SETTINGS}sources: {{orders: {{file: in/*, table_strategy: append}}}}\n{TRACK}"
    )
    await deliver(shop, "1,1", "2,2")
    await ended(await shop.client.retract("orders", file="in/00.csv"))
    ids = await deliver(shop, *(f"{n},{n}" for n in range(3, 7)))
    assert await prune(shop) == ids[-3:]
    await ended(await shop.client.retract("orders", file="in/01.csv"))
    await shop.run("daily")
    assert await shop.rows("orders") == [(n, n) for n in range(3, 7)]


async def test_ticks_go_with_their_executions_but_for_the_last(shop):
    await shop.define(f"{SETTINGS}queries: {{q: {{sql: select now()}}}}")
    runs = [await shop.run("q") for _ in range(5)]
    await shop.db.executemany(
        "insert into rerail.ticks (name, at, outcome, execution_id) values ('shop.t', $1, $2, $3)",
        [
            (runs[0].created_at, "missed", None),
            *((it.finished_at, "started", it.id) for it in runs),
        ],
    )
    kept = await prune(shop)
    ticks = await shop.db.fetch("select execution_id from rerail.ticks order by at")
    assert [id_ for (id_,) in ticks] == kept == [it.id for it in runs[2:]]


@pytest.mark.parametrize("runs", [["daily"], ["orders", "least", "report", "doubled"]])
async def test_a_run_stays_whose_input_came_out_the_same_since(shop, runs):
    await shop.define(f"""{SETTINGS}{SOURCE}{TRACK}
queries:
  least: {{sql: select min(n) as n from orders, keep_runs: 0}}
  doubled: {{sql: select 2 * n as n from least, keep_runs: 0}}
exports: {{report: {{input: least, file: out.csv, keep_runs: 0}}}}""")
    loads = []
    for number, n in enumerate([5, 6, 7, 8, 9, 2, 1]):
        shop.write(f"in/{number}.csv", f"id,n\n{number},{n}\n")
        loads.append(await shop.run(runs[0]))
        for later in runs[1:]:
            await shop.run(later)
    assert loads[1].id not in await prune(shop)
    await shop.rollback(execution=loads[5].id, cascade=True)
    assert await shop.rows("doubled") == [(10,)]
    assert (shop.folder / "out.csv").read_text().split() == ["n", "5"]
