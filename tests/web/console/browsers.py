"""The system's own Chromium, which is kept from calling its makers."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@asynccontextmanager
async def chromium():
    program = installed("chromium", "google-chrome")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=QUIET) as browser,
    ):
        yield browser


async def open_page(browser, url, errors, **options):
    """With cookies of its own. Its errors go to `errors`."""
    size = {"width": 1440, "height": 860}
    context = await browser.new_context(base_url=url, viewport=size, **options)
    context.set_default_timeout(20_000)
    page = await context.new_page()
    page.on("console", lambda it: it.type == "error" and errors.append(it.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    return page


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"The console's tests need {names[0]} on PATH."
    return found
