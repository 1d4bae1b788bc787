"""What was retracted stays out of a table that has no record of having loaded it."""

import pytest

from tests.branches.support import seen
from tests.destinations.support import clean_up, define, in_days
from tests.engine.harness import ended
from tests.retract.support import retract

FILES = "file: 'in/*.csv'"
FETCHED = "postgres: '${UPSTREAM}', table: public.up"
MERGED = "table_strategy: merge, key: id"


@pytest.fixture(autouse=True)
async def upstream(shop, monkeypatch):
    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)
    await shop.db.execute("create table public.up (id int)")


def source(*settings):
    return f"sources: {{s: {{{', '.join(settings)}}}}}"


def merging(origin):
    return source(origin, MERGED, *["cursor: id"] * (origin == FETCHED))


def write(shop, name, last):
    return shop.write(f"in/{name}", "id\n" + "".join(f"{it}\n" for it in range(1, last + 1)))


async def load_three_and_retract_the_second(shop, name="s"):
    runs = []
    for id_ in 1, 2, 3:
        write(shop, "a.csv", id_)
        await shop.db.execute("insert into public.up values ($1)", id_)
        runs.append(await shop.run(name))
    await retract(shop, execution=runs[1].id)


@pytest.mark.parametrize("origin", [FILES, FETCHED])
async def test_after_its_table_has_expired(shop, home, origin):
    await define(shop, "delete_after_days: 1", stages=merging(origin), track="roots: [s]")
    await load_three_and_retract_the_second(shop, "t")
    await clean_up(shop, days=2)
    await shop.run("t")
    assert await home.rows("raw.s") == [(1,), (3,)]
    await shop.rebuild("t", full=True)
    assert await home.rows("raw.s") == [(1,), (3,)]


@pytest.mark.parametrize("origin", [FILES, FETCHED])
async def test_under_overwrite_in_a_branch_and_in_production(shop, origin):
    await shop.define(merging(origin))
    await load_three_and_retract_the_second(shop)
    await ended(await shop.client.cleanup(as_of=in_days(400)))  # of the undo data
    await shop.edit(source(origin))
    await shop.run(branch="b")
    assert await seen(shop, "s") == [(1,), (3,)]
    await shop.promote(accept=["s"])
    await shop.rebuild("s")
    assert await shop.rows("s") == [(1,), (3,)]


async def test_a_part_is_known_by_its_content_and_an_equal_file_keeps_its_rows(shop):
    appending = source(FILES, "table_strategy: append")
    await shop.define(appending)
    write(shop, "twin.csv", 2)
    await load_three_and_retract_the_second(shop)
    write(shop, "copy.csv", 2)
    for run in shop.run, shop.rebuild:
        await run("s")
        assert await shop.rows("s") == [(1,), (1,), (1,), (2,), (3,)]
    write(shop, "longer.csv", 4)
    assert "`known_rows: skip`" in (await shop.run("s", expect="failed")).steps[0].error
    await shop.define(appending.replace("append", "append, known_rows: skip"))
    await shop.run("s")
    assert [it for it in await shop.rows("s") if it != (1,)] == [(2,), (3,), (3,), (4,)]


async def test_a_branchs_own_table_that_had_fetched_the_rows_loses_them(shop):
    await shop.define(merging(FETCHED))
    await shop.edit(source(FETCHED, MERGED, "cursor: id, history: false, delete_missing: true"))
    runs = []
    for id_ in 1, 2, 3:
        await shop.db.execute("insert into public.up values ($1)", id_)
        runs.append(await shop.run("s"))
    await shop.run(branch="b")
    await retract(shop, execution=runs[1].id)
    await shop.run(branch="b")
    assert await seen(shop, "s") == [(1,), (3,)]


async def test_a_rebuild_does_not_bring_back_what_a_hook_with_no_cursor_gave(shop):
    shop.write("jobs.py", "def given(ctx): return [{'n': int(it)} for it in ctx.params['n']]")
    await shop.define("sources: {seen: {python: 'jobs:given', table_strategy: append}}")
    await shop.run("seen", params={"n": "1"})
    mistaken = await shop.run("seen", params={"n": "2"})
    await ended(await shop.client.retract(execution=mistaken.id))
    failed = await shop.rebuild("seen", params={"n": "12"}, expect="failed")
    assert "would load 1 retracted row again" in failed.steps[0].error
    await shop.rebuild("seen", params={"n": "13"})
    await shop.run("seen", params={"n": "2"})
    assert await shop.rows("seen") == [(1,), (2,), (3,)]
