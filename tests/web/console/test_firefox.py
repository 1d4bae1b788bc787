"""The main paths again, in Firefox. They are one test, since it is slow to start."""

import pytest

from tests.web.console.firefox import ENTER, firefox

ENDED = "#live:not([data-live]) #outcome"


@pytest.fixture
async def tab(site, tmp_path_factory, console_errors):
    async with firefox(site.url, tmp_path_factory.mktemp("firefox"), console_errors) as tab:
        yield tab


@pytest.mark.slow
@pytest.mark.timeout(240)
async def test_the_main_paths(demo, tab):
    await tab.goto("/graph")
    await tab.type(
        "[name=token]", (await demo.client.create_token("me", role="admin")).token + ENTER
    )
    await tab.click(".node[value='shop.sales']")
    await tab.press("Open stage")
    await tab.find("h1", "shop.sales")

    await tab.goto("/wizard")
    await tab.click(".node[value='finance.report']")
    await tab.find("[data-preview=plan]", "6 stages in the plan")
    await tab.type("#wizard [name=name]", "nightly")
    await tab.press("Save and run")
    await tab.find(ENDED, "succeeded")
    assert await demo.rows("finance.revenue")

    await tab.press("Changed rows")
    await tab.find("table.data")
    await tab.goto("/executions")
    await tab.click("tbody a", "console.nightly")
    await tab.press("Roll back…")
    await tab.press(r"Roll back \d+ steps…")
    await tab.press("Confirm")
    await tab.find("h1", r"rollback #\d+[\s\S]*succeeded")
    assert not await demo.rows("finance.revenue")

    await tab.goto("/tracks/console.nightly")
    await tab.press("Run…")
    await tab.press("Run")
    await tab.find(ENDED, "succeeded")
    assert [it.requester for it in await demo.client.history()] == ["me"] * 3

    await tab.goto("/")
    await tab.press("Sign out")
    await tab.find("[name=token]")
