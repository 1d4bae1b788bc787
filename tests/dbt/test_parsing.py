"""A dbt project becomes stages. Parsing takes seconds, so each test asks much of one parse."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from rerail.coordinator.planning.resolution import plan_for
from rerail.definitions.discovery import is_current
from rerail.definitions.loader import load_catalog
from rerail.ledger import bundles
from rerail.schemas.errors import DefinitionError, UsageError
from tests.dbt.projects import KEY, PROFILES, PROJECT, write_dbt

pytestmark = pytest.mark.slow

LONG = "a_name_that_is_longer_than_postgresql_would_keep_of_any_identifier"
WITH_SEARCH_PATH = PROFILES.replace("threads: 1", "threads: 1, search_path: other")
SECRET = "\"{{ env_var('DBT_ENV_SECRET_NAME') }}\""
DEFAULT_SELECTOR = "selectors: [{name: most, default: true, definition: 'tag:daily'}]"
GRAPH = {
    "seeds/countries.csv": "code\nNL\n",
    "models/sources.yml": """
        sources:
          - {name: app, schema: raw, tables: [{name: users}, {name: events}]}
          - {name: seeded, schema: marts, tables: [{name: countries}]}
        models:
          - {name: priced, latest_version: 2, versions: [{v: 1}, {v: 2}]}
          - {name: orders, description: One row an order}
    """,
    "models/staging/stg_users.sql": "select * from {{ source('app', 'users') }}",
    "models/staging/stg_events.sql": "select * from {{ source('app', 'events') }}",
    "models/passing.sql": "{{ config(materialized='ephemeral') }}"
    "select * from {{ ref('stg_users') }}",
    "models/orders.sql": "{{ config(tags='daily') }} select * from {{ ref('passing') }}",
    "models/Report.sql": """
        {{ config(tags='daily', schema='fin', alias='Summary', meta={'owner': 'finance'}) }}
        select 1 from {{ ref('orders') }}, {{ source('seeded', 'countries') }}
    """,
    "models/priced_v1.sql": "select 1 as n",
    "models/priced_v2.sql": "select 2 as n",
    f"models/{LONG}.sql": "{{ config(alias='long') }} select 1 as n",
    "dbt_packages/kit/dbt_project.yml": "name: kit\nmodels: {+materialized: table, +schema: kit}",
    "dbt_packages/kit/models/orders.sql": "select 1 as n",
}
OWN = """
queries: {top: {sql: select * from orders}}
exports: {sheet: {input: top, file: top.csv}}
tracks:
  daily: {roots: ["+tag:daily"], exclude: [staging]}
