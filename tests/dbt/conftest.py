import pytest

from tests.engine.harness import open_shop


@pytest.fixture(autouse=True)
def _dbt_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("DO_NOT_TRACK", "1")
    monkeypatch.setenv("DBT_SEND_ANONYMOUS_USAGE_STATS", "false")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
async def shop(servers, tmp_path):
    async with open_shop(servers, tmp_path) as shop:
        yield shop
