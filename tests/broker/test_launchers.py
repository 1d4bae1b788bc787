"""Several processes of a service, under `rerail worker` and under the `dramatiq` command."""

import os
import subprocess
import sys
from signal import SIGKILL, SIGTERM

import psutil
import pytest

from tests.chaos.cluster import Service
from tests.engine.harness import ended, open_shop

HELD = """queries:
  held: {sql: "select 1 as n from pg_advisory_xact_lock_shared(1)", queue: heavy}
"""
HOOK = """
import os, time

def wait(ctx):
    print("waiting")
    while not os.path.exists("go"):
        time.sleep(0.01)
"""
WORKERS = "select count(*) = $1 from rerail.services where kind = 'worker' and slots = 3"
WAITING = "select count(*) from pg_locks where locktype = 'advisory' and not granted"
LAUNCHERS = {
    "rerail": "rerail worker --processes 2 --concurrency 3 --queue heavy",
    "dramatiq": "dramatiq rerail.workers.actors --processes 2 --threads 3 --queues heavy",
}


def environment(servers):
    urls = {"RERAIL_DATABASE_URL": servers.database_url, "RERAIL_REDIS_URL": servers.redis_url}
    return os.environ | urls


@pytest.fixture
async def shop(servers, tmp_path):
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.define(HELD)
        yield shop


@pytest.fixture
def start(servers, tmp_path):
    started = []

    def start(command):
        log = tmp_path / f"{len(started)}.log"
        started.append(Service([sys.executable, "-m", *command.split()], environment(servers), log))
        return started[-1]

    yield start
    for service in started:
        if service.process.poll() is None:
            for child in psutil.Process(service.process.pid).children(recursive=True):
                child.kill()
        service.close()


@pytest.mark.slow
@pytest.mark.parametrize("launcher", LAUNCHERS)
async def test_each_process_is_a_worker_and_all_drain(shop, start, launcher):
    workers = start(LAUNCHERS[launcher])
    coordinator = start("dramatiq rerail.coordinator.actors --processes 1")
    await shop.until(WORKERS, 2)
    await shop.db.execute("select pg_advisory_lock(1)")
    held = await shop.client.run("held")
    await shop.until(WAITING)
    workers.signal(SIGTERM)
    await shop.until(WORKERS, 1)
    await shop.db.execute("select pg_advisory_unlock(1)")
    assert (await ended(held)).steps[0].attempts == 1
    coordinator.signal(SIGTERM)
    for service in workers, coordinator:
        assert await service.exit_status() == 0
        assert "Traceback" not in service.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("launcher", LAUNCHERS)
async def test_a_second_signal_ends_them_at_once(shop, start, launcher):
    workers = start(LAUNCHERS[launcher])
    await shop.until(WORKERS, 2)
    await shop.db.execute("select pg_advisory_lock(1)")
    async with shop.services(workers=0):
        await shop.client.run("held")
        await shop.until(WAITING)
    workers.signal(SIGTERM)
    await shop.until(WORKERS, 1)
    workers.signal(SIGTERM)
    assert await workers.exit_status() != 0


@pytest.mark.slow
async def test_a_signal_to_every_process_lets_a_hook_finish(shop, start):
    shop.write("jobs.py", HOOK)
    await shop.define("processes: {p: {tasks: {t: {python: 'jobs:wait', queue: heavy}}}}")
    workers = start(LAUNCHERS["rerail"])
    async with shop.services(workers=0):
        await shop.until(WORKERS, 2)
        run = await shop.client.run("p")
        await shop.until("select count(*) from rerail.logs")
        launcher = psutil.Process(workers.process.pid)
        for process in [launcher, *launcher.children(recursive=True)]:
            process.terminate()
        await shop.until(WORKERS, 1)
        shop.write("go", "")
        assert (await ended(run)).steps[0].attempts == 1
    assert await workers.exit_status() == 0


async def test_workers_drain_when_their_launcher_is_killed(shop, start):
    workers = start(LAUNCHERS["rerail"])
    await shop.until(WORKERS, 2)
    workers.signal(SIGKILL)
    assert await shop.until(WORKERS, 0)


async def test_when_one_process_dies_the_launcher_ends_for_its_supervisor(shop, start):
    workers = start(LAUNCHERS["rerail"])
    await shop.until(WORKERS, 2)
    psutil.Process(workers.process.pid).children()[0].kill()
    assert await workers.exit_status() == 128 + SIGKILL


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"RERAIL_DATABASE_URL": "", "RERAIL_REDIS_URL": ""}, "Set RERAIL_DATABASE_URL"),
        ({"RERAIL_REDIS_URL": "{redis}999"}, "database number"),
    ],
)
def test_the_dramatiq_command_ends_with_the_cause(servers, settings, cause):
    settings = {name: it.format(redis=servers.redis_url) for name, it in settings.items()}
    command = [sys.executable, "-m", "dramatiq", "rerail.workers.actors", "--processes", "1"]
    ended = subprocess.run(
        command, env=environment(servers) | settings, capture_output=True, text=True
    )
    assert (ended.returncode, cause in ended.stderr) == (2, True)
    assert "Traceback" not in ended.stderr
