"""A backfill by each of the ways in."""

import asyncio

import httpx

import rerail
from tests.cli.conftest import Rerail
from tests.engine.harness import ended
from tests.web.conftest import TOKEN, serving
from tests.windows.support import day, one_a_day, project, totals


async def test_by_http_and_by_the_queue(shop):
    await shop.define(project())
    one_a_day(shop, 4)
    request = {"action": "backfill", "target": "t", "from": str(day(1)), "to": str(day(3))}
    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with serving(shop.client) as url, httpx.AsyncClient(base_url=url, headers=headers) as api:
        absurd = await api.post("/api/executions", json=request | {"every": "1s"})
        assert absurd.is_client_error and "10,000 batches" in absurd.text
        accepted = await api.post("/api/executions", json=request)
    await ended(shop.client.handle(accepted.json()["id"]))
    rerail.submit("backfill", "daily", start=day(4), end=day(5), redis_url=shop.servers.redis_url)
    await shop.until("select count(*) = 2 from rerail.executions where status = 'succeeded'")
    assert await totals(shop) == {1: 1, 2: 2, 4: 4}


async def test_by_the_command(shop):
    await shop.define(project())
    one_a_day(shop, 4)
    command = Rerail(shop.folder)
    command.use(shop.servers)
    span = ("t", "--from", day(1), "--to", day(5), "--every", "2d")
    assert "2 batches" in (await asyncio.to_thread(command, "plan", *span)).stdout
    execution = await asyncio.to_thread(command.json, "backfill", *span)
    assert (execution["action"], len(execution["steps"])) == ("backfill", 4)
    assert f"covers  {day(1)}" in (await asyncio.to_thread(command, "status")).stdout
