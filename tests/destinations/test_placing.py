"""Where stages write and read under a data strategy, and what a rollback takes away."""

import pytest

from rerail import RerailError
from tests.destinations.support import FAR, STAGES, define, deliver, notes, orders
from tests.engine.harness import counts, ended, statuses

LOG = f"{STAGES}  log: {{sql: select count(*)::int from orders, table_strategy: append}}\n"
FRAGILE = f"{STAGES}  fragile: {{sql: select 1 / (n - 10) as n from total}}\n"


@pytest.mark.parametrize(
    ("mode", "left"),
    [
        ("overwrite", {"out": [(2,)]}),
        ("incremental", {"out": [(1,), (2,)]}),
        ("new_result_set", {"out_1": [(1,)], "out_2": [(2,)]}),
    ],
)
async def test_processed_modes(shop, home, mode, left):
    async def logs():
        return {it: await home.rows(f"{it}.log") for it in await home.schemas() if it != "raw"}

    await define(shop, "mode: delta_merge", f"mode: {mode}", stages=LOG)
    for order in (1, 2):
        deliver(shop, order)
        await shop.run("t")
    assert await logs() == left
    await shop.rollback("t")
    assert await logs() == {next(iter(left)): [(1,)]}


async def test_a_full_load_reads_loaded_files_again_and_leaves_one_row_for_a_key(shop, home):
    stages = "sources:\n  events: {file: orders/*.csv, table_strategy: append, key: id}"
    await define(shop, "mode: overwrite", stages=stages, track="roots: [events]")
    deliver(shop, 1, 2)
    await shop.run("t")
    shop.write("orders/3.csv", "id,n\n2,21\n")
    await shop.run("t")
    assert await home.rows("raw.events") == [(1, 10), (2, 21)]


async def test_a_track_overrides_schemas_and_another_projects_table_has_a_prefix(shop, home):
    await shop.define("queries: {rate: {sql: select 2 as n, shared: true}}", "bank")
    stages = "queries: {due: {sql: select n from bank.rate}}"
    track = "roots: [+due], processed_schema: mine"
    await define(shop, "", "schema_override: true", stages=stages, track=track)
    await shop.run("t")
    assert await home.schemas() == ["bank", "mine"]
    assert await home.rows("mine.bank__rate") == await home.rows("mine.due") == [(2,)]


@pytest.mark.parametrize("where", ["", FAR])
async def test_an_outside_input_comes_from_the_destination_else_its_own_schema(
    shop, home, far, where
):
    there = far if where else home
    await define(shop, where, track="roots: [total]")
    assert "Never built" in (await shop.run("t", expect="failed")).error
    for order, total in [(1, 10), (2, 30)]:
        deliver(shop, order)
        await shop.run("orders")
        await shop.run("t")
        assert await there.rows("out.total") == [(total,)]
    assert await there.rows("raw.orders") is None

    deliver(shop, 3)
    await shop.run("orders", track="t")
    await shop.run("t")
    assert (await there.rows("out.total"), await shop.rows("orders")) == ([(60,)], orders(1, 2))


async def test_an_incremental_stage_follows_a_copied_input(shop, far):
    stages = f"""{STAGES}
  seen: {{sql: table orders, inputs: {{orders: {{load: new}}}}, table_strategy: append}}
  each: {{sql: table orders, inputs: {{orders: {{load: changed, by: id}}}}}}
"""
    await define(shop, FAR, stages=stages, track="roots: [seen, each]")
    for order in (1, 2):
        deliver(shop, order)
        await shop.run("orders")
        await shop.run("t")
    assert await far.rows("out.seen") == await far.rows("out.each") == orders(1, 2)


async def test_each_destination_has_its_own_positions_and_history(shop, home):
    await define(shop, "")
    deliver(shop, 1)
    await shop.run("events")
    deliver(shop, 2)
    assert counts(await shop.run("events", track="t")) == (2, 0, 0)
    assert counts(await shop.run("events")) == (1, 0, 0)
    await shop.rollback("events", track="t")
    assert (await home.rows("raw.events"), await shop.rows("events")) == (None, orders(1, 2))
    await shop.run("t")
    await shop.rollback("events")
    assert (await home.rows("raw.events"), await shop.rows("events")) == (orders(1, 2), orders(1))


@pytest.mark.parametrize("where", ["", FAR])
async def test_the_status_of_a_destination_tells_how_far_back_each_table_goes(shop, far, where):
    await define(shop, where, track="roots: [orders]")
    for order in (1, 2, 3):
        deliver(shop, order)
        await shop.run("t")
    await shop.run("orders")
    await shop.rollback("orders", track="t")
    stages = (await shop.client.status(track="t")).stages
    assert [(it.name, it.rows, it.undoable_runs, it.stale) for it in stages] == [
        ("shop.orders", 2, 2, None),
        ("shop.total", 1, 3, "shop.orders was rolled back"),
    ]
    at_home = await shop.status("orders")
    assert (at_home.rows, at_home.undoable_runs) == (3, 1)


