"""The system's own browsers, which are kept from calling their makers."""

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
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS either
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


@asynccontextmanager
async def chromium():
    program = _program("chromium", "google-chrome")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=QUIET) as browser,
    ):
        yield browser


@asynccontextmanager
async def firefox():
    """This channel speaks WebDriver BiDi, so it needs no patched build."""
    options = {"channel": "moz-firefox", "firefox_user_prefs": QUIET_FIREFOX}
    program = _program("firefox-esr", "firefox")
    async with (
        async_playwright() as playwright,
        await playwright.firefox.launch(executable_path=program, **options) as browser,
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


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"The console's tests need {names[0]} on PATH."
    return found
