import pytest

from tests.engine.harness import ended, statuses
from tests.engine.processes import BOOKING, calls, sizes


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


EDITED = """
    p:
      on_failure: continue
      tasks:
        book: {%s}
        bad: {stage: bad, after: book}
"""
BOOK, UNBOOK = "python: 'jobs:book'", "undo: 'jobs:unbook'"


async def resumed_with(shop, define, failed, processes, more=""):
    await shop.db.execute("update divisor.it set n = 1")
    (shop.folder / "book fails").unlink(missing_ok=True)
    await define(processes, more)
    await ended(await shop.client.resume(failed.id))


@pytest.mark.parametrize("edited", [f"{BOOK}, {UNBOOK}", "python: 'jobs:unbook'"])
async def test_no_edit_makes_a_resume_repeat_a_task(shop, define, edited):
    await define(EDITED % BOOK)
    await resumed_with(shop, define, await shop.run("p", expect="failed"), EDITED % edited)
    assert len(calls(shop)) == 1


@pytest.mark.parametrize(("before", "after"), [("", "late_after: 1h"), ("late_after: 1h", "")])
async def test_no_edit_makes_a_resume_repeat_a_track(shop, define, before, after):
    processes, track = EDITED % "track: t", "tracks: {t: {roots: [a], %s}}"
    await define(processes, track % before)
    failed = await shop.run("p", expect="failed")
    await resumed_with(shop, define, failed, processes, track % after)
    assert await sizes(shop) == [1, 0, 0]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (BOOK, f"{BOOK}, {UNBOOK}", [("book", "half"), ("unbook", "half")]),
        (f"{BOOK}, {UNBOOK}", BOOK, [("book", "half"), ("unbook", "half")]),
        (f"{BOOK}, {UNBOOK}", "python: 'jobs:unbook'", [("unbook", None), ("unbook", "half")]),
    ],
)
async def test_a_failed_task_that_is_edited_keeps_its_key_and_the_undo_that_it_owes(
    shop, define, before, after, expected
):
    await define(EDITED % before)
    shop.write("book fails", "")
    await resumed_with(shop, define, await shop.run("p", expect="failed"), EDITED % after)
    await shop.rollback("p")
    assert [(what, progress) for what, _, progress, _ in calls(shop)[1:]] == expected
    assert len({key for *_, key in calls(shop)}) == 1


@pytest.mark.parametrize(
    ("task", "keys"), [(f"{UNBOOK}, compensate: false", 1), ("", 1), (UNBOOK, 3)]
)
async def test_in_a_child_that_starts_afresh_only_what_was_undone_gets_a_new_key(
    shop, define, task, keys
):
    processes = f"""
        p: {{on_failure: continue, tasks: {{in: {{process: middle}}}}}}
        middle: {{tasks: {{in: {{process: inner}}, bad: {{stage: bad, after: in}}}}}}
        inner: {{tasks: {{book: {{{BOOK}, {task}}}}}}}
    """
    await define(processes)
    failed = await shop.run("p", expect="failed")
    await ended(await shop.client.resume(failed.id), "failed")
    await resumed_with(shop, define, failed, processes)
    booked = [key for what, *_, key in calls(shop) if what == "book"]
    assert (len(booked), len({*booked})) == (3, keys)


async def test_a_key_is_new_even_when_a_restored_ledger_gives_out_its_ids_again(shop, define):
    await define(f"\n    p: {{tasks: {{book: {{{BOOK}}}}}}}")
    first = await shop.run("p")
    await shop.db.execute(
        "delete from rerail.steps; delete from rerail_data.runs; alter table rerail.steps"
        f" alter id restart with {first.steps[0].id}"
    )
    assert (await shop.run("p")).steps[0].id == first.steps[0].id
    assert len({key for *_, key in calls(shop)}) == 2


async def test_a_task_of_another_child_has_a_key_of_its_own(shop, define):
    tasks = (
        f"{{on_failure: continue, tasks: {{book: {{{BOOK}}}, bad: {{stage: bad, after: book}}}}}}"
    )
    processes = f"""
        p: {{on_failure: continue, tasks: {{in: {{process: %s}}}}}}
        one: {tasks}
        other: {tasks}
    """
    await define(processes % "one")
    await resumed_with(shop, define, await shop.run("p", expect="failed"), processes % "other")
    assert len({key for *_, key in calls(shop)}) == 2


async def test_a_virtual_source_keeps_its_key_through_a_resume(shop, define):
    shop.write("rows.py", "import jobs\ndef fetch(ctx): jobs.note('', ctx); return [{'m': 1}]")
    more = "  q: {sql: 'select m / n from it, divisor.it d'}\n"
    more += "sources: {it: {python: 'rows:fetch', table_strategy: virtual}}"
    await define(" {}", more)
    await resumed_with(shop, define, await shop.run("q", expect="failed"), " {}", more)
    first, second = calls(shop)
    assert first == second
