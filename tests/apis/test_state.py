"""A resource's state goes wherever its rows go."""

import json
import random

import pytest

from rerail import Client
from rerail.schemas.errors import UsageError
from tests.apis.api import PAGE
from tests.apis.conftest import FEEDS
from tests.engine.harness import counts, ended

MERGED = "sources: {issues: {dlt: 'feeds:issues', table_strategy: merge, key: id}}\n"
APPENDED = "sources: {issues: {dlt: 'feeds:issues', table_strategy: append}}\n"


@pytest.mark.slow
@pytest.mark.parametrize("strategy", ["merge", "append"])
async def test_the_table_equals_the_api_whatever_fails_or_is_undone(shop, api, strategy):
    chance = random.Random(strategy)
    await shop.define(MERGED if strategy == "merge" else APPENDED)
    version = 1
    api.put(0, version)
    await shop.run("issues")
    for turn in range(14):
        for _ in range(chance.randrange(1, 5)):
            version += chance.random() < 0.3  # so most changes share the last cursor value
            is_update = strategy == "merge" and chance.random() < 0.5
            id_ = chance.choice([*api.issues]) if is_update else len(api.issues)
            api.put(id_, version, f"turn {turn}")
        before = await shop.rows("issues")
        if chance.random() < 0.3:
            api.faults = {2: [404]}
            await shop.run("issues", expect="failed")
            assert await shop.rows("issues") == before
        run = await shop.run("issues")
        assert await shop.rows("issues") == api.rows
        if chance.random() < 0.4:
            rollback = await shop.rollback(execution=run.id)
            assert await shop.rows("issues") == before
            if chance.random() < 0.5:
                await ended(await shop.client.redo(rollback.id))
                assert await shop.rows("issues") == api.rows
    await shop.run("issues")
    assert counts(await shop.run("issues")) == (0, 0, 0)
    assert (await shop.rows("issues"), api.since) == (api.rows, version)


async def test_a_failure_on_page_7_of_10_loads_nothing_and_keeps_the_state(shop, api):
    await shop.define(APPENDED)
    api.put(0, 5)
    await shop.run("issues")
    for id_ in range(1, 10 * PAGE):
        api.put(id_, 5 + id_)
    api.faults = {7: [404]}
    failed = await shop.run("issues", expect="failed")
    assert failed.steps[0].error.startswith("The API failed: 404 Client Error")
    assert await shop.rows("issues") == [(0, 5, "new")]
    await ended(await shop.client.resume(failed.id))
    assert (await shop.rows("issues"), api.since) == (api.rows, 5)


@pytest.mark.slow
async def test_held_runs_rebuilds_branches_and_previews(shop, api):
    copy = "queries: {copy: {sql: 'select id / n as id from issues, outside.it'}}\n"
    copy += "tracks: {t: {roots: [issues]}}"
    await shop.db.execute("create schema outside; create table outside.it as select 1 as n")
    await shop.define(APPENDED + copy)
    api.put(1, 1)
    await shop.run("t")

    api.put(2, 2)
    await shop.db.execute("update outside.it set n = 0")
    held = await shop.run("t", expect="failed")
    await shop.rollback(execution=held.id)
    held = await shop.run("t", expect="failed")
    assert (await shop.rows("issues"), api.since) == (api.rows[:1], 1)
    await shop.db.execute("update outside.it set n = 1")
    await ended(await shop.client.resume(held.id))
    assert await shop.rows("issues") == api.rows

    api.put(3, 3)
    await shop.edit(APPENDED.replace("append", "append, columns: {title: text}") + copy)
    await shop.run("t", branch="b")
    assert (await shop.rows("shop__b.issues"), api.since) == (api.rows, 2)
    with pytest.raises(UsageError, match="previewing it would run its code"):
        await Client(projects=shop.folder).preview("issues")
    await shop.run("t")
    assert (await shop.rows("issues"), api.since) == (api.rows, 2)

    await shop.rebuild("issues")
    assert (await shop.rows("issues"), api.since) == (api.rows, 0)


