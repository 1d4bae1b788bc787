import asyncio
import json

import pytest

from rerail import RerailError
from rerail.postgres import Database
from rerail.workers.perform import perform
from tests.engine.harness import ended, statuses
from tests.engine.test_faults import claimed_by_hand, taken_over

STAGES = """
queries:
  a: {sql: select 1, table_strategy: append}
  b: {sql: select 1, table_strategy: append}
  c: {sql: select 1, table_strategy: append}
  bad: {sql: select 1 / n as n from divisor.it}
  slow: {sql: select 1 from pg_sleep(60)}
  v: {sql: select param('v')}
"""
JOBS = """
import json, os, time

def note(what, ctx):
    with open("calls", "a") as file:
        print(json.dumps([what, ctx.result, ctx.progress, ctx.idempotency_key]), file=file)

def book(ctx):
    note("book", ctx)
    ctx.checkpoint("half")
    assert not os.path.exists("book fails")
    return {"entry": 7}

def unbook(ctx):
    assert not os.path.exists("unbook fails"), "the books are closed"
    note("unbook", ctx)

async def ask(ctx):
    from rerail import Client
    async with Client() as client:
        while os.path.exists("ask later"):
            time.sleep(0.01)
        return (await (await client.run(ctx.params["name"])).wait()).status
"""
SLEEPING = """
select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()
"""


@pytest.fixture
async def define(shop):
    await shop.db.execute("create schema divisor; create table divisor.it as select 0 as n")
    shop.write("jobs.py", JOBS)

    async def define(processes, more=""):
        await shop.define(f"{STAGES}{more}\nprocesses:{processes}")

    return define


async def sizes(shop):
    return [len(await shop.rows(name) or ()) for name in "abc"]


def calls(shop):
    return [json.loads(line) for line in (shop.folder / "calls").read_text().splitlines()]


NESTED = """
    outer: {tasks: {a: {stage: a}, in: {process: middle, after: a}}}
    middle: {tasks: {b: {stage: b}, in: {process: inner, after: b}}}
    inner: {tasks: {c: {stage: c}}}
"""


async def test_a_rollback_leaves_children_and_lists_them_until_they_are_asked_for(shop, define):
    await define(NESTED)
    await shop.run("outer")
    execution = await shop.run("outer")
    (child,) = execution.children
    assert (await shop.client.show(child)).parent == execution.id

    undo = await shop.rollback("outer")
    assert f"rerail rollback --execution {child} --children" in undo.notes[0]
    assert (await sizes(shop), (await shop.client.show(execution.id)).undone) == (
        [1, 2, 2],
        "partial",
    )

    await shop.rollback("outer", children=True)
    undone = await shop.client.show(execution.id)
    assert (await sizes(shop), undone.undone) == ([1, 1, 1], "all")
    assert statuses(undone) == {"a": "rolled_back", "in": "rolled_back"}


async def test_a_rollback_to_a_time_undoes_every_later_run_as_one_execution(shop, define):
    await define(NESTED)
    time = (await shop.run("outer")).finished_at
    for _ in range(2):
        await shop.run("outer")
    assert len((await shop.rollback("a", to=time)).steps) == 2
    await shop.rollback("outer", to=time, children=True)
    assert await sizes(shop) == [1, 1, 1]


async def test_a_failure_stops_running_steps_and_undoes_all_but_what_is_spared(shop, define):
    await define("""
        p:
          tasks:
            a: {stage: a}
            b: {process: child}
            c: {stage: c, compensate: false}
            slow: {stage: slow}
            bad: {stage: bad, after: [a, b, c]}
            never: {stage: v, after: bad}
        child: {tasks: {b: {stage: b}}}
    """)
    execution = await shop.run("p", expect="failed")
    assert statuses(execution) == {
        "a": "rolled_back",
        "b": "rolled_back",
        "c": "succeeded",
        "slow": "cancelled",
        "bad": "failed",
        "never": "skipped",
    }
    assert (await sizes(shop), await shop.db.fetchval(SLEEPING)) == ([0, 0, 1], 0)
    assert (await shop.client.show(execution.compensation)).compensates == execution.id
    with pytest.raises(RerailError, match="rolled back"):
        await shop.client.resume(execution.id)


