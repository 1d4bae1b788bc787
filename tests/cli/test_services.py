import json
import re

import asyncpg
import httpx
import pytest

PROJECT = """
project: shop
queries:
  orders: {sql: select 1 as id, queue: heavy}
tracks:
  daily: {roots: orders, schedule: {cron: 0 0 29 2 *}}
  once: {roots: orders, schedule: {every: 1s}}
"""


def printed_url(up):
    return next(line for line in up.stdout if "postgresql://" in line).split()[-1]


@pytest.mark.slow
async def test_up_fires_schedules_on_every_queue_and_opens_a_port_for_readers(rerail):
    rerail.write("rerail.yaml", PROJECT)
    rerail.env["RERAIL_LOG_FORMAT"] = "json"
    up = rerail.start("up", "--port", "0")
    url = printed_url(up)
    console, token = (up.stdout.readline().split()[-1] for _ in range(2))
    headers = {"Authorization": f"Bearer {token}"}
    assert httpx.get(f"{console}/api/stages/orders", headers=headers, trust_env=False).is_success
    rerail.write("rerail.yaml", PROJECT.replace("select 1", "select 2"))
    shown = httpx.get(f"{console}/api/stages/orders", headers=headers, trust_env=False)
    assert "select 1" in shown.text  # looking applies nothing
    rerail.write("rerail.yaml", PROJECT)
    record = next(it for it in map(json.loads, up.stderr) if "step" in it)
    assert (record["message"], record["attempt"]) == ("shop.orders succeeded", 1)

    reader = await asyncpg.connect(url)
    assert await reader.fetchval("select id from shop.orders") == 1
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        await reader.execute("delete from rerail.executions")
    await reader.close()
    for wrong in ({"password": "wrong"}, {"user": "rerail"}):
        with pytest.raises(asyncpg.InvalidAuthorizationSpecificationError):
            await asyncpg.connect(url, **wrong)
    assert re.search(r"worker .* heavy: 4 slots", rerail("status").stdout)

    up.terminate()
    assert up.wait() == 0
    again = rerail.start("up", "--port", "0", "--no-schedules")
    assert printed_url(again) == url
    again.terminate()
    assert again.wait() == 0


@pytest.mark.slow
def test_what_is_lacking_is_said_and_schedules_are_paused(rerail, servers):
    rerail.use(servers)
    rerail.write("rerail.yaml", PROJECT)
    rerail("apply")
    assert "Paused shop.once" in rerail("pause", "once").stdout
    status = rerail("status").stdout
    assert "No coordinator is running" in status
    assert "No worker serves the queue heavy" in status
    assert re.search(r"shop\.daily +\d{4}-02-2.*\nshop\.once +paused", status)

    run = rerail.start("run", "daily", "--json")
    assert "No coordinator" in run.stderr.readline()
    rerail.start("coordinator", "--no-schedules")
    assert "rerail worker --queue heavy" in next(it for it in run.stderr if "worker" in it)
    worker = rerail.start("worker", "--queue", "heavy")
    assert json.loads(run.communicate()[0])["status"] == "succeeded"
    logged = next(line for line in worker.stderr if "succeeded" in line)
    assert re.search(r"INFO execution=1 step=\d+ attempt=1 shop.orders succeeded", logged)

    rerail("unpause", "once")
    rerail("rollback", "daily", "--pause")
    assert [it["is_paused"] for it in rerail.json("status")["schedules"]] == [True, True]
