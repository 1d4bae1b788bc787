"""Commands as real processes, and ways to look at the servers that they start."""

import asyncio
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import asyncpg
import psutil
import redis

from rerail.settings import Servers

# Holds the servers until told to leave. On Ctrl-C it says so and stays, as if tidying up.
_COMMAND = """
import signal, sys
from pathlib import Path
from rerail import RerailError
from rerail.embedded import running_servers

try:
    with running_servers(Path(sys.argv[1])) as servers:
        signal.signal(signal.SIGINT, lambda *_: print("interrupted", flush=True))
        print(servers.database_url, servers.redis_url, flush=True)
        sys.stdin.read()
except RerailError as error:
    sys.exit(str(error))
"""


class Command(subprocess.Popen):
    def __init__(self, home, *, prefix=(), env=None, prelude=""):
        super().__init__(
            [*prefix, sys.executable, "-c", prelude + _COMMAND, home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=env,
            start_new_session=True,
        )

    def servers(self):
        urls = self.stdout.readline().split()
        assert urls, self.stderr.read()
        return Servers(*urls)

    def leave(self):
        _, errors = self.communicate()
        assert (self.returncode, errors) == (0, "")

    def error(self):
        _, errors = self.communicate()
        assert self.returncode == 1
        return errors


def ask(servers, sql):
    async def fetch():
        connection = await asyncpg.connect(servers.database_url)
        try:
            return await connection.fetchval(sql)
        finally:
            await connection.close()

    return asyncio.run(fetch())


def ask_redis(servers, *words):
    with redis.Redis.from_url(servers.redis_url) as client:
        return client.execute_command(*words)


def both_answer(servers):
    try:
        return ask(servers, "select true") and ask_redis(servers, "PING")
    except (OSError, asyncpg.PostgresError, redis.ConnectionError):
        return False


def postmaster(servers):
    return psutil.Process(int(ask(servers, "select pg_read_file('postmaster.pid')").split()[0]))


def redis_process(servers):
    return psutil.Process(ask_redis(servers, "INFO")["process_id"])


def processes_in(home):
    """The servers' processes, which all work in their home."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if Path(process.cwd()).is_relative_to(home):
                found.append(process)
    return found


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    """For what another process does in its own time. The suite's time-out ends a wait in vain."""
    while not condition():
        time.sleep(0.005)
