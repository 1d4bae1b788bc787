import pytest

from rerail.definitions.loader import load_catalog


def test_own_keys_win(project):
    body = """
        keep_runs: 9
        defaults:
          queries: {grants: [bi], keep_runs: 5}
          exports: {formula_guard: false}
        queries:
          own: {sql: select 1, grants: []}
        exports:
          e: {input: own, file: e.csv}
    """
    stages = load_catalog([project(body, files={"queries/plain.sql": "select 1"})]).stages
    own, plain, export = (stages[f"shop.{name}"].definition for name in ("own", "plain", "e"))
    assert (own.grants, plain.grants, plain.keep_runs) == ((), ("bi",), 5)
    assert (export.formula_guard, export.keep_runs) == (False, 9)


def test_a_default_is_skipped_where_it_does_not_apply(project):
    body = """
        defaults:
          sources:
            postgres: ${CRM}
            delimiter: ;
            cursor: updated_at
            lookback: 1h
            table_strategy: merge
            key: id
            delete_missing: true
          stores: {table_strategy: merge, key: id, delete_missing: true}
        sources:
          table: {table: t}
          whole: {table: t, table_strategy: overwrite}
          file: {file: f.csv}
          hook: {python: "jobs:f"}
        stores: {fed_in_part: , fed_in_full: }
        analyses:
          a: {inputs: {file: {load: new}}, outputs: {fed_in_part: table file}}
    """
    catalog = load_catalog([project(body)])

    def settings(name):
        source = catalog.table(f"shop.{name}")
        return source.postgres, source.delimiter, source.lookback, source.delete_missing

    assert settings("table") == ("${CRM}", None, 3600, True)
    assert settings("whole") == ("${CRM}", None, None, False)
    assert settings("file") == (None, ";", None, True)
    assert settings("hook") == (None, None, None, False)
    assert catalog.stores["shop.fed_in_full"].delete_missing
    assert not catalog.stores["shop.fed_in_part"].delete_missing


@pytest.mark.parametrize(
    ("defaults", "line", "words"),
    [
        ("querys:\n    grants: bi", 3, "Did you mean queries?"),
        ("queries:\n    grant: bi", 4, "defaults.queries has an unknown key grant. Did you mean"),
        ("queries:\n    timeout: soon", 4, "timeout must be seconds"),
        ("queries: [a]", 3, "defaults.queries must be a mapping"),
        ("queries:\n    table_strategy: merge", 4, "Query a has table_strategy merge but no key"),
        ("exports:\n    retries: -1", 4, "must be at least 0"),
    ],
)
def test_a_fault_is_reported_once_where_it_is(project, problems, defaults, line, words):
    body = f"defaults:\n  {defaults}\nqueries:\n  b: {{sql: select 1, key: id}}"
    [problem] = problems(project(body, files={"queries/a.sql": "select 1"}))
    assert problem.startswith(f"shop/rerail.yaml:{line}: ")
    assert words in problem