async def test_when_skips_a_task_and_those_that_wait_only_on_skipped_ones(shop, define):
    await define("""
        p:
          tasks:
            a: {stage: a}
            no: {stage: b, after: a, when: select count(*) > 1 from a}
            only: {stage: b, after: no}
            yes: {stage: c, after: [only, a], when: select count(*) = 1 from a}
    """)
    expected = {"a": "succeeded", "no": "skipped", "only": "skipped", "yes": "succeeded"}
    assert statuses(await shop.run("p")) == expected


async def test_a_when_that_is_no_boolean_fails_at_its_line(shop, define):
    await define("\n  p: {tasks: {a: {stage: a, when: select 1}}}")
    assert "rerail.yaml:12: `when`" in (await shop.run("p", expect="failed")).error


async def test_optional_tasks_fail_alone_and_an_optional_child_undoes_itself(shop, define):
    more = "  after_bad: {sql: table bad}\ntracks:\n  t: {roots: [bad]}"
    await define(
        """
        p:
          tasks:
            track: {track: t, optional: true}
            child: {process: child, optional: true}
            a: {stage: a, after: [track, child]}
        child: {tasks: {b: {stage: b}, bad: {stage: bad, after: b}}}
        """,
        more,
    )
    await shop.run("p")
    assert (await sizes(shop), await shop.rows("after_bad")) == ([1, 0, 0], None)


async def test_a_track_may_undo_itself_alone_or_as_a_task(shop, define):
    more = "  late: {sql: 'select 1 / n from divisor.it, a'}\n"
    more += "tracks:\n  t: {roots: a, on_failure: rollback}"
    await define("\n  p: {on_failure: continue, tasks: {t: {track: t}, b: {stage: b}}}", more)
    assert (await shop.run("t", expect="failed")).undone == "all"
    await shop.run("p", expect="failed")
    assert await sizes(shop) == [0, 1, 0]
    await shop.db.execute("update divisor.it set n = 1")
    await shop.run("p")
    await shop.rollback("p")
    assert await sizes(shop) == [0, 1, 0]


async def test_a_resume_goes_on_with_the_definitions_now_applied(shop, define):
    processes = """
        p:
          on_failure: continue
          tasks: {a: {stage: a}, no: {stage: a, when: select false}, in: {process: child, after: a}}
        child:
          on_failure: continue
          tasks: {b: {stage: b}, bad: {stage: %s, after: b}, c: {stage: c, after: bad}}
    """
    await define(processes % "bad")
    failed = await shop.run("p", expect="failed")
    await ended(await shop.client.resume(failed.id), "failed")
    await define(processes % "v")
    resumed = await ended(await shop.client.resume(failed.id))
    assert (resumed.id, resumed.children) == (failed.id, failed.children)
    assert await sizes(shop) == [1, 1, 1]


async def test_a_resume_makes_a_virtual_input_again(shop, define):
    more = "  it: {sql: select 5 as m, table_strategy: virtual}\n"
    more += "  q: {sql: 'select m / n from it, divisor.it d'}"
    await define(" {}", more)
    failed = await shop.run("q", expect="failed")
    await shop.physical_tables()
    await shop.db.execute("update divisor.it set n = 1")
    await ended(await shop.client.resume(failed.id))
    assert await shop.rows("q") == [(5,)]


async def test_parameters_are_checked_first_and_handed_down(shop, define):
    await define("""
        p:
          params: {period: {default: current}}
          tasks: {a: {stage: a}, in: {process: child, after: a}}
        own: {tasks: {in: {process: child, params: {v: mine}}}}
        child: {params: {v: {required: true}}, tasks: {v: {stage: v}}}
    """)
    assert "--param v=" in (await shop.run("p", expect="rejected")).error
    assert "period?" in (await shop.run("p", params={"perod": "1"}, expect="rejected")).error
    assert await sizes(shop) == [0, 0, 0]
    execution = await shop.run("p", params={"v": "given"})
    child = await shop.client.show(execution.children[0])
    assert child.params == {"v": "given", "period": "current"}
    await shop.run("own")
    assert await shop.rows("v") == [("mine",)]


async def test_a_rebuild_passes_down_to_children(shop, define):
    await define(NESTED)
    for _ in range(2):
        await shop.run("outer")
    await shop.rebuild("outer", full=True)
    assert await sizes(shop) == [1, 1, 1]


