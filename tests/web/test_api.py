import asyncpg
import httpx
import pytest

from rerail import Client
from tests.engine.harness import ended
from tests.web.conftest import serving


async def submit(api, shop, expect="succeeded", **request):
    response = await api.post("/api/executions", json=request)
    assert response.status_code == 202, response.text
    await ended(shop.client.handle(response.json()["id"]), expect)
    return (await api.get(response.headers["location"])).json()


async def every_item(api, path):
    items, cursor = [], {}
    while True:
        page = (await api.get(path, params={"limit": 2, **cursor})).json()
        items += page["items"]
        if page["next"] is None:
            return items
        cursor = {"cursor": page["next"]}


async def test_a_process_is_run_read_and_rolled_back(api, shop):
    run = await submit(api, shop, action="run", target="close", idempotency_key="k")
    assert (run["status"], run["requester"]) == ("succeeded", "http")
    assert await submit(api, shop, action="run", target="close", idempotency_key="k") == run
    tree = await every_item(api, f"/api/executions/{run['id']}/tree")
    assert [it["id"] for it in tree] == [run["id"], *run["children"]]
    assert await every_item(api, f"/api/executions/{run['id']}/logs") == []
    assert (await api.get(f"/api/executions/{run['id']}/diff")).json()["tables"]
    assert (await api.get("/api/stages/orders")).json()["status"]["rows"] == 2
    assert (await api.post(f"/api/executions/{run['id']}/resume")).status_code == 409

    rollback = {"action": "rollback", "execution": run["id"], "children": True}
    steps = (await api.post("/api/previews/rollback", json=rollback)).json()["steps"]
    undo = await submit(api, shop, **rollback, confirmed=[it["step"] for it in steps])
    assert not await shop.rows("orders")
    history = await every_item(api, "/api/executions")
    assert [it["id"] for it in history] == [undo["id"], *run["children"], run["id"]]
    assert len({it["name"] for it in await every_item(api, "/api/stages")}) == 5

    redo = {"action": "redo", "execution": undo["id"]}
    assert (await api.post("/api/previews/redo", json=redo)).json()["steps"]
    await submit(api, shop, **redo)
    assert await shop.rows("orders")


async def test_a_held_run_is_published(api, shop):
    await shop.define("""
        queries: {good: {sql: select 1 as n}, bad: {sql: select n / 0 as n from good}}
        tracks: {both: {roots: [good]}}
    """)
    run = await submit(api, shop, "failed", action="run", target="both")
    assert (run["status"], run["held"], run["published"]) == ("failed", True, None)
    assert [it["id"] for it in (await api.get("/api/status")).json()["held"]] == [run["id"]]
    with pytest.raises(asyncpg.UndefinedTableError):
        await shop.db.fetch("table shop.good")

    publish = await submit(api, shop, action="publish", execution=run["id"])
    assert (publish["status"], await shop.rows("good")) == ("succeeded", [(1,)])
    run = (await api.get(f"/api/executions/{run['id']}")).json()
    assert (run["held"], run["published"]) == (False, publish["published"])
    listed = (await api.get("/api/executions", params={"action": "publish"})).json()["items"]
    assert [it["id"] for it in listed] == [publish["id"]]

    again = await submit(api, shop, "rejected", action="publish", execution=run["id"])
    assert again["rejection"] == "refused"


async def test_a_plan_takes_the_parameters_of_its_run(api, shop):
    await shop.define("""queries: {echo: {sql: "select param('filter') as filter"}}""")
    await submit(api, shop, action="run", target="echo", params={"filter": "a=1"})
    for pair, action in [("filter=a=1", "skip"), ("filter=a=2", "rebuild")]:
        plan = (await api.get("/api/plan", params={"name": "echo", "params": pair})).json()
        assert [step["action"] for step in plan["steps"]] == [action]


async def test_tracks_and_strategies_are_made_and_deleted(api):
    strategy = {"extracted": {"schema": "raw"}}
    assert (await api.put("/api/strategies/copy", json=strategy)).json() == {"name": "copy"}
    track = {"roots": ["orders"], "data_strategy": "copy", "schedule": {"at": "2999-01-01T06:00"}}
    assert (await api.put("/api/tracks/mine", json=track)).json() == {"name": "console.mine"}
    assert "- shop.orders" in (await api.get("/api/tracks/console.mine/yaml")).text
    await api.post("/api/schedules/mine/pause")
    assert [it["is_paused"] for it in await every_item(api, "/api/schedules")] == [True, False]

    refused = await api.delete("/api/strategies/copy")
    assert (refused.status_code, "console.mine" in refused.text) == (409, True)
    assert (await api.delete("/api/strategies/audit?force=true")).status_code == 409
    assert (await api.delete("/api/strategies/copy?force=true")).json()["tracks"] == [
        "console.mine"
    ]
    assert (await api.delete("/api/tracks/mine")).status_code == 204
    assert [it["name"] for it in await every_item(api, "/api/tracks")] == ["shop.daily"]


async def test_a_bad_request_names_its_field(api, shop):
    run, to_run = {"action": "run", "target": "orders"}, "POST /api/executions"
    await submit(api, shop, **run, idempotency_key="k")
    for call, body, status, field in [
        (to_run, {"action": "dance"}, 400, "action"),
        (to_run, run | {"sql": "select 1"}, 400, "sql"),
        (to_run, run | {"target": "ordes"}, 404, "target"),
        (to_run, run | {"target": "daily", "idempotency_key": "k"}, 409, "idempotency_key"),
        (to_run, {"action": "rollback", "target": "shop.ordes"}, 404, "target"),
        (to_run, {"action": "rollback", "execution": 999}, 404, "execution"),
        (to_run, {"action": "publish", "execution": 999}, 404, "execution"),
        (to_run, {"action": "publish"}, 400, "body"),
        ("POST /api/executions/1/resume", {"reason": "\0"}, 400, "reason"),
        ("PUT /api/tracks/t", {"roots": ["none"]}, 400, "roots"),
        ("GET /api/plan?name=orders&params=day", None, 400, "params"),
        ("GET /api/executions?limit=0", None, 400, "limit"),
        ("GET /api/executions?name=%00", None, 400, "name"),
        ("GET /api/executions?since=0001-01-01T00:00:00%2B09:00", None, 400, "since"),
    ]:
        response = await api.request(*call.split(), json=body)
        fields = [it["field"] for it in response.json()["problems"]]
        assert (response.status_code, fields) == (status, [field]), response.text


async def test_it_is_unhealthy_while_a_server_is_down(site, servers, tmp_path):
    async with httpx.AsyncClient(trust_env=False) as http:
        assert (await http.get(f"{site.url}/healthz")).json() == {"status": "ok"}
        for urls in (
            {"database_url": servers.database_url, "redis_url": f"unix://{tmp_path}/none"},
            {"database_url": f"postgresql:///x?host={tmp_path}", "redis_url": servers.redis_url},
        ):
            async with Client(**urls) as client, serving(client, "t") as url:
                health = await http.get(f"{url}/healthz")
                status = await http.get(f"{url}/api/status", headers={"Authorization": "Bearer t"})
            assert (health.status_code, status.status_code) == (503, 503)
            assert str(tmp_path) not in health.text
