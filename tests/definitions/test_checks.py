import pytest

from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.errors import DefinitionError

SOURCES = "sources: {orders: {file: o.csv}, people: {file: p.csv}}\n"


def test_a_check_reads_other_stages_and_makes_none_of_them_an_input(project):
    def catalog(settings):
        body = f"{SOURCES}queries: {{q: {{sql: table orders, {settings}}}}}"
        folder = project(body, files={"lost.sql": "select * from q, orders, people;"})
        return load_catalog([folder])

    checked = catalog("checks: [{min_rows: 0}, {sql: lost.sql}], indexes: [a, [b, c]], grants: bi")
    [check] = checked.checks.at_commit(["shop.people"])
    assert sorted(check.reads) == ["shop.orders", "shop.people", "shop.q"]
    assert [it.label for it in checked.checks.in_step("shop.q")] == ["min_rows: 0"]
    assert list(checked.stages["shop.q"].inputs) == ["shop.orders"]
    assert checked.stages["shop.q"].contracts == catalog("").stages["shop.q"].contracts


def test_another_project_cannot_take_away_what_a_check_refers_to(project):
    def hq(shared):
        return project(f"sources: {{people: {{file: p.csv, shared: {shared}}}}}", "hq")

    shop = project("sources: {t: {file: t.csv, checks: [{references: {who: hq.people.id}}]}}")
    applied = load_catalog([shop, hq("true")])
    assert [it.table for it in applied.checks.at_commit(["hq.people"])] == ["shop.t"]
    assert load_catalog([], Installed(applied)) == applied
    with pytest.raises(DefinitionError, match=r"applied check of shop\.t reads hq\.people, which"):
        load_catalog([hq("false")], Installed(applied))


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("{unique: []}", "an empty check"),
        ("{not_null: a, min_rows: 0}", "has not_null and min_rows in one check"),
        ("{notnull: a}", "Did you mean not_null?"),
        ("{sql: table peple}", "Did you mean people?"),
        ("{sql: drop table q}", "must be a SELECT"),
        ("{severity: warn}", "an empty check"),
        ("{unique: a, severity: warning}", "Did you mean warn?"),
        ("{values: {a: []}}", "checks.values.a must not be empty"),
        ("{values: [a, b]}", "must be a mapping"),
        ("{references: {a: people}}", "Write a: TABLE.COLUMN."),
        ("{references: {a: peple.id}}", "Did you mean people?"),
        ("{references: {a: hq.people.id}}", "there is no project hq"),
        ("{references: {a: people.id, b: orders.id}}", "List them apart"),
        ("{fresh: {column: a}}", "needs the key checks.fresh.within"),
        ("{fresh: {column: a, witin: 2h}}", "Did you mean within?"),
        ("{fresh: {column: a, within: soon}}", "a duration such as"),
    ],
)
def test_a_faulty_check(project, problems, check, words):
    body = f"{SOURCES}queries:\n q:\n  sql: select 1\n  checks:\n  - unique: a\n  - {check}"
    [problem] = problems(project(body))
    assert problem.startswith("shop/rerail.yaml:8: ")
    assert words in problem
