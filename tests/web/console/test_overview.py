"""The start page, and a table's pages."""

import pytest
from playwright.async_api import expect

from tests.web.console.actions import ends_as, press
from tests.web.test_states import SHOP, deliver

OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"


@pytest.mark.slow
async def test_the_start_page_follows_a_problem_and_leads_to_its_remedy(shop, page):
    deliver(shop, 1, "1,0,north")
    await shop.define(SHOP)
    await page.goto("/")
    await expect(page.get_by_text("Nothing needs attention")).to_be_visible()
    await expect(page.locator("#ticks")).to_contain_text("shop.daily")
    held = await shop.run("daily", expect="failed")
    await expect(page.locator("#held")).to_contain_text("division by zero")
    await press(page, "Discard…")
    await expect(page.locator("h1")).to_contain_text("Discard")

    await shop.rollback(execution=held.id)
    deliver(shop, 1, "1,5,north")
    await page.goto("/")
    await press(page, "Run again…")
    await page.locator("dialog[open]").wait_for()
    await press(page, "Run")
    await page.wait_for_url(lambda url: not url.endswith(f"/{held.id}"))
    await ends_as(page, "succeeded")

    deliver(shop, 2, "2,5,north")
    await shop.run("orders")
    await press(page, "Overview")
    await press(page, "Run from here…")
    await press(page, "Run")
    await ends_as(page, "succeeded")
    await press(page, "Overview")
    await expect(page.get_by_text("Nothing needs attention")).to_be_visible()


@pytest.mark.slow
async def test_a_table_leads_to_its_earlier_rows_and_their_blame_also_on_a_phone(shop, page):
    deliver(shop, 1, "1,5,north", "2,20,north")
    await shop.define(SHOP.replace("key: id", "key: id\n        description: What was <b>sold</b>"))
    first = await shop.run("daily")
    deliver(shop, 2, "1,6,south", "3,,north")
    await shop.run("orders")
    await page.set_viewport_size({"width": 375, "height": 740})
    for path in "/", "/graph", "/stages/shop.orders":
        await page.goto(path)
        await expect(page.get_by_role("link", name="Data strategies")).to_be_in_viewport(ratio=1)
        assert not await page.evaluate(OVERFLOWS), path
    await expect(page.get_by_text("What was <b>sold</b>", exact=True)).to_be_visible()
    await expect(page.locator("#checks .badge")).to_have_text(["passed", "warned"])
    await expect(page.locator("#rejects")).to_contain_text("3,,north")
    await expect(page.locator(".chart").first.locator("title")).to_contain_text(
        ["2 inserted", "1 updated"]
    )

    await press(page, "Rows at any commit")
    await page.get_by_label("Value").fill("1")
    await press(page, "Find")
    await expect(page.locator("#rows td")).to_have_text(["Blame", "1", "6", "south"])
    await page.get_by_role("link", name=f"After #{first.id}").click()
    await expect(page.locator("#rows td")).to_have_text(["Blame", "1", "5", "north"])
    await press(page, "Blame")
    await expect(page.locator("#versions tbody tr")).to_contain_text(["1.csv", "in the table"])
    await expect(page.locator(".differs")).to_have_text(["6", "south"])
    assert not await page.evaluate(OVERFLOWS)
