"""Each action that is shown before it is done, and refused if the preview has gone stale."""

from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from rerail.schemas.requests import Request
from tests.engine.harness import ended
from tests.engine.test_confirmations import CHILD, HELD
from tests.web.console.actions import ends_as, forgive_failed_requests, press
from tests.web.test_execution_pages import JOBS
from tests.windows import support as windows

pytestmark = pytest.mark.slow

APPENDS = "sources: {t: {file: '*.csv', table_strategy: append}}\nqueries: {q: {sql: table t}}"
BLOCKED = "select count(*) from pg_locks where locktype = 'advisory' and not granted"


async def confirm(page, button, outcome="succeeded"):
    await press(page, button)
    await press(page, "Confirm")
    await ends_as(page, outcome)


async def test_a_stale_rollback_is_refused_looked_at_again_and_redone(shop, page):
    shop.write("a.csv", "n\n1\n")
    await shop.define(APPENDS)
    await shop.run("t")
    await page.goto("/rollback?name=shop.t")
    await expect(page.get_by_text("The table shop.t goes.")).to_be_visible()
    shop.write("b.csv", "n,more\n2,x\n")
    second = await shop.run("t")
    await confirm(page, "Roll back 1 step…", "rejected")
    assert await shop.rows("t") == [(1, None), (2, "x")]

    await press(page, "Look again")
    await expect(page.get_by_text("The column more of shop.t goes.")).to_be_visible()
    await confirm(page, "Roll back 1 step…")
    assert await shop.rows("t") == [(1,)]
    await expect(page.locator(".facts")).to_contain_text(f"Undoes#{second.id}")
    await press(page, "Redo…")
    await confirm(page, "Redo 1 step…")
    assert await shop.rows("t") == [(1, None), (2, "x")]


async def test_choices_that_the_server_has_not_seen_cannot_be_confirmed(shop, page, console_errors):
    await shop.define("sources: {t: {file: t.csv}}")
    shop.write("t.csv", "n\n1\n")
    first = await shop.run("t")
    shop.write("t.csv", "n\n22\n")
    await shop.run("t")
    await page.goto(f"/rollback?execution={first.id}")
    await expect(page.get_by_text("Later work is in the way")).to_be_visible()
    await page.get_by_label("Cascade").check()
    button = page.get_by_role("button", name="Roll back")
    await expect(button).to_be_visible()

    await page.context.set_offline(True)
    await page.get_by_label("Cascade").uncheck()
    await expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    await button.click()
    assert await page.locator("dialog[open]").count() == 0
    await page.context.set_offline(False)
    await expect(page.get_by_text("Later work is in the way")).to_be_visible()
    await expect(button).to_have_count(0)
    assert await shop.rows("t") == [(22,)]
    forgive_failed_requests(console_errors)


async def test_a_held_run_is_discarded_and_another_published(shop, page):
    await shop.define(HELD)
    held = await shop.run(roots=["good"], expect="failed")
    await page.goto(f"/executions/{held.id}")
    await press(page, "Discard…")
    await confirm(page, "Discard 1 step…")
    assert not (await shop.client.show(held.id)).held
    assert await shop.rows("good") is None
    await expect(page.get_by_role("link", name="Redo…")).to_have_count(0)

    await page.goto(f"/executions/{(await shop.run(roots=['good'], expect='failed')).id}")
    await press(page, "Publish…")
    await expect(page.locator(".changed tbody")).to_have_text("inserted 1")
    await expect(page.get_by_text("division by zero")).to_be_visible()
    await confirm(page, "Publish…")
    assert await shop.rows("good") == [(1,)]


async def test_a_resume_that_another_has_made_is_refused(shop, page, console_errors):
    await shop.define(HELD)
    held = await shop.run(roots=["good"], expect="failed")
    await page.goto(f"/resume?execution={held.id}")
    await ended(await shop.client.resume(held.id), "failed")
    await shop.define(HELD.replace("n / 0", "n"))
    await press(page, "Resume…")
    await press(page, "Confirm")
    await expect(page.get_by_role("alert")).to_contain_text("changed since the preview")
    async with page.expect_navigation():
        await press(page, "Look again")
    await confirm(page, "Resume…")
    assert await shop.rows("bad") == [(1,)]
    forgive_failed_requests(console_errors)


