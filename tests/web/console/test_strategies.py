import pytest
from playwright.async_api import expect

from tests.web.console.actions import press


@pytest.mark.slow
async def test_a_strategy_is_created_renamed_and_deleted(stocked, page, console_errors):
    await page.goto("/new-strategy")
    merging = page.locator(".writes:visible tr", has=page.get_by_role("rowheader", name="merge"))
    await expect(merging).to_contain_text("Inserts and updates by key")
    await page.get_by_label("A new one for every run").check()
    await expect(page.get_by_label("Loads only what is new")).to_be_disabled()
    await expect(page.get_by_label("Follows each stage")).to_be_disabled()
    await expect(merging).to_contain_text("once")
    await page.get_by_label("One that is there").check()
    await expect(page.get_by_label("Follows each stage")).to_be_checked()
    await page.get_by_label("A new one for every run").check()
    await page.get_by_label("Delete the database after").fill("90")

    await page.get_by_label("Name", exact=True).fill("audit")
    await press(page, "Create strategy")
    await expect(page.get_by_role("alert")).to_contain_text("audit already exists")
    assert "409" in console_errors.pop()
    await page.get_by_label("Name", exact=True).fill("archive")
    await press(page, "Create strategy")
    await expect(page.locator("pre")).to_contain_text("delete_database_after_days: 90")

    await stocked.client.save_track(
        "yearly", {"roots": ["shop.orders"], "data_strategy": "archive"}
    )
    await page.reload()
    await page.get_by_label("Name", exact=True).fill("vault")
    await press(page, "Save")
    await expect(page.locator("h1")).to_contain_text("vault")

    await press(page, "Data strategies")
    await page.get_by_text("Columns").click()
    await page.get_by_label("Database deleted").check()
    await page.keyboard.press("Escape")
    await expect(page.get_by_label("Database deleted")).to_be_hidden()
    await page.get_by_label("Search strategies").fill("once ")
    await expect(page.locator("tbody tr")).to_have_count(1)
    await expect(page.get_by_text("after 90 days", exact=True)).to_be_visible()
    await expect(page.get_by_text("after 90 days, with the database")).to_have_count(2)

    await press(page, "vault")
    await press(page, "Delete…")
    await expect(page.get_by_role("dialog")).to_contain_text("console.yearly")
    await stocked.client.save_track("later", {"roots": ["shop.orders"], "data_strategy": "vault"})
    await press(page, "Delete strategy")
    await expect(page.get_by_role("dialog")).to_contain_text("console.later, console.yearly")
    await press(page, "Delete strategy")
    await page.wait_for_url("**/strategies")
    await press(page, "audit")
    await expect(page.locator("h1")).to_contain_text("read-only")
    assert [it.name for it in await stocked.client.strategies()] == ["audit"]


@pytest.mark.slow
async def test_a_shorter_period_asks_first_and_undoes_no_other_tabs_edit(
    stocked, page, console_errors
):
    async def period():
        return (await stocked.client.strategies("daily"))[0].definition.periods["extracted"]

    extracted = {"mode": "new_schema", "schema": "raw", "delete_after_days": 30}
    await stocked.client.save_strategy("daily", {"extracted": extracted})
    await stocked.client.save_track("mine", {"roots": ["shop.orders"], "data_strategy": "daily"})
    run, other = await stocked.run("mine"), await page.context.new_page()
    for tab, days in (page, "0"), (other, "60"):
        await tab.goto("/strategies/daily")
        await tab.get_by_label("Delete extracted data").fill(days)
    await press(page, "Save")
    await expect(page.get_by_role("dialog")).to_contain_text(f"delete the schema raw_{run.id}.")
    await press(other, "Save")
    await expect(other.get_by_text("Saved daily.")).to_be_visible()
    await press(page, "Save and delete")
    await expect(page.get_by_role("alert")).to_contain_text("has been changed")
    assert "409" in console_errors.pop()
    assert await period() == 60

    await press(page, "Load the latest")
    await expect(page.get_by_label("Delete extracted data")).to_have_value("60")
    await page.get_by_label("Delete extracted data").fill("0")
    await press(page, "Save")
    await expect(page.get_by_role("dialog")).to_contain_text("Data of 1 run ")
    await stocked.run("mine")
    await press(page, "Save and delete")
    await expect(page.get_by_role("dialog")).to_contain_text("Data of 2 runs")
    assert await period() == 60
    await press(page, "Save and delete")
    await expect(page.get_by_text("Saved daily.")).to_be_visible()
    assert await period() == 0
