"""A destination as a hosted service offers it: over TLS, with a password."""

import logging
from urllib.parse import urlsplit

import pytest

from tests.destinations.support import FAR, Server, clean_up, define, deliver, orders
from tests.operations import certificates


async def all_that_is_kept(shop, hosted, caplog):
    """By the ledger, by the destination and in the logs."""
    own = "select schemaname || '.' || tablename from pg_tables where schemaname ~ '^rerail'"
    kept = [caplog.text, await shop.client.status()]
    for server in (Server(shop.servers.database_url), hosted):
        for (table,) in await server.fetch(own):
            kept += await server.fetch(f"select it::text from {table} it")
    return repr(kept)


@pytest.mark.parametrize("database", ["existing", "new"])
async def test_a_run_a_rollback_and_a_cleanup(shop, hosted, caplog, database):
    caplog.set_level(logging.DEBUG)
    await define(shop, f"{FAR}, database: {database}, delete_after_days: 1")
    deliver(shop, 1)
    there = hosted.of(await shop.run("t"))
    deliver(shop, 2)
    assert await hosted.of(await shop.run("t")).rows("raw.events") == orders(1, 2)
    await shop.rollback("t")
    assert await there.rows("raw.events") == orders(1)
    await clean_up(shop, 2)
    assert not await there.rows("raw.events")
    kept = await all_that_is_kept(shop, hosted, caplog)
    assert "${FAR}" in kept
    assert urlsplit(hosted.url).password not in kept


@pytest.mark.parametrize("flaw", ["password", "certificate"])
async def test_a_url_that_cannot_work_fails_at_once(
    idle_shop, hosted, hosted_server, monkeypatch, tmp_path, caplog, flaw
):
    shop, password = idle_shop, urlsplit(hosted.url).password
    await define(shop, FAR)
    deliver(shop, 1)
    async with shop.services():
        first = await shop.run("t")
    wrong = {
        "password": (password, f"{password}0"),
        "certificate": (hosted_server.authority.file, certificates.authority(tmp_path).file),
    }
    monkeypatch.setenv("FAR", hosted.url.replace(*map(str, wrong[flaw])))
    async with shop.services():
        run = await shop.run("t", expect="failed")
        rollback = await shop.rollback(execution=first.id, expect="failed")
    for failed in (run, rollback):
        assert "Cannot use the destination at ${FAR}" in failed.error
        assert flaw in failed.error
    assert password not in await all_that_is_kept(shop, hosted, caplog)
