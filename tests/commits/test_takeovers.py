"""The next execution that writes a held table keeps histories' loads, and computes the rest."""

import asyncio

import pytest

from rerail.schemas.errors import ConflictError
from tests.commits.support import (
    EXPORT,
    STAGES,
    SUMS,
    deliver,
    exported,
    failed_run,
    first_run,
    is_readable,
    seen,
    track,
)
from tests.engine.harness import ended

# A history of what is no longer anywhere else: each run's `total`.
AUDIT = "  audit: {sql: table total, table_strategy: append}\n"


async def test_held_loads_of_a_history_become_the_next_runs_own(shop, gates):
    await first_run(shop, EXPORT)
    held = await failed_run(shop, gates)
    deliver(shop, 4)
    async with gates.closed("last"):
        handle = await shop.client.run("t")
        await gates.reached("last")
        assert await seen(shop) == (1, 1, 1)
    taker = await ended(handle)
    assert (await seen(shop), exported(shop)) == ((7, 7, 7), 7)
    assert [file.path for file in taker.steps[0].files] == ["in/4.csv"]

    former = await shop.client.show(held.id)
    assert (former.held, former.taken_over_by) == (False, taker.id)
    assert (await shop.client.status()).held == ()
    with pytest.raises(ConflictError, match=f"Execution {taker.id} has taken over"):
        await shop.client.resume(held.id)
    assert (await ended(await shop.client.publish(held.id), "rejected")).exit_status == 3

    (orders,) = [it for it in (await shop.client.diff(taker.id)).tables if "orders" in it.table]
    assert sorted(orders.inserted.rows) == [(2,), (4,)]
    await shop.rollback("t")
    assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)
    await shop.run("t")
    assert await seen(shop) == (7, 7, 7)


async def test_a_derived_table_is_computed_afresh(shop, gates):
    await shop.define("""
        queries:
          mine: {sql: "select param('n')::int as n"}
          last: {sql: "select n from mine where public.gate('last')"}
        tracks:
          t: {roots: [mine]}
    """)
    await shop.run("t", params={"n": "1"})
    for n in "1", "3":
        await failed_run(shop, gates, params={"n": "2"})
        await shop.run("t", params={"n": n})
        assert await shop.rows("mine") == await shop.rows("last") == [(int(n),)]
    await shop.rollback("t")
    assert await shop.rows("mine") == [(1,)]


async def test_failed_runs_hand_their_loads_on_from_the_very_first(shop, gates):
    await shop.define(STAGES + EXPORT + track())
    for n in 1, 2, 4:
        deliver(shop, n)
        held = await failed_run(shop, gates)
    assert [it.id for it in (await shop.client.status()).held] == [held.id]
    assert (await is_readable(shop, "orders"), exported(shop)) == (False, None)
    await ended(await shop.client.resume(held.id))
    assert (await seen(shop), exported(shop)) == ((7, 7, 7), 7)


async def test_a_kept_load_is_published_with_all_that_it_was_made_from(shop, gates):
    await first_run(shop, AUDIT)
    await failed_run(shop, gates)
    taker = await shop.run("audit")
    assert await shop.rows("audit") == [(1,), (3,), (3,)]
    assert await seen(shop) == (3, 3, 1)
    await shop.rollback(execution=taker.id)
    assert (await shop.rows("audit"), await seen(shop)) == ([(1,)], (1, 1, 1))


async def test_a_derived_table_is_not_made_from_held_rows_that_stay_held(shop, gates):
    await first_run(shop)
    held = await failed_run(shop, gates)
    await shop.run("total")
    assert await seen(shop) == (1, 1, 1)
    assert (await shop.status("orders")).held_by == held.id
    await shop.run("t")
    assert await seen(shop) == (3, 3, 3)


async def test_a_reader_of_held_tables_leaves_them_held(shop, gates):
    await first_run(shop)
    held = await failed_run(shop, gates)
    await shop.define(f"{STAGES}  other: {{sql: table total}}\n{track()}")
    await shop.run("other")
    assert (await shop.rows("other"), (await shop.client.show(held.id)).held) == ([(1,)], True)
    await ended(await shop.client.resume(held.id))
    assert await seen(shop) == (3, 3, 3)


async def test_a_held_file_that_has_changed_is_loaded_anew(shop, gates):
    await first_run(shop, AUDIT)
    await failed_run(shop, gates)
    shop.write("in/2.csv", "n\n20\n")
    await shop.run("t")
    assert await shop.rows("orders") == [(1,), (20,)]
    assert await shop.rows("audit") == [(1,), (21,)]


