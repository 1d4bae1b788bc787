"""Workers that die between two databases, and destinations that cannot be used."""

import asyncio
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from rerail.ledger import migrate, steps
from rerail.schemas import outages
from tests.conftest import execute
from tests.destinations.support import FAR, clean_up, define, deliver, orders
from tests.engine.harness import counts, ended
from tests.engine.test_faults import taken_over


async def killed_at(shop, monkeypatch, module, function, when=lambda *_: True):
    """Run `t` on a worker that dies on calling a function, with no last word to the ledger."""
    reached, original = asyncio.Event(), getattr(module, function)

    async def fatal(*arguments, **options):
        if when(*arguments):
            reached.set()
            await asyncio.Future()
        return await original(*arguments, **options)

    async def silence(*_):
        pass

    async with shop.services(workers=0):
        with monkeypatch.context() as patch:
            patch.setattr(module, function, fatal)
            patch.setattr(steps, "interrupt", silence)
            worker = asyncio.create_task(shop.client.work(asyncio.Event()))
            handle = await shop.client.run("t")
            await reached.wait()
            worker.cancel()
            await asyncio.wait([worker])
    return handle


def of_a_stage(database, claim, *_):
    return claim.stage


async def test_a_death_between_the_two_commits_writes_once(idle_shop, far, monkeypatch):
    shop = idle_shop
    stages = "queries: {log: {sql: select 1, table_strategy: append}}"
    await define(shop, FAR, stages=stages, track="roots: [log]")
    handle = await killed_at(shop, monkeypatch, steps, "finish", of_a_stage)
    assert await far.rows("out.log") == [(1,)]
    assert (await shop.client.show(handle.id)).steps[0].status == "running"
    execution = await taken_over(shop, handle)
    assert (execution.steps[0].attempts, counts(execution)) == (2, (1, 0, 0))
    assert await far.rows("out.log") == [(1,)]


async def test_a_commit_that_the_ledger_never_heard_of_is_rolled_back(
    idle_shop, far, monkeypatch, tmp_path
):
    shop = idle_shop
    stages = "queries: {log: {sql: select 1, table_strategy: append}}"
    await define(shop, FAR, stages=stages, track="roots: [log]")
    async with shop.services():
        await shop.run("t")
    handle = await killed_at(shop, monkeypatch, steps, "finish", of_a_stage)
    with monkeypatch.context() as patch:
        patch.setenv("FAR", f"postgresql://me@/db?host={tmp_path}")
        patch.setattr(outages, "PATIENCE", timedelta())
        assert "is not known" in (await taken_over(shop, handle, "failed")).error
    assert await far.rows("out.log") == [(1,), (1,)]
    async with shop.services():
        await shop.rollback("t")
    assert await far.rows("out.log") == [(1,)]


@pytest.mark.parametrize("then", ["goes on", "is rolled back", "expires"])
async def test_a_death_after_create_database_orphans_nothing(idle_shop, far, monkeypatch, then):
    shop = idle_shop
    await define(shop, f"{FAR}, database: new", strategy="delete_database_after_days: 1")
    deliver(shop, 1)
    handle = await killed_at(shop, monkeypatch, migrate, "prepare_warehouse")
    (created,) = await far.databases()
    if then == "goes on":
        there = far.of(await taken_over(shop, handle))
        assert (await far.databases(), await there.rows("raw.events")) == ([created], orders(1))
        return
    await taken_over(shop, await shop.client.cancel(handle.id), "cancelled")
    async with shop.services():
        await (clean_up(shop, 2) if then == "expires" else shop.rollback("t"))
    assert await far.databases() == []


