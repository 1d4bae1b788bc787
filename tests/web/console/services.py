"""`rerail serve`, a coordinator and a worker, each in a process of its own.

Imports are most of a service's start, so all are forked from one process that has done them.
"""

import asyncio
import multiprocessing
import os
import re
import sys
from urllib.parse import urlsplit

from rerail.cli import main

NAMES = "serve", "coordinator", "worker"

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        __name__,
        "pytest",  # a child imports the program that started it
        "rerail.cli.serving",
        "rerail.cli.website",
        "rerail.coordinator.actors",
        "rerail.workers.actors",
    ]
)


class Services:
    def __init__(self, servers, token, folder):
        self.env = {
            "RERAIL_DATABASE_URL": servers.database_url,
            "RERAIL_REDIS_URL": servers.redis_url,
            "RERAIL_TOKEN": token,
        }
        self.url = None
        self._folder = folder
        self._processes = {}

    async def start(self, name):
        """In the environment as it now is. A second `serve` takes the first one's port."""
        log = self._folder / f"{name}.log"
        log.write_text("")
        options = [f"--port={urlsplit(self.url).port or 0}"] if name == "serve" else []
        process = _forks.Process(target=_run, args=([name, *options], os.environ | self.env, log))
        process.start()
        self._processes[name] = process
        if name == "serve":
            while not (found := re.search(r"Console: (\S+)\n", log.read_text())):
                assert process.is_alive(), log.read_text()
                await asyncio.sleep(0.01)
            self.url = found[1]

    async def stop(self, name):
        """As SIGTERM does, so the ledger knows that it has gone."""
        self._processes[name].terminate()
        await asyncio.to_thread(self._processes[name].join)

    def kill(self, name):
        self._processes[name].kill()
        self._processes[name].join()

    def close(self):
        for name in self._processes:
            self.kill(name)
            print(f"{name}:", (self._folder / f"{name}.log").read_text())  # shown on a failure


def _run(arguments, env, log):
    with log.open("a") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    os.chdir(log.parent)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["rerail", *arguments]
    main()