@pytest.mark.parametrize(("way_out", "n"), [("resume", 3), ("publish", 3), ("rollback", 1)])
async def test_a_held_file_that_is_gone_stops_the_next_run_first(shop, gates, way_out, n):
    await first_run(shop)
    held = await failed_run(shop, gates)
    (shop.folder / "in/2.csv").unlink()
    error = (await shop.run("t", expect="failed")).error
    assert all(word in error for word in ("in/2.csv", "resume", "publish", "rollback"))
    assert [(it.id, it.taken_over_by) for it in (await shop.client.status()).held] == [
        (held.id, None)
    ]
    assert (await shop.client.sql(SUMS, held=True)).rows == [(3, 3, 1)]
    await ended(await getattr(shop.client, way_out)(execution=held.id))
    await shop.run("t")
    assert await seen(shop) == (n, n, n)


async def test_a_changed_file_does_not_hide_one_that_is_gone(shop, gates):
    await first_run(shop)
    await failed_run(shop, gates)
    archived = deliver(shop, 4)
    await failed_run(shop, gates)
    shop.write("in/2.csv", "n\n20\n")
    archived.unlink()
    assert "in/4.csv" in (await shop.run("t", expect="failed")).error


async def test_loads_that_are_taken_over_fire_the_changed_trigger(shop, gates):
    trigger = "{triggers: [{stage: orders, event: changed}], tasks: {it: {stage: noted}}}"
    noted = "  noted: {sql: select 1, table_strategy: append}\n"

    async def fired():
        await shop.until("select count(*) = 0 from rerail.due_triggers")
        await shop.until("select bool_and(finished_at is not null) from rerail.executions")
        return len(await shop.rows("noted"))

    await first_run(shop, f"{noted}processes:\n  p: {trigger}")
    await failed_run(shop, gates)
    assert await fired() == 1
    await shop.run("t")
    assert await fired() == 2


async def test_a_taker_that_undoes_itself_does_not_lose_what_it_took_over(shop, gates):
    await shop.define(f"""{STAGES}
  clock: {{sql: "select param('n')::int as n", table_strategy: append}}
  fails: {{sql: "select n from clock where public.gate('last')"}}
tracks:
  t: {{roots: [clock]}}
  strict: {{roots: [clock], on_failure: rollback}}
""")
    await failed_run(shop, gates, params={"n": "1"})
    await failed_run(shop, gates, "strict", params={"n": "2"})
    await shop.run("t", params={"n": "3"})
    assert await shop.rows("clock") == [(1,), (3,)]


async def test_a_taker_that_fails_holds_what_it_took_over_until_it_is_published(shop, gates):
    await first_run(shop, EXPORT)
    await failed_run(shop, gates)
    taker = await failed_run(shop, gates)
    assert (taker.held, (await shop.status("orders")).held_by) == (True, taker.id)
    await ended(await shop.client.publish(taker.id))
    assert (await seen(shop), exported(shop)) == ((3, 3, 1), 3)
    assert (await shop.client.status()).held == ()
    await shop.rollback(execution=taker.id)
    assert (await seen(shop), exported(shop)) == ((1, 1, 1), 1)


async def test_one_run_takes_over_from_two(shop, gates):
    await shop.define("""
        queries:
          a: {sql: "select param('n')::int as n", table_strategy: append}
          b: {sql: "select param('n')::int as n", table_strategy: append}
          last: {sql: "select public.gate('last')"}
    """)
    for n, name in enumerate("ab"):
        await failed_run(shop, gates, None, roots=[name, "last"], params={"n": str(n)})
    assert len((await shop.client.status()).held) == 2
    await shop.run(roots=["a", "b"], params={"n": "5"})
    assert (await shop.rows("a"), await shop.rows("b")) == ([(0,), (5,)], [(1,), (5,)])
    assert (await shop.client.status()).held == ()


async def test_a_held_new_column_and_an_incremental_reader_survive_takeovers(shop, gates):
    await shop.define("""
        sources:
          orders: {file: in/*.csv, table_strategy: merge, key: id}
        queries:
          sums:
            sql: select id, sum(n)::int as n from orders group by 1
            inputs: {orders: {load: changed, by: id}}
          log:
            sql: select id, n from orders
            table_strategy: append
            inputs: {orders: {load: new}}
          last: {sql: "select count(*) from sums, log where public.gate('last')"}
        tracks:
          t: {roots: [orders]}
    """)
    shop.write("in/1.csv", "id,n\n1,1\n2,1\n")
    await shop.run("t")
    for text in "id,n,note\n2,2,x\n3,2,x\n", "id,n,note\n1,3,y\n":
        shop.write("in/2.csv", text)
        await failed_run(shop, gates)
    await shop.run("t")
    assert await shop.rows("orders") == [(1, 3, "y"), (2, 1, None)]
    assert await shop.rows("sums") == [(1, 3), (2, 1)]
    assert await shop.rows("log") == [(1, 1), (1, 3), (2, 1)]
    await shop.rollback("t")
    assert await shop.rows("orders") == await shop.rows("log") == [(1, 1), (2, 1)]


