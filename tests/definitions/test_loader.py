import pytest

from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.catalog import Catalog

FINANCE = "sources: {rates: {file: r.csv, shared: true}, secret: {file: s.csv}}"
SHOP = """
    keep_runs: 5
    keep_for: 1h
    sources:
      orders: {file: o.csv, keep_runs: 3}
    queries:
      revenue:
    exports:
      report: {input: revenue, file: out.csv}
    tracks:
      daily: {roots: [report, +revenue], exclude: [orders, tmp_*, finance.*]}
"""
REVENUE = {"queries/revenue.sql": "select * from orders, finance.rates;\n"}


@pytest.fixture
def catalog(project):
    return load_catalog([project(SHOP, files=REVENUE), project(FINANCE, "finance")])


def test_names_are_resolved(catalog):
    assert list(catalog.stages["shop.revenue"].inputs) == ["finance.rates", "shop.orders"]
    assert list(catalog.stages["shop.report"].inputs) == ["shop.revenue"]
    assert str(catalog.stages["shop.report"].place) == "shop/rerail.yaml:9"
    daily = catalog.tracks["shop.daily"]
    assert daily.roots == ("shop.report", "+shop.revenue")
    assert daily.exclude == ("shop.orders", "shop.tmp_*", "finance.*")


def test_a_stage_takes_unset_retention_from_its_project(catalog):
    orders, report = (catalog.stages[name].definition for name in ("shop.orders", "shop.report"))
    assert (orders.keep_runs, orders.keep_for, report.keep_runs) == (3, 3600, 5)


def test_a_catalog_survives_json(catalog):
    stored = Catalog.model_validate_json(catalog.model_dump_json())
    assert stored == catalog
    assert load_catalog([], Installed(stored)).model_dump_json() == catalog.model_dump_json()


@pytest.mark.parametrize(
    ("settings", "is_same"),
    [
        ("sql: '  select 1 ; ', queue: big, keep_runs: 9, shared: true", True),
        ("sql: one.sql, table_strategy: overwrite", True),
        ("sql: select 2", False),
        ("sql: select 1, table_strategy: append", False),
    ],
)
def test_a_contract_covers_only_what_affects_rows(project, settings, is_same):
    def contracts(body):
        folder = project(body, files={"one.sql": "\nselect 1\n"})
        return load_catalog([folder]).stages["shop.q"].contracts

    changed = contracts(f"keep_for: 1d\nqueries: {{q: {{{settings}}}}}")
    assert (changed == contracts("queries: {q: {sql: select 1}}")) == is_same


def test_every_problem_is_listed_once(project, problems):
    folder = project("""
        sources:
          orders:
            fiel: o.csv
          items: {file: i.csv, table_strategy: merge, trim: maybe}
          stock: {file: s.csv, table_strategy: merge, keys: id}
        queries:
          a: {sql: "select * from orders, stock, itemz", table_strategy: apend}
          b: {sql: "select * from finance.secret, finance.rate"}
          c: {sql: select * from report}
          d: {sql: select * from e}
          e: {sql: select * from d}
          items: {sql: select 1}
        exports:
          report: {input: a}
        tracks:
          daily:
            roots:
              - report
              - repot
            exclude: [rep*]
    """)
    expected = [
        (4, "Source orders has an unknown key fiel. Did you mean file?"),
        (5, "Source items has table_strategy merge but no key. Add `key: [COLUMN]`."),
        (5, "Source items: trim must be true or false, not 'maybe'."),
        (6, "Source stock has an unknown key keys. Did you mean key?"),
        (8, "Query a reads itemz, which is not a stage or store of shop. Did you mean items?"),
        (8, "Query a: table_strategy must be 'overwrite', 'append', 'merge', 'scd2', "
            "'layout', 'virtual' or 'view', not 'apend'. Did you mean append?"),
        (9, "Query b reads finance.rate, which is not a stage or store of finance. "
            "Did you mean finance.rates?"),
        (9, "Query b reads finance.secret, which is not shared. Give it `shared: true`."),
        (10, "Query c reads report, an export, which has no table. Read its input."),
        (11, "A cycle, in which each depends on the next: shop.d -> shop.e -> shop.d."),
        (13, "The name items is taken by the source at shop/rerail.yaml:5."),
        (15, "Export report needs the key file."),
        (20, "Track daily has the root repot, which is not a stage or store of shop. "
            "Did you mean report?"),
        (21, "Track daily: shop.report is both a root and excluded. Remove one of the two."),
    ]  # fmt: skip
    found = problems(folder, project(FINANCE, "finance"))
    assert found == [f"shop/rerail.yaml:{line}: {text}" for line, text in expected]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("source: {a: {file: a}}\nqueries: {q: {sql: table a}}", "Did you mean sources?"),
        ("sources: [a]\nqueries: {q: {sql: table a}}", "sources must be a mapping"),
        ("sources: {a: a.csv}\nqueries: {q: {sql: table a}}", "Source a must be a mapping"),
        ("sources: {Abc: {file: a}}\nqueries: {q: {sql: table Abc}}", "must be lower-case"),
        ("sources: {a: {file: a, nulls: NULL}}", "such as [NULL, NA]"),
        ("sources: {a: {file: a, columns: {x: int unique}}}", "columns.x must be the name of"),
        ("sources: {a: {file: a, latest_by: t}}", "latest_by but no key"),
        ("sources: {a: {file: a, key: [[x]]}}", "each item of key must be text"),
        ("sources: {a: {file: a, skip_rows: -1}}", "must be at least 0"),
        (
            "sources: {a: {file: }}",
            "needs one of the keys file, postgres, database, python and dlt",
        ),
        ("keep_for: soon", "keep_for must be seconds, or a duration"),
        ("queries: {q: }", "needs the key sql, or a file queries/q.sql"),
        ("queries: {q: {sqll: select 1}}", "Did you mean sql?"),
        ("queries: {q: {sql: gone.sql}}", "Cannot read gone.sql"),
        ("queries: {q: {sql: table q}}", "shop.q -> shop.q"),
        ("queries: {q: {sql: select 1, inputs: {a: {lod: all}}}}", "Did you mean load?"),
        ("queries: {q: {sql: select 1, inputs: [a]}}", "reads a, which is not a stage"),
        ("exports: {e: {input: crm.people, file: f.csv}}", "there is no project crm"),
        ("tracks: {t: {roots: []}}", "roots must not be empty"),
        ("tracks: {t: {roots: [[a]]}}", "each item of roots must be text"),
        ("tracks: {t: {roots: t}}", "is a track, not a stage"),
    ],
)
def test_one_mistake_is_one_problem(project, problems, body, words):
    [problem] = problems(project(body))
    assert problem.startswith("shop/rerail.yaml:2: ")
    assert words in problem


