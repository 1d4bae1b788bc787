"""`sql --as-of` and `--after` give all of what was published then, or nothing."""

from datetime import UTC, datetime, timedelta

import pytest

from rerail.schemas.errors import NotFoundError, RefusedError, UsageError
from tests.engine.harness import ended

PROJECT = """
sources:
  orders: {file: in/*.csv, table_strategy: merge, key: id}
queries:
  total: {sql: select sum(n) as n from orders}
tracks:
  daily: {roots: [orders]}
"""
BOTH = "select orders.n, (select n from shop.total) from shop.orders where id = 1"


async def load(shop, name, text, **options):
    shop.write(f"in/{name}.csv", text)
    return await shop.run("daily", **options)


async def read(shop, sql="table shop.orders order by 1", **when):
    return (await shop.client.sql(sql, **when)).rows


async def test_all_tables_are_read_as_of_one_commit_even_if_that_was_undone(shop):
    await shop.define(PROJECT)
    first = await load(shop, 1, "id,n\n1,10\n2,5\n")
    second = await load(shop, 2, "id,n\n1,20\n")
    undo = await shop.rollback("daily")
    for execution, row in (first, (10, "15")), (second, (20, "25")), (undo, (10, "15")):
        assert await read(shop, BOTH, after=execution.id) == [row]
        assert await read(shop, BOTH, as_of=execution.published) == [row]
    just_before = second.published - timedelta(microseconds=1)
    assert await read(shop, BOTH, as_of=just_before) == [(10, "15")]


async def test_a_table_has_the_columns_of_then_under_the_name_of_now(shop):
    await shop.define("queries: {q: {sql: select 1 as a}}")
    first = await shop.run("q")
    await shop.define("queries: {r: {sql: \"select 'x' as b, 'y' as a\", renamed_from: q}}")
    await shop.run("r")
    then = await shop.client.sql("table shop.r", after=first.id)
    assert (then.columns, then.rows) == (("a",), [(1,)])


async def test_a_table_whose_only_run_was_undone_can_be_read_as_that_left_it(shop):
    await shop.define(PROJECT)
    before, only = datetime.now(UTC), await load(shop, 1, "id,n\n1,10\n")
    undo = await shop.rollback("daily")
    await shop.physical_tables()
    assert await read(shop, after=only.id) == [(1, 10)]
    for when in {"as_of": before}, {"after": undo.id}:
        with pytest.raises(RefusedError, match=r"There was no table shop\.orders"):
            await read(shop, **when)


@pytest.mark.parametrize("strategy", ["overwrite", "merge, key: id"])
async def test_large_tables_are_read_from_their_old_heaps_and_archives(shop, strategy):
    sql = "select id, param('n')::int * (id % 2) as n from generate_series(1, 5000) id"
    await shop.define(f'queries: {{q: {{sql: "{sql}", table_strategy: {strategy}}}}}')
    runs = {n: await shop.run("q", params={"n": n}) for n in (1, 2, 3)}
    await shop.rollback("q")
    runs[4] = await shop.run("q", params={"n": 4})
    await shop.physical_tables()
    for n, run in runs.items():
        assert await read(shop, "select count(*), sum(n) from shop.q", after=run.id) == [
            (5000, 2500 * n)
        ]


async def test_past_the_undo_data_it_says_how_far_back_it_goes(shop):
    await shop.define(f"keep_runs: 1\nkeep_for: 0s\n{PROJECT}")
    runs = [await load(shop, n, f"id,n\n1,{n}\n") for n in range(4)]
    await shop.physical_tables()
    with pytest.raises(RefusedError, match="no longer kept") as refusal:
        await read(shop, after=runs[1].id)
    earliest = datetime.fromisoformat(str(refusal.value).rpartition(" ")[2].rstrip("."))
    assert earliest == runs[2].published
    assert await read(shop, as_of=earliest) == [(1, 2)]


async def test_nothing_from_before_a_drop_is_read(shop):
    await shop.define(PROJECT)
    first = await load(shop, 1, "id,n\n1,10\n")
    await ended(await shop.client.drop("total"))
    with pytest.raises(RefusedError, match="no longer kept"):
        await read(shop, "table shop.total", after=first.id)
    with pytest.raises(RefusedError, match="no table"):
        await read(shop, "table shop.total", as_of=datetime.now(UTC))


async def test_no_way_to_a_table_gives_its_present_rows(shop):
    await shop.define(PROJECT)
    first = await load(shop, 1, "id,n\n1,10\n")
    await shop.db.execute("""
        create view public.inner_view as select n from shop.orders;
        create view public.outer_view (m) as select a.n + b.n from inner_view a, shop.total b;
        create materialized view public.frozen as table inner_view;
        create function public.latest() returns bigint language sql as 'select n from shop.orders';
        create table public.outside as select 7 as n
    """)
    await load(shop, 2, "id,n\n1,20\n")
    assert await read(shop, "select m, n from outer_view, outside", after=first.id) == [("20", 7)]
    for sql, cause in ("table frozen", "materialized"), ("select latest()", "A function"):
        with pytest.raises(RefusedError, match=cause):
            await read(shop, sql, after=first.id)


async def test_held_work_is_no_part_of_the_past(shop):
    await shop.define(PROJECT.replace("sum(n)", "100 / min(n)"))
    first = await load(shop, 1, "id,n\n1,10\n")
    idle = await shop.run("daily")
    held = await load(shop, 2, "id,n\n1,0\n", expect="failed")
    assert await read(shop, as_of=datetime.now(UTC)) == [(1, 10)]
    assert await read(shop, after=idle.id) == await read(shop, after=first.id)
    with pytest.raises(RefusedError, match="published nothing"):
        await read(shop, after=held.id)


@pytest.mark.parametrize(
    ("when", "error"),
    [
        ({"after": 99}, NotFoundError),
        ({"as_of": datetime(2999, 1, 1, tzinfo=UTC)}, UsageError),
        ({"after": 1, "held": True}, UsageError),
    ],
)
async def test_a_moment_that_means_nothing_is_refused(shop, when, error):
    await shop.define(PROJECT)
    await load(shop, 1, "id,n\n1,10\n")
    with pytest.raises(error):
        await read(shop, **when)
