"""A check is made whenever what it reads has changed, and only then."""

from tests.checks.support import family, kids, parents, results, warnings

CHAIN = "".join(f"  c{n + 1}: {{sql: table c{n}}}\n" for n in range(10))


def chain(check):
    """Long enough for the coordinator to skip its steps."""
    return f"""
sources: {{s: {{file: s.csv}}}}
queries:
  c0: {{sql: table s}}
{CHAIN.replace("table c4}", f"table c4, checks: [{{{check}}}]}}")}
tracks: {{t: {{roots: s}}}}
"""


async def test_no_check_is_made_again_while_nothing_changes(shop):
    own = "queries: {q: {sql: table kids, checks: [{unique: id}, {sql: table q limit 0}]}}"
    await family(shop, own)
    await shop.run("q")
    before = await results(shop)
    for name in ("t", "parents", "kids", "q"):
        await shop.run(name)
    assert (len(before), await results(shop)) == (3, before)


async def test_a_step_that_the_coordinator_skips_repeats_its_warning(shop):
    shop.write("s.csv", "n\n1\n")
    await shop.define(chain("values: {n: [2]}, severity: warn"))
    first, second = await shop.run("t"), await shop.run("t")
    [step] = [it for it in second.steps if it.warnings]
    assert (step.stage, step.action, step.attempts) == ("shop.c5", "skip", 0)
    assert warnings(first) == warnings(second) == [*(await shop.status("c5")).warnings]


async def test_a_table_goes_stale_though_its_step_is_skipped(shop):
    shop.write("s.csv", f"n\n{await shop.db.fetchval('select now()::text')}\n")
    await shop.define(chain("fresh: {column: n, within: 2h}"))
    await shop.run("t")
    heap = await shop.db.fetchval("select heap from rerail_data.datasets where name = 'shop.c5'")
    pass_time = f"""
        update rerail_data.heap_{heap} set n = n - interval '90m';
        update rerail_data.check_results set holds_until = holds_until - interval '90m'
    """
    await shop.db.execute(pass_time)
    assert {step.action for step in (await shop.run("t")).steps} == {"skip"}
    await shop.db.execute(pass_time)
    assert (await shop.status("c5")).unchecked == ("fresh: n",)
    assert "fresh: n of shop.c5 failed" in (await shop.run("t", expect="failed")).error


async def test_an_outside_table_is_read_on_every_run(shop):
    await shop.db.execute("create table public.bans (n int)")
    shop.write("s.csv", "n\n1\n")
    await shop.define(chain("sql: select * from c5 join public.bans using (n)"))
    await shop.run("t")
    await shop.db.execute("insert into public.bans values (1)")
    await shop.run("t", expect="failed")
    assert len((await shop.status("c5")).unchecked) == 1


async def test_after_a_rollback_a_check_is_unknown_until_it_is_made(shop):
    await family(shop)
    parents(shop, 1, 2, 3)
    await shop.run("parents")
    kids(shop, 3)
    await shop.run("kids")
    assert (await shop.status("kids")).unchecked == ()
    await shop.rollback("parents")
    assert (await shop.status("kids")).unchecked == ("references: parent",)
    await shop.run("kids", expect="failed")
    await shop.run("parents")
    assert (await shop.status("kids")).unchecked == ()


async def test_held_work_changes_nothing_that_status_says_of_published_rows(shop):
    checks = "checks: [{values: {id: [1]}, severity: warn}]"
    await shop.define(f"""
        sources: {{parents: {{file: parents.csv, {checks}}}}}
        queries: {{q: {{sql: select 1 / (count(*) - 1) from parents}}}}
    """)
    parents(shop, 1, 2)
    await shop.run("+q")
    parents(shop, 1)
    await shop.run("+q", expect="failed")
    status = await shop.status("parents")
    assert (len(status.warnings), status.unchecked) == (1, ())


async def test_rows_that_were_there_are_looked_at_once_their_parents_change(shop):
    await shop.define("""
        sources:
          parents: {file: parents.csv}
          kids: {file: 'in/*.csv', table_strategy: append, checks: [{references: {of: parents.id}}]}
    """)
    parents(shop, 1, 2)
    shop.write("in/1.csv", "of\n1\n")
    await shop.run(roots=["parents", "kids"])
    shop.write("in/2.csv", "of\n2\n")
    await shop.run("kids")
    shop.write("in/3.csv", "of\n3\n")
    assert (await shop.run("kids", expect="failed")).steps[-1].rows_behind() == ['{"of":3}']
    parents(shop, 2, 3)
    failed = await shop.run(roots=["parents", "kids"], expect="failed")
    assert failed.steps[-1].rows_behind() == ['{"of":1}']


async def test_a_rollback_to_rows_that_were_checked_leaves_nothing_in_doubt(shop):
    await family(shop)
    parents(shop, 2)
    held = await shop.run("parents", expect="failed")
    await shop.rollback(execution=held.id)
    assert (await shop.status("kids")).unchecked == ()
    await shop.run("kids")
    parents(shop, 1)
    await shop.run("parents")
    await shop.rollback("parents")
    assert (await shop.status("kids")).unchecked == ()
    await (await shop.client.drop("parents")).wait()
    assert (await shop.status("kids")).unchecked == ("references: parent",)
