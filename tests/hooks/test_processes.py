import asyncio
import json
import os
import signal
import sys
from pathlib import Path

import pytest

from rerail.workers.hooks.pool import Hooks
from tests.hooks.bench import is_running, until

PID = "import os\ndef run(ctx): return os.getpid()"

# It never lets go of the interpreter's lock, and one of its children leaves the process group.
STUBBORN = """
import json, os, signal, subprocess
def run(ctx):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    children = [subprocess.Popen(["sleep", "600"], start_new_session=new) for new in (True, False)]
    print(json.dumps([__file__, os.getpid(), *(child.pid for child in children)]))
    sum(range(10**15))
"""


async def test_a_process_stays_warm_even_after_an_error(bench):
    first = await bench.call(PID)
    await bench.failure(PID, "jobs:absent")
    assert await bench.call(PID) == first != os.getpid()


async def test_calls_at_once_get_a_process_each_which_ends_with_the_pool(bench, servers):
    together = asyncio.Barrier(3)
    async with Hooks(servers) as bench.hooks:
        pids = await asyncio.gather(*(bench.call(PID, on_start=together.wait) for _ in range(3)))
    assert len(set(pids)) == 3
    assert not any(map(is_running, pids))


async def test_the_longest_idle_process_makes_room(bench, servers):
    async with Hooks(servers, size=2) as bench.hooks:
        oldest, *others = [await bench.call(f"{PID} # {version}") for version in range(3)]
        await until(lambda: not is_running(oldest))
        assert all(map(is_running, others))


async def test_an_idle_process_is_retired(bench, servers):
    async with Hooks(servers, idle_seconds=0) as bench.hooks:
        pid = await bench.call(PID)
        await until(lambda: not is_running(pid))
        assert await bench.call(PID) != pid


async def test_a_process_that_died_while_idle_is_replaced(bench):
    async with bench.hooks.process(bench.attempt(PID).project) as process:
        pass
    pid = await bench.call(PID)
    os.kill(pid, signal.SIGKILL)
    await until(lambda: not process.is_alive)
    assert await bench.call(PID) != pid


async def test_a_cancel_kills_the_hook_and_what_it_started(bench):
    call = asyncio.create_task(bench.call(STUBBORN))
    file, *pids = json.loads((await bench.first_logs())[0])
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    await until(lambda: not any(map(is_running, pids)))
    assert not Path(file).exists()
    assert 'The hook was stopped here.\nTraceback (most recent call last):\n  File "jobs.py"' in (
        "\n".join(await bench.logs())
    )


async def test_a_cancel_at_any_moment_leaves_the_pool_sound(bench):
    for turns in range(12):
        call = asyncio.create_task(
            bench.call(f"import time\ndef run(ctx): time.sleep({turns + 600})")
        )
        for _ in range(turns):
            await asyncio.sleep(0)
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call
    assert is_running(await bench.call(PID))


@pytest.mark.parametrize("loop", ["asyncio", "uvloop"])
async def test_hooks_die_with_a_killed_worker_in_a_script_with_no_guard(bench, servers, loop):
    script = bench.folder / "embedding.py"
    script.write_text(f"""
import pathlib, {loop}
from rerail.postgres import Database
from rerail.settings import Servers
from rerail.workers.hooks.pool import Hooks
from tests.hooks.bench import Bench

async def main(servers):
    async with Database(servers.database_url) as database, Hooks(servers) as hooks:
        await Bench(database, hooks, pathlib.Path()).call({STUBBORN!r})

{loop}.run(main(Servers({servers.database_url!r}, {servers.redis_url!r})))
""")
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    worker = await asyncio.create_subprocess_exec(sys.executable, script, env=environment)
    try:
        file, *pids = json.loads((await bench.first_logs())[0])
        assert all(map(is_running, pids))
    finally:
        worker.kill()
        await worker.wait()
    await until(lambda: not any(map(is_running, pids)) and not Path(file).exists())
