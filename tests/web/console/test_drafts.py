"""The wizard saves what was chosen and nothing else, and loses no draft."""

import pytest
from playwright.async_api import expect

from tests.web.console.actions import forgive_failed_requests, node, press, sign_in

pytestmark = pytest.mark.slow

ORDERS = {"roots": ["shop.orders"]}


@pytest.fixture
def refusals(console_errors):
    yield
    forgive_failed_requests(console_errors)


async def saved(shop):
    return [it.definition for it in await shop.client.tracks() if it.is_editable]


async def is_refused(page, words):
    await press(page, "Save")
    await expect(page.get_by_role("alert")).to_contain_text(words)


async def test_of_two_tabs_the_second_to_save_or_delete_is_refused(stocked, page, refusals):
    await stocked.client.save_track("mine", ORDERS)
    second, third = await page.context.new_page(), await page.context.new_page()
    await third.goto("/tracks/console.mine")
    await press(third, "Delete…")
    for tab in page, second:
        await tab.goto("/wizard?edit=console.mine")
    await page.get_by_text("excluded", exact=True).first.click()
    await node(page, "shop.big").click()
    await press(page, "Save")
    await expect(page.get_by_text("Saved console.mine.")).to_be_visible()

    await press(third, "Delete track")
    await expect(third.get_by_role("alert")).to_contain_text("has been changed")
    await second.get_by_label("On failure").select_option("continue")
    await is_refused(second, "has been changed")
    await second.reload()
    await expect(second.get_by_text("has changed since this draft")).to_be_visible()
    await press(second, "Load the latest")
    await expect(second.get_by_role("button", name="Remove shop.big")).to_be_visible()

    await page.goto("/wizard?root=shop.report")
    for name in "console.mine", " mine":
        await page.get_by_label("Track name").fill(name)
        await is_refused(page, "console.mine already exists")
    (track,) = await saved(stocked)
    assert (track.exclude, track.on_failure) == (("shop.big",), "hold")


async def test_nothing_is_filled_in_that_nobody_chose(stocked, page, refusals):
    await page.set_viewport_size({"width": 1280, "height": 800})
    await page.goto("/wizard?root=shop.orders")
    await page.get_by_label("Track name").fill("mine")
    for timing, missing in ("every", "an interval"), ("cron", "a cron"), ("at", "a time."):
        await page.get_by_label("Runs").select_option(timing)
        await is_refused(page, f"needs {missing}")
    await page.get_by_label("At", exact=True).fill("2020-01-01 06:00")
    await is_refused(page, "has passed")
    await page.get_by_label("Runs").select_option("cron")
    await page.get_by_role("textbox", name="Cron").fill(" 30 5 1 1 * ")
    for zone, words in ("", "needs a time zone"), ("Mars", "The time zone must be"):
        await page.get_by_label("Time zone").fill(zone)
        await is_refused(page, words)
    assert await saved(stocked) == []

    for zone in "UTC", "Europe/Kyiv", "Asia/Kolkata":
        await expect(page.locator(f"#zones [value='{zone}']")).to_be_attached()
    await page.get_by_label("Time zone").fill("Asia/Kolkata ")
    await expect(page.locator(".ticks li")).to_contain_text(["01-01 05:30 IST"] * 4)
    await expect(page.locator(".ticks")).to_be_in_viewport(ratio=1)
    await press(page, "Save")
    await expect(page.get_by_text("next ")).to_contain_text("01-01 05:30 IST")


async def test_a_broken_track_is_shown_and_mended_by_a_choice(stocked, page, refusals):
    await stocked.client.save_strategy("gone", {})
    await stocked.client.save_track("mine", ORDERS | {"data_strategy": "gone"})
    await stocked.client.delete_strategy("gone", force=True)
    await page.goto("/tracks")
    await expect(page.locator("tr", has_text="console.mine")).to_contain_text("broken")
    await press(page, "console.mine")
    await press(page, "Edit")
    await expect(page.get_by_text("Choose another, or none.")).to_be_visible()
    await is_refused(page, "has been deleted")
    await page.get_by_label("Data strategy").select_option("")
    await press(page, "Save")
    await expect(page.get_by_text("Saved console.mine.")).to_be_visible()
    assert [it.data_strategy for it in await saved(stocked)] == [None]


async def test_a_draft_outlives_back_the_network_the_server_and_the_session(
    stocked, page, site, services, refusals
):
    await page.goto("/wizard")
    await node(page, "shop.report").click()
    await page.get_by_label("Runs").select_option("every")
    await page.get_by_label("Every").fill("9000d")
    await page.get_by_label("Track name").fill("mine")
    await page.goto("/executions")
    await page.go_back()
    await expect(page.get_by_text("3 stages in the plan")).to_be_visible()

    announced, plan = page.locator("#announcements"), page.locator("[data-preview=plan]")
    await page.context.set_offline(True)
    await node(page, "shop.big").click()
    await expect(announced).to_contain_text("cannot be reached")
    await expect(plan).to_have_css("opacity", "0.45")
    await page.context.set_offline(False)
    await expect(plan).to_contain_text("4 stages in the plan")
    await expect(announced).to_be_empty()

    await services.stop("serve")
    await is_refused(page, "cannot be reached")
    await services.start("serve")
    await page.context.clear_cookies()
    await is_refused(page, "Your session has ended")
    await page.reload()
    await sign_in(page, site.token)
    await press(page, "Save")
    await expect(page.get_by_text("Saved console.mine.")).to_be_visible()
    (track,) = await saved(stocked)
    assert (track.roots, track.schedule.every) == (("shop.report", "shop.big"), 9000 * 86400)
