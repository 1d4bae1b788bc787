"""A database whose tables are all published for logical replication."""

import shutil
from urllib.parse import urlsplit

import pytest

from rerail.settings import Servers
from tests.conftest import execute
from tests.engine.harness import ended, open_shop
from tests.formats.contents import FOLDER
from tests.operations.postgres_server import running_postgres

PROJECT = """
keep_runs: 2
keep_for: 0s
sources:
  merged: {file: '*.csv', table_strategy: merge, key: id, deleted_when: gone}
  appended: {file: '*.csv', table_strategy: append, changed_files: replace}
  whole: {file: '*.csv'}
queries:
  passing: {sql: table merged, table_strategy: virtual}
  copy: {sql: table passing}
  small: {sql: select count(*) from copy}
tracks:
  t: {roots: [merged, appended, whole]}
"""
UNSAFE_TABLES = """
    select relname from pg_class it
    where relkind = 'r' and relnamespace::regnamespace::text like 'rerail%' and (
        relpersistence <> 'p'
        or relreplident <> 'f' and not exists (
            select from pg_index where indrelid = it.oid and (indisprimary or indisreplident)
        )
    )
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_postgres(tmp_path_factory.mktemp("logical"), wal_level="logical") as server:
        yield server


def publish(server, url, what):
    execute(server.admin_url(urlsplit(url).path[1:]), f"create publication everything for {what}")


def deliver(shop, name, value, ids):
    shop.write(
        f"{name}.csv", "id,v,gone\n" + "".join(f"{n},{value},{value == 'gone'}\n" for n in ids)
    )


@pytest.mark.slow
async def test_every_kind_of_write_works_and_can_be_decoded(server, servers, tmp_path):
    url = server.new_database()
    publish(server, url, "all tables")
    admin = server.admin_url(urlsplit(url).path[1:])
    execute(admin, "select pg_create_logical_replication_slot('reader', 'pgoutput')")
    async with open_shop(Servers(url, servers.redis_url), tmp_path) as shop:
        await shop.define(PROJECT)
        for number, value in enumerate(["a", "a", "b", "gone", "c"]):
            deliver(shop, number, value, range(number, 3000 - 900 * (value == "gone")))
            await shop.run("t")
            assert await shop.db.fetch(UNSAFE_TABLES) == []
            await shop.physical_tables()
        assert any(name.startswith("undo_") for name in await shop.physical_tables())
        for rows in (903, 3000):
            await shop.rollback("t")
            assert await shop.rows("small") == [(rows,)]
        shop.write("9.csv", "id,v,gone,more\n0.5,d,false,1\n")
        await shop.run("t")
        await shop.rebuild("merged")
        assert await shop.db.fetch(UNSAFE_TABLES) == []
        await shop.physical_tables()
        await ended(await shop.client.drop("small"))
    execute(
        admin,
        "select count(*) from pg_logical_slot_get_binary_changes("
        "'reader', null, null, 'proto_version', '1', 'publication_names', 'everything')",
        "select pg_drop_replication_slot('reader')",
    )


@pytest.mark.parametrize(
    ("kept", "what"), [("1", "all tables"), ("edited", "tables in schema rerail, rerail_data")]
)
async def test_format_1_is_upgraded(server, servers, tmp_path, kept, what):
    url = server.new_database()
    shutil.copytree(FOLDER / kept / "shop", tmp_path / "shop")
    execute(url, (FOLDER / kept / "database.sql").read_text())
    publish(server, url, what)
    async with open_shop(Servers(url, servers.redis_url), tmp_path, services=False) as shop:
        await shop.client.apply(shop.folder)
        assert await shop.db.fetch(UNSAFE_TABLES) == []
        if kept == "1":
            async with shop.services():
                await shop.rollback("closing", children=True)
            await shop.physical_tables()
