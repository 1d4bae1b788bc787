"""An erase by the command and over HTTP."""

import httpx
import pytest

from tests.cli.conftest import applied, rerail, served
from tests.engine.harness import ended
from tests.erase.support import ADA, PROJECT, load, traces
from tests.web.conftest import TOKEN, serving

__all__ = ["applied", "rerail", "served"]


@pytest.mark.slow
def test_by_the_command(served):
    served("run", "daily")
    erase = ("erase", "orders", "--match", "city=Oslo")
    assert served.json(*erase, "--dry-run")["tables"] == {"shop.orders": 2}
    assert "COLUMN=VALUE" in served(*erase, "--match", "id=1", status=2).stderr
    assert "erase: 2 deleted" in served(*erase, "--yes").stdout
    files = (it for it in served.folder.rglob("*") if it.is_file())
    # PostgreSQL's folder, with its WAL, is called data too.
    written = [it for it in files if "data" not in it.relative_to(served.folder).parts]
    assert served.folder / "out/revenue.csv" in written
    assert [it for it in written if b"Oslo" in it.read_bytes()] == []


async def test_over_http(shop):
    await shop.define(PROJECT)
    await load(shop, 1, f"1,{ADA}", "2,bob")
    request = {"action": "erase", "target": "people", "match": {"id": 1}, "idempotency_key": "k"}
    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with serving(shop.client) as url, httpx.AsyncClient(base_url=url, headers=headers) as api:
        preview = await api.post("/api/previews/erase", json=request)
        first, again = [(await api.post("/api/executions", json=request)).json() for _ in "12"]
    assert (preview.json()["tables"], again["id"]) == ({"shop.people": 1}, first["id"])
    await ended(shop.client.handle(first["id"]))
    assert await traces(shop) == []
