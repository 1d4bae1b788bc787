"""What a preview says, and that a request does no more than the preview which it confirms."""

from rerail.schemas.requests import Request
from tests.engine.harness import ended

HELD = "queries: {good: {sql: select 1 as n}, bad: {sql: select n / 0 from good}}"
CHILD = """
    queries:
      first: {sql: select 1 as n}
      slow: {sql: "select n from first, pg_advisory_xact_lock(7)"}
    processes:
      inner: {tasks: {a: {stage: first}, b: {stage: slow, after: [a]}}}
      outer: {on_failure: continue, tasks: {child: {process: inner}}}
"""


async def confirm(shop, preview, action, target=None, *, expect, **options):
    request = Request.of(action, target, {**options, "confirmed": preview.basis})
    execution = await ended(await shop.client.submit(request), expect)
    assert expect == "succeeded" or "since the preview" in execution.error


async def test_a_publish_is_refused_if_more_is_held_than_was_shown(shop):
    await shop.define(HELD)
    held = await shop.run(roots=["good"], expect="failed")
    before = await shop.client.preview_publish(held.id)
    await shop.define(
        "queries: {good: {sql: select 1 as n}, bad: {sql: table good},"
        " worse: {sql: select n / 0 from bad}}"
    )
    await ended(await shop.client.resume(held.id), "failed")
    await confirm(shop, before, "publish", execution=held.id, expect="rejected")
    assert await shop.rows("good") is None
    now = await shop.client.preview_publish(held.id)
    await confirm(shop, now, "publish", execution=held.id, expect="succeeded")


async def test_a_retract_is_refused_if_it_reaches_further_than_was_shown(shop):
    shop.write("a.csv", "n\n1\n")
    source = "sources: {t: {file: '*.csv', table_strategy: append}}"
    await shop.define(source)
    await shop.run("t")
    before = await shop.client.preview_retract("t", file="a.csv")
    await shop.define(source + "\nqueries: {q: {sql: table t}}")
    await shop.run("q")
    await confirm(shop, before, "retract", "t", file="a.csv", expect="rejected")
    assert await shop.rows("q") == [(1,)]


async def test_a_promote_is_refused_if_the_branch_has_been_edited_since(shop):
    await shop.define("queries: {q: {sql: select 1 as n}}")
    await shop.edit("queries: {q: {sql: select 2 as n}}")
    before = await shop.client.preview_promote("b")
    await shop.edit("queries: {q: {sql: select 3 as n}}")
    await confirm(shop, before, "promote", branch="b", expect="rejected")
    assert await shop.rows("q") is None


async def test_a_promotes_rollback_is_refused_if_the_definitions_would_now_stay(shop):
    await shop.define("queries: {q: {sql: select 1 as n}}")
    await shop.edit("queries: {q: {sql: select 2 as n}}")
    promote = await shop.promote()
    before = await shop.client.preview_rollback(execution=promote.id)
    await shop.define("queries: {q: {sql: select 2 as n}, other: {sql: select 3 as n}}")
    await confirm(shop, before, "rollback", execution=promote.id, expect="rejected")
    now = await shop.client.preview_rollback(execution=promote.id)
    await confirm(shop, now, "rollback", execution=promote.id, expect="succeeded")


async def test_a_preview_names_the_tables_and_columns_that_go(shop):
    async def changes_after(select):
        await shop.define(f"queries: {{q: {{sql: 'select {select}'}}}}")
        await shop.run("q")
        return (await shop.client.preview_rollback("q")).schema_changes

    assert await changes_after("1 as a, 2 as b") == ("The table shop.q goes.",)
    assert await changes_after("2 as a, 3 as b") == ()
    assert await changes_after("2.5 as a, 3 as c") == (
        "The column a of shop.q is integer again.",
        "The column b of shop.q comes back.",
        "The column c of shop.q goes.",
    )


async def test_a_process_whose_child_has_started_afresh_is_not_rolled_back(shop):
    await shop.define(CHILD)
    await shop.db.execute("select pg_advisory_lock(7)")
    handle = await shop.client.run("outer")
    await shop.until("select count(*) from pg_locks where locktype = 'advisory' and not granted")
    cancelled = await ended(await shop.client.cancel(handle.id), "cancelled")
    assert cancelled.undone == "all"
    await shop.db.execute("select pg_advisory_unlock(7)")

    resumed = await ended(await shop.client.resume(handle.id))
    assert resumed.undone == "none"
    assert resumed.idle_seconds > 0
    await shop.rollback(execution=resumed.children[-1])
    assert (await shop.client.show(handle.id)).undone == "all"