async def test_a_cancel_that_undoes_a_child_asks_first_and_a_resume_succeeds(shop, page):
    await shop.define(CHILD)
    await shop.db.execute("select pg_advisory_lock(7)")
    handle = await shop.client.run("outer")
    await shop.until(BLOCKED)
    await page.goto(f"/executions/{handle.id}")
    await press(page, "Cancel")
    await expect(page.locator(".notice.stale")).to_contain_text(
        "shop.inner (#2) is then rolled back"
    )
    assert await shop.rows("first") == [(1,)]
    await confirm(page, "Cancel and roll back…", "cancelled rolled back")
    assert await shop.rows("first") is None

    await shop.db.execute("select pg_advisory_unlock(7)")
    await press(page, "Resume…")
    await confirm(page, "Resume…")


async def test_a_loaded_file_is_retracted(shop, page):
    await shop.define(APPENDS)
    shop.write("a.csv", "n\n1\n")
    first = await shop.run("q", upstream=True)
    shop.write("b.csv", "n\n2\n")
    await shop.run("q", upstream=True)
    await page.goto(f"/executions/{first.id}")
    await expect(page.locator(".files tbody")).to_contain_text("a.csv")
    await press(page, "Retract this file…")
    await expect(page.get_by_role("row", name="shop.q is brought up to date")).to_be_visible()
    await confirm(page, "Retract…")
    assert await shop.rows("q") == [(2,)]


async def test_a_range_is_backfilled(shop, page):
    windows.one_a_day(shop, 4)
    await shop.define(windows.project())
    await page.goto("/tracks/shop.t")
    await press(page, "Backfill…")
    await page.wait_for_url("**/backfill?*")
    await page.get_by_label("From").fill("2020-03-04")
    await page.get_by_label("Up to").fill("2020-03-01")
    await expect(page.locator(".notice.failed")).to_contain_text("must come after its start")
    await page.get_by_label("From").fill("2020-03-01")
    await page.get_by_label("Up to").fill("2020-03-04")
    await confirm(page, "Backfill 3 batches…")
    assert await windows.totals(shop) == {1: 1, 2: 2, 3: 3}


async def test_a_branch_is_compared_promoted_and_another_deleted(shop, page):
    await shop.define("queries: {q: {sql: select 1 as n}}")
    await shop.run("q")
    for branch, number in ("b", 2), ("other", 3):
        await shop.edit(f"queries: {{q: {{sql: select {number} as n}}}}", branch)
        await ended(await shop.client.submit(Request.of("run", None, {"branch": branch})))
    await page.goto("/branches")
    await press(page, "b")
    await expect(page.locator(".patch .inserted")).to_have_text("+select 2 as n")
    await expect(page.locator(".changed tbody tr")).to_have_text(["inserted 2", "deleted 1"])
    await press(page, "Promote…")
    await confirm(page, "Promote…")
    assert await shop.rows("q") == [(2,)]

    await page.goto("/branches/other")
    await press(page, "Delete…")
    await expect(page.get_by_text("The table shop__other.q")).to_be_visible()
    await shop.edit("queries: {q: {sql: select 4 as n}}", "other")
    await confirm(page, "Delete…", "rejected")
    await press(page, "Look again")
    await confirm(page, "Delete…")
    assert "other" not in [it.name for it in await shop.client.branches()]


async def test_a_track_is_rolled_back_to_a_time_in_a_zone(shop, page):
    await shop.define(APPENDS + "\ntracks: {all: {roots: [t]}}")
    runs = []
    for number in 1, 2, 3:
        shop.write(f"{number}.csv", f"n\n{number}\n")
        runs.append(await shop.run("all"))
    time = runs[1].started_at.astimezone(ZoneInfo("Asia/Kolkata"))
    typed = time.isoformat(timespec="milliseconds")[:23].rstrip("0").removesuffix(".")
    await page.goto("/rollback?name=shop.all")
    await page.get_by_label("Zone of that time").fill("Asia/Kolkata")
    await page.get_by_label("Back to").fill(typed.removesuffix(":00"))
    await confirm(page, "Roll back 4 steps…")
    assert await shop.rows("q") == [(1,)]


async def test_an_undo_that_was_mended_by_hand_is_skipped(shop, page):
    shop.write("jobs.py", JOBS)
    tasks = '{a: {python: "jobs:do", undo: "jobs:undo"}, b: {python: "jobs:fail", after: [a]}}'
    await shop.define(f"processes: {{p: {{tasks: {tasks}}}}}")
    await page.goto(f"/executions/{(await shop.run('p', expect='failed')).id}")
    await press(page, "Resume…")
    await page.wait_for_url("**/resume?*")
    await page.get_by_label("Skip a step").select_option(label="a")
    await press(page, "Skip and resume…")
    await page.get_by_label("How it was mended").fill("It was taken back by telephone.")
    await press(page, "Confirm")
    await ends_as(page, "succeeded")
    await expect(page.locator(".timeline")).to_contain_text("taken back by telephone")
