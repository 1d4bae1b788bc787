"""How a service's process starts, stops and dies."""

import asyncio
from datetime import timedelta
from signal import SIGKILL, SIGTERM

import pytest

from rerail.ledger import steps
from tests.chaos.cluster import open_cluster
from tests.engine.harness import ended, open_shop

PROJECT = """
project: shop
queries:
  log: {sql: select 1 as n, table_strategy: append}
  held: {sql: "select 1 as n from pg_advisory_xact_lock_shared(1)", table_strategy: append}
processes:
  deadly:
    tasks:
      log: {stage: log}
      kill: {python: "jobs:kill_worker", after: [log]}
"""
JOBS = """
import os, pathlib, signal, time

def kill_worker(ctx):
    os.kill(int(pathlib.Path("worker.pid").read_text()), signal.SIGKILL)
    time.sleep(60)
"""


@pytest.fixture
async def cluster(tmp_path):
    async with open_cluster(tmp_path) as cluster:
        await cluster.define(shop={"rerail.yaml": PROJECT, "jobs.py": JOBS})
        yield cluster


async def logged(service, text):
    while text not in service.log.read_text():
        assert service.process.poll() is None, service.log.read_text()
        await asyncio.sleep(0.05)


async def test_on_sigterm_a_worker_ends_its_steps_and_takes_no_more(cluster):
    coordinator, worker = cluster.start("coordinator"), cluster.start("worker")
    async with cluster.database.transaction(may_idle=True) as session:
        await session.execute("select pg_advisory_xact_lock(1)")
        held = await cluster.client.run("held")
        await cluster.until("select from pg_locks where locktype = 'advisory' and not granted")
        worker.signal(SIGTERM)
        await logged(worker, "Stopping")
        later = await cluster.client.run("log")
        await cluster.until("select from rerail.steps where status = 'ready'")
    assert await worker.exit_status() == 0
    assert (await ended(held)).steps[0].attempts == 1
    assert (await cluster.client.show(later.id)).steps[0].attempts == 0
    coordinator.signal(SIGTERM)
    assert await coordinator.exit_status() == 0
    assert await cluster.select("select from rerail.services") == []


@pytest.mark.slow
async def test_a_step_that_keeps_killing_its_worker_fails_and_its_saga_is_undone(cluster):
    cluster.start("coordinator")
    worker, handle = cluster.start("worker"), await cluster.client.run("deadly")
    for _ in range(steps.MAX_INTERRUPTIONS):
        (cluster.root / "shop/worker.pid").write_text(str(worker.process.pid))
        assert await worker.exit_status() == -SIGKILL
        await cluster.select("update rerail.steps set lease_until = now() where status = 'running'")
        worker.start()
    assert "Its worker died" in (await ended(handle, "failed")).error
    assert await cluster.select("select to_regclass('shop.log')") == [(None,)]


@pytest.mark.parametrize("name", ["postgres", "redis"])
async def test_services_wait_for_a_server_that_is_down(cluster, name):
    server, handle = getattr(cluster, name), await cluster.client.run("log")
    await server.stop()
    for service in [cluster.start("coordinator"), cluster.start("worker")]:
        await logged(service, "Waiting for it")
    await server.start()
    await ended(handle)
    assert await cluster.select("select * from shop.log") == [(1,)]


@pytest.mark.slow
async def test_a_step_may_run_for_many_leases(servers, tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "LEASE", timedelta(seconds=2))
    async with open_shop(servers, tmp_path) as shop:
        await shop.define("queries:\n  slow: {sql: select 1 from pg_sleep(8)}")
        assert (await shop.run("slow")).steps[0].attempts == 1