async def test_each_destination_has_its_own_state(shop, api):
    away = "data_strategies: {s: {extracted: {schema: raw}, processed: {schema: out}}}\n"
    await shop.define(APPENDED + away + "tracks: {t: {roots: [issues], data_strategy: s}}")
    api.put(1, 1)
    await shop.run("issues")
    api.put(2, 2)
    await shop.run("t")
    assert (await shop.rows("raw.issues"), api.since) == (api.rows, 0)
    await shop.run("issues")
    assert (await shop.rows("issues"), api.since) == (api.rows, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("definition", "wrong_version"), [(APPENDED, 2), (MERGED, 999)], ids=["append", "merge"]
)
async def test_a_retracted_row_stays_out_and_hides_no_other(shop, api, definition, wrong_version):
    await shop.define(definition)
    api.put(1, 1)
    await shop.run("issues")
    api.put(2, wrong_version, "wrong")
    wrong = await shop.run("issues")
    await ended(await shop.client.retract(execution=wrong.id))
    for id_, load in [(3, shop.run), (4, shop.run), (5, shop.rebuild), (6, shop.run)]:
        api.put(id_, id_)
        await load("issues")
        assert await shop.rows("issues") == [row for row in api.rows if row[0] != 2]


@pytest.mark.slow
async def test_retracting_a_value_in_the_future_brings_what_it_hid_from_an_append(shop, api):
    await shop.define(APPENDED)
    runs = []
    for id_, version in [(1, 1), (2, 2), (3, 3), (4, 50), (5, 5)]:
        api.put(id_, version)
        runs.append(await shop.run("issues"))
    await ended(await shop.client.retract(execution=runs[3].id))
    failed = await shop.run("issues", expect="failed")
    assert "a retracted row has the highest cursor value" in failed.steps[0].error
    del api.issues[4]
    await shop.run("issues")
    assert await shop.rows("issues") == api.rows
    await ended(await shop.client.retract(execution=runs[1].id))  # later rows have passed this one
    await shop.run("issues")
    assert (await shop.rows("issues"), api.since) == ([it for it in api.rows if it[0] != 2], 5)


@pytest.mark.slow
async def test_a_cursor_in_quotes_goes_back_to_the_last_load_that_stays(shop, api):
    quoted = "def quoted():\n    since = {**SINCE, 'initial_value': '0'}\n"
    quoted += "    return rest_api_resources(config(incremental=since))"
    shop.write("feeds.py", FEEDS + quoted)
    await shop.define(APPENDED.replace(":issues", ":quoted"))

    def give(*versions):
        api.pages = [json.dumps([{"id": it, "version": str(it)} for it in versions])]

    runs = []
    for version in (1, 2, 1000):
        give(version)
        runs.append(await shop.run("issues"))
    for run in (runs[0], runs[2]):
        await ended(await shop.client.retract(execution=run.id))
    give(2, 3, 1000)
    assert "highest cursor value" in (await shop.run("issues", expect="failed")).steps[0].error
    give(2, 3)
    await shop.run("issues")
    assert await shop.rows("issues") == [(2, "2"), (3, "3")]


async def test_another_strategy_neither_loses_nor_doubles_the_rows_at_the_cursor(shop, api):
    await shop.define(APPENDED)
    api.put(1, 1)
    await shop.run("issues")
    await shop.define(MERGED, accept=["issues"])
    api.put(1, 1, "edited")
    api.put(2, 2)
    await shop.run("issues")
    assert await shop.rows("issues") == api.rows
    await shop.define(APPENDED, accept=["issues"])
    assert "The last run merged" in (await shop.run("issues", expect="failed")).steps[0].error


@pytest.mark.slow
async def test_a_rename_an_erase_and_a_promote_keep_the_state(shop, api):
    await shop.define(APPENDED)
    api.put(1, 1)
    api.put(2, 2)
    await shop.run("issues")
    await ended(await shop.client.erase("issues", match={"id": "2"}))
    renamed = APPENDED.replace("{issues: {", "{tickets: {renamed_from: issues, ")
    await shop.define(renamed)
    api.put(3, 2)
    await shop.run("tickets")
    await shop.edit(renamed.replace("append", "append, columns: {title: text}"))
    api.put(4, 2)
    await shop.run("tickets", branch="b")
    await shop.promote()
    await shop.run("tickets")
    assert (await shop.rows("tickets"), api.since) == ([it for it in api.rows if it[0] != 2], 2)


async def test_a_merge_with_no_cursor_cannot_retract(shop, api):
    await shop.define(MERGED.replace(":issues", ":all_issues"))
    api.put(1, 1)
    run = await shop.run("issues")
    assert "it has no cursor" in (await shop.client.preview_retract(execution=run.id)).refusal


EXACT = """
import dlt
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

KEPT = [
    datetime(2027, 1, 2, 3, 4, 5, 678901, timezone(timedelta(hours=5, minutes=30))),
    datetime(2027, 1, 2, 3, 4, 5, 678901),
    date(2027, 1, 2),
    Decimal("12345678901234567890.12345678901234567890100"),
    1e22,
    2**63 - 1,
    "a\\0b",
]

@dlt.resource
def exact(at=dlt.sources.incremental("at")):
    state = dlt.current.resource_state()
    was_kept = repr(state.get("kept")) == repr(KEPT)
    state["kept"] = KEPT
    yield {"at": (at.last_value or KEPT[0]) + timedelta(microseconds=1), "was_kept": was_kept}
"""


