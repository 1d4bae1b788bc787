import pytest

from tests.engine.harness import counts

ORDERS = """
sources:
  orders: {file: 'in/*.csv', table_strategy: merge, key: id, deleted_when: gone,
           columns: {id: int, customer: int, n: int, gone: boolean}}
queries:
"""
TOTALS = """
  totals:
    sql: select customer, sum(n) %s as total from orders group by 1
    inputs: {orders: {load: changed, by: customer}}
"""
LOG = """
  log:
    sql: %s from orders
    inputs: {orders: {load: new}}
    table_strategy: append
"""
RATES = "  rates: {sql: select param('rate')}"
HISTORY, DERIVED = "    history: true", "    history: false"


async def arrive(shop, rows, then=None, **options):
    number = len(list(shop.folder.glob("in/*")))
    shop.write(f"in/{number:03}.csv", f"id,customer,n,gone\n{rows}")
    await shop.run("orders")
    return then and await shop.run(then, **options)


def rebuilt(execution):
    return "".join(execution.steps[0].notes)


async def test_new_sees_each_inserted_or_updated_row_once(shop):
    await shop.define(ORDERS + LOG % "select count(*)" + HISTORY)
    await arrive(shop, "", "log")
    assert await shop.rows("log") == []
    await arrive(shop, "1,1,1,", "log")
    await arrive(shop, "1,1,2,\n2,1,1,", "log")
    await shop.run("log")
    await arrive(shop, "2,1,1,true", "log")
    assert await shop.rows("log") == [(1,), (2,)]


async def test_a_rollback_of_the_reader_makes_its_rows_new_again(shop):
    await shop.define(ORDERS + LOG % "select id")
    await arrive(shop, "1,1,1,", "log")
    await arrive(shop, "2,1,1,", "log")
    await shop.rollback("log")
    assert counts(await shop.run("log")) == (1, 0, 0)


async def test_a_rollback_a_rebuild_or_a_new_definition_rebuilds_a_derived_table(shop):
    await shop.define(ORDERS + LOG % "select id" + DERIVED)
    await arrive(shop, "1,1,1,", "log")
    await arrive(shop, "666,1,1,", "log")
    await shop.rollback("orders")
    assert "rolled back" in rebuilt(await shop.run("log"))
    assert (await shop.rows("log"), rebuilt(await shop.run("log"))) == ([(1,)], "")
    shop.write("in/000.csv", "id,customer,n,gone\n2,1,1,")
    await shop.rebuild("orders")
    assert "rows of shop.orders were written anew" in rebuilt(await shop.run("log"))
    assert await shop.rows("log") == [(2,), (666,)]
    await shop.define(ORDERS + LOG % "select -id as id" + DERIVED)
    assert "definition" in rebuilt(await shop.run("log"))
    assert await shop.rows("log") == [(-666,), (-2,)]


async def test_a_history_keeps_its_rows_through_a_new_definition(shop):
    yaml = "sources: {orders: {file: a.csv}}\nqueries:" + LOG + HISTORY
    for value, select in (1, "select id"), (2, "select -id as id"):
        await shop.define(yaml % select)
        shop.write("a.csv", f"id\n{value}\n")
        await shop.rebuild(roots=["orders"])
    assert await shop.rows("log") == [(-2,), (1,)]


async def test_changed_follows_a_row_from_one_group_to_another(shop):
    await shop.define(ORDERS + TOTALS % "")
    await arrive(shop, "1,1,10,\n2,7,5,\n3,,1,", "totals")
    moved = await arrive(shop, "1,2,10,\n4,,2,", "totals")
    assert (counts(moved), rebuilt(moved)) == ((2, 0, 2), "")
    assert await shop.rows("totals") == [(2, 10), (7, 5), (None, 3)]
    assert counts(await shop.run("totals")) == (0, 0, 0)
    await shop.rollback("totals")
    await shop.rollback("totals")
    assert await shop.rows("totals") == [(1, 10), (7, 5), (None, 1)]


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        ("* param('rate')::int", "parameter"),
        ("* sign(extract(year from now()))", "clock"),
        ("* (select count(*) from rates)", "shop.rates has changed"),
    ],
)
async def test_changed_recomputes_in_full_when_it_has_to(shop, extra, reason):
    await shop.define(ORDERS + RATES + TOTALS % extra)
    await arrive(shop, "1,1,10,")
    for rate in (1, 2):
        await shop.run("rates", params={"rate": rate})
        execution = await shop.run("totals", params={"rate": rate})
    assert reason in rebuilt(execution)


async def test_changed_recomputes_when_the_changes_are_no_longer_kept(shop):
    await shop.define("keep_runs: 0\nkeep_for: 0" + ORDERS + TOTALS % "")
    await arrive(shop, "1,1,10,", "totals")
    await arrive(shop, "1,2,10,")
    await shop.physical_tables()
    assert "not on record" in rebuilt(await shop.run("totals"))
    assert await shop.rows("totals") == [(2, 10)]


WINDOW = """
queries:
  events:
    sql: select unnest('{2027-01-01, 2027-01-01 23:59:59.999999, 2027-01-02}'::timestamp[]) as at
    table_strategy: merge
    key: at
  days:
    sql: select date_trunc('day', at) as at, count(*) from events group by 1
    inputs: {events: {load: window, column: at}}
"""


async def test_windows_hold_each_row_once_however_often_they_run(shop):
    await shop.define(WINDOW)
    await shop.run("events")
    for day in (1, 2, 1):
        await shop.run("days", params={"start": f"2027-01-0{day}", "end": f"2027-01-0{day + 1}"})
    assert [count for _, count in await shop.rows("days")] == [2, 1]
    (report,) = await shop.client.verify("days")
    assert report.matches


