import pytest

from tests.commits.support import GATES, Gates
from tests.destinations.conftest import far, far_admin_url, home
from tests.engine.conftest import idle_shop, shop

__all__ = ["far", "far_admin_url", "home", "idle_shop", "shop"]


@pytest.fixture
async def gates(servers, home):
    await home.fetch(*GATES)
    async with Gates.on(servers.database_url) as gates:
        yield gates
