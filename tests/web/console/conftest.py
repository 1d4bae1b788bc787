"""A real Chromium, signed in to a real server. Any error in its console fails the test."""

import shutil
from importlib.resources import files

import pytest
from playwright.async_api import async_playwright, expect

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=20_000)


@pytest.fixture
def console_errors():
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
async def page(site, console_errors):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "The console's tests need chromium on PATH."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = await browser.new_page(base_url=site.url, viewport={"width": 1440, "height": 860})
        page.set_default_timeout(20_000)
        page.on("console", lambda it: it.type == "error" and console_errors.append(it.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        await page.goto("/login")
        await page.get_by_label("Token").fill(site.token)
        await page.keyboard.press("Enter")
        await page.get_by_role("heading", name="Overview").wait_for()
        yield page
        await browser.close()


@pytest.fixture
async def demo(shop):
    """The projects of `rerail demo`."""
    shutil.copytree(files("rerail.cli") / "projects/demo", shop.root, dirs_exist_ok=True)
    await shop.client.apply(shop.root)
    return shop
