"""What a model's contract, indexes and hooks do not let through."""

import pytest

from rerail.schemas.dbt import Node
from rerail.schemas.dbt_hooks import HookError, statements
from rerail.schemas.errors import DefinitionError
from tests.commits.support import upkeep
from tests.dbt.projects import KEY, write_dbt
from tests.engine.harness import ended
from tests.erase.support import ADA, PEOPLE, erase, load, traces

pytestmark = pytest.mark.slow

FEED = "select * from outside.feed"


def incremental(settings, sql=FEED):
    return f"{{{{ config(materialized='incremental', {settings}) }}}} {sql}"


def errors(execution):
    return {it.stage.partition(".")[2]: it.error for it in execution.steps if it.error}


async def test_later_rows_that_break_a_rule_fail_their_step(shop):
    await shop.db.execute("create schema outside; create table outside.feed as select 1 id, 5 size")
    contract = "contract={'enforced': true}, on_schema_change='append_new_columns'"
    models = {
        "indexed": incremental("indexes=[{'columns': ['ID'], 'unique': true}]"),
        "keyed": incremental(contract, "select id, size from outside.feed"),
        "checked": incremental(contract, "select id, size from outside.feed"),
        "strict": incremental("on_schema_change='fail'"),
        "merged": incremental("incremental_strategy='merge', unique_key='id'"),
        "replaced": incremental("unique_key='id', pre_hook='update outside.calls set n = n + 1'"),
        "hidden": incremental("post_hook='select outside.tidy()'"),
    }
    folder = write_dbt(
        shop.root,
        {f"models/{name}.sql": sql for name, sql in models.items()}
        | {
            "models/models.yml": """
                models:
                  - name: keyed
                    constraints: [{type: primary_key, columns: [id]}]
                    columns: [{name: id, data_type: int}, {name: size, data_type: int}]
                  - name: checked
                    columns:
                      - {name: id, data_type: int}
                      - {name: size, data_type: int, constraints: [{type: not_null}]}
            """
        },
    )
    tidy = "create or replace function outside.tidy() returns void language plpgsql"
    tidy += " as $$ begin {} end $$"
    await shop.db.execute(f"create table outside.calls as select 0 n; {tidy.format('')}")
    await shop.define(KEY)
    await shop.run("build")
    await shop.db.execute(
        "insert into outside.feed values (1, null); alter table outside.feed add colour text;"
        + tidy.format("drop view marts.indexed;")
    )

    failed = errors(await shop.run("build", expect="failed"))
    expected = {
        "indexed": "Two rows have the same id, which is unique.",
        "keyed": "Its contract is broken: duplicate key value",
        "checked": 'Its contract is broken: null value in column "size"',
        "strict": "Its columns have changed (new: colour)",
        "merged": "MERGE command cannot affect row a second time",
        "hidden": "Its post-hook changes marts.indexed, which could not be undone.",
    }
    assert failed.keys() == expected.keys()
    for name, text in expected.items():
        assert failed[name].startswith(f"analytics/models/{name}.sql:1: {text}")
        assert await shop.rows(f"marts.{name}") == [(1, 5)]

    await shop.run("replaced")
    assert await shop.rows("marts.replaced") == [(1, 5), (1, None)]
    ((calls,),) = await shop.rows("outside.calls")
    assert calls > 1
    edited = models["replaced"].replace("select *", "select distinct *")
    (folder / "models/replaced.sql").write_text(edited)
    await shop.edit(KEY)
    await shop.run("replaced", branch="b")
    assert await shop.rows("outside.calls") == [(calls,)]

    (folder / "models/replaced.sql").write_text(edited.replace("='id'", "='size'"))
    with pytest.raises(Exception, match="its dbt strategy or unique_key changes"):
        await shop.define(KEY)


async def test_an_apply_refuses_writes_that_could_not_be_exact(shop):
    refused = {
        "post_hook='create index on {{ this }} (id)'": "List the index under `indexes`",
        "post_hook=\"delete from {{ ref('other') }}\"": "changes marts.other, which could not be",
        "pre_hook='set role someone'": "its pre-hook runs SET ROLE",
        "sql_header='create table t ();'": "its sql_header has a statement other than SET",
        "post_hook='do $$ begin delete from {{ this }}; end $$'": "names its model in a DO block",
        "grants={'insert': ['someone']}": "grants insert",
        "indexes=[{'columns': ['id'], 'type': 'gin'}]": "has an index of the type gin",
        "indexes=[{'columns': ['abs(id)']}]": "has an index on abs(id)",
    }
    files = {f"models/m{number}.sql": incremental(it) for number, it in enumerate(refused)}
    write_dbt(shop.root, {**files, "models/other.sql": "select 1 as id"})
    with pytest.raises(DefinitionError) as error:
        await shop.define(KEY)
    for number, text in enumerate(refused.values()):
        assert any(f"m{number}.sql" in it and text in it for it in str(error.value).splitlines())


def test_a_hook_is_split_only_at_its_own_semicolons():
    hook = """commit; -- not; here
        do $x$ begin perform 1; end $x$; update "db"."marts"."Own" set a = ';'; set work_mem = 64"""
    found = statements(hook, {"marts.other"}, "marts.Own")
    assert [it.kind for it in found] == ["needless", "outside", "own rows", "setting"]
    assert found[-1].text == "set local work_mem = 64"
    with pytest.raises(HookError, match=r"changes marts\.other"):
        statements("/* tidy /* up; */ now */ TRUNCATE TABLE Marts.Other", {"marts.other"})


def test_a_hook_on_its_own_rows_writes_nothing_else():
    hook = "with logged as (insert into audit.log values (1) returning 1) delete from marts.own"
    with pytest.raises(HookError, match="another table"):
        statements(hook, (), "marts.own")


