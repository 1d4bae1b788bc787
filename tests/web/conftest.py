import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass

import httpx
import pytest

from rerail.schemas.tokens import ROLES
from rerail.web.app import create_app
from rerail.web.server import address_of, listen, serve
from tests.engine.harness import Shop, open_shop

TOKEN = "a-token-for-tests"

PROJECT = """
    sources:
      orders: {file: orders.csv}
    queries:
      revenue: {sql: "select sum(amount) as total from orders"}
    stores:
      alerts: {table_strategy: append}
    analyses:
      big: {outputs: {alerts: "select id from orders where amount > 10"}}
    exports:
      report: {input: revenue, file: report.csv}
    tracks:
      daily: {roots: [orders], schedule: {at: "2999-01-01T06:00"}}
    processes:
      close: {tasks: {child: {process: refresh}}}
      refresh: {tasks: {all: {track: daily}}}
    data_strategies:
      audit: {extracted: {connection: "${AUDIT_URL}"}}
"""


@dataclass
class Site:
    shop: Shop
    url: str
    token: str = TOKEN


@asynccontextmanager
async def serving(client, token=TOKEN, proxies=()):
    """Gives the app's address, on a free loopback port."""
    stop = asyncio.Event()
    with listen("127.0.0.1", 0) as listener:
        server = asyncio.create_task(serve(create_app(client, token), listener, stop, proxies))
        try:
            yield address_of(listener)
        finally:
            stop.set()
            await server


@pytest.fixture
async def shop(servers, tmp_path):
    async with open_shop(servers, tmp_path) as shop:
        yield shop


@pytest.fixture
async def site(shop):
    """The app with a coordinator and a worker, and nothing defined yet."""
    await shop.client._installation.check(create=True)
    async with serving(shop.client) as url:
        yield Site(shop, url)


@pytest.fixture
async def stocked(shop):
    """The shop, with one definition of each kind."""
    shop.write("orders.csv", "id,amount\n1,5\n2,20\n")
    await shop.define(PROJECT)
    return shop


@pytest.fixture
async def stranger(site, stocked):
    async with httpx.AsyncClient(base_url=site.url, trust_env=False) as http:
        yield http


@pytest.fixture
async def tokens(stocked):
    """One for each role, and named after it."""
    return {it: (await stocked.client.create_token(it, role=it)).token for it in ROLES}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture
async def api(site, stocked):
    headers = bearer(site.token)
    async with httpx.AsyncClient(base_url=site.url, headers=headers, trust_env=False) as api:
        yield api
