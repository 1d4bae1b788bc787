import pytest

from rerail import RerailError
from tests.engine.harness import ended, statuses
from tests.engine.processes import BOOKING, NESTED, SLEEPING, calls, sizes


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
        failed = await shop.run(roots=["a", "bad"], expect="failed")
        await ended(await shop.client.publish(failed.id))
        await shop.until("select bool_and(finished_at is not null) from rerail.executions")
    await shop.rollback("b")
    started = [e.target for e in await shop.client.history() if e.requester == "trigger"]
    assert sorted(started) == ["shop.alarm", "shop.ping", "shop.pong"]
    assert await sizes(shop) == [2, 0, 1]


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


async def test_a_child_is_not_undone_under_a_parent_that_still_runs(shop, define):
    await define("""
        p: {on_failure: continue, tasks: {in: {process: child}, slow: {stage: slow, after: in}}}
        child: {on_failure: continue, tasks: {a: {stage: a}}}
    """)
    handle = await shop.client.run("p")
    await shop.until(SLEEPING)
    assert "has not ended" in (await shop.rollback("child", expect="rejected")).error
    await ended(await shop.client.cancel(handle.id), "cancelled")


async def test_a_track_that_a_process_ran_last_is_not_rolled_back_past_that(shop, define):
    await define("\n    p: {tasks: {load: {track: t}}}", "tracks: {t: {roots: [a]}}")
    own = await shop.run("t")
    await shop.run("b")
    process = await shop.run("p")
    for options in ({}, {"to": own.finished_at}):
        refused = await shop.rollback("t", expect="rejected", **options)
        assert f"--execution {process.id}" in refused.error
    await shop.run("t")
    await shop.rollback("t")
    await shop.rollback("p")
    await shop.rollback("t")
    assert await sizes(shop) == [0, 1, 0]


async def test_a_cascade_names_the_tasks_that_it_leaves(shop, define):
    processes = """
        p:
          tasks:
            early: {python: "jobs:book"}
            read: {stage: reader, after: early}
            late: {python: "jobs:book", undo: "jobs:unbook", after: read}
    """
    await define(processes, "  reader: {sql: table a}")
    await shop.run("a")
    process = await shop.run("p")
    (note,) = (await shop.rollback("a", cascade=True)).notes
    assert f"The task late of execution {process.id}" in note


async def test_a_when_does_not_pass_over_what_went_to_a_destination(shop):
    await shop.define("""
        queries: {q: {sql: select param('n') as n}, told: {sql: select 1}}
        data_strategies: {away: {extracted: {mode: overwrite}}}
        tracks: {t: {roots: q, data_strategy: away}}
        processes:
          p:
            tasks:
              load: {track: t}
              tell: {stage: told, after: [load], when: "select n = 'new' from q"}
    """)
    await shop.run("q", params={"n": "old"})
    refused = await shop.run("p", params={"n": "new"}, expect="rejected")
    assert "reads shop.q in its project's own schema" in refused.error
