"""SQL that PostgreSQL cannot parse is refused when it is applied."""

import pytest

from rerail.schemas.errors import DefinitionError
from tests.engine.conftest import idle_shop

__all__ = ["idle_shop"]

TEMPLATES = [
    "{{ cents(1) }}",
    "{{ cents }} as n",
    "{{- cents -}}",
    "{% if a %} 1 {% endif %}",
    "{amount}",
    "${AMOUNT}",
    "{'a': 1}",
]
OTHER_SYNTAX = [
    "1 {# a note #}",
    "1 as a, from pg_class",
    "* except (oid) from pg_class",
    "1 from pg_class qualify true",
    "1 where 1 = :amount",
    "1 where 1 = %(amount)s",
    "1 limit 1, 2",
    "[1, 2]",
    "try_cast('1' as int)",
    "'never closed",
]
VALID = r"""
select '{{1,2},{3,4}}'::int[] as "{{ a }}", E'\'{{' as "{", $${% b %}$$ as b, $q${#$q$ as c,
       '{"a": {}}'::jsonb #> '{a}' as d, U&'{\0041' as e, '{' as f, not_yet_made(1) -- {{ c }}
/* {% d %} */ from public.not_yet_made, shop.one order by 1 using >;
"""


async def test_each_is_refused_with_its_file_and_line(idle_shop):
    for text in [*TEMPLATES, *OTHER_SYNTAX]:
        idle_shop.write("queries/q.sql", f"-- in cents\nselect\n  {text}")
        for dry_run in (True, False):
            with pytest.raises(DefinitionError) as raised:
                await idle_shop.define("queries: {q: {inputs: []}}", dry_run=dry_run)
            [problem] = raised.value.problems
            assert "queries/q.sql:3: " in problem, text


@pytest.mark.parametrize("text", TEMPLATES)
def test_a_template_is_found_without_a_server(project, problems, text):
    folder = project("queries: {q: {inputs: []}}", files={"queries/q.sql": f"select\n{text}"})
    [problem] = problems(folder)
    assert "queries/q.sql:2: The SQL has a brace outside quotes" in problem


def test_a_template_for_another_server_is_found_too(project, problems):
    source = "sources: {s: {postgres: '${URL}', sql: 'select {{ cents(1) }}'}}"
    [problem] = problems(project(source))
    assert "rerail.yaml:2: The SQL has a brace" in problem


async def test_every_place_for_sql_is_checked_at_once(idle_shop):
    with pytest.raises(DefinitionError) as raised:
        await idle_shop.define("""\
            queries:
              good: {sql: select 1 as n, checks: [{sql: 'select [n] from good'}]}
              bad: {sql: 'select [n] from shop.good'}
            stores: {kept: {}}
            analyses: {a: {outputs: {kept: 'select [1]'}}}
            processes: {p: {tasks: {t: {stage: good, when: 'select [1]'}}}}
            """)
    lines = [it.partition("rerail.yaml:")[2].partition(":")[0] for it in raised.value.problems]
    assert sorted(lines) == ["3", "4", "6", "7"]


async def test_quoted_braces_and_things_that_are_not_yet_there_pass(idle_shop):
    idle_shop.write("queries/q.sql", VALID.replace("shop.one", "one"))
    idle_shop.write("queries/r.sql", VALID.replace(" using >", ""))
    applied = await idle_shop.define("queries: {one: {sql: select 1}, q: {inputs: [one]}}")
    assert [change.name for change in applied.changes] == ["shop.one", "shop.q", "shop.r"]


async def test_sql_for_another_server_is_left_to_that_server(idle_shop):
    applied = await idle_shop.define("""
        sources: {s: {postgres: '${URL}', sql: 'select [1]'}}
        queries: {q: {sql: 'select [1]'}}
        tracks: {far: {roots: [q], data_strategy: far}}
        data_strategies: {far: {extracted: {connection: '${URL}', schema: far}}}
        """)
    assert applied.changed


@pytest.mark.parametrize("text", ["select {{ cents(1) }}", "select [1]"])
async def test_what_an_earlier_release_applied_is_refused_only_once_it_is_edited(idle_shop, text):
    await idle_shop.define("queries: {q: {sql: select 'earlier'}}")
    await idle_shop.db.execute(
        "update rerail.versions set catalog = replace(catalog::text, $1, $2)::json",
        "select 'earlier'",
        text,
    )
    idle_shop.client._installation.versions._catalogs.clear()

    assert (
        await idle_shop.define(f"queries: {{q: {{sql: '{text}'}}, r: {{sql: select 1}}}}")
    ).changed
    with pytest.raises(DefinitionError):
        await idle_shop.define(f"queries: {{q: {{sql: '{text}, 2'}}}}")
