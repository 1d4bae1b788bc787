"""What a render sees, when it is repeated, and how it fails."""

import psutil
import pytest

from tests.dbt.parity import Twins
from tests.dbt.projects import KEY, write_dbt
from tests.engine.harness import ended, open_shop
from tests.engine.test_server_settings import configure

pytestmark = pytest.mark.slow

SEEDS = {
    "dbt_project.yml": """
        name: analytics
        profile: analytics
        models: {+materialized: table}
        seeds:
          analytics:
            typed: {+quote_columns: false, +column_types: {Zip: varchar(5), Price: "numeric(6,2)"}}
    """,
    "seeds/codes.csv": (
        "Code,kind,share,whole,is_on,day,at,note,nothing\n"
        "00123,a,1.5,1.0,true,2027-01-02,2027-01-02 03:04:05,it's a \\,\n"
        '7,b,-2e3,2,FALSE,,2027-01-02T03:04:05+02:00,"null",\n'
    ),
    "seeds/typed.csv": "Zip,Price\n00123,1.005\n,\n",
    "seeds/empty.csv": "id\n",
}
MODELS = {
    "models/raw.yml": "sources: [{name: raw, tables: [{name: notes}]}]",
    "models/inner.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('codes') }}",
    "models/outer.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('inner') }}",
    "models/shown.sql": "{{ config(materialized='view') }} select kind from {{ ref('outer') }}",
    "models/kept.sql": "{{ config(materialized='materialized_view') }} table {{ ref('shown') }}",
    "models/noted.sql": "select notes.* from {{ source('raw', 'notes') }}",
    "models/pivot.sql": """
        {{ config(materialized='view') }}
        select 0 as first
        {% for (kind,) in run_query("select kind from " ~ ref('shown') ~ " order by 1") or [] %}
          , count(*) filter (where kind = '{{ kind }}') as {{ kind }}
        {% endfor %}
        from {{ ref('shown') }}
    """,
    "models/described.sql": """
        select '{{ ref('typed') }}' as name
        {% for it in adapter.get_columns_in_relation(ref('typed')) %}
          , '{{ it.data_type }}' as {{ it.name }}
        {% endfor %}
          , '{{ load_relation(ref('typed')).type }} {{ load_relation(ref('shown')).type }}' as kinds
    """,
    "models/listed.sql": """
        -- {{ ref('codes') }} {{ ref('shown') }}
        {% set found = run_query("select table_name, table_type from " ~ database
          ~ ".information_schema.tables where table_name in ('codes', 'shown') order by 1") %}
        select $${{ found.rows | map('list') | list if execute }}$$ as tables
          , '{{ (list_relations_without_caching(this.without_identifier()) or [])
              | selectattr('name', 'eq', 'codes') | map(attribute='type') | join }}' as kind
          , '{{ adapter.get_relation(database, 'raw', 'notes').type }}' as outside
          , '{{ adapter.get_relation(database, schema, 'absent') }}' as absent
    """,
    "models/valued.sql": r"""
        {% set found = run_query("select *, 1.1::real r, interval '26 h' i, array['a,', null] l,"
          ~ " '{\"a\": 1}'::jsonb j, E'\\t\\n' t, at::timestamptz z, md5('')::uuid u from "
          ~ ref('codes') ~ " order by 1") %}
        select $${{ found.rows | map('list') | list | map('join', '|') | join if execute }}$$ txt
    """,
}


def actions(execution):
    return {step.stage.partition(".")[2]: step.action for step in execution.steps if step.stage}


def dbt_processes():
    children = psutil.Process().children(recursive=True)
    return {
        it.pid
        for it in children
        if it.status() != "zombie" and "rerail.dbt.serving" in it.cmdline()
    }


