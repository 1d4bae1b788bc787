"""A folder of servers that the package's earlier PostgreSQL has made."""

import asyncio
import shutil
import subprocess
from contextlib import contextmanager
from signal import SIGKILL

import pytest

from rerail.embedded import running_servers
from rerail.embedded.folder import Folder
from rerail.embedded.postgres import Postgres
from rerail.embedded.programs import POSTGRES_BUILDS, POSTGRES_VERSION, postgres_programs
from rerail.embedded.root import drop_root
from rerail.schemas.errors import RerailError
from rerail.settings import Servers
from tests.conftest import execute
from tests.embedded.support import ask, processes_in, wait_until
from tests.engine.harness import open_shop

OLD = min(POSTGRES_BUILDS)
SHOP = """
sources:
  orders: {file: data/*.csv, table_strategy: merge, key: id, grants: analyst}
queries:
  total: {sql: select sum(n)::int as n from orders}
tracks:
  daily: {roots: [orders, total]}
  kept: {roots: [orders, total], data_strategy: apart}
data_strategies:
  apart: {extracted: {database: keep, mode: delta_merge, schema: raw}}
"""
KILLED_AT = """
import os, sys
sys.addaudithook(lambda name, args: name == {!r} and {!r} in str(args) and os.kill(os.getpid(), 9))
"""


@contextmanager
def old_server(home, stop_mode="fast"):
    """Gives its URL. It is set up as a release of that time would have done it."""
    folder, programs = Folder.inside(home), postgres_programs(OLD)
    folder.link_sockets()
    prefix = drop_root(programs / "postgres", folder.data)

    def run(program, *arguments, **options):
        command = [*prefix, programs / program, *arguments]
        subprocess.run(command, cwd=folder.path, check=True, stdout=subprocess.DEVNULL, **options)

    if not folder.data.exists():
        settings = ["--set=search_path=public", "--set=work_mem=7MB", "--set=fsync=off"]
        run("initdb", "-Ddata", "-Urerail", "-Atrust", "-EUTF8", "--locale=C", "-N", *settings)
        renaming = b"alter database postgres rename to rerail"
        run("postgres", "--single", "-Ddata", "template1", input=renaming)
    run("pg_ctl", "start", "-Ddata", "-lold.log", "-o--listen_addresses= -k..")
    try:
        yield Postgres(folder).url
    finally:
        run("pg_ctl", "stop", "-Ddata", f"--mode={stop_mode}")
        folder.unlink_sockets()


@pytest.fixture(scope="module")
def old_shop(tmp_path_factory, fresh_servers):
    """It has run twice, and its server has crashed since."""

    async def use(servers):
        async with open_shop(servers, root) as shop:
            await shop.define(SHOP)
            for name, rows in {"1": "1,10\n2,20\n", "2": "2,25\n3,30\n"}.items():
                shop.write(f"data/{name}.csv", f"id,n\n{rows}")
                await shop.run("daily")
                await shop.run("kept")

    root = tmp_path_factory.mktemp("old")
    with fresh_servers() as others, old_server(root / "home", "immediate") as url:
        execute(url, "create role analyst login password 'secret'")
        execute(url, "alter system set random_page_cost = 2.5")
        asyncio.run(use(Servers(url, others.redis_url)))
    return root


@pytest.fixture
def old_home(old_shop, tmp_path):
    home = shutil.copytree(old_shop / "home", tmp_path / "a $(home)")
    yield home
    shutil.rmtree(home)


def data_folders(home):
    return sorted(path.name for path in home.glob("servers/data*"))


@pytest.mark.slow
async def test_it_opens_whole_and_its_runs_can_be_undone(old_shop, old_home, caplog):
    with running_servers(old_home) as servers:
        async with open_shop(servers, old_shop) as shop:
            assert shop.db.get_server_version().major == POSTGRES_VERSION
            kept = """select current_setting('work_mem'), current_setting('random_page_cost'),
                has_table_privilege('analyst', 'shop.orders', 'select'), rolpassword is not null
                from pg_authid where rolname = 'analyst'"""
            assert tuple(await shop.db.fetchrow(kept)) == ("7MB", "2.5", True, True)
            assert len(await shop.client.history()) == 4
            assert await shop.rows("total") == [(65,)]

            await shop.rollback("daily")
            assert await shop.rows("orders") == [(1, 10), (2, 20)]
            await shop.run("daily")
            assert await shop.rows("total") == [(65,)]

            await shop.rollback("kept")
            name = await shop.db.fetchval("select datname from pg_database where datname ~ 'kept'")
            far = Servers(servers.database_url.replace("/rerail?", f"/{name}?"), "")
            assert await asyncio.to_thread(ask, far, "select sum(n) from raw.orders") == 30
    assert data_folders(old_home) == ["data", f"data-{OLD}"]
    assert f"data-{OLD} until you delete it" in caplog.text

    # The way back.
    shutil.rmtree(old_home / "servers/data")
    (old_home / f"servers/data-{OLD}").rename(old_home / "servers/data")
    with old_server(old_home) as url:
        assert await asyncio.to_thread(ask, Servers(url, ""), "table shop.total") == 65


@pytest.mark.slow
def test_an_interruption_at_any_stage_loses_nothing(old_home, command):
    def kill_at(event, text):
        assert command(old_home, prelude=KILLED_AT.format(event, text)).wait() == -SIGKILL

    kill_at("subprocess.Popen", "--data-only")  # the old server is left running
    copying = command(old_home)
    wait_until(lambda: any(old_home.glob("servers/data.draft/pg_upgrade_output.d/*/dump/*.custom")))
    copying.kill()  # and so is pg_upgrade
    kill_at("os.rename", f"data-{OLD}")
    assert data_folders(old_home) == ["data", "data.checked"]
    with old_server(old_home) as url:  # the earlier release is used once more
        execute(url, "create table late as select 1", "create database postgres")
    kill_at("os.rename", f"data.checked', '{old_home / 'servers/data'}'")
    assert data_folders(old_home) == [f"data-{OLD}", "data.checked"]

    with running_servers(old_home) as servers:
        assert (ask(servers, "table shop.total"), ask(servers, "table late")) == (65, 1)
    assert data_folders(old_home) == ["data", f"data-{OLD}"]
    assert processes_in(old_home) == []


def test_a_failed_upgrade_says_why_and_leaves_the_data(old_home):
    with old_server(old_home) as url:
        execute(url, "create table odd (it regproc)")
    with pytest.raises(RerailError, match=r"(?s)data is as it was.*tables_using_reg"):
        running_servers(old_home).__enter__()
    assert processes_in(old_home) == []
    with old_server(old_home) as url:
        assert ask(Servers(url, ""), "table shop.total") == 65


@pytest.mark.parametrize("version", [OLD - 1, POSTGRES_VERSION + 1])
def test_a_version_that_the_package_lacks_is_named(home, command, version):
    (home / "servers/data/PG_VERSION").write_text(f"{version}\n")
    error = command(home).error()
    assert f"is of PostgreSQL {version}" in error
    assert (error.count("\n"), data_folders(home)) == (1, ["data"])
