import pytest
from playwright.async_api import expect

from rerail.schemas.requests import Request
from tests.web.console.actions import ends_as, forgive_failed_requests, press

HOSTILE = "</script></textarea><img src=x onerror=alert(1)>"


@pytest.mark.slow
async def test_a_process_is_run_and_rolled_back_with_its_children(demo, page):
    await demo.run("finance.daily")
    await page.goto("/tracks/finance.month_end")
    await press(page, "Run…")
    await page.get_by_role("textbox", name="Value of bank").fill("open")
    await press(page, "Run")
    await ends_as(page, "succeeded")
    await expect(page.locator(".timeline")).to_contain_text("finance.payroll")
    await expect(page.locator(".logs")).to_contain_text("Wrote out/journal")
    assert await demo.rows("finance.bonuses")

    await press(page, "Roll back…")
    await expect(page.get_by_text("has no undo")).to_be_visible()
    await page.get_by_label("Roll back child processes").check()
    await press(page, "Roll back 3 steps…")
    await press(page, "Confirm")
    await ends_as(page, "succeeded")
    assert not await demo.rows("finance.bonuses")

    await page.goto("/executions")
    await page.get_by_label("Action").select_option("rollback")
    await press(page, "Filter")
    await expect(page.locator("tbody tr")).to_have_count(1)


async def test_a_run_is_cancelled_and_resumed(shop, page):
    await shop.define("queries: {slow: {sql: select 1 as n from pg_advisory_xact_lock(7)}}")
    await shop.db.execute("select pg_advisory_lock(7)")
    await page.goto(f"/executions/{(await shop.client.run('slow')).id}")
    await expect(page.locator(".timeline")).to_contain_text("running")
    await page.get_by_role("button", name="Cancel").hover()
    await page.mouse.down()  # a refresh in the middle of a click must not lose it
    await page.evaluate(
        "new Promise((done) => document.addEventListener('refreshed', () => done()))"
    )
    await page.mouse.up()
    await ends_as(page, "cancelled")
    await shop.db.execute("select pg_advisory_unlock(7)")
    await press(page, "Resume…")
    await press(page, "Resume…")
    await press(page, "Confirm")
    await ends_as(page, "succeeded")


@pytest.mark.slow
async def test_a_run_is_shown_as_held_taken_over_and_published(shop, page):
    await shop.define("queries: {good: {sql: select 1 as n}, bad: {sql: select n / 0 from good}}")
    first = await shop.run(roots=["good"], expect="failed")
    await page.goto(f"/executions/{first.id}")
    await ends_as(page, "failed held")
    await expect(page.get_by_role("link", name="Publish…")).to_be_visible()

    second = await shop.run(roots=["good"], expect="failed")
    await page.reload()
    await ends_as(page, "failed")
    await expect(page.locator(".facts")).to_contain_text(f"Taken over by#{second.id}")
    await page.goto("/stages/shop.good")
    await expect(page.locator(".notice.held")).to_contain_text(f"held by execution #{second.id}")

    await page.goto(f"/executions/{(await shop.client.publish(second.id)).id}")
    await ends_as(page, "succeeded")
    await expect(page.locator(".facts")).to_contain_text("Published")
    await expect(page.get_by_text("It only publishes")).to_be_visible()


@pytest.mark.slow
async def test_a_run_says_whose_turn_it_waits_for(shop, page):
    await shop.define("queries: {slow: {sql: select 1 as n from pg_advisory_xact_lock(7)}}")
    await shop.db.execute("select pg_advisory_lock(7)")
    first = await shop.client.run("slow")
    await shop.until("select count(*) from pg_locks where locktype = 'advisory' and not granted")
    await page.goto(f"/executions/{(await shop.client.run('slow')).id}")
    await expect(page.locator("#outcome")).to_have_text("queued waiting")
    await expect(page.get_by_text(f"behind execution {first.id}")).to_be_visible()
    await shop.db.execute("select pg_advisory_unlock(7)")
    await ends_as(page, "succeeded")


@pytest.mark.slow
async def test_hostile_text_is_shown_as_text(shop, page):
    await shop.define(f"""
        queries:
          echo: {{sql: "select param('p') as \\"{HOSTILE}\\""}}
          broken: {{sql: "select param('p')::int as n"}}
    """)
    options = {"params": {"p": HOSTILE}, "reason": HOSTILE}
    good = await shop.run("echo", **options)
    bad = await shop.run("broken", expect="failed", **options)
    for path, place in [
        ("/stages/shop.echo", "#rows .data td:not(.lead)"),
        (f"/executions/{good.id}/changes", ".data td"),
        (f"/executions/{bad.id}", ".error"),
        ("/executions", ".clipped"),
        (f"/executions?name={HOSTILE}", ".empty"),
    ]:
        await page.goto(path)
        await expect(page.locator(place)).to_contain_text(HOSTILE)
        assert await page.locator("main img").count() == 0


