"""What a render sees, when it is repeated, and how it fails."""

from tests.dbt.projects import KEY, write_dbt


async def test_models_read_seeds_that_are_not_yet_published(shop):
    write_dbt(
        shop.root,
        {
            "seeds/codes.csv": "Code,kind\n00123,a\n7,b\n",
            "seeds/codes.yml": "seeds: [{name: codes, columns: [{name: kind, description: Why}]}]",
            "models/inner.sql": "{{ config(materialized='ephemeral') }} table {{ ref('codes') }}",
            "models/kinds.sql": """
                select sum("Code") as total
                {% if execute %}
                {% for (kind,) in run_query("select kind from " ~ ref('codes') ~ " order by 1") %}
                  , count(*) filter (where kind = '{{ kind }}') as {{ kind }}
                {% endfor %}
                {% endif %}
                {% set columns = adapter.get_columns_in_relation(ref('codes')) %}
                , '{{ columns | map(attribute='dtype') | join(' ') }}' as types
                , '{{ load_relation(ref('codes')).type }}' as kind
                from {{ ref('inner') }}
            """,
        },
    )
    await shop.define(KEY)
    await shop.run("build")
    assert await shop.rows("marts.kinds") == [(130, 1, 1, "integer text", "table")]
    described = "select description from pg_description where objoid >= 16384 and objsubid > 0"
    assert await shop.db.fetchval(described) == "Why"
    assert {step.action for step in (await shop.run("build")).steps} == {"skip"}
