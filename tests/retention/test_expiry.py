"""Undo data goes when its time is up, though nothing runs again."""

from datetime import UTC, datetime, timedelta

import pytest

from rerail.ledger.versions import Versions
from rerail.postgres import Database
from rerail.workers.upkeep import keep_up
from tests.engine.harness import ended
from tests.retention.test_recomputing import BRIEF, SOURCE, TRACK, deliver

EXPORT = "exports: {report: {input: orders, file: out/report.csv}}\n"


def in_days(days):
    return datetime.now(UTC) + timedelta(days=days)


async def upkeep(shop, **options):
    async with Database(shop.servers.database_url) as database:
        await keep_up(database, database, Versions(database), **options)


async def stored(shop):
    """Every row that Rerail keeps, and every earlier file, as text."""
    tables = await shop.physical_tables()
    texts = [str(await shop.db.fetch(f"table rerail_data.{it}")) for it in tables]
    return " ".join([*texts, *(it.read_text() for it in shop.folder.glob("out/.rerail-undo/*"))])


async def test_tables_and_exports_lose_it_by_age_but_for_their_last_runs(shop):
    await shop.define(f"keep_runs: 1\n{SOURCE}{TRACK}{EXPORT}")
    await deliver(shop, "1,first", "1,second", "1,third")
    await upkeep(shop, as_of=in_days(6))
    assert "first" in await stored(shop)
    await upkeep(shop, as_of=in_days(8))
    assert "first" not in await stored(shop)
    await shop.rollback("daily")
    assert await shop.rows("orders") == [(1, "second")]


async def test_new_settings_need_no_run(shop):
    await shop.define(SOURCE + TRACK + EXPORT)
    await deliver(shop, "1,first", "1,second")
    await shop.define(f"keep_runs: 0\nkeep_for: 0\n{SOURCE}{TRACK}{EXPORT}")
    await upkeep(shop)
    assert "first" not in await stored(shop)


async def test_removed_definitions_keep_none_for_being_their_last(shop):
    await shop.define(SOURCE + TRACK + EXPORT)
    await deliver(shop, "1,first", "1,second")
    await shop.define("queries: {other: {sql: select 1 as n}}", accept=["orders"])
    await upkeep(shop)
    assert "first" in await stored(shop)
    await upkeep(shop, as_of=in_days(8))
    assert "first" not in await stored(shop)


async def test_status_gives_the_earliest_time_that_a_track_can_go_back_to(shop):
    await shop.define(f"""
        sources: {{orders: {{file: 'in/*.csv', table_strategy: merge, key: id, keep_for: 0}}}}
        queries:
          total: {{sql: select sum(n) from orders, {BRIEF}}}
          stamped: {{sql: "select now(), * from total", keep_runs: 1, keep_for: 0}}
        tracks: {{daily: {{roots: orders, exclude: stamped}}, late: {{roots: stamped}}}}""")
    await deliver(shop, "1,1", "1,2", "1,3")
    assert [it.bounded_by for it in (await shop.client.status()).tracks] == [None, None]
    await deliver(shop, "1,4", "1,5")
    for _ in range(2):
        await shop.run("late")
    daily, late = (await shop.client.status()).tracks
    assert (daily.bounded_by, late.bounded_by) == ("shop.orders", "shop.stamped")
    too_early = daily.undoable_since - timedelta(microseconds=1)
    await shop.rollback("daily", to=too_early, expect="rejected")
    await shop.rollback("daily", to=daily.undoable_since)
    assert await shop.rows("total") == [(2,)]