async def test_a_table_model_and_its_hooks_know_that_it_is_there(shop):
    await shop.db.execute("create schema outside; create table outside.feed (id int)")
    await shop.db.execute("create table outside.log (n bigint)")
    if_there = "{{% if load_relation(this) %}} {} {{% endif %}}".format
    archive = if_there("insert into outside.log select count(*) from {{ this }}")
    prune = "delete from {{ this }} own using outside.feed where feed.id = own.id"
    models = {
        "archived": f'{{{{ config(pre_hook="{archive}") }}}} select 1 as id',
        "pruned": f'{{{{ config(post_hook="{prune}") }}}} select generate_series(1, 2) as id',
        "piling": "select 1 as id " + if_there("union all table {{ this }}"),
    }
    write_dbt(shop.root, {f"models/{name}.sql": sql for name, sql in models.items()})
    await shop.define(KEY)
    await shop.run("build")
    await shop.db.execute("insert into outside.feed values (2)")
    second = await shop.run("build", expect="failed")
    assert [*errors(second)] == ["piling"] and "reads its own table" in errors(second)["piling"]
    await ended(await shop.client.publish(second.id))
    assert (await shop.rows("outside.log"), await shop.rows("marts.pruned")) == ([(1,)], [(1,)])


async def test_renders_tell_a_first_build_and_a_full_refresh_from_a_later_run(shop):
    prune = "{% if is_incremental() %} delete from {{ this }} where id < 2 {% endif %}"
    models = {
        "models/pruned.sql": incremental(f'post_hook="{prune}"', "select generate_series(1, 2) id"),
        "models/flagged.sql": "select {{ flags.FULL_REFRESH }} as is_refreshed",
    }
    write_dbt(shop.root, models)
    await shop.define(KEY)
    first, later = [(1,), (2,)], [(2,), (2,)]
    for expected in (first, later):
        await shop.run("build")
        assert await shop.rows("marts.flagged") == [(False,)]
        assert await shop.rows("marts.pruned") == expected
        await shop.rebuild("build")
        assert await shop.rows("marts.flagged") == [(True,)]
        assert await shop.rows("marts.pruned") == first


async def test_an_erase_takes_every_version_of_a_unique_key(shop):
    await shop.db.execute("create schema outside")
    await shop.db.execute("create table outside.feed as select 1 id, 'a' shop, 'old@x' email")
    models = {
        "models/merged.sql": incremental("unique_key='ID'"),
        "models/joined.sql": incremental("unique_key=['shop', 'id']"),
        "snapshots/kept.yml": """
            snapshots:
              - name: kept
                relation: ref('merged')
                config: {unique_key: id, strategy: check, check_cols: [email]}
        """,
    }
    write_dbt(shop.root, models)
    await shop.define(KEY)
    await shop.run("build")
    await shop.db.execute("update outside.feed set email = 'new@x'")
    await shop.run("build")
    for name in ("merged", "joined", "kept"):
        await ended(await shop.client.erase(name, match={"email": "old@x"}))
        assert await shop.rows(f"marts.{name}") == []


async def test_an_erase_takes_a_value_that_a_render_has_made_a_column(shop):
    pivot = """select 0 as id
        {% for it in run_query("select email from " ~ source("shop", "people")) or [] %}
        , 1 as "{{ it[0] }}" {% endfor %}"""
    models = {
        "models/sources.yml": "sources: [{name: shop, tables: [{name: people}]}]",
        "models/shown.sql": pivot,
        "models/stored.sql": "{{ config(materialized='table') }}" + pivot,
    }
    write_dbt(shop.root, models)
    readers = "queries: {copy: {sql: table stored}}\ntracks: {daily: {roots: people}}"
    await shop.define(f"{KEY}\nsources: {{{PEOPLE}}}\n{readers}")
    await load(shop, 1, f"1,{ADA}", "2,bo@example.org")
    await erase(shop)
    await upkeep(shop)  # it drops the emptied tables that had the column
    assert await traces(shop) == []
    await shop.run("daily")
    assert await shop.rows("copy") == await shop.rows("marts.shown") == [(0, 1)]


def test_a_key_that_is_an_expression_stands_for_its_columns():
    method = ("check", """ID || 'email' || lower("Shop")""")
    node = Node(unique_id="", materialization="snapshot", digest="", method=method)
    assert node.key_among(["email", "id", "Shop", "shop"]) == ("id", "Shop")


async def test_nothing_of_a_branch_moves_a_sequence(shop):
    await shop.db.execute("create sequence public.ids")
    base, numbered = "from {{ ref('base') }}", "nextval('public.ids')"
    models = {
        "base": "select 1 as id",
        "whole": f"select {numbered} {base}",
        "added": incremental("tags='a'", f"select {numbered} {base}"),
        "hooked": incremental(
            f'post_hook="update {{{{ this }}}} set id = {numbered}"', f"select id::bigint {base}"
        ),
        "tested": f"select id {base}",
        "tidied": incremental("post_hook='update {{ this }} set id = -id'", f"select id {base}"),
    }
    files = {f"models/{name}.sql": sql for name, sql in models.items()}
    test = f"select from {{{{ ref('tested') }}}} where {numbered} < id - 9"
    write_dbt(shop.root, files | {"tests/counts.sql": test})
    await shop.define(KEY)
    await shop.run("build")
    before = await shop.db.fetchval("select last_value from public.ids")
    write_dbt(shop.root, {"models/base.sql": "select 2 as id"})
    await shop.edit(KEY)
    failed = errors(await shop.run(branch="b", expect="failed"))
    assert failed.keys() == {"whole", "added", "hooked", "tested"}
    assert all("A branch may not change production" in it for it in failed.values()), failed
    assert await shop.db.fetchval("select last_value from public.ids") == before
