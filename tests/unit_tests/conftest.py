from textwrap import dedent

import pytest

from rerail import Client
from tests.engine.conftest import shop
from tests.engine.harness import open_shop

__all__ = ["shop"]


class Desk:
    """Edits the local files of a shop, and tries them without applying them."""

    def __init__(self, shop):
        self.shop = shop

    def write(self, yaml):
        self.shop.write("rerail.yaml", f"project: shop\n{dedent(yaml)}")

    def _client(self):
        urls = self.shop.servers
        return Client(
            database_url=urls.database_url, redis_url=urls.redis_url, projects=self.shop.folder
        )

    async def results(self, yaml, name=None):
        self.write(yaml)
        async with self._client() as client:
            return {it.name.removeprefix("shop."): it for it in await client.test(name)}

    async def failures(self, yaml):
        """Of each test that fails, its error, or the rows that are missing and unexpected."""
        results = await self.results(yaml)
        assert results
        return {
            name: it.error or [([*d.missing], [*d.unexpected]) for d in it.differences]
            for name, it in results.items()
            if not it.passed
        }

    async def preview(self, yaml, name, **options):
        self.write(yaml)
        return await self._client().preview(name, **options)


@pytest.fixture
def desk(shop):
    return Desk(shop)


@pytest.fixture
async def new_desk(servers, tmp_path):
    """Its database is empty."""
    async with open_shop(servers, tmp_path, services=False) as shop:
        yield Desk(shop)
