"""Whether a million steps of history slow anything down."""

import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.rig import Rig, open_rig, report, succeeded

CHAIN, HISTORY, ROUNDS = 10, 1_000_000, 50
# Each reads the clock, so that no run of it is skipped.
_LINKS = "".join(f"  link{n}: {{sql: select now() from link{n - 1}}}\n" for n in range(1, CHAIN))
PLANT = f"queries:\n  link0: {{sql: select now()}}\n{_LINKS}tracks:\n  chain: {{roots: [link0]}}\n"

_COPYABLE = """
    select string_agg(quote_ident(attname), ', ') from pg_attribute
    where attrelid = $1::text::regclass and attnum > 0 and not attisdropped
      and attgenerated = '' and attidentity = '' and attname <> all($2::text[])
"""


async def measure(rig: Rig) -> None:
    """Two installations take turns, since the host's speed drifts by more than is allowed here."""
    async with open_rig() as young:
        with rig.services(), young.services():
            for each in (rig, young):
                await each.define("plant", PLANT)
                await succeeded(each.client.run("chain"))
            await lengthen_history(rig, HISTORY)
            for what, work in _WORK.items():  # the first gives both a full page of history
                turns = [(await work(young), await work(rig)) for _ in range(ROUNDS)]
                with_none, with_much = map(statistics.median, zip(*turns, strict=True))
                report(f"{what}, with no history", with_none * 1000, "ms")
                report(f"  with {HISTORY:,} steps", with_much / with_none, "x", at_most=1.25)


async def _chain(rig: Rig) -> float:
    started = time.perf_counter()
    await succeeded(rig.client.run("chain"))
    return time.perf_counter() - started


async def _submit(rig: Rig) -> float:
    started = time.perf_counter()
    handle = await rig.client.run("link0")
    seconds = time.perf_counter() - started
    await handle.wait()
    return seconds


async def _history(name: str | None, rig: Rig) -> float:
    started = time.perf_counter()
    assert len(await rig.client.history(name)) == 50
    return time.perf_counter() - started


_WORK: dict[str, Callable[[Rig], Awaitable[float]]] = {
    "a chain of ten steps": _chain,
    "submit": _submit,
    "history": partial(_history, None),
    "history of a track": partial(_history, "chain"),
    "history of a stage": partial(_history, "link5"),
}


async def lengthen_history(rig: Rig, steps: int) -> None:
    """Copies of a run of the chain, with their commit records."""
    db = rig.db
    model = await db.fetchval("select max(id) from rerail.executions where target = 'plant.chain'")
    newest = await db.fetchval("select max(id) from rerail.executions")
    same = await db.fetchval(_COPYABLE, "rerail.executions", [])
    await db.execute(f"""
        insert into rerail.executions ({same})
        select {same} from rerail.executions, generate_series(1, {steps // CHAIN})
        where id = {model}
    """)
    same = await db.fetchval(_COPYABLE, "rerail.steps", ["execution_id", "root_id"])
    await db.execute(f"""
        with steps as (
            insert into rerail.steps (execution_id, root_id, {same})
            select copy, copy, {same}
            from (select id as copy from rerail.executions where id > {newest}) copies, rerail.steps
            where execution_id = {model}
            returning *
        )
        insert into rerail_data.runs
            (step_id, fence, execution_id, root_id, stage_id, serial, ended_at, result)
        select id, 1, execution_id, root_id, stage_id, nextval('rerail_data.serials'), now(), result
        from steps
    """)
    await db.execute("vacuum analyze")  # as years would have, so that it does not run meanwhile
    await db.execute("checkpoint")
