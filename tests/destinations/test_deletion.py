"""Expiry and `drop`."""

import pytest

from rerail import RerailError
from rerail.ledger import destinations
from rerail.postgres import Database
from tests.destinations.support import (
    FAR,
    STAGES,
    age,
    clean_up,
    define,
    deliver,
    in_days,
    load,
    orders,
)
from tests.engine.harness import ended

CURSOR = """
sources:
  events: {postgres: "${FAR}", table: it, cursor: id, key: id, table_strategy: %s}
"""


async def test_each_period_counts_alone(shop, far):
    await define(
        shop,
        f"{FAR}, database: new, delete_after_days: 20",
        "delete_after_days: 10",
        strategy="delete_database_after_days: 30",
    )
    deliver(shop, 1)
    there = far.of(await shop.run("t"))
    for days, left in [(9, ["out", "raw"]), (11, ["raw"]), (21, [])]:
        await clean_up(shop, days)
        assert await there.schemas() == left
    assert await there.stored() == "[]"
    assert await clean_up(shop, 31) == [f"Deleted the database {there.database}."]
    assert await far.databases() == []
    assert await clean_up(shop, 99) == ["Nothing is due for deletion."]
    assert "has been deleted" in (await shop.rollback("t", expect="rejected")).error
    refused = await ended(await shop.client.drop("total", track="t"), "rejected")
    assert "has been deleted" in refused.error
    with pytest.raises(RerailError, match="has been deleted"):
        await shop.client.verify("total", track="t")


async def test_a_users_table_keeps_a_schema_alive_as_the_dry_run_says(shop, far):
    await define(shop, f"{FAR}, mode: new_schema, delete_after_days: 5", track="roots: [orders]")
    deliver(shop, 1)
    for days in (9, 9, 0):
        await age(shop, await shop.run("t"), days)
    await far.fetch("create table raw_1.mine as select 7")
    assert await shop.client.preview_cleanup(as_of=in_days(-5)) == []
    foreseen = await shop.client.preview_cleanup()
    assert await far.rows("raw_2.orders") == orders(1)

    done = await clean_up(shop)
    assert done == [note.replace("Would delete", "Deleted") for note in foreseen]
    assert "The schema raw_1 stays, since it holds table raw_1.mine." in done
    assert await far.schemas() == ["out", "raw_1", "raw_3"]
    assert (await far.rows("raw_1.mine"), await far.rows("raw_1.orders")) == ([(7,)], None)
    await far.fetch("drop table raw_1.mine")
    assert await clean_up(shop) == ["Deleted the schema raw_1."]


async def test_a_users_objects_keep_a_database_alive(shop, far):
    await define(shop, f"{FAR}, database: new", strategy="delete_database_after_days: 1")
    deliver(shop, 1)
    there = far.of(await shop.run("t"))
    for kind, name, rest in [
        ("table", "raw.mine", "()"),
        ("function", "mine()", "returns int return 1"),
        ("schema", "mine", ""),
    ]:
        await there.fetch(f"create {kind} {name} {rest}")
        assert f"holds {kind} {name}" in (await clean_up(shop, 2))[0]
        await there.fetch(f"drop {kind} {name}")
    await clean_up(shop, 2)
    assert await far.databases() == []


async def test_merged_rows_stay_while_runs_include_them_and_appended_ones_go_by_run(shop, far):
    await define(shop, f"{FAR}, delete_after_days: 10")
    for order, days in [(1, 30), (2, 20)]:
        deliver(shop, order)
        await age(shop, await shop.run("t"), days)
    await shop.run("t")  # finds nothing new
    for days, left in [(-15, orders(2)), (0, [])]:
        await clean_up(shop, days)
        assert (await far.rows("raw.orders"), await far.rows("raw.events")) == (orders(1, 2), left)
    deliver(shop, 3)
    await shop.run("t")
    assert await far.rows("raw.events") == orders(3)
    await shop.rollback("t")
    assert await far.rows("raw.events") == []
    refused = await shop.rollback(execution=2, cascade=True, expect="rejected")
    assert "no longer kept" in refused.error


