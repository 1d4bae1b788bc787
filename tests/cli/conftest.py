import json
import os
import re
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "rerail"]


class Rerail:
    """The command, as a user runs it in one folder."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {**os.environ, "TERM": "xterm"}
        self.processes = []

    def __call__(self, *args, status=0):
        process = self.start(*args)
        out, err = process.communicate(timeout=120)
        assert not re.search("^Traceback", err, re.MULTILINE)  # a hook's own is indented
        assert process.returncode == status, out + err
        return subprocess.CompletedProcess(args, status, out, err)

    def json(self, *args, status=0):
        return json.loads(self(*args, "--json", status=status).stdout)

    def start(self, *args, **streams):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [*COMMAND, *map(str, args)], cwd=self.folder, env=self.env, text=True, **pipes | streams
        )
        self.processes.append(process)
        return process

    def use(self, servers):
        self.env["RERAIL_DATABASE_URL"] = servers.database_url
        self.env["RERAIL_REDIS_URL"] = servers.redis_url

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def write(self, name, text):
        (self.folder / name).write_text(text)


@pytest.fixture
def rerail(tmp_path):
    (tmp_path / "shop").mkdir()
    command = Rerail(tmp_path / "shop")
    yield command
    for process in command.processes:
        with process:
            process.kill()


@pytest.fixture
def applied(rerail, servers):
    """The starter project, named shop, on external servers that no service is using."""
    rerail.use(servers)
    rerail("init")
    rerail("apply")
    return rerail


@pytest.fixture
def served(applied):
    """The same, with a coordinator and a worker."""
    for service in ("coordinator", "worker"):
        applied.start(service, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return applied