BOOKING = """
    p:
      on_failure: %s
      tasks:
        a: {stage: a}
        book: {python: "jobs:book", undo: "jobs:unbook", after: a}
        plain: {python: "json:dumps", optional: true}
"""


async def test_an_undo_hook_gets_the_result_and_the_same_key(shop, define):
    await define(BOOKING % "rollback")
    await shop.run("p")
    undo = await shop.rollback("p")
    await shop.run("p")
    booked, unbooked, again = calls(shop)
    assert unbooked == ["unbook", {"entry": 7}, "half", booked[3]]
    assert again[3] != booked[3]
    assert "plain" in undo.notes[0] and "no undo" in undo.notes[0]


async def test_a_task_that_started_is_undone_from_its_checkpoint(shop, define):
    await define(BOOKING % "rollback")
    shop.write("book fails", "")
    assert (await shop.run("p", expect="failed")).undone == "all"
    assert calls(shop)[1][:3] == ["unbook", None, "half"]


async def test_a_task_that_cannot_be_imported_has_not_started(shop, define):
    shop.write("jobs.py", "import nowhere_to_be_found")
    await define(BOOKING % "rollback")
    assert (await shop.run("p", expect="failed")).undone == "all"


async def test_a_resumed_task_keeps_its_key_and_its_progress(shop, define):
    await define(BOOKING % "continue")
    flag = shop.write("book fails", "")
    failed = await shop.run("p", expect="failed")
    flag.unlink()
    await ended(await shop.client.resume(failed.id))
    first, second = calls(shop)
    assert second == ["book", None, "half", first[3]]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_failed_compensation_releases_its_tables_and_is_resumed(shop, define, by_hand):
    await define(BOOKING % "rollback")
    shop.write("book fails", "")
    flag = shop.write("unbook fails", "")
    failed = await shop.run("p", expect="failed")
    assert f"rerail resume {failed.compensation}" in failed.error
    assert (await sizes(shop), (await shop.status("a")).reserved_by) == ([1, 0, 0], None)

    later = await shop.run("a")
    refused = await ended(await shop.client.resume(failed.id), "failed")
    assert (refused.exit_status, f"execution {later.id}" in refused.error) == (3, True)
    await shop.rollback("a")

    options = {"skip": "book", "reason": "voided"} if by_hand else flag.unlink() or {}
    resumed = await ended(await shop.client.resume(failed.compensation, **options))
    assert statuses(resumed) == {"book": "skipped" if by_hand else "succeeded", "a": "succeeded"}
    assert (await sizes(shop), (await shop.client.show(failed.id)).undone) == ([0, 0, 0], "all")


@pytest.mark.parametrize("strategy", ["append", "overwrite"])
async def test_a_compensation_leaves_the_columns_that_a_view_needs(shop, define, strategy):
    processes = "\n  p: {tasks: {q: {stage: q}, slow: {stage: slow, after: q}}}"
    await define(processes, f"  q: {{sql: select 1 as a, table_strategy: {strategy}}}")
    await shop.run("q")
    await define(processes, f"  q: {{sql: 'select 2 as a, 2 as b', table_strategy: {strategy}}}")
    handle = await shop.client.run("p")
    await shop.until(SLEEPING)
    await shop.db.execute("create view mine as select b from shop.q")
    cancelled = await ended(await shop.client.cancel(handle.id), "cancelled")
    (step,) = (await shop.client.show(cancelled.compensation)).steps
    assert "stay as they are: b." in step.notes[0]
    assert await shop.rows("q") == [(1, None)]


async def test_retries_and_time_outs(shop, define):
    await shop.db.execute("create sequence tries minvalue 0 start 0")
    await define(
        """
        step: {tasks: {slow: {stage: slow, timeout: 0.1}}}
        child: {tasks: {in: {process: long, timeout: 0.1}}}
        long: {tasks: {a: {stage: a}, slow: {stage: slow}}}
        again: {tasks: {in: {process: shaky, retries: 1, retry_delay: 0}}}
        shaky: {tasks: {b: {stage: b}, flaky: {stage: flaky, retries: 0, after: b}}}
        """,
        "  flaky: {sql: select 1 / (nextval('tries') % 2), retries: 1, retry_delay: 0}",
    )
    assert (await shop.run("flaky")).steps[0].attempts == 2
    assert len((await shop.run("again")).children) == 2
    for name in ("step", "child"):
        assert "timed out" in (await shop.run(name, expect="failed")).error
    assert (await sizes(shop), await shop.db.fetchval(SLEEPING)) == ([0, 1, 0], 0)