async def test_verify_diff_and_status_look_in_the_destination(shop, far):
    await define(shop, f"{FAR}, database: keep, delete_after_days: 3")
    with pytest.raises(RerailError, match="no run that stands"):
        await shop.client.verify("total", track="t")
    deliver(shop, 1)
    await shop.run("t")
    assert (await shop.client.verify("total", track="t"))[0].matches
    deliver(shop, 2)
    run = await shop.run("orders", track="t")
    (report,) = await shop.client.verify("total", track="t")
    assert (report.missing_rows, report.extra_rows) == (("(30)",), ("(10)",))
    assert "raw.orders" in (await shop.client.diff(run.id)).model_dump_json()
    (it,) = (await shop.client.status()).destinations
    assert (it.connection, it.database, it.extracted) == ("${FAR}", far.of(run).database, "raw")
    assert (it.deletes_at["extracted"] - run.finished_at).days == 3
    assert "--track" in (await shop.run("t", track="t", expect="rejected")).error


async def test_a_rollback_leaves_what_the_run_did_not_create(shop, far):
    await far.fetch("create schema raw")
    await define(shop, FAR, "mode: new_result_set")
    deliver(shop, 1)
    await shop.run("t")
    await far.fetch("create table out_1.mine as select 7")
    undo = await shop.rollback("t")
    assert (await far.schemas(), await far.rows("out_1.mine")) == (["out_1", "raw"], [(7,)])
    assert await far.rows("out_1.total") is await far.rows("raw.orders") is None
    assert "The schema out_1 stays, since it holds table out_1.mine." in notes(undo)


async def test_a_rollback_leaves_a_database_that_holds_a_users_table(shop, home):
    await define(shop, "database: new")
    deliver(shop, 1)
    there = home.of(await shop.run("t"))
    await there.fetch("create table mine as select 7")
    assert "holds table mine" in " ".join(notes(await shop.rollback("t")))
    assert (await there.rows("mine"), await there.schemas()) == ([(7,)], [])


async def test_a_kept_database_stays_while_an_export_of_it_can_be_undone(shop, far):
    stages = f"{STAGES}exports: {{file: {{input: orders, file: out.csv}}}}"
    await define(shop, f"{FAR}, database: keep", stages=stages, track="roots: [file]")
    for order in (1, 2):
        deliver(shop, order)
        await shop.run("orders")
        await shop.run("t")
    await shop.rollback("t")
    assert (shop.folder / "out.csv").read_text().split() == ["id,n", "1,10"]
    await shop.rollback("t")
    assert ((shop.folder / "out.csv").exists(), await far.databases()) == (False, [])


async def test_a_process_that_fails_takes_its_tracks_database_away(shop, far):
    stages = f"{STAGES}  bad: {{sql: select 1 / (random() * 0)::int}}"
    more = "processes: {p: {tasks: {load: {track: t}, bad: {stage: bad, after: load}}}}"
    await define(shop, f"{FAR}, database: new", stages=stages, more=more)
    deliver(shop, 1)
    failed = await shop.run("p", expect="failed")
    assert statuses(failed) == {"load": "rolled_back", "bad": "failed"}
    assert (failed.undone, await far.databases()) == ("all", [])


async def test_a_track_that_undoes_itself_takes_its_schemas_away(shop, far):
    track = "roots: [orders], on_failure: rollback"
    await define(shop, f"{FAR}, mode: new_schema", stages=FRAGILE, track=track)
    deliver(shop, 1)
    assert (await shop.run("t", expect="failed")).undone == "all"
    assert await far.schemas() == []


async def test_a_resume_goes_on_in_the_same_database(shop, far):
    await define(shop, f"{FAR}, database: new", stages=FRAGILE)
    deliver(shop, 1)
    failed = await shop.run("t", expect="failed")
    await define(shop, f"{FAR}, database: new", stages=FRAGILE.replace("- 10", "- 9"))
    there = far.of(await ended(await shop.client.resume(failed.id)))
    assert await far.databases() == [there.database]
    assert (await there.rows("raw.events"), await there.rows("out.fragile")) == (orders(1), [(1,)])
    await shop.rollback("t")
    assert await far.databases() == []


async def test_a_deleted_strategy_keeps_its_data_and_fails_its_tracks(shop, home):
    await define(shop, "")
    deliver(shop, 1)
    await shop.run("t")
    with pytest.raises(RerailError, match=r"used by shop\.t"):
        await shop.client.delete_strategy("s")
    assert await shop.client.delete_strategy("s", force=True) == ["shop.t"]
    assert "has been deleted" in (await shop.run("t", expect="failed")).error
    assert await home.rows("raw.orders") == orders(1)
    await shop.rollback("t")
    assert await home.schemas() == []


async def test_a_strategy_edited_while_its_first_run_waits_is_not_used_both_ways(idle_shop, home):
    shop = idle_shop
    await define(shop, "mode: delta_merge")
    deliver(shop, 1)
    first = await shop.client.run("t")
    await define(shop, "mode: overwrite")
    async with shop.services():
        await ended(first)
        assert "with other settings" in (await shop.run("t", expect="failed")).error
        await define(shop, "mode: delta_merge")
        await shop.run("t")


async def test_new_rows_of_a_copied_input_are_not_appended_over_and_over(shop, far):
    stages = """
sources:
  state: {file: orders/*.csv}
queries:
  log: {sql: table state, table_strategy: append, inputs: {state: {load: new}}, history: true}
"""
    await define(shop, FAR, stages=stages, track="roots: [log]")
    for order, logged in [(1, orders(1)), (1, orders(1)), (2, orders(1, 1, 2))]:
        deliver(shop, order)
        await shop.run("state")
        await shop.run("t")
        assert await far.rows("out.log") == logged