async def test_tables_views_and_seeds_are_what_dbt_builds(shop, fresh_servers):
    project = write_dbt(shop.root, SEEDS | MODELS)
    with fresh_servers() as others:
        twins = Twins(shop, project, others.database_url)
        await twins.execute("create schema raw; create table raw.notes as select 'x'::char(2) note")
        assert await twins.build() == []
    ran = {name for name, it in actions(await shop.run("build")).items() if it != "skip"}
    assert ran == {"noted", "listed", "pivot"}

    write_dbt(shop.root, {"seeds/codes.csv": "kind,at\nc,2027-01-01\n"})
    await twins.by_rerail({})
    assert [*await shop.columns("marts.pivot")] == ["first", "c"]
    assert await shop.rows("marts.kept") == [("c",)]
    await shop.rollback("build")
    assert await shop.rows("marts.pivot") == [(0, 1, 1)]


async def test_a_render_finds_tables_that_parsing_did_not_see(shop):
    project = """
        name: analytics
        profile: analytics
        models: {+materialized: table}
        seeds: {analytics: {gone: {+post-hook: "{% do adapter.drop_relation(this) %}"}}}
    """
    files = {
        "seeds/price.csv": "id\n7\n",
        "seeds/gone.csv": "id\n",
        "models/raw.yml": "sources: [{name: marts, tables: [{name: price}, {name: plan}]}]",
        "models/first.sql": """
            {% set has_price = adapter.get_relation(database, 'marts', 'price') %}
            select id from {{ source('marts', 'price' if has_price else 'plan') }}
        """,
        "models/second.sql": "select * from {{ ref('first') }}",
        "models/third.sql": """
            select id, '{{ adapter.get_relation(database, 'marts', 'first').type }}' as kind
            from {{ ref('second') }}
        """,
    }
    write_dbt(shop.root, {"dbt_project.yml": project, **files})
    await shop.define(KEY)
    await shop.run("build")
    assert await shop.rows("marts.third") == [(7, "table")]
    assert await shop.rows("marts.gone") is None


CALLS = "select {{ run_query('select public.first_id()').rows[0][0] if execute }} as id"