async def test_state_comes_back_exactly(shop):
    shop.write("feeds.py", EXACT)
    await shop.define("sources: {exact: {dlt: 'feeds:exact', table_strategy: append}}")
    await shop.run("exact")
    await shop.run("exact")
    rows = [(at.microsecond, was_kept) for at, was_kept in await shop.rows("exact")]
    assert rows == [(678902, False), (678903, True)]


@pytest.mark.slow
async def test_delete_missing_follows_a_resource_that_gives_all_rows(shop, api):
    merged = MERGED.replace("issues'", "all_issues', delete_missing: true")
    await shop.define(merged)
    for ids in ([1, 2, 3, 4], [2, 5], []):
        api.issues.clear()
        for id_ in ids:
            api.put(id_, 1)
        await shop.run("issues")
        assert await shop.rows("issues") == api.rows


DATED = """
@dlt.resource
def dated(ctx, at=dlt.sources.incremental("at")):
    yield [{"id": id_, "at": it} for id_, it in enumerate(ctx.params["at"].split())]
"""


@pytest.mark.slow
async def test_a_mistaken_high_value_hides_no_row(shop, api):
    shop.write("feeds.py", FEEDS + DATED)
    await shop.define("""
sources:
  issues: {dlt: 'feeds:issues', table_strategy: merge, key: id}
  merged: {dlt: 'feeds:dated', table_strategy: merge, key: id}
  appended: {dlt: 'feeds:dated', table_strategy: append}
""")
    api.put(0, 999_999_999)
    for id_ in (1, 2, 3):
        api.put(id_, id_)
        await shop.run("issues")
    assert (await shop.rows("issues"), api.since) == (api.rows, 2)
    for days in ("2999-01-01 2026-01-01", "2999-01-01 2026-01-01 2026-01-02"):
        await shop.run("merged", params={"at": days})
    assert len(await shop.rows("merged")) == 3
    failed = await shop.run("appended", params={"at": days}, expect="failed")
    assert "still to come" in failed.steps[0].error


NUMBERED = """
@dlt.resource
def numbered(ctx, at=dlt.sources.incremental("at")):
    import pandas, pyarrow
    rows = [{"id": id_, "at": int(it)} for id_, it in enumerate(ctx.params["at"].split())]
    shapes = {"dicts": list, "pandas": pandas.DataFrame, "arrow": pyarrow.Table.from_pylist}
    yield shapes[ctx.params["shape"]](rows)
"""


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["dicts", "pandas", "arrow"])
async def test_a_number_far_ahead_neither_hides_a_row_nor_comes_twice(shop, shape):
    shop.write("feeds.py", FEEDS + NUMBERED)
    await shop.define("""
sources:
  merged: {dlt: 'feeds:numbered', table_strategy: merge, key: id}
  appended: {dlt: 'feeds:numbered', table_strategy: append}
tracks: {both: {roots: [merged, appended]}}
""")
    given = []
    for more in [1, 2, 999_999], [], [2], [3, 999_999], [4], range(10**6, 10**6 + 1200), []:
        given += more
        await shop.run("both", params={"at": " ".join(map(str, given)), "shape": shape})
        assert await shop.rows("merged") == await shop.rows("appended") == [*enumerate(given)]


PAGED_BY_CURSOR = """
@dlt.resource
def paged(ctx, at=dlt.sources.incremental("id", initial_value=0)):
    import pyarrow
    shape = {"dicts": list, "arrow": pyarrow.Table.from_pylist}[ctx.params["shape"]]
    ids = [*map(int, ctx.params["ids"].split())]
    for _ in range(10):
        if not (page := [{"id": it, "at": 0} for it in ids if it > at.last_value][:1]):
            return
        yield shape(page)
    raise RuntimeError("The same page comes again and again.")
"""


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["dicts", "arrow"])
async def test_a_resource_that_pages_by_its_cursor_gets_past_the_rows_ahead(shop, shape):
    shop.write("feeds.py", FEEDS + PAGED_BY_CURSOR)
    await shop.define("sources: {paged: {dlt: 'feeds:paged', table_strategy: append}}")
    given = []
    for more in [1, 2, 9000], [], [3, 9001]:
        given = sorted(given + more)
        await shop.run("paged", params={"ids": " ".join(map(str, given)), "shape": shape})
        assert await shop.rows("paged") == [(it, 0) for it in given]
