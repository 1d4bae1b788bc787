"""Tracks and strategies without a file, as they meet other edits and the files."""

import pytest

from rerail.schemas.errors import ConflictError, DefinitionError, FieldError
from tests.engine.harness import ended

ORDERS = {"roots": ["shop.orders"]}
SOURCE = "sources: {orders: {file: orders.csv}}\n"


async def version_of(api, kind, name):
    items = (await api.get(f"/api/{kind}")).json()["items"]
    return next(it["version"] for it in items if it["name"] == name)


@pytest.mark.parametrize(
    ("kind", "name", "first", "second"),
    [
        ("tracks", "console.mine", ORDERS, ORDERS | {"exclude": ["shop.big"]}),
        ("strategies", "mine", {}, {"extracted": {"delete_after_days": 9}}),
    ],
)
async def test_an_edit_of_another_version_is_refused(api, kind, name, first, second):
    async def answer(method, version, body=None):
        path = f"/api/{kind}/{name}"
        return await api.request(method, path, params={"version": version}, json=body)

    assert (await answer("PUT", "new", first)).is_success
    assert "already exists" in (await answer("PUT", "new", second)).text
    old = await version_of(api, kind, name)
    assert (await answer("PUT", old, second)).is_success
    latest = await version_of(api, kind, name)
    for refused in await answer("PUT", old, first), await answer("DELETE", old):
        assert (refused.status_code, "has been changed" in refused.text) == (409, True)
    assert (await answer("DELETE", latest)).is_success
    assert "has been deleted" in (await answer("PUT", latest, first)).text


async def test_a_shorter_period_is_saved_only_as_it_was_previewed(api, stocked):
    client, short = stocked.client, {"extracted": {"delete_after_days": 0}}
    await client.save_strategy("s", {"extracted": {"mode": "new_schema", "schema": "raw"}})
    await client.save_track("mine", ORDERS | {"data_strategy": "s"})
    first = await stocked.run("mine")
    seen = (await api.post("/api/strategies/s/preview", json=short)).json()
    assert (seen["shortened"], seen["runs"]) == (["extracted"], [first.id])
    assert f"Would delete the schema raw_{first.id}." in seen["notes"]

    await stocked.run("mine")
    with pytest.raises(ConflictError, match="since the preview"):
        await client.save_strategy("s", short, confirmed=seen["basis"])
    await ended(await client.cleanup())
    assert len(await stocked.rows(f"raw_{first.id}.shop__orders")) == 2


@pytest.mark.parametrize(
    ("track", "missing"),
    [
        ({"roots": ["shop.total"]}, "shop.total"),
        (ORDERS | {"exclude": ["shop.total"]}, "shop.total"),
        (ORDERS | {"data_strategy": "kept"}, "kept"),
        ({"roots": ["shop.extra"], "replicate": {"schema": "copy"}}, "not a source"),
    ],
)
async def test_files_are_applied_and_a_track_that_they_break_says_so(stocked, track, missing):
    client = stocked.client
    await stocked.define("""
        sources: {orders: {file: orders.csv}, extra: {file: orders.csv}}
        queries: {total: {sql: select count(*) from orders}}
        data_strategies: {kept: {}}
    """)
    await client.save_track("mine", track)
    applied = await stocked.define(f"{SOURCE}queries: {{extra: {{sql: table orders}}}}")
    assert any("console.mine is broken" in it and missing in it for it in applied.warnings)
    assert missing in (await client.tracks())[0].broken
    assert missing in (await stocked.run("mine", expect=None)).error

    await client.save_track("other", ORDERS)
    with pytest.raises(FieldError, match=missing):
        await client.save_track("mine", track | {"on_failure": "continue"})
    await client.save_track("mine", ORDERS)
    assert [it.broken for it in await client.tracks()] == [None, None]


async def test_a_broken_track_keeps_its_histories_until_it_is_mended(stocked):
    stages = """
        sources: {orders: {file: orders.csv, table_strategy: append}}
        queries: {%s: {sql: select count(*) from orders}}
    """
    await stocked.define(stages % "total")
    await stocked.client.save_strategy("s", {"extracted": {"schema": "raw"}})
    track = {"roots": ["+shop.total"], "data_strategy": "s"}
    await stocked.client.save_track("mine", track)
    await stocked.run("mine")
    await stocked.define(stages % "sum")
    await stocked.client.save_track("mine", track | {"roots": ["+shop.sum"]})
    await stocked.run("mine")
    assert len(await stocked.rows("raw.shop__orders")) == 2


async def test_a_files_track_follows_a_rename_in_the_console(stocked):
    client, project = stocked.client, SOURCE + "tracks: {t: {roots: orders, data_strategy: %s}}"
    await client.save_strategy("old", {"extracted": {"schema": "raw"}})
    await stocked.define(project % "old")
    await stocked.run("t")
    assert (await client.preview_strategy("fresh", {"renamed_from": "old"})).files == (
        "shop/rerail.yaml:3",
    )
    await client.save_strategy("fresh", {"renamed_from": "old"})
    await stocked.run("t")
    with pytest.raises(DefinitionError, match="write its new name: fresh"):
        await stocked.define(project % "old")
    await stocked.define(project % "fresh")
    assert [(it.name, it.is_used) for it in await client.strategies()] == [("fresh", True)]


async def test_a_problem_names_no_file_of_the_consoles(stocked):
    await stocked.client.save_strategy("s", {"extracted": {"schema": "raw"}})
    await stocked.client.save_track("mine", ORDERS | {"data_strategy": "s"})
    with pytest.raises(DefinitionError, match=r"^the console: The applied track console\.mine"):
        await stocked.define(SOURCE, project="raw")


async def test_a_search_covers_what_the_overview_shows(stocked):
    own_database = {"extracted": {"database": "new"}, "delete_database_after_days": 7}
    await stocked.client.save_strategy("short", own_database)
    for text in " Once ", "after  7 days", "short ":
        assert [it.name for it in await stocked.client.strategies(text)] == ["short"]


async def test_the_ticks_of_a_broken_track_are_rejected_and_say_why(stocked):
    project = """
        sources: {orders: {file: orders.csv}}
        queries: {%s: {sql: table orders}}
        processes: {after: {triggers: [{stage: orders}], tasks: {again: {stage: %s}}}}
    """
    windows = """
        sources: {days: {file: days.csv, table_strategy: append}}
        queries:
          daily:
            sql: table days
            table_strategy: append
            inputs: {days: {load: window, column: day}}
    """
    await stocked.define(windows, project="depot")
    await stocked.define(project % ("old", "old"))
    await stocked.client.save_track("mine", {"roots": ["+shop.old"], "schedule": {"every": "1s"}})
    await stocked.define(project % ("new", "new"))
    error = await stocked.until("select error from rerail.executions where status = 'rejected'")
    assert "console.mine is broken" in error
