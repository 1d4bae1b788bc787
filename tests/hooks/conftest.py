import pytest

from rerail.definitions.upgrade import upgrade_catalog
from rerail.ledger.migrate import migrate
from rerail.postgres import Database
from rerail.workers.hooks.pool import Hooks
from tests.engine.conftest import shop
from tests.hooks.bench import Bench

__all__ = ["shop"]


@pytest.fixture
async def bench(servers, tmp_path):
    async with Database(servers.database_url) as database, Hooks(servers) as hooks:
        await migrate(database, upgrade_catalog)
        yield Bench(database, hooks, tmp_path)
