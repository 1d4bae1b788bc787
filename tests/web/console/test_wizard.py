from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.web.console.actions import ends_as, node, press

pytestmark = pytest.mark.slow


async def test_a_track_is_built_run_edited_and_deleted(demo, page):
    await demo.run("finance.targets")
    await page.goto("/wizard")
    await node(page, "finance.report").click()
    await expect(page.get_by_text("6 stages in the plan")).to_be_visible()
    await expect(node(page, "shop.sales")).to_contain_text("upstream of finance.report")
    await page.get_by_text("excluded", exact=True).click()
    await node(page, "finance.targets").click()
    await expect(page.get_by_text("5 stages in the plan")).to_be_visible()

    await page.get_by_label("Runs").select_option("cron")
    await page.get_by_role("textbox", name="Cron").fill("0 6 * *")
    await expect(page.get_by_text("needs five fields")).to_be_visible()
    await page.get_by_role("textbox", name="Cron").fill("30 5 1 1 *")
    await expect(page.locator(".ticks li")).to_contain_text(["05:30 UTC"] * 4)
    await page.get_by_label("Track name").fill("nightly")
    await press(page, "Save and run")
    await ends_as(page, "succeeded")
    await expect(page.locator(".timeline tbody tr")).to_have_count(5)
    assert await demo.rows("finance.revenue")

    await press(page, "console.nightly")
    await expect(page.locator("pre")).to_contain_text("30 5 1 1 *")
    await press(page, "Edit")
    await press(page, "Remove finance.targets")
    await press(page, "Save")
    await expect(page.get_by_text("6 steps")).to_be_visible()
    await press(page, "Pause")
    await expect(page.get_by_role("button", name="Unpause")).to_be_visible()
    await press(page, "Delete…")
    await press(page, "Delete track")
    await page.wait_for_url("**/tracks")
    assert [it.name for it in (await demo.client.graph()).tracks] == ["finance.daily"]


async def test_a_track_keeps_the_on_failure_that_was_chosen(stocked, page):
    async def saved():
        await press(page, "Save")
        await page.wait_for_url("**/tracks/console.mine")
        tracks = (await stocked.client.graph()).tracks
        return next(it.definition.on_failure for it in tracks if it.is_editable)

    await page.goto("/wizard?root=shop.report")
    await page.get_by_label("Track name").fill("mine")
    assert await saved() == "hold"
    for before, chosen in pairwise(["hold", "continue", "rollback", "hold"]):
        await press(page, "Edit")
        await expect(page.get_by_label("On failure")).to_have_value(before)
        await page.get_by_label("On failure").select_option(chosen)
        assert await saved() == chosen


async def test_only_a_track_that_holds_is_run_without_saving(stocked, page, console_errors):
    await page.goto("/wizard?root=shop.report")
    await page.get_by_label("On failure").select_option("continue")
    await press(page, "Run without saving")
    await expect(page.get_by_role("alert")).to_contain_text("Only a saved track")
    assert "400" in console_errors.pop()
    await page.get_by_label("On failure").select_option("hold")
    await press(page, "Run without saving")
    await ends_as(page, "succeeded")


async def test_a_data_strategy_needs_a_saved_track(stocked, page, console_errors):
    extracted = {"mode": "new_schema", "schema_override": True}
    await stocked.client.save_strategy("yearly", {"extracted": extracted})
    await page.goto("/wizard?root=shop.report")
    await page.get_by_label("Data strategy").select_option("yearly")
    await expect(page.locator(".writes")).to_contain_text("once")
    await press(page, "Run without saving")
    await expect(page.get_by_role("alert")).to_contain_text("Only a saved track")
    assert "400" in console_errors.pop()

    await page.get_by_label("Extracted schema").fill("fy27")
    await page.get_by_label("Track name").fill("books")
    await press(page, "Save and run")
    await ends_as(page, "succeeded")
    await expect(page.locator(".timeline")).to_contain_text(".fy27_1.shop__orders")
