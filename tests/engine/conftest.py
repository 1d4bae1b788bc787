import pytest

from tests.engine.harness import open_shop
from tests.engine.processes import JOBS, STAGES


@pytest.fixture
async def shop(servers, tmp_path):
    async with open_shop(servers, tmp_path) as shop:
        yield shop


@pytest.fixture
async def idle_shop(servers, tmp_path):
    """With no services, until the test starts some."""
    async with open_shop(servers, tmp_path, services=False) as shop:
        yield shop


@pytest.fixture
async def define(shop):
    await shop.db.execute("create schema divisor; create table divisor.it as select 0 as n")
    shop.write("jobs.py", JOBS)

    async def define(processes, more=""):
        await shop.define(f"{STAGES}{more}\nprocesses:{processes}")

    return define
