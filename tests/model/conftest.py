import pytest

from tests.engine.harness import open_shop


@pytest.fixture
async def shop(servers, tmp_path):
    async with open_shop(servers, tmp_path) as shop:
        yield shop