@pytest.mark.parametrize("strategy", ["append", "merge, key: id", "overwrite"])
async def test_an_excluded_column_leaves_the_table_and_goes_with_the_undo_data(shop, strategy):
    source = f"keep_runs: 0\nsources: {{orders: {{file: 'in/*.csv', table_strategy: {strategy}"
    await shop.define(f"{source}}}}}\n{TRACK}")
    await deliver(shop, "1,secret", "2,secret")
    before = await shop.rows("orders")
    await shop.define(f"{source}, exclude_columns: n}}}}\n{TRACK}")
    await deliver(shop, "3,secret")
    assert await shop.rows("orders") == [(1,), (2,), (3,)]
    await shop.rollback("daily")
    assert await shop.rows("orders") == before
    await shop.run("daily")
    await ended(await shop.client.cleanup(as_of=in_days(8)))
    assert "secret" not in await stored(shop)


async def test_an_excluded_column_leaves_the_earlier_rejects_too(shop):
    source = (
        "keep_runs: 0\nsources: {orders: {file: 'in/*.csv', table_strategy: append,"
        " columns: {id: integer}, bad_rows: {to: bad}, %s}}"
    )
    lines = "id,n,pin\n1,a,1\nx,secret,1\n2,secret\n3,b,secret\n"
    shop.write("in/1.csv", lines)
    await shop.define((source % "").replace("id: integer", "id: integer, pin: integer"))
    await shop.run("orders")
    before = await shop.rows("bad")
    await shop.define(source % "exclude_columns: [n, pin]")
    await shop.run("orders")
    await shop.rollback("orders")
    assert await shop.rows("bad") == before
    await shop.run("orders")
    shop.write("in/1.csv", f"{lines}y,secret,1\n4,c,1\n")
    await shop.run("orders")
    assert [(line, text) for _, line, _, text in await shop.rows("bad")] == [
        (3, None),
        (4, None),
        (5, None),
        (6, '{"id": "y"}'),
    ]
    await ended(await shop.client.cleanup(as_of=in_days(8)))
    assert "secret" not in await stored(shop)


async def test_former_rejects_do_not_keep_an_excluded_column_unnoticed(shop):
    source = "sources: {orders: {file: in.csv, table_strategy: append, columns: {id: integer}, %s}}"
    shop.write("in.csv", "id,n\n1,a\nx,secret\n3,c\n")
    await shop.define(source % "bad_rows: {to: old}")
    await shop.run("orders")
    await shop.define(source % "bad_rows: {to: new}, exclude_columns: n", accept="old")
    assert "`rerail drop shop.old`" in (await shop.run("orders", expect="failed")).steps[0].error
    await ended(await shop.client.drop("shop.old"))
    await shop.run("orders")
    assert "secret" not in await stored(shop)


async def test_a_fetched_reject_loses_only_the_excluded_column(shop):
    rows = "[{'id': 1, 'n': 'a'}, {'id': None, 'n': 'secret'}]"
    shop.write("jobs.py", f"def rows(ctx):\n    return {rows}\n")
    source = (
        "keep_runs: 0\nsources: {orders: {python: 'jobs:rows', table_strategy: merge, key: id,"
        " bad_rows: {to: bad}, %s}}"
    )
    for setting in ("", "exclude_columns: n"):
        await shop.define(source % setting)
        await shop.run("orders")
    assert [row[3] for row in await shop.rows("bad")] == ['{"id":null}']
    await ended(await shop.client.cleanup(as_of=in_days(8)))
    assert "secret" not in await stored(shop)


async def test_a_cleanup_says_what_it_deletes_and_a_dry_run_leaves_it(shop):
    await shop.define(f"keep_runs: 1\nkeep_history: 10d\n{SOURCE}{TRACK}{EXPORT}")
    await deliver(shop, "1,first", "1,second", "1,third")
    assert await shop.client.preview_cleanup() == []
    assert await shop.client.preview_cleanup(as_of=in_days(11)) == [
        "Would delete the expired undo data of shop.orders, shop.report.",
        "Would delete 1 execution from the history.",
    ]
    assert "first" in await stored(shop)
    (step,) = (await ended(await shop.client.cleanup(as_of=in_days(11)))).steps
    assert step.notes == (
        "Deleted the expired undo data of shop.orders, shop.report.",
        "Deleted 1 execution from the history.",
    )
    assert "first" not in await stored(shop)