async def test_triggers_fire_once_for_each_event_and_never_loop(shop, define):
    await define("""
        ping: {triggers: [{stage: a, event: succeeded}], tasks: {b: {stage: b}}}
        pong: {triggers: [{stage: b, event: started}], tasks: {a: {stage: a}}}
        alarm: {triggers: [{stage: bad, event: failed}], tasks: {c: {stage: c}}}
    """)
    async with shop.services(workers=0):
        await shop.run(roots=["a", "bad"], expect="failed")
        await shop.until("select bool_and(finished_at is not null) from rerail.executions")
    await shop.rollback("b")
    started = [e.target for e in await shop.client.history() if e.requester == "trigger"]
    assert sorted(started) == ["shop.alarm", "shop.ping", "shop.pong"]
    assert await sizes(shop) == [2, 0, 1]


async def test_others_wait_only_for_the_reserved_tables(shop, define):
    await define(
        "\n  p: {tasks: {a: {stage: a}, slow: {stage: slow, after: a}}}", "  r: {sql: table a}"
    )
    await shop.run("a")
    saga = await shop.client.run("p")
    await shop.until(SLEEPING)
    reader = await shop.client.run("r")
    await shop.run("b")
    assert (await shop.status("a")).reserved_by == saga.id
    assert not (await shop.client.show(reader.id)).has_ended
    await shop.client.cancel(saga.id)
    await ended(reader)
    assert await shop.rows("r") == [(1,)]


async def test_a_hook_cannot_ask_for_the_tables_of_its_own_process(shop, define):
    await define("\n  p: {tasks: {a: {stage: a}, ask: {python: 'jobs:ask', after: a}}}")
    for name, status in ("a", "rejected"), ("b", "succeeded"):
        assert (await shop.run("p", params={"name": name})).steps[1].result == status


async def test_sagas_with_overlapping_tables_never_deadlock(shop, define):
    await define(
        """
        ab: {tasks: {a: {stage: a}, b: {stage: b, after: a}, r: {stage: reads_c, after: b}}}
        ba: {tasks: {b: {stage: b}, a: {stage: a, after: b}, bad: {stage: bad, after: a}}}
        cr: {tasks: {c: {stage: c}, r: {stage: reads_a, after: c}}}
        both: {on_failure: continue, tasks: {x: {process: ab}, y: {process: ba}, z: {process: cr}}}
        """,
        "  reads_a: {sql: table a}\n  reads_c: {sql: table c}",
    )
    await shop.run(roots=["a", "c"])
    async with shop.services():
        names = ["ab", "ba", "cr", "both", "a"] * 4
        await asyncio.gather(*[shop.run(name, expect=None) for name in names])
    assert await sizes(shop) == [13, 8, 9]


async def test_32_levels_finish_and_are_undone_on_one_slot(idle_shop):
    levels = "".join(
        f"  p{n}: {{tasks: {{a: {{stage: a}}, in: {{process: p{n + 1}}}}}}}\n" for n in range(1, 32)
    )
    await idle_shop.define(f"{STAGES}processes:\n{levels}  p32: {{tasks: {{a: {{stage: a}}}}}}")
    async with idle_shop.services(concurrency=1):
        await idle_shop.run("p1")
        assert await sizes(idle_shop) == [32, 0, 0]
        await idle_shop.rollback("p1", children=True)
    assert await sizes(idle_shop) == [0, 0, 0]


async def test_a_cancel_that_races_a_commit_is_still_compensated(idle_shop):
    shop = idle_shop
    await shop.define(f"{STAGES}processes:\n  p: {{tasks: {{a: {{stage: a}}}}}}")
    async with Database(shop.servers.database_url) as database:
        handle, attempt = await claimed_by_hand(shop, database, shop.client.run("p"))
        async with shop.services(workers=0):
            await shop.client.cancel(handle.id)
            await shop.until("select stop from rerail.steps")
        await perform(attempt)
    assert await sizes(shop) == [1, 0, 0]
    assert (await taken_over(shop, handle, "cancelled")).undone == "all"
    assert await sizes(shop) == [0, 0, 0]


