"""What an execution's pages say and offer, where no browser is needed to see it."""

import asyncio
import os
import re
from datetime import UTC, datetime, timedelta
from html import unescape

import pytest

from rerail.schemas.errors import ConflictError
from tests.engine.harness import ended
from tests.engine.test_confirmations import HELD

JOBS = """
from pathlib import Path

def fail(ctx):
    raise ValueError("first line\\nsecond line")

def do(ctx):
    pass

def wait(ctx):
    Path("gate").read_text()

def undo(ctx):
    if not Path("mended").exists():
        raise OSError("cannot undo")
"""


async def read(api, path):
    """The page's words."""
    response = await api.get(path)
    assert response.is_success, response.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


async def banner(api, execution):
    page = (await api.get(f"/executions/{execution.id}")).text
    return unescape(re.search(r'id="error">([^<]*)', page)[1])


async def offers(api, execution):
    page = (await api.get(f"/executions/{execution.id}")).text
    return set(re.findall(r'href="/(\w+)\?execution=', page))


@pytest.fixture
async def stocked(shop):
    shop.write("jobs.py", JOBS)
    return shop


async def test_a_nested_exception_is_whole_in_the_banner_and_traced_once(api, shop):
    await shop.define("""
        processes:
          inner: {on_failure: continue, tasks: {a: {python: "jobs:fail"}, b: {python: "jobs:fail"}}}
          outer: {on_failure: continue, tasks: {child: {process: inner}}}
          saga: {tasks: {child: {process: single}}}
          single: {tasks: {a: {python: "jobs:fail", undo: "jobs:do"}}}
    """)
    failed = await shop.run("outer", expect="failed")
    error = "child: a: ValueError: first line\nsecond line\n1 more failed."
    assert await banner(api, failed) == error
    assert " ".join(error.split()) in await read(api, "/executions")
    assert (await read(api, f"/executions/{failed.id}")).count("Traceback") == 2
    undone = await shop.run("saga", expect="failed")
    assert (await read(api, f"/executions/{undone.id}")).count("Traceback") == 1


async def test_advice_on_a_failed_undo_goes_once_it_has_been_followed(api, shop):
    tasks = '{a: {python: "jobs:do", undo: "jobs:undo"}, b: {python: "jobs:fail", after: [a]}}'
    await shop.define(f"processes: {{p: {{tasks: {tasks}}}}}")
    failed = await shop.run("p", expect="failed")
    error = "b: ValueError: first line\nsecond line"
    assert (await banner(api, failed)).startswith(f"{error}\nUndoing it failed too: a: OSError")
    assert "resume" in await offers(api, failed)
    assert "Skip a step" in await read(api, f"/resume?execution={failed.id}")
    shop.write("mended", "")
    await ended(await shop.client.resume(failed.id))
    assert await banner(api, failed) == error
    assert await offers(api, failed) == set()


async def test_an_automatic_rollback_cannot_be_cancelled(api, shop):
    tasks = '{a: {python: "jobs:do", undo: "jobs:wait"}, b: {python: "jobs:fail", after: [a]}}'
    await shop.define(f"processes: {{p: {{tasks: {tasks}}}}}")
    os.mkfifo(gate := shop.folder / "gate")
    handle = await shop.client.run("p")
    undoing = await shop.until("select id from rerail.executions where compensates is not null")
    try:
        assert "Cancel" not in await read(api, f"/executions/{undoing}")
        with pytest.raises(ConflictError, match="cannot be cancelled"):
            await shop.client.cancel(undoing)
    finally:
        await asyncio.to_thread(gate.write_text, "")
    await ended(handle, "failed")


async def test_what_is_undone_offers_no_rollback_and_a_rollback_shows_its_rows(api, shop):
    await shop.define("queries: {q: {sql: select 7 as n}}")
    run = await shop.run("q")
    assert await offers(api, run) == {"rollback"}
    rollback = await shop.rollback("q")
    assert await offers(api, run) == set()
    preview = await read(api, f"/rollback?execution={run.id}")
    assert "has been undone already" in preview and "Confirm" not in preview
    assert "deleted 7" in await read(api, f"/executions/{rollback.id}/changes")


async def test_an_expired_run_says_so_and_offers_no_rollback(api, shop):
    await shop.define("""
        queries: {q: {sql: select 1 as n}}
        data_strategies: {own: {extracted: {database: new}, delete_database_after_days: 1}}
        tracks: {t: {roots: [q], data_strategy: own}}
    """)
    run = await shop.run("t")
    database = next(it.outputs[0].location.database for it in run.steps if it.outputs)
    try:
        assert f" in {database}." in await read(api, f"/executions/{run.id}")
    finally:
        await ended(await shop.client.cleanup(as_of=datetime.now(UTC) + timedelta(days=2)))
    assert "Its database has expired" in await read(api, f"/executions/{run.id}")
    assert await offers(api, run) == set()
    changes = await read(api, f"/executions/{run.id}/changes")
    assert f"{database} has been deleted" in changes and "Nothing changed" not in changes


async def test_the_wait_for_a_resume_is_not_counted(api, shop):
    await shop.define(HELD)
    held = await shop.run(roots=["good"], expect="failed")
    earlier = "started_at = started_at - interval '3h', finished_at = finished_at - interval '3h'"
    for table in "executions", "steps":
        await shop.db.execute(f"update rerail.{table} set {earlier}")
    await shop.define(HELD.replace("n / 0", "n"))
    await ended(await shop.client.resume(held.id))
    for path in "/executions", f"/executions/{held.id}":
        words = await read(api, path)
        assert re.search(r"\d m?s\b", words) and not re.search(r"\dh \d\dm", words)


async def test_of_many_steps_those_with_problems_are_shown(api, shop):
    tasks = {f"t{n}": {"python": "jobs:do", "after": ["bad"]} for n in range(210)}
    tasks["bad"] = {"python": "jobs:fail"}
    await shop.define(f"processes: {{p: {{on_failure: continue, tasks: {tasks}}}}}")
    path = f"/executions/{(await shop.run('p', expect='failed')).id}"
    words = await read(api, path)
    assert "1 failed 210 skipped" in words and "All 211 steps" in words and "Traceback" in words
    assert words.count(" skipped") == 1 + 199
    assert (await read(api, f"{path}?all_steps=true")).count(" skipped") == 1 + 210


async def test_a_parameter_without_a_name_is_rejected(shop):
    await shop.define("queries: {q: {sql: select 1 as n}}")
    assert "no name" in (await shop.run("q", params={" ": "x"}, expect="rejected")).error
