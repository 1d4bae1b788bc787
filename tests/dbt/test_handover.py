import asyncio
from types import SimpleNamespace

import pytest

from tests.dbt.parity import Twins, differences
from tests.dbt.projects import write_dbt
from tests.engine.harness import ended

FILES = {
    "seeds/kinds.csv": "kind,label\n0,even\n1,odd\n",
    "models/staged.sql": """
        {{ config(materialized='view') }}
        select id, {{ var('day') }} as day, id % 2 as kind,
               (id * {{ var('day') }})::numeric(8, 2) as amount,
               timestamp '2027-01-01' + interval '{{ var("day") }} days' as changed
        from generate_series({{ var('day') }}, {{ var('day') }} + 2) id
    """,
    "models/events.sql": """
        {{ config(materialized='incremental', alias='All_Events') }}
        select * from {{ ref('staged') }}
        {% if is_incremental() %} where id > (select max(id) from {{ this }}) {% endif %}
    """,
    "models/latest.sql": """
        {{ config(materialized='incremental', unique_key='id', schema='core',
                  indexes=[{'columns': ['id'], 'unique': true}]) }}
        select * from {{ ref('staged') }}
    """,
    "models/totals.sql": """
        select label, sum(amount) from {{ ref('latest') }} join {{ ref('kinds') }} using (kind)
        group by 1
    """,
    "models/report.sql": """
        {{ config(materialized='view') }}
        select *, (select count(*) from {{ ref('events') }}) from {{ ref('totals') }}
    """,
    "snapshots/versions.sql": """
        {% snapshot versions %}
        {{ config(unique_key='id', strategy='timestamp', updated_at='changed') }}
        select * from {{ ref('staged') }}
        {% endsnapshot %}
    """,
}


@pytest.mark.slow
async def test_a_day_in_rerail_between_days_of_dbt_equals_dbt_alone(shop, fresh_servers, tmp_path):
    project = write_dbt(shop.root, FILES)
    (elsewhere := tmp_path / "alone").mkdir()
    with fresh_servers() as other:
        alone = Twins(SimpleNamespace(root=elsewhere), project, other.database_url)
        mixed = Twins(shop, project, shop.servers.database_url)

        async def by_dbt_alone():
            return [await alone.by_dbt({"day": day}) for day in (1, 2, 3, 4)][2:]

        async def handed_over():
            for day in (1, 2):
                await mixed.by_dbt({"day": day})
            await shop.define(f"dbt: {{project: {project}, vars: {{day: 3}}}}")
            assert "rerail adopt" in (await shop.run("build", expect="failed")).error
            await ended(await shop.client.adopt())
            third = await mixed.by_rerail({"day": 3})
            await ended(await shop.client.eject("shop"))
            return third, await mixed.by_dbt({"day": 4})

        expected, found = await asyncio.gather(by_dbt_alone(), handed_over())
    assert len(expected[1]["relations"]["marts.versions"]["rows"]) == 12
    assert [*map(differences, expected, found)] == [[], []]
    assert await shop.physical_tables() == []
