"""A second PostgreSQL, which definitions know as ${FAR}."""

import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from rerail.embedded import running_servers
from tests.conftest import execute, url_of_own_database
from tests.destinations.support import Server
from tests.engine.conftest import idle_shop, shop
from tests.engine.harness import open_shop
from tests.operations.postgres_server import running_postgres

__all__ = ["idle_shop", "shop"]


@pytest.fixture(scope="session")
def far_admin_url(tmp_path_factory):
    with running_servers(tmp_path_factory.mktemp("far")) as servers:
        execute(servers.database_url, "alter system set fsync = off", "select pg_reload_conf()")
        yield servers.database_url


@pytest.fixture
def far(far_admin_url, monkeypatch):
    """An empty database there, whose owner may create others and is no superuser."""
    role, password = f"far_{secrets.token_hex(6)}", secrets.token_hex(16)
    execute(
        far_admin_url,
        f"create role {role} login createdb password '{password}'",
        f"create database {role} owner {role} strategy file_copy",
    )
    server = Server(url_of_own_database(far_admin_url, role, password))
    monkeypatch.setenv("FAR", server.url)
    return server


@pytest.fixture(scope="session")
def hosted_server(tmp_path_factory):
    """A third, which takes only TLS and passwords, and which tests may stop."""
    with running_postgres(tmp_path_factory.mktemp("hosted"), tls=True) as server:
        yield server


@pytest.fixture
def hosted(hosted_server, monkeypatch):
    options = f"sslmode=verify-full&sslrootcert={hosted_server.authority.file}"
    server = Server(f"{hosted_server.new_database()}?{options}")
    monkeypatch.setenv("FAR", server.url)
    return server


@pytest.fixture
async def home(servers):
    server = Server(servers.database_url)
    yield server
    for database in await server.databases():  # or its role could not be dropped
        await server.fetch(f"drop database {database} with (force)")


@contextmanager
def restored_afterwards(admin_url, url):
    """What the block does to the database is lost."""
    name, backup = urlsplit(url).username, f"backup_{secrets.token_hex(6)}"
    leave = f"select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '{name}'"
    execute(admin_url, leave, f"create database {backup} template {name} owner {name}")
    yield
    execute(
        admin_url, f"drop database {name} with (force)", f"alter database {backup} rename to {name}"
    )


@pytest.fixture
def running(servers, tmp_path):
    return lambda: open_shop(servers, tmp_path)


@pytest.fixture
def lost_by_the_ledger(admin_servers, servers):
    return lambda: restored_afterwards(admin_servers.database_url, servers.database_url)


@pytest.fixture
def lost_by_the_destination(far_admin_url, far):
    return lambda: restored_afterwards(far_admin_url, far.url)
