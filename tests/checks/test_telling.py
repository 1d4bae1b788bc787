"""Who is told of a problem, and where users' rows go."""

import pytest

from tests.checks.support import family, kids, parents, warnings

PAGER = 'on_problem: ["${PAGER}"]\n'


async def test_a_warning_is_told_once_and_shows_for_as_long_as_it_holds(shop, pager):
    await family(shop, PAGER, severity="warn")
    for orphans in ([3], [3, 4], [3, 4]):
        kids(shop, *orphans)
        [warning] = warnings(await shop.run("t"))
        assert (await shop.status("kids")).warnings == (warning,)
    assert warning == "The check references: parent of shop.kids failed for 2 rows."
    parents(shop, 3, 4)
    assert warnings(await shop.run("t")) == []
    assert (await shop.status("kids")).warnings == ()
    told = [await pager.get() for _ in range(2)]
    assert [it["title"] for it in told] == ["shop.t has a warning", "shop.t has no more warnings"]
    assert told[0]["message"].startswith("In the check references: parent of shop.kids.")


@pytest.mark.parametrize("severity", ["warn", "error"])
@pytest.mark.parametrize("check", ["not_null: age", "references: {name: known.name}"])
async def test_a_name_is_only_in_the_samples_and_goes_with_its_table(
    shop, pager, caplog, check, severity
):
    await shop.define(f"""{PAGER}
sources: {{people: {{file: p.csv, checks: [{{{check}, severity: {severity}}}]}}}}
queries: {{known: {{sql: select 'Bo' as name}}}}
""")
    await shop.run("known")
    shop.write("p.csv", "name,age\nAnnabel,\nBo,3\n")
    run = await shop.run("people", expect=None)
    assert [it.rows for it in run.steps[-1].samples] == [('{"name":"Annabel","age":null}',)]
    assert "Annabel" not in f"{run.error} {warnings(run)} {await pager.get()} {caplog.text}"
    await (await shop.client.drop("people")).wait()
    tables = (
        "select format('%I.%I', schemaname, tablename) from pg_tables where schemaname ~ '^rerail'"
    )
    for (table,) in await shop.db.fetch(tables):
        assert not await shop.db.fetch(f"select from {table} it where it::text ~ 'Annabel'"), table


async def test_the_row_that_breaks_a_constraint_is_a_sample(shop):
    await shop.db.execute("""
        create table public.log (name text check (name = ''));
        create function public.note(name text) returns int language sql
        as 'insert into public.log values (name) returning 1'
    """)
    await shop.define("queries: {q: {sql: select public.note('Anna' || 'bel')}}")
    failed = await shop.run("q", expect="failed")
    assert "Annabel" not in failed.error
    assert failed.steps[0].rows_behind() == ["Failing row contains (Annabel)."]