@pytest.mark.parametrize("lookback", ["", ", lookback: 5"])
async def test_a_cursor_does_not_bring_expired_rows_back(shop, home, far, lookback):
    await far.fetch("create table it as select 1 as id")
    stages = CURSOR % f"append{lookback}"
    await define(shop, "delete_after_days: 1", stages=stages, track="roots: [events]")
    await shop.run("t")
    await clean_up(shop, 2)
    for id_ in (2, 20, 30):
        await far.fetch(f"insert into it values ({id_})")
        await shop.run("t")
    assert await home.rows("raw.events") == [(2,), (20,), (30,)]
    assert await home.rows("rerail_data.expired_rows") == []


async def test_a_purge_upstream_does_not_bring_expired_rows_back(shop, home, far):
    await far.fetch("create table it as select generate_series(1, 500) as id")
    await define(shop, "delete_after_days: 1", stages=CURSOR % "append", track="roots: [events]")
    await shop.run("t")
    await clean_up(shop, 2)
    for change in ("insert into it values (501)", "delete from it where id between 4 and 490"):
        await far.fetch(change)
        await shop.run("t")
    await far.fetch("insert into it values (502)")
    await shop.run("t")
    assert await home.rows("raw.events") == [(501,), (502,)]


async def test_a_merged_table_expires_whole_with_its_cursor(shop, home, far):
    await far.fetch("create table it as select generate_series(1, 3) as id")
    await define(shop, "delete_after_days: 1", stages=CURSOR % "merge", track="roots: [events]")
    await shop.run("t")
    await clean_up(shop, 2)
    for _ in range(2):  # undoing the first run since must not bring the old cursor back
        assert await home.rows("raw.events") is None
        await shop.run("t")
        assert await home.rows("raw.events") == [(1,), (2,), (3,)]
        await shop.rollback("t")


async def test_expiry_purges_undo_data(shop, home):
    await define(shop, "delete_after_days: 10")
    shop.write("orders/1.csv", "id,n\n1,987654\n")
    await age(shop, await shop.run("t"), 20)
    deliver(shop, 1)
    await shop.rebuild("events", track="t")
    await shop.run("t")
    await ended(await shop.client.drop("total", track="t"))
    assert (await home.stored()).count("987654") == 2
    await clean_up(shop)
    assert (await home.stored()).count("987654") == 1
    await clean_up(shop, 11)
    assert "987654" not in await home.stored()


async def test_expiry_is_a_delete_for_changed(shop, home):
    stages = f"{STAGES}  each: {{sql: table events, inputs: {{events: {{load: changed, by: id}}}}}}"
    await define(shop, "delete_after_days: 10", stages=stages)
    for order, days in [(1, 20), (2, 0)]:
        deliver(shop, order)
        await age(shop, await shop.run("t"), days)
    await clean_up(shop)
    assert await home.rows("out.each") == orders(1, 2)
    await shop.run("t")
    assert await home.rows("out.each") == orders(2)


async def test_expiry_waits_for_its_turn(shop, home):
    stages = f"{STAGES}  gate: {{sql: select 1 from pg_advisory_xact_lock_shared(7)}}"
    more = "processes: {p: {tasks: {gate: {stage: gate}, load: {track: t, after: gate}}}}"
    await define(shop, "delete_after_days: 10", stages=stages, more=more)
    deliver(shop, 1)
    await age(shop, await shop.run("t"), 20)
    await shop.db.execute("select pg_advisory_lock(7)")
    process = await shop.client.run("p")
    await shop.until("select count(*) from rerail.turns where is_granted")
    cleanup = await shop.client.cleanup()
    await shop.until("select waits_for from rerail.executions where id = $1", cleanup.id)
    await shop.db.execute("select pg_advisory_unlock(7)")
    assert (await ended(process)).finished_at < (await ended(cleanup)).steps[0].started_at
    assert (await home.rows("raw.orders"), await home.rows("raw.events")) == (orders(1), [])