async def test_a_window_needs_its_bounds_and_whole_groups(shop):
    await shop.define(WINDOW)
    assert "--param start=" in (await shop.run("+days", expect="failed")).error
    await shop.run("events")
    half = {"start": "2027-01-01 12:00", "end": "2027-01-02"}
    assert "outside the window" in (await shop.run("days", params=half, expect="failed")).error


async def test_verify_finds_what_differs_and_writes_nothing(shop):
    await shop.define(ORDERS + TOTALS % "")
    await arrive(shop, "1,1,10,\n2,2,5,", "totals")
    await arrive(shop, "2,2,6,")
    before = await shop.physical_tables(), await shop.client.history(), await shop.rows("totals")
    (report,) = await shop.client.verify("totals")
    assert (report.extra_rows, report.missing_rows) == (("(2,5)",), ("(2,6)",))
    assert (await shop.client.verify("orders"))[0].matches
    after = await shop.physical_tables(), await shop.client.history(), await shop.rows("totals")
    assert after == before


@pytest.mark.parametrize("call", ["rated(sum(n))", "public.rated(sum(n))", "(@@@ sum(n))"])
async def test_changed_sees_what_a_users_function_reads(shop, call):
    await shop.db.execute(
        "create table public.rate as select 2 as factor;"
        "create function public.rated(bigint) returns bigint language sql immutable"
        " as 'select $1 * factor from public.rate';"
        "create operator public.@@@ (rightarg = bigint, function = public.rated)"
    )
    await shop.define(ORDERS + (TOTALS % "").replace("sum(n)", call))
    await arrive(shop, "1,1,1,", "totals")
    for factor in (3, 4):
        await shop.db.execute(f"update public.rate set factor = {factor}")
        assert "cannot watch" in rebuilt(await arrive(shop, f"2,2,{factor},", "totals"))
        assert await shop.rows("totals") == [(1, factor), (2, factor * factor)]


async def test_changed_trusts_postgresql_s_own_functions_and_param(shop):
    await shop.define(ORDERS + TOTALS % "* abs(param('sign')::int)")
    await arrive(shop, "1,1,1,", "totals", params={"sign": "-1"})
    assert not rebuilt(await arrive(shop, "2,2,1,", "totals", params={"sign": "-1"}))


@pytest.mark.parametrize(("value", "type_"), [(7, "bigint"), ("x", "text")])
async def test_a_column_of_nulls_gets_its_type_downstream_too(shop, value, type_):
    await shop.define("""
        sources:
          orders: {file: 'in/*.csv', table_strategy: append}
        queries:
          log: {sql: table orders, inputs: {orders: {load: new}}, table_strategy: append}
          latest: {sql: select max(code) as code from orders}
          readings: {sql: table latest, table_strategy: append}
    """)
    for number, code in enumerate(["", "", value]):
        shop.write(f"in/{number}.csv", f"id,code\n{number},{code}\n")
        execution = await shop.run(roots=["orders"])
    assert await shop.rows("log") == [(0, None), (1, None), (2, value)]
    assert await shop.rows("readings") == [(value,), (None,), (None,)]
    assert (await shop.columns("readings"))["code"] == type_

    await shop.rollback(execution=execution.id)
    shop.write("in/2.csv", "id,code\n2,true\n")
    await shop.run(roots=["orders"], exclude=["latest"])
    assert await shop.rows("log") == [(0, None), (1, None), (2, True)]


async def test_a_column_that_holds_values_does_not_lose_its_type_by_widening(shop):
    async def run(code, expect="succeeded"):
        await shop.define(f"""
            sources:
              orders: {{file: in.csv}}
            queries:
              kept: {{sql: "select id, {code} as code from orders", table_strategy: merge, key: id}}
        """)
        return await shop.run(roots=["orders"], expect=expect)

    shop.write("in.csv", "id,blank\n1,\n")
    await run("'7'::varchar")
    await run("'7'::text")
    await run("7")
    assert await shop.rows("kept") == [(1, "7")]


async def test_a_stage_that_a_function_reads_has_to_be_an_input(shop):
    await shop.db.execute("""
        create function public.total() returns bigint language plpgsql stable
        as $$ begin return (select sum(n) from shop.base); end $$""")
    project = "queries: {base: {sql: select %d as n}, total: {sql: select public.total() %s}}"
    await shop.define(project % (1, ""))
    await shop.run("base")
    refused = await shop.run("total", expect="failed")
    assert "reads shop.base through a view or a function" in refused.error
    await shop.define(project % (2, ", inputs: [base]"))
    await shop.run(roots=["base"])
    assert await shop.rows("total") == [(2,)]


@pytest.mark.parametrize("strategy", ["overwrite", "append"])
async def test_a_function_in_a_check_sees_the_rows_that_are_checked(shop, strategy):
    await shop.db.execute("""
        create function public.least_n() returns int language plpgsql stable
        as $$ begin return (select min(n) from shop.base); end $$""")
    project = "queries: {base: {sql: select %d as n, table_strategy: %s %s}}"
    await shop.define(project % (1, strategy, ""))
    await shop.run("base")
    check = ", checks: [{sql: select where public.least_n() < 1}]"
    await shop.define(project % (0, strategy, check))
    assert "failed" in (await shop.run("base", expect="failed")).error
    await shop.define(project % (2, strategy, check))
    await shop.run("base")