async def refusal(shop, far, extracted):
    """Why `t` fails before any stage. That leaves nothing to show, to delete or to undo."""
    await define(shop, f"{FAR}, delete_after_days: 1, {extracted}")
    deliver(shop, 1)
    failed = await shop.run("t", expect="failed")
    assert {step.status for step in failed.steps if step.stage} == {"skipped"}
    assert sum(step.attempts for step in failed.steps) == 1
    assert (await shop.client.status()).destinations == ()
    await clean_up(shop, 2)
    await shop.rollback("t")
    for table in ("versions", "executions", "steps", "strategies"):
        assert urlsplit(far.url).password not in repr(await shop.rows(f"rerail.{table}"))
    return failed.error


@pytest.mark.parametrize(
    ("loss", "extracted", "grant"),
    [
        ("alter role {0} nocreatedb", "database: new", "ALTER ROLE {0} CREATEDB"),
        ("revoke create on database {0} from {0}", "", "ON DATABASE {0} TO {0}"),
    ],
)
async def test_a_missing_right_is_named(shop, far, far_admin_url, loss, extracted, grant):
    role = urlsplit(far.url).username
    execute(far_admin_url, loss.format(role))
    assert grant.format(role) in await refusal(shop, far, extracted)


async def test_an_unset_variable_is_named(shop, far, monkeypatch):
    monkeypatch.delenv("FAR")
    assert "FAR is not set" in await refusal(shop, far, "database: keep")


@pytest.mark.parametrize("extracted", ["", "database: new"])
async def test_an_unreachable_destination_is_named_as_written(
    shop, far, monkeypatch, tmp_path, caplog, extracted
):
    monkeypatch.setattr(outages, "PATIENCE", timedelta())
    password = urlsplit(far.url).password
    monkeypatch.setenv("FAR", f"postgresql://me:{password}@/db?host={tmp_path}")
    error = await refusal(shop, far, extracted)
    assert "Cannot reach the destination at ${FAR}" in error
    assert password not in error + caplog.text
    assert str(tmp_path) not in error + caplog.text


async def test_a_run_is_resumed_once_its_destination_is_mended(idle_shop, far, monkeypatch):
    shop = idle_shop
    await define(shop, f"{FAR}, database: new")
    deliver(shop, 1)
    monkeypatch.setenv("FAR", "secret")
    async with shop.services():
        failed = await shop.run("t", expect="failed")
    assert "${FAR}: The PostgreSQL URL is not valid" in failed.error
    assert "secret" not in failed.error
    monkeypatch.setenv("FAR", far.url)
    async with shop.services():
        resumed = await ended(await shop.client.resume(failed.id))
    assert await far.of(resumed).rows("raw.orders") == orders(1)


async def test_a_users_objects_are_never_taken_over(shop, home):
    await home.fetch("create schema out_1", "create schema raw", "create table raw.orders ()")
    await define(shop, "", "mode: new_result_set")
    deliver(shop, 1)
    for name in ("out_1", "raw.orders"):
        error = (await shop.run("t", expect="failed")).error
        assert name in error
        assert "is not Rerail's" in error
        await shop.rollback("t")
    assert (await home.schemas(), await home.rows("raw.orders")) == (["out_1", "raw"], [])


async def test_a_users_view_in_the_place_of_rerails_is_left_alone(shop, home):
    await define(shop, "mode: overwrite, delete_after_days: 1")
    deliver(shop, 1)
    await shop.run("t")
    await home.fetch("drop view raw.events", "create view raw.events as select 7")
    assert "is not Rerail's" in (await shop.run("t", expect="failed")).error
    await clean_up(shop, 2)
    assert (await home.rows("raw.events"), await home.rows("raw.orders")) == ([(7,)], None)


async def test_a_kept_database_that_was_dropped_by_hand_is_made_again(shop, far):
    await define(shop, f"{FAR}, database: keep, delete_after_days: 1")
    deliver(shop, 1)
    there = far.of(await shop.run("t"))
    await far.fetch(f"drop database {there.database} with (force)")
    await clean_up(shop, 2)
    assert await far.of(await shop.run("t")).rows("raw.events") == orders(1)