async def test_the_coordinator_starts_expiry_and_a_rename_does_not_stop_it(shop, home):
    await define(shop, "database: keep, delete_after_days: 10")
    deliver(shop, 1)
    first = await shop.run("t")
    await shop.define(f"""{STAGES}
data_strategies:
  r:
    renamed_from: s
    extracted: {{database: keep, schema: raw, delete_after_days: 2}}
    processed: {{schema: out}}
tracks: {{t: {{roots: [orders, events], data_strategy: r}}}}
""")
    deliver(shop, 2)
    await shop.run("t")
    await age(shop, first, 3)
    async with shop.services(workers=0):  # one that has just started looks at once
        await shop.until("select max(finished_at) from rerail.executions where action = 'cleanup'")
    assert await home.of(first).rows("raw.events") == orders(2)


async def test_a_run_from_before_a_rename_stays_with_its_strategy(shop, home):
    await define(shop, "database: keep")
    deliver(shop, 1)
    first = await shop.run("t")
    await shop.define(
        STAGES + "\ndata_strategies: {r: {renamed_from: s,"
        " extracted: {database: keep, schema: raw},"
        " processed: {schema: out}}}\ntracks: {t: {roots: [orders, events], data_strategy: r}}"
    )
    async with Database(shop.servers.database_url) as database:
        (strategy,) = await shop.client.strategies()
        await destinations.use_strategy(database, "s", strategy.definition, first.version)
    assert await shop.db.fetchval("select array_agg(name) from rerail.strategies") == ["r"]


async def test_a_run_whose_data_has_expired_is_not_resumed(shop):
    stages = f"{STAGES}  bad: {{sql: select 1 / (n - 10) from total}}"
    await define(shop, "delete_after_days: 1", stages=stages)
    deliver(shop, 1)
    failed = await shop.run("t", expect="failed")
    await clean_up(shop, 2)
    assert "has expired" in (await ended(await shop.client.resume(failed.id), "failed")).error


@pytest.mark.parametrize("track", [None, "t"])
async def test_drop_deletes_one_table_even_of_a_removed_stage(shop, home, track):
    async def drop(name, expect="succeeded"):
        return await ended(await shop.client.drop(name, track=track), expect)

    table, other = ("raw.events", "shop.events") if track else ("shop.events", "raw.events")
    await define(shop, "")
    deliver(shop, 1)
    await shop.run("t")
    await shop.run("events")
    await home.fetch(f"create view mine as table {table}")
    assert "view mine" in (await drop("events", "failed")).error
    assert await home.fetch("table mine") == orders(1)
    await home.fetch("drop view mine")
    dropped = await drop("events")
    assert (await home.rows(table), await home.rows(other)) == (None, orders(1))
    assert "for good" in (await shop.rollback(execution=dropped.id, expect="rejected")).error

    await shop.run("events", track=track)
    assert await home.rows(table) == orders(1)
    stages = STAGES.replace("events", "news")
    await define(shop, "", stages=stages, track="roots: [orders]", accept=["shop.events"])
    await drop("events")
    assert (await home.rows(table), await home.rows(other)) == (None, orders(1))
    await drop("nothing", "rejected")


ARCHIVE = """
sources:
  orders: {file: orders/*.csv, table_strategy: %s, key: id}
queries:
  archive: {sql: table orders, table_strategy: append, inputs: {orders: {load: new}}}
"""


async def test_expired_rows_that_would_come_out_otherwise_are_not_appended_again(shop, home):
    stages = (ARCHIVE % "merge").replace("table orders", "'select *, now() from orders'")
    await define(shop, "delete_after_days: 5", stages=stages, track="roots: [orders]")
    deliver(shop, 1)
    await shop.run("t")
    await clean_up(shop, 6)
    assert "shop.orders has expired" in (await shop.run("t", expect="failed")).error
    assert len(await home.rows("out.archive")) == len(orders(1))


