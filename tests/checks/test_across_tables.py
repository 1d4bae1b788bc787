"""A check that reads other tables is made before the commit."""

import pytest

from tests.checks.support import FAMILY, family, kids, parents, warnings
from tests.engine.harness import ended


async def test_a_run_of_the_other_table_alone_is_held(shop):
    await family(shop)
    parents(shop, 2)
    held = await shop.run("parents", expect="failed")
    assert [step.stage or step.task for step in held.steps] == ["shop.parents", "publishing"]
    assert "references: parent of shop.kids failed for 1 row." in held.error
    assert f"rerail resume {held.id}" in held.error
    assert (held.held, held.published, await shop.rows("parents")) == (True, None, [(1,), (2,)])
    assert "references" in (await ended(await shop.client.publish(held.id), "failed")).error
    await ended(await shop.client.resume(held.id), "failed")


@pytest.mark.parametrize("way", ["run", "resume", "publish", "other table"])
async def test_each_way_on_that_the_error_names(shop, way):
    await family(shop)
    parents(shop, 2)
    held = await shop.run("parents", expect="failed")
    if way == "run":
        parents(shop, 1)
        await shop.run("parents")
    elif way == "other table":
        kids(shop, 2)
        await shop.run("kids")
        await ended(await shop.client.resume(held.id))
    else:
        await shop.define(FAMILY % ("warn", "hold"))
        assert len(warnings(await ended(await getattr(shop.client, way)(held.id)))) == 1
    assert await shop.rows("parents") == [(1 if way == "run" else 2,)]
    assert (await shop.client.status()).held == ()


@pytest.mark.parametrize("on_failure", ["hold", "continue", "rollback"])
async def test_nothing_is_published_whatever_the_track_does_on_failure(shop, on_failure):
    await family(shop, on_failure=on_failure)
    parents(shop, 2)
    failed = await shop.run("t", expect="failed")
    is_held = on_failure != "rollback"
    assert (failed.published, failed.held, "resume" in failed.error) == (None, is_held, is_held)
    assert await shop.rows("parents") == [(1,), (2,)]


async def test_what_succeeded_is_not_published_if_it_needs_what_failed(shop):
    await family(shop, on_failure="continue")
    shop.write("parents.csv", 'id\n"3\n')
    kids(shop, 3)
    await shop.run("t", expect="failed")
    assert await shop.rows("kids") == [(0, 1)]


async def test_tables_may_check_each_other_and_what_is_downstream(shop):
    await shop.define("""
        sources:
          parents: {file: parents.csv, checks: [{references: {id: kids.parent}}]}
          kids:
            file: kids.csv
            checks: [{references: {parent: parents.id}}, {sql: select * from n where count > 2}]
        queries: {n: {sql: select count(*) from kids}}
        tracks: {t: {roots: [parents, kids]}}
    """)
    parents(shop, 1)
    kids(shop, 1)
    assert "shop.kids is not built" in (await shop.run("parents", expect="failed")).error
    await shop.run("t")
    kids(shop, 1, 1, 1)
    assert (await shop.run("t", expect="failed")).steps[-1].rows_behind() == ['{"count":3}']


async def test_of_two_runs_that_each_write_one_side_the_second_to_commit_fails(shop):
    await family(shop)
    parents(shop, 1)
    kids(shop, 2)
    async with shop.connection() as other, other.transaction():
        await other.execute("select pg_advisory_xact_lock(hashtext('rerail'), hashtext('checks'))")
        handles = [await shop.client.run(name) for name in ("parents", "kids")]
        await shop.until(
            "select count(*) = 2 from pg_stat_activity"
            " where wait_event = 'advisory' and datname = current_database() and query ~ 'checks'"
        )
    assert sorted([(await ended(it, None)).status for it in handles]) == ["failed", "succeeded"]
    assert not await shop.db.fetch("select parent from shop.kids except table shop.parents")


async def test_a_task_of_a_process_is_checked_and_undone(shop):
    tasks = "{a: {stage: kids}, b: {stage: parents, after: a}}"
    await family(shop, f"processes: {{p: {{tasks: {tasks}}}}}")
    kids(shop, 2)
    parents(shop, 1)
    assert "b: The check references" in (await shop.run("p", expect="failed")).error
    assert (await shop.rows("kids"), await shop.rows("parents")) == ([(0, 1)], [(1,), (2,)])