@pytest.mark.slow
async def test_running_an_execution_again_repeats_its_options(shop, page):
    await shop.define("""
        queries: {a: {sql: select 1}, b: {sql: table a}, c: {sql: table b}}
        data_strategies: {apart: {processed: {schema: apart}}}
        tracks: {t: {roots: [a], data_strategy: apart}}
    """)
    await shop.run("t")
    first = await shop.run("c", track="t", upstream=True, exclude=["a"])
    await page.goto(f"/executions/{first.id}")
    await press(page, "Run…")
    await press(page, "Run")
    await page.wait_for_url(f"**/executions/{first.id + 1}")
    again = await shop.client.handle(first.id + 1).wait()
    assert [step.stage for step in again.steps] == ["shop.b", "shop.c"]
    assert await shop.rows("c") is None


@pytest.mark.slow
async def test_a_warning_and_an_error_are_shown_with_their_rows(shop, page):
    shop.write("t.csv", f"name\n{HOSTILE}\n")
    for severity, shown_as in (("warn", ".warning"), ("error", ".error")):
        check = f"{{values: {{name: [Bo]}}, severity: {severity}}}"
        await shop.define(f"sources: {{t: {{file: t.csv, checks: [{check}]}}}}")
        await page.goto(f"/executions/{(await shop.run('t', expect=None)).id}")
        await expect(page.locator(f".timeline {shown_as}")).to_contain_text("failed for 1 row.")
        await expect(page.locator(".timeline .sample")).to_contain_text(HOSTILE)


@pytest.mark.slow
async def test_parameters_are_required_kept_whole_and_can_be_mended(shop, page, console_errors):
    await shop.define("""
        queries: {echo: {sql: "select param('note') as note"}}
        processes: {p: {params: {note: {required: true}}, tasks: {a: {stage: echo}}}}
    """)
    names, values = page.locator("#run [name=param_name]"), page.locator("#run [name=param_value]")
    await page.goto("/tracks/shop.p")
    await press(page, "Run…")
    await press(page, "Run")
    await expect(page.get_by_role("alert")).to_have_text("Give the parameter note a value.")
    lines = "\none\ntwo=2"
    await values.first.fill(lines)
    await names.first.fill("")
    await press(page, "Run")
    await expect(page.get_by_role("alert")).to_contain_text("no name")
    assert await shop.client.history() == []
    forgive_failed_requests(console_errors)

    await names.first.fill("notes")
    await press(page, "Run")
    await ends_as(page, "rejected")
    await press(page, "Change and try again…")
    await names.first.fill("note")
    await press(page, "Run")
    await ends_as(page, "succeeded")
    await press(page, "Run…")
    await press(page, "Run")
    await page.wait_for_url("**/executions/3")
    assert (await shop.client.handle(3).wait()).params == {"note": lines}
    assert await shop.rows("echo") == [(lines,)]


@pytest.mark.slow
async def test_a_run_names_the_service_that_it_lacks(shop, services, page):
    await shop.define("queries: {q: {sql: select 1 as n}}")
    await shop.until("select count(*) = 2 from rerail.services")
    await services.stop("worker")
    await page.goto(f"/executions/{(await shop.client.run('q')).id}")
    notice = page.get_by_text("No worker serves the queue default.")
    await expect(notice).to_be_visible()
    await services.start("worker")
    await ends_as(page, "succeeded")
    await expect(notice).to_have_count(0)


@pytest.mark.slow
async def test_older_executions_follow_on_from_a_list_that_has_updated(shop, page):
    async def request(times):
        for _ in range(times):
            await shop.client.submit(Request.of("run", "nothing", {}))

    await shop.define("queries: {q: {sql: select 1 as n}}")
    await request(52)
    await shop.until("select every(finished_at is not null) from rerail.executions")
    await page.goto("/executions")
    await request(6)
    await expect(page.locator("tbody tr").first).to_have_id("execution-58")
    await expect(page.locator("tbody tr").last).to_have_id("execution-9")
    await press(page, "Older")
    await expect(page.locator("tbody tr")).to_have_count(8)


@pytest.mark.slow
async def test_changed_rows_are_paged_and_their_changed_cells_marked(shop, page):
    await shop.define("sources: {t: {file: '*.csv', table_strategy: merge, key: id}}")
    for file, value in ("1.csv", "old"), ("2.csv", "new"):
        shop.write(file, "id,same,value\n" + "".join(f"{n},x,{value}\n" for n in range(1, 131)))
        execution = await shop.run("t")
    await page.goto(f"/executions/{execution.id}/changes")
    await press(page, "All 130 updated rows")
    await press(page, "Next")
    await expect(page.get_by_text("101 to 130 of 130 updated rows")).to_be_visible()
    first = page.locator(".changed tbody tr").first
    await expect(first.locator("td")).to_have_text(["101", "x", "old new"])
    await expect(first.locator("del, ins")).to_have_text(["old", "new"])


@pytest.mark.slow
async def test_a_failure_and_its_logs_can_be_read_on_a_phone(demo, page):
    await demo.run("finance.daily")
    failed = await demo.run("finance.month_end", expect="failed")
    await page.set_viewport_size({"width": 375, "height": 700})
    for path in "/executions", f"/executions/{failed.id}":
        await page.goto(path)
        assert await page.evaluate("document.documentElement.scrollWidth") == 375
    text = page.locator(".logs td:last-child").first
    assert (await text.bounding_box())["width"] > 250
    for cell in await page.locator(".timeline td:nth-child(3)").all():
        box = await cell.bounding_box()
        assert box is None or box["x"] + box["width"] <= 375