"""


def write_project(root, name, text):
    (root / name).mkdir(exist_ok=True)
    (root / name / "rerail.yaml").write_text(f"project: {name}\n{text}")
    return root / name


def problems_of(folder):
    with pytest.raises(DefinitionError) as raised:
        load_catalog([folder])
    return raised.value.problems


def test_nodes_become_stages_that_selectors_choose_from(tmp_path):
    folder = write_dbt(tmp_path, GRAPH)
    files = {*folder.rglob("*")}
    shop = write_project(tmp_path, "shop", KEY + OWN)
    raw = write_project(tmp_path, "raw", "sources: {users: {file: users.csv, shared: true}}")
    catalog = load_catalog([shop, raw])

    assert {*folder.rglob("*")} == files
    stages = {name.partition(".")[2]: it for name, it in catalog.stages.items()}
    assert stages["report"].published_as == "marts_fin.Summary"
    assert stages["kit__orders"].published_as == "marts_kit.orders"
    assert [len(name) for name in stages if name.startswith(LONG[:50])] == [63]
    assert [*stages["report"].inputs] == ["shop.countries", "shop.orders"]
    assert [*stages["orders"].inputs] == ["shop.stg_users"]
    assert [*stages["stg_users"].inputs] == ["raw.users"]
    assert stages["orders"].definition.description == "One row an order"
    assert str(stages["orders"].place) == "analytics/models/orders.sql:1"
    volatile = {name for name, it in stages.items() if it.contracts[it.name].is_volatile}
    assert volatile == {"stg_events"}

    def planned(*roots, target=None, exclude=()):
        steps = plan_for(catalog, target, roots, exclude)[1].steps
        return " ".join(sorted(it.stage.partition(".")[2] for it in steps))

    assert {*planned(target="build").split()} == stages.keys() - {"users", "top", "sheet"}
    for selector, expected in {
        "tag:daily": "orders report",
        "shop.orders": "orders",
        "+shop.orders": "orders stg_users users",
        "orders+,package:this": "orders report",
        "stg_users+": "orders report sheet stg_users top",
        "stg_users+2": "orders stg_users",
        "1+Report": "countries orders report",
        "@stg_users": "countries orders report sheet stg_users top users",
        "staging": "stg_events stg_users",
        "models/staging package:kit": "kit__orders stg_events stg_users",
        "source:app.events+": "stg_events",
        "source:app": "users",
        "config.meta.owner:finance": "report",
        "priced": "priced_v1 priced_v2",
        "priced.v2": "priced_v2",
        "raw.users": "orders report sheet stg_users top users",
    }.items():
        assert planned(selector) == expected, selector
    assert planned(target="daily") == "countries orders report users"
    assert planned("stg_users+", exclude=["tag:daily"]) == "sheet stg_users top"
    last = plan_for(catalog, None, ["stg_users Report"])[1].steps[-1]
    assert (last.stage, last.after) == ("shop.report", ("shop.stg_users",))
    for selector, words in {"tag:none": "selects no stage", "state:new": "no selector"}.items():
        with pytest.raises(UsageError, match=words):
            planned(selector)

    alone = load_catalog([shop]).stages["shop.stg_users"]
    assert not alone.inputs and alone.contracts[alone.name].is_volatile
    write_project(tmp_path, "shop", KEY + "queries: {orders: {sql: select 1}}")
    assert problems_of(shop) == [
        "analytics/models/orders.sql:1: The name orders is taken by the query at "
        "shop/rerail.yaml:3."
    ]


def test_an_edit_changes_the_logic_of_just_the_nodes_that_use_it(tmp_path, monkeypatch):
    def write(n):
        monkeypatch.setenv("REGION", f"region {n}")
        files = {
            "dbt_project.yml": f"{PROJECT}vars: {{day: {n}, fixed: 1}}",
            "macros/all.sql": "{% macro outer() %}{{ adapter.dispatch('inner')() }}{% endmacro %}"
            f"{{% macro postgres__inner() %}}{n}{{% endmacro %}}"
            f"{{% macro postgres__dateadd(a, b, c) %}}{n}{{% endmacro %}}"
            "{% macro same() %}{{ var('fixed') }}{% endmacro %}",
            "seeds/seeded.csv": f"n\n{n}\n",
            "models/by_macro.sql": "select {% if execute %}{{ outer() }}{% endif %}",
            "seeds/spaced.csv": "text\nx" + " " * n,
            "models/by_builtin.sql": "select {{ dbt.last_day('day', 'month') }}",
            "models/by_computed_macro.sql": "select {{ analytics['ou' ~ 'ter']() }}",
            "models/by_var.sql": "select {{ var('day') }}",
            "models/by_computed_var.sql": "select {{ var('d' ~ 'ay') }}",
            "models/by_environment.sql": "select '{{ env_var('REGION') }}'",
            "models/passing.sql": f"{{{{ config(materialized='ephemeral') }}}} select {n}",
            "models/by_ephemeral.sql": "select * from {{ ref('passing') }}",
            "models/by_config.sql": "select 1",
            "models/described.sql": "select {{ same() }} as day from {{ ref('seeded') }}",
            "models/all.yml": f"""
                models:
                  - {{name: by_config, config: {{unlogged: {n == 1}}}}}
                  - name: described
                    description: text {n}
                    config: {{tags: [t{n}]}}
                    columns: [{{name: c{n}, description: text}}]
            """,
        }
        write_dbt(tmp_path, files)

    def changed():
        nonlocal catalog
        assert not is_current(catalog.projects["shop"])
        before, catalog = catalog, load_catalog([shop])
        assert is_current(catalog.projects["shop"])
        stages = catalog.stages.items()
        return {name[5:] for name, it in stages if it.contracts != before.stages[name].contracts}

    write(1)
    shop = write_project(tmp_path, "shop", KEY)
    catalog = load_catalog([shop])
    write(2)
    assert changed() == {name[5:] for name in catalog.stages} - {"described"}

    # An edit outside the Jinja needs no dbt.
    monkeypatch.setattr("rerail.definitions.dbt.parsing._COMMAND", ("false",))
    write_dbt(tmp_path, {"models/by_var.sql": "select 1 + {{ var('day') }}"})
    assert changed() == {"by_var"}
    assert load_catalog([shop]) == catalog
    write_dbt(tmp_path, {"models/by_var.sql": "select 1 + {{ var('fixed') }}"})
    assert "dbt ended with the status 1" in problems_of(shop)[0]


def test_what_cannot_be_run_exactly_is_refused_by_name(tmp_path):
    files = {
        "models/stored.sql": "{{ config(materialized='mine') }} select 1",
        "models/piled.sql": "{{ config(materialized='incremental', incremental_strategy='mine') }}"
        "select 1",
        "models/scored.py": "def model(dbt, session):\n    return None\n",
        "models/far.sql": "select * from {{ source('crm', 'people') }}",
        "models/all.yml": "sources: [{name: crm, database: sales, tables: [{name: people}]}]",
        "macros/own.sql": "\n{% macro postgres__create_table_as(a, b, c) %}{% endmacro %}",
    }
    write_dbt(tmp_path, files)
    said = "\n".join(problems_of(write_project(tmp_path, "shop", KEY)))
    for words in (
        "models/stored.sql:1: Model stored has the materialization mine",
        "models/piled.sql:1: Model piled has the incremental strategy mine",
        "models/scored.py:1: Model scored is written in Python",
        "models/far.sql:1: Model far reads crm.people from another database, sales",
        "macros/own.sql:2: The macro postgres__create_table_as changes how dbt writes",
    ):
        assert f"analytics/{words}" in said


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"models/a.sql": "\nselect 1\n{% if %}"}, "analytics/models/a.sql:3", "Expected an"),
        ({"models/a.sql": "select *\nfrom {{ ref('b') }}"}, "analytics/models/a.sql:2", "'b'"),
        ({"profiles.yml": PROFILES.replace("postgres", "duckdb")}, "shop/rerail.yaml:2", "duckdb"),
        ({"packages.yml": "packages: [{local: ../kit}]"}, "analytics/packages.yml:1", "dbt deps"),
        ({"profiles.yml": PROFILES.replace('""', "1234")}, "shop/rerail.yaml:2", ": a value is"),
        ({"profiles.yml": WITH_SEARCH_PATH}, "shop/rerail.yaml:2", "has a search_path"),
        ({"profiles.yml": PROFILES.replace("nobody", SECRET)}, "shop/rerail.yaml:2", "its user"),
        ({"models/a.sql": f"select {SECRET}"}, "shop/rerail.yaml:2", "Secret env vars"),
        ({"selectors.yml": DEFAULT_SELECTOR}, "analytics/selectors.yml:1", "most is the default"),
    ],
)
def test_an_error_in_parsing_is_one_line_with_its_place(tmp_path, monkeypatch, files, place, words):
    monkeypatch.setenv("DBT_ENV_SECRET_NAME", "hush")
    write_dbt(tmp_path, files)
    (problem,) = problems_of(write_project(tmp_path, "shop", KEY))
    assert problem.startswith(f"{place}: ") and words in problem and "\n" not in problem


async def test_a_bundle_holds_no_secret_and_goes_with_its_versions(shop, tmp_path, monkeypatch):
    for name in ("DBT_ENV_SECRET_HOST", "DBT_ENV_CUSTOM_ENV_JOB", "PASS", "REGION"):
        monkeypatch.setenv(name, f"hush-{name}")
    profiles = PROFILES.replace('""', "\"hush{{ env_var('PASS') }}\"")
    files = {
        "profiles.yml": profiles.replace("/nowhere", "\"{{ env_var('DBT_ENV_SECRET_HOST') }}\""),
        ".env": "TOKEN=hush",
        "packages.yml": "packages: [] # hush",
        "models/a.sql": "select '{{ env_var('REGION') }}' as region",
    }
    write_dbt(tmp_path, files)
    await shop.define(KEY)
    assert not (await shop.define(KEY)).changed
    write_dbt(tmp_path, {"models/a.sql": "select '{{ env_var('REGION') }}' as area"})
    assert [it.name for it in (await shop.edit(KEY)).changes] == ["shop.a"]
    assert [it.name for it in (await shop.define(KEY)).changes] == ["shop.a"]
    assert (await shop.status("a")).name == "shop.a"
    assert [it.stage for it in (await shop.client.plan("build")).steps] == ["shop.a"]

    tables = "select oid::regclass::text from pg_class where relkind = 'r' and relnamespace ="
    for (table,) in await shop.db.fetch(f"{tables} 'rerail'::regnamespace"):
        assert not await shop.db.fetch(f"select from {table} t where t::text like '%hush%'")
    stored = [
        ZipFile(BytesIO(it)) for (it,) in await shop.db.fetch("select content from rerail.bundles")
    ]
    assert len(stored) == 2
    assert not [name for it in stored for name in it.namelist() if b"hush" in it.read(name)]

    await shop.db.execute("delete from rerail.branches; delete from rerail.versions where id = 1")
    await bundles.delete_unused(shop.db)
    (digest,) = [it for (it,) in await shop.db.fetch("select digest from rerail.bundles")]
    await bundles.unpack(shop.db, digest, tmp_path / "unpacked")
    assert "as area" in (tmp_path / "unpacked/project/models/a.sql").read_text()