async def test_a_task_of_a_process_takes_over(shop, gates):
    await first_run(
        shop, "processes:\n  p: {tasks: {a: {stage: orders}, b: {stage: total, after: a}}}"
    )
    await failed_run(shop, gates)
    await shop.run("p")
    assert (await seen(shop), (await shop.client.status()).held) == ((3, 3, 1), ())


async def test_a_held_export_is_not_put_over_a_later_one(shop, gates):
    await first_run(shop, EXPORT)
    held = await failed_run(shop, gates)
    await shop.run("file")
    assert exported(shop) == 1
    await ended(await shop.client.publish(held.id), None)
    assert exported(shop) in {1, (await seen(shop))[1]}
    await shop.run("t")
    assert exported(shop) == 3
    assert [*shop.folder.glob("*total*")] == [shop.folder / "total.csv"]


async def test_a_held_file_that_has_only_grown_loses_nothing(shop, gates):
    await first_run(shop, AUDIT)
    await failed_run(shop, gates)
    shop.write("in/2.csv", "n\n2\n4\n")
    await shop.run("t")
    assert await shop.rows("audit") == [(1,), (3,), (7,)]


async def test_a_changed_file_costs_no_other_writer_of_a_store_its_rows(shop, gates):
    await shop.define("""
        sources: {orders: {file: in/*.csv, table_strategy: append}}
        queries:
          slow: {sql: "select 100 * param('n')::bigint as n where public.gate('slow')"}
          last: {sql: "select n from log where public.gate('last')"}
        stores: {log: {table_strategy: append, history: true}}
        analyses:
          first: {outputs: {log: select sum(n)::bigint as n from orders}}
          second: {outputs: {log: table slow}}
        tracks: {t: {roots: [orders, slow]}}
    """)
    deliver(shop, 1)
    async with gates.closed("slow"):
        failing = asyncio.create_task(failed_run(shop, gates, params={"n": "1"}))
        await shop.until("select 1 from rerail.steps where stage = 'shop.first' and passed_on")
    await failing
    shop.write("in/1.csv", "n\n7\n")
    await shop.run("t", params={"n": "2"})
    assert await shop.rows("log") == [(7,), (100,), (200,)]


async def test_a_gone_file_is_asked_back_when_its_run_cannot_go_on(shop, gates):
    await first_run(shop)
    await failed_run(shop, gates)
    await shop.run("total")
    (shop.folder / "in/2.csv").unlink()
    error = (await shop.run("t", expect="failed")).error
    assert ("put it back" in error, "resume" in error) == (True, False)


async def test_a_held_table_that_was_dropped_is_built_again(shop, gates):
    await first_run(shop)
    await failed_run(shop, gates)
    await ended(await shop.client.drop("total"))
    await shop.run("t")
    assert await seen(shop) == (3, 3, 3)


async def test_a_rollback_of_a_run_reaches_the_loads_that_were_taken_over_from_it(shop, gates):
    await first_run(shop)
    held = await failed_run(shop, gates)
    await shop.run("t")
    await shop.rollback(execution=held.id, cascade=True)
    assert await seen(shop) == (1, 1, 1)


async def test_a_held_window_is_kept_for_the_next_run(shop, gates):
    await shop.define("""
        sources: {orders: {file: in/*.csv, table_strategy: append}}
        queries:
          days: {sql: select n from orders, inputs: {orders: {load: window, column: n}}}
          last: {sql: "select n from days where public.gate('last')"}
        tracks: {t: {roots: [orders]}}
    """)
    for n, run in enumerate([shop.run, lambda _, **it: failed_run(shop, gates, **it), shop.run]):
        deliver(shop, n)
        await run("t", params={"start": n, "end": n + 1})
    assert await shop.rows("days") == [(0,), (1,), (2,)]


async def test_a_rollback_by_time_goes_by_when_a_load_was_published(shop, gates):
    await first_run(shop)
    await failed_run(shop, gates)
    time = await shop.db.fetchval("select clock_timestamp()")
    await shop.run("t")
    await shop.rollback("orders", to=time, cascade=True)
    assert await seen(shop) == (1, 1, 1)
