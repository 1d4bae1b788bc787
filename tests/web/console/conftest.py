"""A real Chromium, signed in to separate services. Any error in its console fails the test."""

import shutil
from contextlib import closing
from importlib.resources import files

import pytest
from playwright.async_api import expect

from tests.engine.harness import open_shop
from tests.web.conftest import TOKEN, Site
from tests.web.console.actions import sign_in
from tests.web.console.browsers import chromium, open_page
from tests.web.console.services import NAMES, Services

expect.set_options(timeout=20_000)


@pytest.fixture
async def services(servers, tmp_path_factory):
    """A test may `stop`, `kill` and `start` each of them."""
    with closing(Services(servers, TOKEN, tmp_path_factory.mktemp("services"))) as services:
        for name in NAMES:
            await services.start(name)
        yield services


@pytest.fixture
async def shop(services, servers, tmp_path):
    async with open_shop(servers, tmp_path, services=False) as shop:
        yield shop


@pytest.fixture
def site(shop, services):
    return Site(shop, services.url)


@pytest.fixture
def console_errors():
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def page(site, console_errors, browser):
    page = await open_page(browser, site.url, console_errors)
    await page.goto("/login")
    await sign_in(page, site.token)
    return page


@pytest.fixture
async def demo(shop):
    """The projects of `rerail demo`."""
    shutil.copytree(files("rerail.cli") / "projects/demo", shop.root, dirs_exist_ok=True)
    await shop.client.apply(shop.root)
    return shop
