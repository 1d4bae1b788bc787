"""Faults that the rounds meet only by chance, each at its exact moment."""

import asyncio

import asyncpg
import pytest

from rerail.broker import Broker
from rerail.ledger import executions, steps
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.producer import submit
from rerail.schemas.jobs import Graph, Verdict
from rerail.schemas.messages import REQUEST_QUEUE
from rerail.workers.exports.file_swap import FileSwap
from tests.conftest import execute
from tests.engine.harness import open_shop


async def test_a_connection_that_is_lost_while_it_is_set_up_is_transient(servers, monkeypatch):
    connect = asyncpg.connect

    async def connect_and_lose(*args, **options):
        monkeypatch.undo()
        connection = await connect(*args, **options)
        execute(servers.database_url, f"select pg_terminate_backend({connection.get_server_pid()})")
        while not connection.is_closed():
            await asyncio.sleep(0.01)
        return connection

    monkeypatch.setattr(asyncpg, "connect", connect_and_lose)
    async with Database(servers.database_url) as database:
        with pytest.raises(TRANSIENT_ERRORS):
            await database.fetchval("select 1")
        assert await database.fetchval("select 1") == 1


async def test_a_request_goes_back_if_its_connection_is_cut_during_a_drain(servers, session):
    stop = asyncio.Event()

    async def handle(_):
        stop.set()
        await session.execute("select pg_terminate_backend(pg_backend_pid())")

    submit("run", "log", redis_url=servers.redis_url)
    async with Broker(servers.redis_url) as broker:
        await broker.consume([REQUEST_QUEUE], handle, record_bad=None, slots=1, stop=stop)
        assert await broker.oldest(REQUEST_QUEUE) is not None


async def test_a_stray_message_cannot_claim_a_child(servers, tmp_path, session):
    async with open_shop(servers, tmp_path) as shop:
        await shop.define("""
            queries:
              q: {sql: select 1}
            processes:
              inner: {tasks: {q: {stage: q}}}
              outer: {tasks: {inner: {process: inner}}}
        """)
        (step,) = (await shop.run("outer")).steps
    await session.execute(
        f"update rerail.steps set status = 'ready', finished_at = null, not_before = null"
        f" where id = {step.id}"
    )
    assert await steps.claim(session, step.id) is None


async def test_a_plan_from_before_a_crash_does_not_reach_the_next_holder_of_its_id(
    servers, tmp_path
):
    async with (
        open_shop(servers, tmp_path, services=False) as shop,
        Database(servers.database_url) as database,
    ):
        await shop.define("queries:\n  q: {sql: select 1}")
        lost = await executions.job(database, (await shop.client.run("q")).id)
        await shop.db.execute("truncate rerail.executions restart identity cascade")
        assert (await shop.client.run("q")).id == lost.id
        await executions.begin(database, lost, Graph(lost.target))
        await executions.end(database, lost, Verdict("failed", "No."), None, is_to_be_told=False)
        assert (await shop.client.show(lost.id)).status == "queued"


@pytest.mark.parametrize("takeover", [1, 2], ids=["after a crash", "after an expiry"])
def test_an_export_that_wakes_late_spoils_neither_the_file_nor_its_undo(tmp_path, takeover):
    target, swap = tmp_path / "out.csv", FileSwap(tmp_path, "out.csv", step=7)
    target.write_text("earlier")

    def export(attempt, text):
        with swap.staging(attempt) as staged:
            staged.write_text(text)
            return swap.prepare(staged)[0]

    committed = export(takeover, "committed")
    export(1, "late")
    swap.put_in_place(committed)
    export(1, "later still")
    assert target.read_text() == "committed"
    swap.undo(committed)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
