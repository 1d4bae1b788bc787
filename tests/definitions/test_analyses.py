import pytest

from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.catalog import Catalog

RISK = "stores: {cases: {shared: true}, private: }"
SHOP = """
    keep_runs: 5
    sources: {orders: {file: o.csv}, rates: {file: r.csv}}
    stores: {alerts: {table_strategy: append}}
    analyses:
      big:
        inputs: rates
        outputs: {alerts: table orders, risk.cases: sql/cases.sql}
      odd: {python: "jobs:score", inputs: orders, outputs: [alerts]}
    queries: {open: {sql: "select * from alerts, risk.cases"}}
    exports: {report: {input: alerts, file: out.csv}}
    tracks: {daily: {roots: +alerts, exclude: rates}}
"""
FILES = {"sql/cases.sql": "select 1 as id;\n", "jobs.py": ""}


@pytest.fixture
def catalog(project):
    return load_catalog([project(SHOP, files=FILES), project(RISK, "risk")])


def test_an_analysis_has_its_inputs_and_outputs_in_full(catalog):
    big, odd = catalog.stages["shop.big"], catalog.stages["shop.odd"]
    assert list(big.inputs) == ["shop.orders", "shop.rates"]
    assert big.outputs == tuple(big.sql) == ("shop.alerts", "risk.cases")
    assert str(big.sql["risk.cases"].place) == "shop/sql/cases.sql:1"
    assert (list(odd.inputs), odd.outputs, odd.sql) == (["shop.orders"], ("shop.alerts",), {})


def test_a_reader_of_a_store_depends_on_each_of_its_writers(catalog):
    assert catalog.upstream["shop.report"] == ["shop.big", "shop.odd"]
    assert catalog.readers["shop.big"] == ["shop.open", "shop.report"]
    assert catalog.tracks["shop.daily"].roots == ("+shop.alerts",)


def test_a_store_takes_unset_retention_from_its_own_project(catalog):
    assert [catalog.stores[name].keep_runs for name in ("shop.alerts", "risk.cases")] == [5, 3]


def test_analyses_survive_json_and_the_next_apply(catalog):
    stored = Catalog.model_validate_json(catalog.model_dump_json())
    assert load_catalog([], Installed(stored)) == catalog


@pytest.mark.parametrize(
    ("store", "analysis", "is_same"),
    [
        ("keep_runs: 9, shared: true", "outputs: {shop.s: ' select 1;'}, retries: 2", True),
        ("", "outputs: {s: select 2}", False),
        ("", "outputs: {s: select 1}, inputs: o", False),
        ("table_strategy: append", "outputs: {s: select 1}", False),
    ],
)
def test_a_contract_covers_only_what_affects_rows(project, store, analysis, is_same):
    def contracts(store, analysis):
        body = f"stores: {{s: {{{store}}}}}\nanalyses: {{a: {{{analysis}}}}}\n"
        catalog = load_catalog([project(body + "sources: {o: {file: o.csv}}")])
        return catalog.stages["shop.a"].contracts

    assert (contracts(store, analysis) == contracts("", "outputs: {s: select 1}")) == is_same


def test_a_contract_follows_a_store_of_another_project(project, catalog, tmp_path):
    risk = project("stores: {cases: {shared: true, table_strategy: append}}", "risk")
    changed = load_catalog([risk], Installed(catalog))
    assert changed.stages["shop.big"].contracts != catalog.stages["shop.big"].contracts
    assert changed == load_catalog([risk, tmp_path / "shop"])


def test_an_analysis_comes_to_depend_on_a_project_that_is_applied_later(project):
    shop = project("stores: {s: }\nanalyses: {a: {outputs: {s: table risk.cases}}}")
    catalog = load_catalog([project(RISK, "risk")], Installed(load_catalog([shop])))
    assert list(catalog.stages["shop.a"].inputs) == ["risk.cases"]


@pytest.mark.parametrize(
    ("analysis", "words"),
    [
        ("outputs: [alerts]", "needs the key python, or SQL: `outputs: {alerts: select ...}`"),
        ("python: 'j:f', outputs: {alerts: select 1}", "both python and SQL for alerts"),
        ("python: jobs.score, outputs: alerts", "python must be module:function"),
        ("python: 'jobs.py:score', outputs: alerts", "python must be module:function"),
        ("pyton: 'j:f', outputs: alerts", "Did you mean python?"),
        ("python: 'j:f'", "needs the key outputs"),
        ("python: 'j:f', outputs: []", "outputs must not be empty"),
        ("python: 'j:f', outputs: alert", "not a store of shop. Did you mean alerts?"),
        ("python: 'j:f', outputs: orders", "writes orders, which is a source, not a store"),
        ("python: 'j:f', outputs: risk.private", "writes risk.private, which is not shared"),
        ("python: 'j:f', outputs: [alerts, shop.alerts]", "writes shop.alerts twice"),
        ("python: 'j:f', outputs: alerts, timeout: 0s", "timeout must be above zero"),
        ("outputs: {alerts: gone.sql}", "Cannot read gone.sql"),
        ("outputs: {alerts: delete from orders}", "must be a SELECT"),
        ("outputs: {alerts: table risk.private}", "reads risk.private, which is not shared"),
        ("outputs: {alerts: table a}", "an analysis, which has no table. Read one of its stores"),
        ("outputs: {alerts: table alerts}", "the next: shop.a -> shop.alerts -> shop.a."),
    ],
)
def test_one_mistake_in_an_analysis_is_one_problem(project, problems, analysis, words):
    body = f"sources: {{orders: {{file: o}}}}\nstores: {{alerts: }}\nanalyses:\n  a: {{{analysis}}}"
    [problem] = problems(project(body), project(RISK, "risk"))
    assert problem.startswith("shop/rerail.yaml:5: ")
    assert words in problem


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("stores: {s: {table_strategy: merge}}", "Store s has table_strategy merge but no key"),
        ("stores: {s: }\nqueries: {s: {sql: select 1}}", "is taken by the store"),
        ("tracks: {t: {roots: a, exclude: risk.cases}}", "shop.a is both a root and excluded"),
        ("tracks: {t: {roots: risk.cases, exclude: a*}}", "shop.a is both a root and excluded"),
        ("tracks: {t: {roots: risk.cases, exclude: risk.cases}}", "risk.cases is both a root"),
    ],
)
def test_one_mistake_about_a_store_is_one_problem(project, problems, body, words):
    shop = project(body + "\nanalyses: {a: {outputs: {risk.cases: select 1}}}")
    [problem] = problems(shop, project(RISK, "risk"))
    assert words in problem


def test_a_change_may_not_take_away_a_store_that_is_written(project, problems, catalog):
    found = problems(project("stores: {cases: }", "risk"), applied=catalog)
    assert [problem.partition(", which is not shared")[0] for problem in found] == [
        "shop/rerail.yaml:6: The applied analysis shop.big writes risk.cases",
        "shop/rerail.yaml:10: The applied query shop.open reads risk.cases",
    ]


def test_the_analyses_of_a_virtual_store_leave_no_table(project, problems):
    stores = "stores: {v: {table_strategy: virtual}, kept: }"
    analyses = "a: {outputs: {v: select 1}}, b: {outputs: {v: select 1, kept: select 2}}"
    [problem] = problems(project(f"{stores}\nanalyses: {{{analyses}}}"))
    assert "shop.kept must be virtual too" in problem