async def test_a_queued_execution_is_cancelled_without_running(idle_shop):
    await idle_shop.define(STAGES)
    handle = await idle_shop.client.cancel((await idle_shop.client.run("a")).id)
    async with idle_shop.services():
        assert (await ended(handle, "cancelled")).steps == ()


async def test_tasks_side_by_side_have_virtual_tables_of_their_own(shop, define):
    await define(
        "\n  p: {tasks: {x: {stage: o, params: {v: eu}}, y: {stage: o, params: {v: us}}}}",
        """
  mine: {sql: select param('v') as v, table_strategy: virtual}
  later: {sql: select 1 from pg_sleep(0.2), table_strategy: virtual}
  o: {sql: "select v, param('v') from mine, later", table_strategy: append}""",
    )
    await shop.run("p")
    assert await shop.rows("o") == [("eu", "eu"), ("us", "us")]


async def test_a_resume_first_finishes_undoing_a_child(shop, define):
    parent = "    top: {on_failure: continue, tasks: {in: {process: p, retries: 1}}}"
    await define(BOOKING % "rollback" + parent)
    flags = [shop.write("book fails", ""), shop.write("unbook fails", "")]
    failed = await shop.run("top", expect="failed")
    for flag in flags:
        flag.unlink()
    assert (await ended(await shop.client.resume(failed.id))).action == "rollback"
    await ended(await shop.client.resume(failed.id))
    assert [call[0] for call in calls(shop)] == ["book", "unbook", "book"]
    assert await sizes(shop) == [1, 0, 0]


async def test_a_resume_follows_changed_tasks_and_still_owes_their_undo(shop, define):
    processes = """
        p: {on_failure: continue, tasks: {%s}}
        old: {on_failure: continue, tasks: {bad: {stage: bad}}}
        new: {tasks: {b: {stage: b}}}
    """
    hook = "t: {python: 'jobs:book', undo: 'jobs:unbook'}"
    await define(
        processes % f"a: {{stage: a}}, c: {{stage: bad, after: a}}, k: {{process: old}}, {hook}"
    )
    shop.write("book fails", "")
    failed = await shop.run("p", expect="failed")
    await define(processes % "c: {stage: c, when: select false}, k: {process: new}, t: {stage: v}")
    await ended(await shop.client.resume(failed.id))
    assert await sizes(shop) == [1, 1, 0]
    await shop.rollback("p", children=True)
    assert [call[0] for call in calls(shop)] == ["book", "unbook"]


async def test_a_hooks_request_neither_queues_behind_its_own_process_nor_loops(shop, define):
    await define("""
        p: {tasks: {a: {stage: a}, ask: {python: "jobs:ask", params: {name: only_b}}}}
        both: {tasks: {a: {stage: a}, b: {stage: b}}}
        only_b: {tasks: {b: {stage: b}}}
        echo: {triggers: [{stage: c}], tasks: {ask: {python: "jobs:ask", params: {name: c}}}}
    """)
    flag = shop.write("ask later", "")
    handles = []
    for count, name in enumerate(["p", "both"], start=1):
        handles.append(await shop.client.run(name))
        await shop.until("select count(*) = $1 from rerail.reservations", count)
    flag.unlink()
    await asyncio.gather(*map(ended, handles), shop.run("c"))
    await shop.until("select bool_and(finished_at is not null) from rerail.executions")
    assert await sizes(shop) == [2, 2, 2]


async def test_a_child_is_not_undone_under_a_parent_that_still_runs(shop, define):
    await define("""
        p: {on_failure: continue, tasks: {in: {process: child}, slow: {stage: slow, after: in}}}
        child: {on_failure: continue, tasks: {a: {stage: a}}}
    """)
    handle = await shop.client.run("p")
    await shop.until(SLEEPING)
    assert "has not ended" in (await shop.rollback("child", expect="rejected")).error
    await ended(await shop.client.cancel(handle.id), "cancelled")