@pytest.mark.parametrize("name", ["rerail", "rerail_data", "pg_x", "information_schema"])
def test_reserved_project_names(project, problems, name):
    [problem] = problems(project(name=name))
    assert "reserved name" in problem


@pytest.mark.parametrize(
    ("body", "words"),
    [("queries: {a: {sql: select 2}}", "both here and in"), ("sources: {a: {file: a}}", "taken")],
)
def test_a_query_file_takes_its_name(project, problems, body, words):
    [problem] = problems(project(body, files={"queries/a.sql": "select 1"}))
    assert words in problem


def test_two_folders_cannot_hold_one_project(project, problems):
    [problem] = problems(project(), project(folder="copy"))
    assert problem.startswith("copy/rerail.yaml:1: ")
    assert "also named shop" in problem


def test_a_project_is_replaced_by_name_or_by_folder(project, catalog, tmp_path):
    moved = load_catalog([project(folder="elsewhere")], Installed(catalog))
    assert list(moved.stages) == ["finance.rates", "finance.secret"]
    (tmp_path / "shop/queries/revenue.sql").unlink()
    renamed = load_catalog([project(name="store", folder="shop")], Installed(catalog))
    assert list(renamed.projects) == ["finance", "store"]


@pytest.mark.parametrize(
    ("finance", "words"),
    [
        (
            "",
            "shop/rerail.yaml:7: The applied query shop.revenue reads finance.rates, which is not",
        ),
        ("sources: {rates: {file: r.csv}}", "which is not shared"),
        ("sources: [", "finance/rerail.yaml:3: Not valid YAML"),
    ],
)
def test_a_change_may_not_break_an_applied_project(project, problems, catalog, finance, words):
    [problem] = problems(project(finance, "finance"), applied=catalog)
    assert words in problem


def test_a_change_may_not_break_an_applied_track(project, problems):
    ops = project("tracks: {t: {roots: finance.rates}}", "ops")
    applied = load_catalog([ops, project(FINANCE, "finance")])
    [problem] = problems(project("", "finance"), applied=applied)
    assert problem.startswith("ops/rerail.yaml:2: The applied track ops.t names finance.rates")


def test_the_order_of_applying_does_not_matter(project, catalog, tmp_path):
    shop_first = load_catalog([tmp_path / "shop"])
    assert shop_first.stages["shop.revenue"].sql.reads_unmanaged
    assert load_catalog([tmp_path / "finance"], Installed(shop_first)) == catalog


def test_a_cycle_through_an_applied_project(project, problems):
    applied = load_catalog([project("queries: {q: {sql: table b.q, shared: true}}", "a")])
    [problem] = problems(
        project("queries: {q: {sql: table a.q, shared: true}}", "b"), applied=applied
    )
    assert (
        problem == "b/rerail.yaml:2: A cycle, in which each depends on the next: b.q -> a.q -> b.q."
    )


def test_a_chain_deeper_than_the_stack(project):
    chain = [f"  q{n}: {{sql: table q{n + 1}}}" for n in range(2000)]
    folder = project("\n".join(["queries:", *chain, "  q2000: {sql: select 1}"]))
    assert len(load_catalog([folder]).stages) == 2001


def test_too_many_stages(project, problems):
    [problem] = problems(project("sources:\n" + "".join(f"  s{n}:\n" for n in range(50_001))))
    assert "limited to 50,000 stages" in problem


def test_two_exports_cannot_have_one_file(project, problems):
    exports = "a: {input: q, file: out.csv}, b: {input: q, file: ./out.csv}"
    [problem] = problems(project(f"queries: {{q: {{sql: select 1}}}}\nexports: {{{exports}}}"))
    assert "shop.b has the file of shop.a" in problem


EARLIER = """
    queries:
      a: {sql: select 1 as id}
      b:
        sql: |
          select id
          from a;
"""


@pytest.mark.parametrize(
    "later",
    [
        EARLIER,
        "\n    # moved down" + EARLIER,
        EARLIER.replace("select id", "select id, now()"),
        EARLIER.replace("      b:", "      c: {sql: select 2}\n      b:\n        inputs: [c]"),
    ],
)
def test_sql_is_bound_alike_whatever_was_applied_before(project, later):
    applied = load_catalog([project(EARLIER)])
    fresh = load_catalog([project(later)]).stages["shop.b"]
    again = load_catalog([project(later)], Installed(applied)).stages["shop.b"]
    assert (again.sql, again.inputs) == (fresh.sql, fresh.inputs)


def test_unchanged_sql_that_has_lost_its_input_is_refused_at_that_line(project, problems):
    applied = load_catalog([project(EARLIER)])
    without = project(EARLIER.replace("a: {", "z: {"))
    assert problems(without, applied=applied) == problems(without)
