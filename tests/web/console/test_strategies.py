from playwright.async_api import expect

from tests.web.console.actions import press


async def test_a_strategy_is_created_renamed_and_deleted(stocked, page, console_errors):
    await page.goto("/new-strategy")
    merging = page.locator(".writes:visible tr", has=page.get_by_role("rowheader", name="merge"))
    await expect(merging).to_contain_text("Inserts and updates by key")
    await page.get_by_label("A new one for every run").check()
    await expect(page.get_by_label("Loads only what is new")).to_be_disabled()
    await expect(page.get_by_label("Follows each stage")).to_be_disabled()
    await expect(merging).to_contain_text("once")
    await page.get_by_label("Delete the database after").fill("90")

    await page.get_by_label("Name", exact=True).fill("audit")
    await press(page, "Create strategy")
    await expect(page.get_by_role("alert")).to_contain_text("named audit already")
    assert "400" in console_errors.pop()
    await page.get_by_label("Name", exact=True).fill("archive")
    await press(page, "Create strategy")
    await expect(page.locator("pre")).to_contain_text("delete_database_after_days: 90")

    await stocked.client.save_track(
        "yearly", {"roots": ["shop.orders"], "data_strategy": "archive"}
    )
    await page.get_by_label("Name", exact=True).fill("vault")
    await press(page, "Save")
    await expect(page.locator("h1")).to_contain_text("vault")

    await press(page, "Data strategies")
    await page.get_by_text("Columns").click()
    await page.get_by_label("Database deleted").check()
    await page.get_by_label("Search strategies").fill("yearly")
    await expect(page.locator("tbody tr")).to_have_count(1)
    await expect(page.get_by_text("after 90 days")).to_be_visible()

    await press(page, "vault")
    await press(page, "Delete…")
    await expect(page.get_by_role("dialog")).to_contain_text("console.yearly")
    await press(page, "Delete strategy")
    await page.wait_for_url("**/strategies")
    await press(page, "audit")
    await expect(page.locator("h1")).to_contain_text("read-only")
    assert [it.name for it in await stocked.client.strategies()] == ["audit"]
