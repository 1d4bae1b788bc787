"""The commands in docker-compose.yml, run as processes in place of containers."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
import yaml

from rerail.embedded import running_servers
from rerail.embedded.programs import postgres_programs
from rerail.embedded.redis import _program as redis_program

ROOT = Path(__file__).parent.parent
TEXT = (ROOT / "docker-compose.yml").read_text()
VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")
REQUIRED = re.findall(r"^(\w+)=$", (ROOT / ".env.example").read_text(), re.MULTILINE)
COMPOSE = yaml.safe_load(VARIABLE.sub(lambda it: it[3] if it[2] == "-" else it[1].lower(), TEXT))
SERVICES = COMPOSE["services"]
RERAIL = [sys.executable, "-m", "rerail"]


def test_no_password_has_a_default_and_no_server_is_published():
    used = {(name, mark) for name, mark, _ in VARIABLE.findall(TEXT)}
    assert {name for name, mark in used if mark == "?"} == set(REQUIRED)
    assert not [name for name, mark in used if "PASSWORD" in name and mark == "-"]
    assert not [name for name in ("postgres", "redis") if "ports" in SERVICES[name]]
    assert not {"container_name", "hostname", "ports"} & SERVICES["worker"].keys()  # it scales
    assert [port.split(":")[0] for port in SERVICES["serve"]["ports"]] == ["127.0.0.1"]


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def environment(tmp_path_factory, start):
    """That of Rerail's containers, with sockets for the servers' hosts."""
    folder = tmp_path_factory.mktemp("compose")
    redis_socket = folder / "redis.sock"
    _, *options = SERVICES["redis"]["command"]
    start([redis_program(), *options, "--port", "0", "--unixsocket", redis_socket], cwd=folder)
    with running_servers(folder / "home") as servers:
        psql = postgres_programs() / "psql"
        subprocess.run(
            [psql, "--no-psqlrc", "--set=ON_ERROR_STOP=1", servers.database_url],
            input=COMPOSE["configs"]["role"]["content"].encode(),
            env=SERVICES["postgres"]["environment"],
            check=True,
        )
        socket = servers.database_url.partition("?")[2]
        written = SERVICES["worker"]["environment"]
        database, redis = written["RERAIL_DATABASE_URL"], written["RERAIL_REDIS_URL"]
        yield {
            **os.environ,
            **written,
            "RERAIL_DATABASE_URL": f"{database.replace('postgres:5432', '')}?{socket}",
            "RERAIL_REDIS_URL": f"unix://{urlsplit(redis).netloc.partition('@')[0]}@{redis_socket}",
        }


@pytest.mark.slow
def test_a_job_runs_through_the_files_own_commands(environment, start, tmp_path):
    place = {"cwd": tmp_path, "env": environment | {"RERAIL_PROJECTS_DIR": str(tmp_path)}}

    def rerail(*args, check=True):
        return subprocess.run([*RERAIL, *args], stdout=subprocess.PIPE, check=check, **place)

    def is_healthy(service):
        _, _, *args = SERVICES[service]["healthcheck"]["test"]
        return rerail(*args, check=False).returncode == 0

    rerail("init", "shop")
    rerail(*SERVICES["apply"]["command"])
    names = ("coordinator", "worker", "worker")
    services = [start([*RERAIL, *SERVICES[name]["command"]], **place) for name in names]

    rerail("run", "daily")
    assert (tmp_path / "shop/out/revenue.csv").exists()
    assert is_healthy("coordinator")
    assert is_healthy("worker")
    role = rerail("sql", "select rolsuper from pg_roles where rolname = session_user", "--json")
    assert json.loads(role.stdout) == [{"rolsuper": False}]

    web = SERVICES["serve"]
    token = web["environment"]["RERAIL_TOKEN"]
    on_loopback = [*RERAIL, *web["command"], "--host", "127.0.0.1", "--port", "0"]
    server = start(on_loopback, stdout=subprocess.PIPE, env=place["env"] | {"RERAIL_TOKEN": token})
    url = server.stdout.readline().split()[-1]
    probe = web["healthcheck"]["test"][-1].replace("http://127.0.0.1:8420", url)
    subprocess.run([sys.executable, "-c", probe], env={}, check=True)
    headers = {"Authorization": f"Bearer {token}"}
    assert httpx.get(f"{url}/api/executions", headers=headers, trust_env=False).json()["items"]
    server.terminate()
    assert (server.wait(), server.stdout.read()) == (0, "")  # a given token is never printed

    while len(json.loads(rerail("status", "--json").stdout)["services"]["live"]) < len(names):
        time.sleep(0.1)
    for service in services:
        service.terminate()
    assert [service.wait() for service in services] == [0, 0, 0]
    assert not is_healthy("worker")