async def test_what_a_render_reads_and_how_it_fails(shop, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2222")
    when_run = "{{% if execute %}}{}{{% endif %}} select 1 as id".format
    write_dbt(
        shop.root,
        {
            "models/base.sql": "select 1 as id",
            "models/timed.sql": "select '{{ run_started_at }} {{ invocation_id }}' as it",
            "models/timed_too.sql": "select '{{ stamp() }}' as it",
            "models/dated.sql": "select {{ modules.datetime.date.today().year }} as it",
            "models/secret.sql": "select '{{ env_var('TOKEN') }}'::int",
            "models/inner.sql": "{{ config(materialized='ephemeral') }}\nselect\n  nothing",
            "models/outer.sql": "select *\nfrom {{ ref('inner') }}",
            "models/typo.sql": "\n\n{{ config(\ntags='a') }}\nselect {{ 'id' }},\n idd\n"
            "from {{ ref('base') }}",
            "models/raises.sql": "\n-- one\n" + when_run("{{ give_up() }}"),
            "models/writes.sql": when_run("{% do run_query('create table public.made ()') %}"),
            "models/counts.sql": when_run("{% do run_query(\"select nextval('public.n')\") %}"),
            "models/chosen.sql": when_run("{{ 'a' if model.unique_id in selected_resources }}"),
            "models/hosted.sql": "select '{{ target.host }}' as it",
            "models/dumped.sql": "select '{{ target | tojson }}'::jsonb ?| '{host,port}' as it",
            "models/stored.sql": when_run(
                "{% do run_query(\"select relkind from pg_class where relname = 'base'\") %}"
            ),
            "models/listed.sql": when_run(
                '{% do run_query("select relname from pg_class where'
                " relnamespace = 'marts'::regnamespace and relkind = 'r'\") %}"
            ),
            "models/kinds.sql": "select table_name::text from information_schema.tables"
            " where table_schema = 'marts' and table_type = 'BASE TABLE'",
            "models/namesake.sql": when_run(
                '{% do run_query("select from pg_indexes'
                " where tablename = 'base' and schemaname = 'public'\") %}"
            ),
            "models/hidden.sql": CALLS,
            "models/declared.sql": "-- depends_on: {{ ref('base') }}\n" + CALLS,
            "models/unlinked.sql": "select * from marts.base",
            "models/waits.sql": when_run("{% do run_query('table public.locked') %}"),
            "macros/all.sql": """
                {% macro stamp() %}{{ run_started_at }} {{ invocation_id }}{% endmacro %}
                {% macro give_up() %}{{ exceptions.raise_compiler_error('No.') }}{% endmacro %}
            """,
        },
    )
    await shop.db.execute("create sequence public.n; create table public.locked ()")
    await shop.db.execute("""
        create function public.first_id() returns int language plpgsql stable
        as $$ begin return (select id from marts.base); end $$""")
    await shop.define(KEY + "tracks: {good: {roots: [base, timed, timed_too, dated, namesake]}}")
    await shop.run("good")
    first, processes = await shop.rows("marts.timed"), dbt_processes()
    assert first == await shop.rows("marts.timed_too")
    again = actions(await shop.run("good"))
    assert {name for name in again if again[name] == "skip"} == {"base"}
    assert await shop.rows("marts.timed") != first

    errors = {
        "secret": 'secret.sql:1: invalid input syntax for type integer: "***"',
        "outer": 'inner.sql:3: column "nothing" does not exist',
        "typo": 'typo.sql:6: column "idd" does not exist\n  idd\n  ^',
        "raises": "raises.sql:3: No.\nIn the macro give_up of macros/all.sql.",
        "writes": "writes.sql:1: A render may only read",
        "counts": "counts.sql:1: cannot execute nextval() in a read-only transaction",
        "chosen": "chosen.sql:1: It uses `selected_resources`",
        "hosted": "hosted.sql:1: It uses `target.host`",
        "stored": "stored.sql:1: It looks up marts.base in pg_class",
        "listed": "listed.sql:1: It looks up marts in pg_class",
        "kinds": "kinds.sql:1: It looks up marts in information_schema.tables",
        "hidden": "hidden.sql:1: It reads shop.base through a view or a function",
        "unlinked": "unlinked.sql:1: It reads shop.base without a `ref`",
    }
    for name, expected in errors.items():
        error = (await shop.run(name, expect="failed")).steps[0].error
        assert error.startswith(f"analytics/models/{expected}") and "hunter" not in error, error

    write_dbt(shop.root, {"models/base.sql": "select 2 as id"})
    await shop.define(KEY)
    await shop.run(roots=["base", "declared", "dumped"])
    assert await shop.rows("marts.dumped") == [(False,)]
    assert await shop.rows("marts.base") == await shop.rows("marts.declared") == [(2,)]
    assert dbt_processes() == processes

    async with shop.connection() as other, other.transaction():
        await other.execute("lock public.locked")
        waiting = await shop.client.run("waits")
        await shop.until(
            "select bool_or(not granted) from pg_locks where relation = 'locked'::regclass"
        )
        await shop.run("timed")
        await shop.client.cancel(waiting.id)
        await ended(waiting, "cancelled")
    await shop.run("waits")
    assert processes.isdisjoint(dbt_processes())


async def test_models_run_under_the_roles_settings_or_not_at_all(servers, tmp_path):
    times = "'01/02/2024'::date::text as day, to_timestamp(0)::text as start"
    write_dbt(tmp_path, {"models/times.sql": f"select {times}"})
    configure(servers, datestyle="SQL, DMY", timezone="Asia/Tokyo", extra_float_digits=3)
    async with open_shop(servers, tmp_path) as shop:
        await shop.define(KEY)
        await shop.run("build")
        assert await shop.rows("marts.times") == [("2024-02-01", "1970-01-01 09:00:00+09")]
    configure(servers, extra_float_digits=0)
    async with open_shop(servers, tmp_path) as shop:
        run = await ended(await shop.client.rebuild("times"), "failed")
        assert "ALTER ROLE CURRENT_USER SET extra_float_digits = 1" in run.steps[0].error
