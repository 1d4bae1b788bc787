"""Which kind a table gets that does not say, and which definitions have to say."""

import pytest

from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.errors import DefinitionError
from tests.definitions.conftest import project

__all__ = ["project"]

SOURCES = """
sources:
  log: {file: a.csv, table_strategy: append}
  more: {file: a.csv, table_strategy: append}
  state: {file: a.csv, table_strategy: merge, key: id}
  whole: {file: a.csv}
queries:
"""
APPEND, MERGE = "table_strategy: append", "table_strategy: merge, key: id"


def new(name, strategy=APPEND):
    return f"{strategy}, inputs: {{{name}: {{load: new}}}}"


def window(name):
    return f"inputs: {{{name}: {{load: window, column: day}}}}"


@pytest.fixture
def settled(project):
    def settled(sql, settings="", applied=None, sources=SOURCES):
        folder = project(f'{sources}  q: {{sql: "{sql}", {settings}}}', files={})
        return load_catalog([folder], applied and Installed(applied))

    return settled


def contract(catalog):
    return catalog.stages["shop.q"].contracts["shop.q"]


@pytest.mark.parametrize(
    ("sql", "settings", "history", "follows"),
    [
        ("table log", "", False, "nothing"),
        ("table log", "table_strategy: layout", False, "nothing"),
        ("table log", "table_strategy: virtual", False, "nothing"),
        ("table log", f"{MERGE}, delete_missing: true", False, "nothing"),
        ("table log", "inputs: {log: {load: changed, by: id}}", False, "rows"),
        ("table log", window("log"), False, "windows"),
        ("table state", window("state"), False, "windows"),
        ("table log", APPEND, True, "nothing"),
        ("table log", MERGE, True, "nothing"),
        ("table log", new("log"), False, "inserts"),
        ("select id from log where n > 1", new("log", MERGE), False, "inserts"),
        ("table log", new("log", f"{MERGE}, deleted_when: gone"), False, "nothing"),
        ("select id, n * 2 as n from state", new("state", MERGE), False, "updates"),
        ("with s as (table state) select * from s", new("state", MERGE), False, "updates"),
        ("select *, now() from state where n > 1", new("state"), True, "nothing"),
    ],
)
def test_the_kind_of_a_table_that_does_not_say(settled, sql, settings, history, follows):
    found = contract(settled(sql, settings))
    assert (found.history, found.follows) == (history, follows)


@pytest.mark.parametrize(
    "sql",
    [
        "select id, upper(name) from log where n > 1 order by id",
        "select * from (select id from log) it",
        "with a as (table log), b as (select id from a) table b",
        "select id, tag from log, unnest(tags) tag",
        "select id, tag from log left join lateral unnest(tags) tag on true",
        "select id, (select max(x) from unnest(list) x) from log",
        "select id, s from log, lateral (select sum(x) as s from unnest(list) x) it",
        "select id, name from log join (values (1, 'a')) names (id, name) using (id)",
        "with k as (select 2 as k) select id * k from log, k",
        "select id from log union all select -id from log",
        "(select id from log) union all (select n from log)",
    ],
)
def test_sql_that_goes_row_by_row_is_derived(settled, sql):
    assert contract(settled(sql, new("log"))).follows == "inserts"


