"""A crash around the commit leaves all of it or none, and the exports follow."""

import asyncio

import pytest

from rerail.storage import changesets, publishing
from rerail.workers import opening, publication
from tests.commits.support import EXPORT, deliver, exported, failed_run, first_run, seen
from tests.engine.harness import ended


@pytest.fixture
def crash(idle_shop, monkeypatch):
    """Make a request, and have its worker die just before or after it first calls a function."""

    async def crash(request, module, name, *, after):
        function, reached = getattr(module, name), asyncio.Event()

        async def fatal(*args, **options):
            if after:
                await function(*args, **options)
            reached.set()
            await asyncio.Future()

        with monkeypatch.context() as patch:
            patch.setattr(module, name, fatal)
            async with idle_shop.services(workers=0):
                worker = asyncio.create_task(idle_shop.client.work(asyncio.Event()))
                handle = await request
                await asyncio.wait_for(reached.wait(), 20)
                worker.cancel()
                await asyncio.wait([worker])
        await idle_shop.db.execute(
            "update rerail.steps set lease_until = now() where status = 'running'"
        )
        return handle

    return crash


@pytest.mark.parametrize("is_committed", [False, True])
async def test_a_worker_dies_beside_the_commit(idle_shop, gates, crash, is_committed):
    shop = idle_shop
    async with shop.services():
        await first_run(shop, EXPORT)
    for request, before, after in (shop.client.run, 1, 3), (shop.client.rollback, 3, 1):
        commits = await gates.commits()
        handle = await crash(request("t"), publishing, "publish", after=is_committed)
        assert await seen(shop) == (after if is_committed else before,) * 3
        assert exported(shop) == before
        async with shop.services():
            assert (await ended(handle)).published
        assert (await seen(shop), exported(shop)) == ((after,) * 3, after)
        assert await gates.commits() == commits + 1


async def test_a_worker_dies_between_two_exports(idle_shop, gates, crash):
    shop = idle_shop
    async with shop.services():
        await first_run(shop, f"{EXPORT}  second: {{input: total, file: second.csv}}")
    handle = await crash(shop.client.run("t"), publication, "put_in_place", after=True)
    files = [shop.folder / name for name in ("total.csv", "second.csv")]
    async with shop.services():
        await ended(handle)
        assert [file.read_text().split()[1] for file in files] == ["3", "3"]
        await shop.rollback("t")
        assert [file.read_text().split()[1] for file in files] == ["1", "1"]


async def test_a_cancel_that_comes_after_the_commit_still_delivers(idle_shop, gates, crash):
    shop = idle_shop
    async with shop.services():
        await first_run(shop, EXPORT)
    handle = await crash(shop.client.run("t"), publishing, "publish", after=True)
    await shop.client.cancel(handle.id)
    async with shop.services():
        execution = await ended(handle, None)
    assert (bool(execution.published), execution.held) == (True, False)
    assert (await seen(shop), exported(shop)) == ((3, 3, 3), 3)


@pytest.mark.parametrize(("module", "name"), [(opening, "discard"), (changesets, "hand_over")])
async def test_a_worker_dies_during_a_takeover(idle_shop, gates, crash, module, name):
    shop = idle_shop
    async with shop.services():
        await first_run(shop, EXPORT)
        await failed_run(shop, gates)
    deliver(shop, 4)
    handle = await crash(shop.client.run("t"), module, name, after=True)
    assert await seen(shop) == (1, 1, 1)
    async with shop.services():
        await ended(handle)
        assert (await seen(shop), exported(shop)) == ((7, 7, 7), 7)
        await shop.rollback("t")
    assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)


async def test_a_commit_whose_connection_is_cut_is_made_again(shop, gates):
    await first_run(shop, EXPORT)
    await gates.guard_commits()
    commits = await gates.commits()
    async with gates.closed("commit"):
        handle = await shop.client.run("t")
        await shop.db.execute(
            "select pg_terminate_backend($1, 5000)", await gates.reached("commit")
        )
        assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)
    await ended(handle)
    assert (await seen(shop), exported(shop), await gates.commits()) == ((3, 3, 3), 3, commits + 1)


async def test_an_export_that_cannot_be_put_in_place_is_resumed(shop, gates):
    await first_run(shop, EXPORT)
    await gates.guard_commits()
    file = shop.folder / "total.csv"
    async with gates.closed("commit"):
        handle = await shop.client.run("t")
        await gates.reached("commit")
        file.unlink()
        (file / "in the way").mkdir(parents=True)
    failed = await ended(handle, "failed")
    assert (bool(failed.published), failed.held, await seen(shop)) == (True, False, (3, 3, 3))
    file.rename(shop.folder / "aside")
    await ended(await shop.client.resume(handle.id))
    assert exported(shop) == 3
