"""A branch's whole life by queue and over HTTP. The manual's page follows it on the command."""

import httpx
import pytest

import rerail
from tests.branches.support import WITH_REFUNDS, in_production, seen
from tests.engine.harness import ended
from tests.web.conftest import TOKEN, serving

HAS_COME = "select id from rerail.executions where idempotency_key = $1"


@pytest.fixture
async def api(shop):
    await in_production(shop)
    await shop.edit(WITH_REFUNDS)
    options = {"headers": {"Authorization": f"Bearer {TOKEN}"}, "trust_env": False}
    async with serving(shop.client) as url, httpx.AsyncClient(base_url=url, **options) as api:
        yield api


@pytest.fixture(params=["queue", "http"])
def submit(request, shop, api):
    async def by_queue(action, **fields):
        key = rerail.submit(action, redis_url=shop.servers.redis_url, **fields)
        await shop.until(HAS_COME, key)
        return await ended(shop.client.handle(await shop.db.fetchval(HAS_COME, key)))

    async def over_http(action, **fields):
        answer = await api.post("/api/executions", json={"action": action, **fields})
        return await ended(shop.client.handle(answer.json()["id"]))

    return by_queue if request.param == "queue" else over_http


@pytest.mark.slow
async def test_run_roll_back_promote_and_delete(shop, submit):
    await submit("run", branch="b")
    assert (await seen(shop, "best"), await shop.rows("best")) == ([(7,)], [(10,)])
    await submit("rollback", branch="b")
    assert await seen(shop, "best") == [(10,)]
    promote = await submit("promote", branch="b")
    assert await shop.rows("best") == [(7,)]
    await submit("rollback", execution=promote.id)
    assert await shop.rows("best") == [(10,)]
    await submit("drop", branch="b")
    assert await shop.client.branches() == []


async def test_what_http_says_of_a_branch(shop, api):
    await shop.run(branch="b")
    assert [it["name"] for it in (await api.get("/api/branches")).json()["items"]] == ["b"]
    diff = await shop.client.diff(branch="b")
    assert (await api.get("/api/branches/b/diff")).json() == diff.model_dump(mode="json")
    preview = await api.post("/api/previews/promote", json={"action": "promote", "branch": "b"})
    assert preview.json()["refusal"] is None
    assert (await api.get("/api/branches/c/diff")).status_code == 404