@pytest.mark.parametrize(
    ("sql", "settings", "cause"),
    [
        ("select c, sum(n) from log group by 1", new("log"), "has a GROUP BY"),
        ("select count(*) from state", new("state"), "has an aggregate"),
        ("select json_arrayagg(n) from log", new("log"), "has an aggregate"),
        ("select (select sum(log.n)) from log", new("log"), "has an aggregate"),
        ("select * from (select max(n) from log) it", new("log"), "has an aggregate"),
        ("with a as (select max(n) from log) table a", new("log"), "has an aggregate"),
        ("select rank() over (order by n) from log", new("log"), "has a window"),
        ("select distinct n from log", new("log"), "has DISTINCT"),
        ("select distinct on (id) * from log", new("log"), "has a DISTINCT ON"),
        ("select * from log limit 5", new("log"), "has LIMIT"),
        ("select id from log union select 1", new("log"), "has UNION"),
        ("select id from log except select 1", new("log"), "has EXCEPT"),
        ("select id from log union all select 0", new("log"), "a SELECT that reads no new rows"),
        ("select 1", new("log"), "a SELECT that reads no new rows"),
        ("select array(select id from log)", new("log"), "a SELECT that reads no new rows"),
        ("select * from generate_series(1, 2) id left join log using (id)", new("log"), "outer"),
        ("select * from log right join generate_series(1, 2) id using (id)", new("log"), "outer"),
        ("select * from unnest(array(select id from log))", new("log"), "a second reading"),
        ("select * from log join whole using (id)", new("log"), "to all of shop.whole"),
        ("select * from log where id in (table public.x)", new("log"), "to all of public.x"),
        ("select * from log where n > param('least')::int", new("log"), "reads a parameter"),
        ("select *, now() from log", new("log"), "reads the clock"),
        ("select * from log order by n using >", new("log"), "cannot read"),
        ("table whole", new("whole"), "which are all of them each time"),
        ("table log", new("log", "table_strategy: overwrite"), "keeps only the new rows"),
        ("select * from state where n > 1", new("state", MERGE), "filters or regroups"),
        ("select n as id from state", new("state", MERGE), "filters or regroups"),
        ("select id, unnest(tags) from state", new("state", MERGE), "filters or regroups"),
        ("table state", new("state", "table_strategy: merge, key: n"), "filters or regroups"),
        (
            "select day, sum(n) over (order by day) from log",
            window("log"),
            "not partitioned by day",
        ),
        ("select * from log order by n limit 3", window("log"), "has LIMIT"),
        ("table whole", window("whole"), "which is overwritten"),
        ("select *, param('end') from log", window("log"), "start or end of its window"),
    ],
)
def test_what_could_differ_from_its_rebuild_has_to_say_what_it_is(settled, sql, settings, cause):
    with pytest.raises(DefinitionError) as raised:
        settled(sql, settings)
    (problem,) = raised.value.problems
    assert problem.startswith("shop/rerail.yaml:8: Query q ")
    assert cause in problem
    assert "`history: true`" in problem
    assert contract(settled(sql, f"{settings}, history: true")).history
    derived = contract(settled(sql, f"{settings}, history: false"))
    assert (derived.history, derived.follows) == (False, "nothing")


async def test_every_aggregate_of_postgres_is_seen(settled, session):
    names = await session.select(
        "select distinct proname, aggkind = 'n' as is_plain, pronargs from pg_proc"
        " join pg_aggregate on aggfnoid = oid"
    )
    missed = []
    for name, is_plain, count in names:
        call = f"{name}({', '.join('n' * count) or '*'})"
        call = call if is_plain else f"{name}(1) within group (order by n)"
        derived = contract(settled(f"select {call} from log", f"{new('log')}, history: false"))
        missed += [name] if derived.follows != "nothing" else []
    assert len(names) > 40
    assert missed == []


def test_a_kind_outlasts_the_edits_of_its_neighbours_and_of_its_sql(settled):
    first = settled("table log", new("log"))
    for strategy in ("merge, key: id", "overwrite"):
        sources = SOURCES.replace("append", strategy, 1)
        kept = contract(settled("table log", new("log"), first, sources))
        assert (kept.history, kept.follows) == (False, "nothing")
    audit = settled("table state", new("state"))
    appending = SOURCES.replace("merge, key: id", "append")
    assert contract(settled("select id from state", new("state"), audit, appending)).history


def test_a_kind_is_settled_anew_by_an_edit_of_its_own(settled):
    assert contract(settled("table log", APPEND, settled("table log"))).history
    assert not contract(settled("table log", "", settled("table log", APPEND))).history
    declared = settled("table log", f"{APPEND}, history: false")
    assert contract(settled("table log", APPEND, declared)).history
    declared = settled("table log", f"{new('log')}, history: true")
    assert contract(settled("table log", new("log"), declared)).history


def test_each_writer_of_a_store_has_its_own_kind(project):
    folder = project(f"""{SOURCES}
stores: {{alerts: {{{APPEND}}}}}
analyses:
  each: {{inputs: {{log: {{load: new}}}}, outputs: {{alerts: table log}}}}
  hook: {{inputs: {{log: {{load: new}}}}, outputs: alerts, python: "jobs:f"}}
  daily: {{outputs: {{alerts: table whole}}}}
""")
    catalog = load_catalog([folder])
    names = ("each", "hook", "daily", "alerts")
    assert [catalog.is_history(f"shop.{name}") for name in names] == [False, False, True, True]


@pytest.mark.parametrize(
    ("sql", "is_same"),
    [
        ("select  id,\\n n -- the amount\\n from /* all of */ log  where  s = 'a b'", True),
        ("select id, n from shop.log where s = 'a b';", True),
        ("select id, n from log where s = 'a  b'", False),
        ("select id, n from log where s = 'A b'", False),
        ("select id, n from more where s = 'a b'", False),
        ("select id n from log where s = 'a b'", False),
    ],
)
def test_comments_and_white_space_are_no_change(settled, sql, is_same):
    plain = contract(settled("select id, n from log where s = 'a b'"))
    assert (contract(settled(sql)) == plain) == is_same
