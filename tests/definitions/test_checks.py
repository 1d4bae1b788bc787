import pytest

from rerail.definitions.loader import Installed, load_catalog

SOURCES = "sources: {orders: {file: o.csv}, people: {file: p.csv}}\n"


def test_a_check_reads_its_table_and_other_stages(project):
    def stage(settings):
        body = f"{SOURCES}queries: {{q: {{sql: table orders, {settings}}}}}"
        folder = project(body, files={"lost.sql": "select * from q, orders, people;"})
        return load_catalog([folder]).stages["shop.q"]

    checked = stage("checks: [{min_rows: 0}, {sql: lost.sql}], indexes: [a, [b, c]], grants: bi")
    [sql] = checked.checks["shop.q"]
    assert sorted(sql.relations.values()) == ["shop.orders", "shop.people", "shop.q"]
    assert list(checked.inputs) == ["shop.orders", "shop.people"]
    assert checked.check_inputs == ("shop.people",)
    assert checked.contracts == stage("").contracts


def test_the_checks_of_a_store_follow_it_into_other_projects(project):
    def hq(checks):
        return project(f"{SOURCES}stores: {{s: {{shared: true, checks: {checks}}}}}", "hq")

    shop = project("analyses: {a: {outputs: {hq.s: select 1}}}")
    applied = load_catalog([hq("[{sql: table s except table people}]")])
    checked = load_catalog([shop], Installed(applied))
    assert checked.stages["shop.a"].check_inputs == ("hq.people",)
    assert load_catalog([], Installed(checked)) == checked

    before = checked.stages["shop.a"]
    after = load_catalog([hq("[]")], Installed(checked)).stages["shop.a"]
    assert (after.checks, after.inputs, after.contracts) == ({}, {}, before.contracts)


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("{unique: []}", "an empty check"),
        ("{not_null: a, min_rows: 0}", "has not_null and min_rows in one check"),
        ("{notnull: a}", "Did you mean not_null?"),
        ("{sql: table peple}", "Did you mean people?"),
        ("{sql: drop table q}", "must be a SELECT"),
    ],
)
def test_a_faulty_check(project, problems, check, words):
    body = f"{SOURCES}queries:\n q:\n  sql: select 1\n  checks:\n  - unique: a\n  - {check}"
    [problem] = problems(project(body))
    assert problem.startswith("shop/rerail.yaml:8: ")
    assert words in problem