@pytest.mark.parametrize("strategy", ["merge", "append"])
async def test_what_was_made_of_expired_rows_is_not_rebuilt_away(shop, home, strategy):
    await define(shop, "delete_after_days: 5", stages=ARCHIVE % strategy, track="roots: [orders]")
    deliver(shop, 1, 2)
    await shop.run("t")
    (shop.folder / "orders/1.csv").unlink()
    await clean_up(shop, 6)  # after which a merge loads its other file again
    await shop.run("t")
    await shop.rebuild("t")
    assert await home.rows("out.archive") == orders(1, 2)

    deliver(shop, 666)
    bad = await shop.run("t")
    await shop.rollback("orders", track="t")
    (shop.folder / "orders/666.csv").unlink()
    error = (await shop.run("t", expect="failed")).error
    assert "rerail rollback shop.archive --track shop.t" in error
    await shop.rollback(execution=bad.id)
    await shop.run("t")
    assert await home.rows("out.archive") == orders(1, 2)

    await shop.rebuild("archive", track="t")
    assert await home.rows("out.archive") == await home.rows("raw.orders") != orders(1, 2)


async def test_a_tracks_copy_is_dropped_even_after_it_has_lost_its_strategy(shop, home):
    await define(shop, "")
    deliver(shop, 1)
    await shop.run("orders")
    await shop.run("t")
    await shop.define(
        f"{STAGES}tracks: {{t: {{roots: [orders]}}, plain: {{roots: [orders]}}}}",
        accept=["orders", "events"],
    )
    refused = await ended(await shop.client.drop("orders", track="plain"), "rejected")
    assert "leave out --track" in refused.error
    await ended(await shop.client.drop("orders", track="t"))
    assert (await home.rows("raw.orders"), await shop.rows("orders")) == (None, orders(1))


@pytest.mark.parametrize(
    "periods",
    [
        {"extracted": "database: new", "strategy": "delete_database_after_days: 3"},
        {"extracted": "delete_after_days: 1", "processed": "delete_after_days: 3"},
    ],
)
async def test_a_run_whose_data_has_all_expired_is_held_no_longer(shop, home, periods):
    await define(shop, stages=STAGES + "  broken: {sql: select n / 0 from orders}", **periods)
    failed = await load(shop, 1, expect="failed")
    for days, held in (2, [failed.id]), (4, []):
        await clean_up(shop, days)
        assert [it.id for it in (await shop.client.status()).held] == held


@pytest.mark.parametrize("last", ["logged", "mirrored"])
async def test_each_writer_of_a_store_expires_by_its_own_kind(shop, home, last):
    stages = f"""{STAGES}
stores: {{both: {{table_strategy: append}}}}
analyses:
  logged: {{outputs: {{both: "select id, 0 as n from events"}}, inputs: {{events: {{load: new}}}}}}
  mirrored: {{outputs: {{both: table orders}}, inputs: {{orders: {{load: changed, by: id}}}}}}
"""
    await define(shop, "database: existing", "delete_after_days: 10", stages=stages)
    await age(shop, await load(shop, 1), days=20)
    await load(shop, 2)
    await shop.run(last, track="t")
    await clean_up(shop)
    assert await home.rows("out.both") == [(1, 10), (2, 0), (2, 20)]
    await clean_up(shop, days=11)
    assert await home.rows("out.both") == []
    await load(shop, 3)
    assert await home.rows("out.both") == [(1, 10), (2, 20), (3, 0), (3, 30)]


async def test_a_table_counts_from_a_redone_run_though_an_erase_came_between(shop, home):
    await define(shop, "database: existing", "delete_after_days: 10")
    await age(shop, await load(shop, 1, 2), days=20)
    undo = await shop.rollback(execution=(await shop.run("t")).id)
    await ended(await shop.client.erase("orders", match={"id": 1}))
    await ended(await shop.client.redo(undo.id))
    await clean_up(shop)
    assert await home.rows("out.total") == [(20,)]
