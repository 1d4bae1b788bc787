"""Real servers for every test: one PostgreSQL and one Redis a run, a fresh database a test.

RERAIL_TEST_DATABASE_URL names another PostgreSQL to use, as a superuser.
"""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from urllib.parse import urlsplit

import asyncpg
import hypothesis
import pytest
import redis

from rerail.embedded import running_servers
from rerail.ledger.migrate import migrate
from rerail.postgres import Database
from rerail.settings import Servers

hypothesis.settings.register_profile("rerail", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("rerail")

OTHER_POSTGRES = os.environ.get("RERAIL_TEST_DATABASE_URL")


@pytest.fixture(scope="session", autouse=True)
def _without_the_developers_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("RERAIL_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def admin_servers(tmp_path_factory):
    """The servers that the whole run shares, with a superuser's database URL."""
    with running_servers(tmp_path_factory.mktemp("home")) as embedded:
        # Tests kill processes, never the machine, so they need not wait for the disk.
        execute(embedded.database_url, "alter system set fsync = off", "select pg_reload_conf()")
        yield Servers(OTHER_POSTGRES or embedded.database_url, embedded.redis_url)


@pytest.fixture(scope="session")
def template(admin_servers):
    """The name of a database with Rerail's tables, and of the role that owns those."""
    admin_url = admin_servers.database_url

    async def install(url):
        async with Database(url) as database:
            await migrate(database, upgrade_catalog=None)

    with own_database(admin_url) as (name, url):
        in_a_new_loop(install(url))
        # Otherwise it would change hands with the tables of its first copy.
        execute(admin_url, f"alter database {name} owner to current_user")
        yield name


@pytest.fixture(scope="session")
def fresh_servers(admin_servers, template):
    """`with fresh_servers() as servers:` for tests that need several, or one per example.

    If `is_installed`, the database has Rerail's tables. They are quicker to copy than to make.
    """
    admin_url = admin_servers.database_url
    with redis.Redis.from_url(admin_servers.redis_url) as client:
        redis_databases = cycle(range(int(client.config_get("databases")["databases"])))

    @contextmanager
    def fresh(*, is_installed=False):
        redis_url = f"{admin_servers.redis_url}?db={next(redis_databases)}"
        with redis.Redis.from_url(redis_url) as client:
            client.flushdb()
        with own_database(admin_url, template if is_installed else "template1") as (name, url):
            if is_installed:
                execute(
                    urlsplit(admin_url)._replace(path=f"/{name}").geturl(),
                    f"reassign owned by {template} to {name}",
                    "update rerail.installation set id = default, erasure_key = default",
                    "update rerail_data.owner set installation = id from rerail.installation",
                )
            yield Servers(url, redis_url)

    return fresh


@pytest.fixture
def servers(fresh_servers, request):
    """A database whose owner is no superuser, and a Redis database. Empty, but for a `shop`."""
    is_for_a_shop = not {"shop", "idle_shop"}.isdisjoint(request.fixturenames)
    with fresh_servers(is_installed=is_for_a_shop) as servers:
        yield servers


@pytest.fixture
async def session(servers):
    async with Database(servers.database_url) as database, database.session() as session:
        yield session


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    """Started for the first test that needs it."""
    from tests.sources.mariadb_server import MariaDB

    server = MariaDB(tmp_path_factory.mktemp("mariadb"))
    server.start()
    yield server
    server.stop()


def execute(url, *statements):
    """Run statements from synchronous code, whether or not this thread has an event loop."""

    async def run():
        connection = await asyncpg.connect(url)
        try:
            for statement in statements:
                await connection.execute(statement)
        finally:
            await connection.close()

    in_a_new_loop(run())


def in_a_new_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()


@contextmanager
def own_database(admin_url, template="template1"):
    """The name and the URL of a new database, which a new role of that name owns."""
    name, password = f"rerail_test_{secrets.token_hex(6)}", secrets.token_hex(16)
    execute(
        admin_url,
        f"create role {name} login createdb createrole password '{password}'",
        f"create database {name} owner {name} template {template} strategy file_copy",
    )
    try:
        yield name, url_of_own_database(admin_url, name, password)
    finally:
        execute(
            admin_url,
            f"drop database {name} with (force)",
            f"reassign owned by {name} to current_user",
            f"drop owned by {name}",
            f"drop role {name}",
        )


def url_of_own_database(admin_url, role, password):
    parts = urlsplit(admin_url)
    host = parts.netloc.rpartition("@")[2]
    return f"postgresql://{role}:{password}@{host}/{role}?{parts.query}".removesuffix("?")
