import asyncio
import json

import pytest

from tests.engine.harness import ended

DEFINITION = """
on_problem: ["${PAGER}"]
queries:
  q: {sql: "select 1 / param('n')::int from pg_sleep(coalesce(param('sleep'), '0')::int)"}
tracks:
  t: {roots: q, late_after: %s}
"""


@pytest.fixture
async def pager(monkeypatch):
    """The notifications that a loopback server accepts. It refuses the first."""
    received, refusals = asyncio.Queue(), [b"503 Busy"]

    async def answer(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        if not refusals:
            received.put_nowait(json.loads(body))
        status = refusals.pop() if refusals else b"200 OK"
        writer.write(b"HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n" % status)
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1") as server:
        monkeypatch.setenv("PAGER", f"json://127.0.0.1:{server.sockets[0].getsockname()[1]}/secret")
        yield received


async def test_an_incident_is_told_once_with_retries_and_so_is_its_end(shop, pager):
    await shop.define(DEFINITION % "1h")
    async with shop.services(workers=0):
        for _ in range(2):
            await shop.run("t", params={"n": 0}, expect="failed")
        told = await pager.get()
        assert (told["title"], "In shop.q." in told["message"]) == ("shop.t failed", True)
        for _ in range(2):
            await shop.run("t", params={"n": 1})
        assert (await pager.get())["title"] == "shop.t succeeded again"
    notices = await shop.db.fetch("select n::text from rerail.notices n")
    assert (len(notices), "secret" in str(notices)) == (2, False)


async def test_a_run_that_is_late_is_told_while_it_runs(shop, pager):
    await shop.define(DEFINITION % 0.1)
    handle = await shop.client.run("t", params={"n": 1, "sleep": 60})
    assert (await pager.get())["title"] == "shop.t is late"
    await ended(await shop.client.cancel(handle.id), "cancelled")


async def test_a_url_hears_of_the_end_only_after_the_failure(shop, pager):
    await shop.define(DEFINITION % "1h")
    await shop.run("t", params={"n": 0}, expect="failed")
    await shop.run("t", params={"n": 1})
    told = [(await pager.get())["title"] for _ in range(2)]
    assert told == ["shop.t failed", "shop.t succeeded again"]


async def test_a_track_that_runs_as_a_task_tells_its_own_listeners(shop, pager):
    await shop.define("""
        queries: {q: {sql: select 1 / 0}}
        tracks: {t: {roots: q, on_problem: ["${PAGER}"]}}
        processes: {p: {tasks: {try: {track: t, optional: true}}}}
    """)
    await shop.run("p")
    assert (await pager.get())["title"] == "shop.t failed"
