"""Rerail's own stages feed a dbt project and read it, and the usual commands work on its models."""

import httpx
import pytest

from tests.dbt.projects import KEY, write_dbt
from tests.web.conftest import TOKEN, serving

OWN = """
queries: {doubled: {sql: select 2 * total as n from totals}}
exports: {sheet: {input: totals, file: totals.csv}}
tracks: {daily: {roots: [raw.orders]}}
processes:
  nightly:
    tasks:
      load: {track: daily}
      again: {stage: totals, after: load, when: select total > 0 from totals}
"""


async def test_one_track_loads_a_source_builds_the_models_and_exports_them(shop):
    model = "select sum(amount) as total from {{ source('raw', 'orders') }}"
    files = {
        "models/all.yml": "sources: [{name: raw, tables: [{name: orders}]}]",
        "models/totals.sql": model,
        "models/apart.sql": "select 1 as n",
    }
    write_dbt(shop.root, files)
    await shop.define("sources: {orders: {file: orders.csv, shared: true}}", project="raw")
    shop.write("../raw/orders.csv", "amount\n1\n2\n")
    await shop.define(KEY + OWN)

    await shop.run("nightly")
    assert await shop.rows("marts.totals") == [(3,)]
    assert await shop.rows("doubled") == [(6,)]
    assert (shop.folder / "totals.csv").read_text().split() == ["total", "3"]
    assert await shop.rows("marts.apart") is None

    write_dbt(shop.root, {"models/totals.sql": model.replace("sum", "max")})
    await shop.edit(KEY + OWN)
    await shop.run(branch="b")
    assert await shop.rows("marts.totals") == [(3,)]
    await shop.promote()
    assert (await shop.rows("marts.totals"), await shop.rows("doubled")) == ([(2,)], [(4,)])

    shop.write("../raw/orders.csv", "amount\n5\n")
    selected = await shop.run(roots=["source:raw+1"])
    assert (await shop.rows("marts.totals"), await shop.rows("doubled")) == ([(5,)], [(4,)])
    assert (await shop.status("doubled")).stale
    await shop.rollback(execution=selected.id)
    assert await shop.rows("marts.totals") == [(2,)]

    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with serving(shop.client) as url, httpx.AsyncClient(trust_env=False) as web:
        for path in ("/graph", "/stages/shop.totals", "/tracks/shop.build"):
            assert "totals" in (await web.get(url + path, headers=headers)).raise_for_status().text


@pytest.mark.slow
async def test_a_promote_runs_the_models_that_read_an_outside_table(shop):
    await shop.db.execute("create table public.rates as select 1 as rate")
    model = "{{ config(materialized='table') }} select rate * %d from public.rates"
    write_dbt(shop.root, {"models/latest.sql": model % 1})
    await shop.define(KEY)
    await shop.run("build")
    write_dbt(shop.root, {"models/latest.sql": model % 10})
    await shop.edit(KEY)
    await shop.run(branch="b")
    await shop.db.execute("update public.rates set rate = 5")
    await shop.promote()
    assert await shop.rows("marts.latest") == [(50,)]


async def test_models_whose_undo_data_has_expired_are_rendered_again_as_they_were(shop):
    files = {
        "seeds/rates.csv": "rate\n1\n",
        "models/shown.sql": "{{ config(materialized='view') }} select rate from {{ ref('rates') }}",
        "models/total.sql": "select rate * {{ 2 + 3 }} as n from {{ ref('shown') }}",
    }
    for edit in (
        files,
        {
            name: text.replace("rate\n1", "rate\n2").replace("select", "select 0,")
            for name, text in files.items()
        },
    ):
        write_dbt(shop.root, edit)
        await shop.define(KEY + "keep_runs: 0\nkeep_for: 0")
        await shop.run("build")
    await shop.physical_tables()
    rollback = await shop.rollback("build")
    assert sum(step.recomputed for step in rollback.steps) == 3
    rows = [await shop.rows(f"marts.{name}") for name in ("rates", "shown", "total")]
    assert rows == [[(1,)], [(1,)], [(5,)]]
