"""Faults that the rounds meet only by chance, each at its exact moment."""

import asyncio

import asyncpg
import pytest

from rerail.ledger import executions, steps
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.jobs import Graph, Verdict
from rerail.workers.exports.file_swap import FileSwap
from tests.conftest import execute
from tests.engine.harness import ended, open_shop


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
async def test_an_export_that_wakes_late_spoils_neither_the_file_nor_its_undo(tmp_path, takeover):
    target, swap = tmp_path / "out.csv", FileSwap(tmp_path, "out.csv", step=7)
    target.write_text("earlier")

    async def export(attempt, text):
        async with swap.staging(attempt) as staged:
            staged.draft.write_text(text)
            return (await swap.prepare(staged))[0]

    committed = await export(takeover, "committed")
    await export(1, "late")
    await swap.put_in_place(committed)
    await export(1, "later still")
    assert target.read_text() == "committed"
    await swap.undo(committed)
    files = (file for file in tmp_path.rglob("*") if file.is_file())
    assert {file.suffix: file.read_text() for file in files} == {
        ".csv": "earlier",
        ".undone": "committed",  # for a redo
    }


SMALL_OVERWRITE = """
    queries:
      small: {sql: "select param('n')::int as n"}
      gate: {sql: "select n / param('divisor')::int as n from small"}
    tracks:
      daily: {roots: [small]}
"""


async def test_an_open_transaction_keeps_seeing_rows_that_a_held_run_replaces(servers, tmp_path):
    """It has its locks already, so PostgreSQL does not plan its statement again."""
    async with open_shop(servers, tmp_path) as shop, shop.connection() as reader:
        await shop.define(SMALL_OVERWRITE)
        await shop.run("daily", params={"n": "1", "divisor": "1"})
        await reader.execute("begin isolation level read committed")
        statement = await reader.prepare("table shop.small", name="kept")
        assert await statement.fetchval() == 1
        await shop.run("daily", params={"n": "2", "divisor": "0"}, expect="failed")
        assert await statement.fetchval() == 1


async def test_a_query_that_is_planned_during_a_tables_first_change_sees_its_rows(
    servers, tmp_path
):
    """PostgreSQL plans the CTE, then calls the function, and only then takes the snapshot."""
    query = "with it as materialized (table shop.small) select pause(), (table it)"
    async with open_shop(servers, tmp_path) as shop, shop.connection() as reader:
        await shop.define(SMALL_OVERWRITE)
        await shop.run("daily", params={"n": "1", "divisor": "1"})
        await shop.db.execute("""
            create function pause() returns int immutable language plpgsql
            as 'begin perform pg_advisory_xact_lock(1); return 0; end';
            select pg_advisory_lock(1)
        """)
        reading = asyncio.create_task(reader.fetchrow(query))
        await shop.until("select true from pg_locks where locktype = 'advisory' and not granted")
        await shop.run("daily", params={"n": "2", "divisor": "0"}, expect="failed")
        await shop.db.execute("select pg_advisory_unlock(1)")
        assert (await reading)[1] == 1


async def test_a_request_that_is_quicker_to_plan_does_not_jump_the_queue(servers, tmp_path):
    readers = "".join(f"\n  q{n}: {{sql: select * from log}}" for n in range(60))
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.define(
            "tracks: {wide: {roots: [log]}}\nqueries:\n"
            f"  log: {{sql: \"select param('n')::int as n\", table_strategy: append}}{readers}"
        )
        names = ["wide", "log"] * 3
        handles = [await shop.client.run(it, params={"n": str(n)}) for n, it in enumerate(names)]
        async with shop.services():
            times = [(await ended(handle)).published for handle in handles]
    assert times == sorted(times)