async def test_tasks_that_write_a_checked_store_side_by_side_take_turns(shop):
    await family(
        shop,
        """
stores: {s: {checks: [{references: {n: parents.id}}]}}
analyses:
  a: {outputs: {s: "select param('n')::int as n"}}
  b: {outputs: {s: select 2 as n}}
processes: {p: {tasks: {a: {stage: a}, b: {stage: b}}}}
""",
    )
    await shop.run("p", params={"n": 1})
    await shop.run("p", params={"n": 3}, expect="failed")
    assert await shop.rows("s") == [(1,), (2,)]


async def test_a_run_in_one_project_is_held_by_the_check_of_another(shop):
    await shop.define("sources: {parents: {file: parents.csv, shared: true}}")
    parents(shop, 1)
    await shop.run("parents")
    q = "{sql: select 1 as n, checks: [{references: {n: shop.parents.id}}]}"
    await shop.define(f"queries: {{q: {q}}}", "hq")
    await shop.run("hq.q")
    parents(shop, 2)
    assert "of hq.q failed" in (await shop.run("parents", expect="failed")).error


async def test_a_check_sees_the_run_through_a_view_of_the_user(shop):
    await family(shop)
    await shop.db.execute("create view public.elders as table shop.parents")
    q = "{sql: select 2 as id, checks: [{sql: table q except table public.elders}]}"
    await family(shop, f"queries: {{q: {q}}}")
    await shop.run("q")
    parents(shop, 1)
    assert "of shop.q failed" in (await shop.run("parents", expect="failed")).error


async def test_what_was_made_from_a_virtual_table_does_not_get_past_its_check(shop):
    virtual = "table_strategy: virtual, checks: [{references: {n: parents.id}}]"
    await family(shop, f"queries: {{v: {{sql: select 3 as n, {virtual}}}, q: {{sql: table v}}}}")
    held = await shop.run("q", expect="failed")
    assert "is virtual" in (await ended(await shop.client.publish(held.id), "failed")).error
    parents(shop, 1, 3)
    await shop.run("parents")
    await ended(await shop.client.resume(held.id))
    assert await shop.rows("q") == [(3,)]


@pytest.mark.parametrize("where", ["{}", "{database: keep}"])
@pytest.mark.parametrize("roots", ["[kids]", "[kids, parents]"])
async def test_a_destination_is_checked_with_its_own_tables_or_else_the_published(
    shop, home, where, roots
):
    track = f"  d: {{roots: {roots}, data_strategy: s}}\n"
    await family(shop, f"{track}data_strategies: {{s: {{extracted: {where}}}}}")
    await shop.run("d")
    [status] = [it for it in (await shop.client.status(track="d")).stages if it.name == "shop.kids"]
    assert status.unchecked == ()
    parents(shop, 1, 3)
    kids(shop, 3)
    await shop.run("d", expect="succeeded" if "parents" in roots else "failed")


async def test_a_view_that_has_come_to_read_a_stage_is_not_trusted_until_the_next_apply(shop):
    await shop.db.execute("create view public.known as select 1::bigint as id")
    orphans = "select from kids where parent not in (table public.known)"
    definition = f"""
        sources:
          parents: {{file: parents.csv}}
          kids: {{file: kids.csv, checks: [{{sql: {orphans}}}]}}
        tracks: {{t: {{roots: [parents, kids]}}}}"""
    await shop.define(definition)
    parents(shop, 1, 2)
    kids(shop, 1)
    await shop.run("t")
    await shop.db.execute("create or replace view public.known as table shop.parents")
    parents(shop, 1)
    kids(shop, 2)
    assert "reads shop.parents through a view" in (await shop.run("t", expect="failed")).error
    await shop.define(definition)
    assert "failed for 1 row" in (await shop.run("t", expect="failed")).error


async def test_a_held_overwrite_does_not_make_the_published_rows_look_deleted(shop):
    await family(shop)
    kids(shop, 3)
    await shop.run("t", expect="failed")
    assert (await shop.status("kids")).stale is None


async def test_status_does_not_vouch_for_a_check_that_reads_the_clock(shop):
    await shop.define(
        "queries: {q: {sql: select 1, checks: [{sql: select where now() < '2000-1-1'}]}}"
    )
    await shop.run("q")
    assert len((await shop.status("q")).unchecked) == 1
