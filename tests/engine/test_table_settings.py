import secrets

import pytest

from tests.engine.harness import counts
from tests.engine.test_strategies import source


@pytest.mark.parametrize(("live", "gone"), [("false", "true"), ("0", "1"), ("", "2027-01-05")])
async def test_flagged_rows_are_deleted_and_come_back_with_a_rollback(shop, live, gone):
    await shop.define(source("merge", "key: id, deleted_when: gone"))
    shop.write("in/a.csv", f"id,gone\n1,{live}\n2,{live}\n3,{gone}\n")
    assert counts(await shop.run("t")) == (2, 0, 0)
    shop.write("in/b.csv", f"id,gone\n1,{gone}\n4,{gone}\n")
    assert counts(await shop.run("t")) == (0, 0, 1)
    await shop.rollback("t")
    assert [row[0] for row in await shop.rows("t")] == [1, 2]


async def test_a_flag_that_is_no_yes_or_no_deletes_nothing(shop):
    await shop.define(source("merge", "key: id, deleted_when: state"))
    shop.write("in/a.csv", "id,state\n1,active\n")
    assert "active" in (await shop.run("t", expect="failed")).error


async def test_delete_missing_goes_by_the_whole_of_the_newest_file(shop):
    await shop.define(source("merge", "key: id, delete_missing: true"))
    shop.write("in/a.csv", "id\n1\n2\n")
    await shop.run("t")
    shop.write("in/b.csv", "id\n9\n")
    shop.write("in/c.csv", "id\n2\n3\n")
    assert counts(await shop.run("t")) == (1, 0, 1)
    assert counts(await shop.run("t")) == (0, 0, 0)
    shop.write("in/c.csv", "id\n2\n3\n4\n")
    assert counts(await shop.run("t")) == (1, 0, 0)
    (shop.folder / "in/c.csv").unlink()
    await shop.define(source("merge", "key: id, delete_missing: true, history: true"))
    assert counts(await shop.run("t")) == (0, 0, 0)


async def test_delete_missing_spares_other_writers_rows(shop):
    await shop.define("""
        stores: {s: {table_strategy: merge, key: id, delete_missing: true}}
        analyses:
          a: {outputs: {s: "select param('id')::int as id"}}
          b: {outputs: {s: select 0 as id}}
    """)
    for name, id_ in ("a", 1), ("b", 0), ("a", 2):
        await shop.run(name, params={"id": id_})
    assert await shop.rows("s") == [(0,), (2,)]


@pytest.mark.parametrize("strategy", ["overwrite", "append"])
@pytest.mark.parametrize(("policy", "status"), [("ignore", "succeeded"), ("fail", "failed")])
async def test_new_columns_can_be_ignored_or_refused(shop, strategy, policy, status):
    yaml = f"queries:\n  q: {{sql: '%s', table_strategy: {strategy}, new_columns: {policy}}}"
    for sql, expect in ("select 1 as a", "succeeded"), ("select 2 as a, 3 as b", status):
        await shop.define(yaml % sql)
        await shop.run("q", expect=expect)
    assert list(await shop.columns("q")) == ["a"]


@pytest.mark.parametrize(
    ("check", "shown"),
    [
        ("not_null: v", '{"id":1,"v":null}'),
        ("unique: [id]", '{"id":1,"(rows)":2}'),
        ("sql: select id from t where v > (select most from limits)", '{"id":2}'),
    ],
)
async def test_a_failed_check_shows_rows_and_nothing_is_written(shop, check, shown):
    limits = "queries: {limits: {sql: select 5 as most}}"
    await shop.define(source("append", f"checks: [{{{check}}}]") + limits)
    shop.write("in/a.csv", "id,v\n1,1\n")
    await shop.run(roots=["limits", "t"])
    shop.write("in/b.csv", "id,v\n1,\n2,9\n")
    failed = await shop.run("t", expect="failed")
    assert ("failed for 1 row." in failed.error, shown in failed.error) == (True, False)
    assert failed.steps[-1].rows_behind() == [shown]
    assert await shop.rows("t") == [(1, 1)]


async def test_a_new_check_is_made_even_with_nothing_new(shop):
    await shop.define(source("overwrite"))
    shop.write("in/a.csv", "id\n1\n")
    await shop.run("t")
    await shop.define(source("overwrite", "checks: [{min_rows: 2}]"))
    assert "it would have 1" in (await shop.run("t", expect="failed")).error


async def test_indexes_and_grants_follow_the_definition(shop):
    role = f"reader_{secrets.token_hex(4)}"
    await shop.db.execute(f"create role {role}")
    facts = f"""
        select has_schema_privilege('{role}', 'shop', 'usage')
               and has_table_privilege('{role}', 'shop.t', 'select'),
               (select count(*) from pg_indexes where indexdef ~ 'heap_.*[(]v, id[)]')
    """
    shop.write("in/a.csv", "id,v\n1,1\n")
    for settings, expected in (
        (f"grants: [{role}], indexes: [[v, id]]", (True, 1)),
        ("", (False, 0)),
    ):
        await shop.define(source("append", settings))
        await shop.run("t")
        assert tuple(await shop.db.fetchrow(facts)) == expected
