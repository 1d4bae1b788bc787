"""The rows that a test gives, their types, and that it reads and changes nothing else."""

import pytest

ORDERS = "id,zip,amount,day\n1,00123,5,2027-03-01\n"
TYPES = """
sources: {orders: {file: orders.csv}}
queries:
  q:
    sql: |
      select *, concat_ws(' ', pg_typeof(id), pg_typeof(zip), pg_typeof(amount), pg_typeof(day))
      as t from orders
tests:
  typed:
    stage: q
    given: {orders: [{zip: 123}]}
    expect: [{id: null, zip: 123, day: null, t: bigint text bigint date}]
  widened:
    stage: q
    given: {orders: [{amount: 1.10}]}
    expect: [{amount: 1.1, t: bigint text numeric date}]
  from_a_file:
    stage: q
    given: {orders: {file: given.csv, decimal: ","}}
    expect: expected.json
  empty: {stage: q, given: {orders: []}, expect: []}
  slip: {stage: q, given: {orders: [{amuont: 1}]}, expect: []}
  misfit:
    stage: q
    given:
      orders:
        - {day: 2027-02-28}
        - {day: 2027-02-30}
    expect: []
"""
TABLES = "select count(*) from pg_class where relnamespace > 16000 and relpersistence <> 't'"


@pytest.mark.parametrize("is_built", [True, False])
async def test_rows_take_the_types_of_the_table_or_else_of_its_files(desk, is_built):
    shop = desk.shop
    shop.write("given.csv", "Zip;Amount\n123;1,500\n")
    shop.write("expected.json", '[{"zip": "123", "amount": 1.5, "t": "bigint text numeric date"}]')
    data = shop.write("orders.csv", ORDERS)
    if is_built:
        await shop.define(TYPES)
        await shop.run("orders")
        data.unlink()
    assert await desk.failures(TYPES) == {
        "slip": "shop/rerail.yaml:23: shop.orders has no column amuont. Did you mean amount?",
        "misfit": 'shop/rerail.yaml:29: In column day, "2027-02-30" cannot be read as date. '
        "Write dates as 2027-03-01.",
    }


async def test_values_with_no_known_type_keep_their_text(new_desk):
    looks = {
        "007": "text",
        "no": "text",
        "1e3": "text",
        "1:30": "text",
        "0x1F": "text",
        "'12'": "text",
        "01/02/2027": "text",
        "12": "bigint",
        "1.10": "numeric",
        "99999999999999999999": "numeric",
        "true": "boolean",
        "2027-03-01": "date",
        "2027-03-01 10:00:00": "timestamp without time zone",
    }
    tests = "".join(
        f"  t{n}: {{stage: q, given: {{s: [{{v: {text}}}]}}, expect: [{{v: {text}, t: {kind}}}]}}\n"
        for n, (text, kind) in enumerate(looks.items())
    )
    assert not await new_desk.failures(
        "sources: {s: {python: 'jobs:s'}}\n"
        f"queries: {{q: {{sql: 'select v::text, pg_typeof(v)::text as t from s'}}}}\n"
        f"tests:\n{tests}"
    )


async def test_an_empty_database_stays_empty_and_declared_types_pass_through_sql(new_desk):
    failures = await new_desk.failures("""
        sources: {s: {postgres: "${CRM}", table: s, columns: {n: "numeric(4, 1)", d: int}}}
        queries:
          v: {sql: "select n, d from s", table_strategy: virtual}
          q: {sql: "select n::text, 10 / d as share, param('p') as p from shop.v where d <> 0"}
          r: {sql: select other from s}
        tests:
          guarded: {stage: q, given: {v: [{d: 0}]}, expect: []}
          padded: {stage: q, params: {p: 007}, given: {v: [{n: 1, d: 3}]},
                   expect: [{n: 1.0, share: 3, p: 007}]}
          no_params: {stage: q, given: {v: [{d: 1}]}, expect: [{p: null}]}
          rounded: {stage: q, given: {v: [{n: 1.25}]}, expect: []}
          unknown: {stage: r, given: {s: []}, expect: []}
          told: {stage: r, given: {s: {rows: [], columns: {other: date}}}, expect: []}
          no_type: {stage: r, given: {s: {rows: [], columns: {other: daet}}}, expect: []}
    """)
    assert [*failures] == ["rounded", "unknown", "no_type"]
    assert '"1.25" would not stay the same as numeric(4,1)' in failures["rounded"]
    assert failures["unknown"].startswith('shop/rerail.yaml:7: column "other" does not exist')
    assert "columns: {NAME: TYPE}" in failures["unknown"]
    assert failures["no_type"] == 'shop/rerail.yaml:16: Column other: type "daet" does not exist.'
    assert await new_desk.shop.db.fetchval(TABLES) == 0


async def test_a_local_edit_upstream_gives_the_columns(desk):
    await desk.shop.define("queries: {a: {sql: select 1 as x}, b: {sql: table a}}")
    await desk.shop.run("b", upstream=True)
    assert not await desk.failures("""
        queries:
          a: {sql: "select 'one' as x, 2 as y"}
          b: {sql: table a}
          c: {sql: "select x, y + 1 as z from b"}
        tests: {t: {stage: c, given: {b: [{x: 007}]}, expect: [{x: 007, z: null}]}}
    """)


async def test_real_rows_are_never_read_and_nothing_is_written(desk):
    shop = desk.shop
    await shop.define("queries: {a: {sql: select 1 as n}}")
    await shop.run("a")
    await shop.db.execute("""
        create schema crm; create table crm.people as select '1'::text as zip, 2 as age;
        create view crm.over_a as table shop.a; create sequence crm.ids;
        create function crm.total() returns bigint language plpgsql
        as 'begin return (select sum(n) from shop.a); end'
    """)
    failures = await desk.failures("""
        queries:
          a: {sql: select 1 as n}
          b: {sql: table a}
          outside: {sql: "select crm.people.zip, age, n from crm.people, crm.over_a"}
          hidden: {sql: select crm.total() as n}
          writes: {sql: "select nextval('crm.ids') as n"}
        tests:
          stage: {stage: b, expect: [{n: 1}]}
          view: {stage: outside, given: {crm.people: []}, expect: []}
          both:
            stage: outside
            given: {crm.people: [{zip: 007}], crm.over_a: [{n: 5}]}
            expect: [{zip: 007, age: null, n: 5}]
          function: {stage: hidden, expect: [{n: 1}]}
          sequence: {stage: writes, expect: [{n: 1}]}
    """)
    assert [*failures] == ["stage", "view", "function", "sequence"]
    assert "reads shop.a, and the test does not give that" in failures["stage"]
    assert "reads crm.over_a, and the test does not give that" in failures["view"]
    assert "reads the real shop.a" in failures["function"]
    assert "read-only" in failures["sequence"]
    assert (await shop.client.status()).version == 1


async def test_inputs_that_are_not_built_have_the_columns_that_a_run_would_give(new_desk):
    new_desk.shop.write("a.csv", "id,n,at\n1,2,2027-03-01\n2,two,2027-03-01\n")
    assert not await new_desk.failures("""
        sources:
          sifted: {file: a.csv, bad_rows: {to: rejects}}
          versions: {file: a.csv, table_strategy: scd2, key: id, latest_by: at}
        queries:
          q: {sql: "select sum(s.n), max(valid_to - valid_from) from sifted s, versions"}
        tests:
          t:
            stage: q
            given: {sifted: [{n: 2}], versions: [{valid_from: 2027-03-01}]}
            expect: [{sum: 2, max: null}]
    """)


async def test_an_unknown_input_has_the_columns_that_other_tests_give_it(new_desk):
    yaml = """
        sources: {orders: {file: elsewhere/*.csv}}
        queries: {q: {sql: "select id, sum(amount) as total from orders group by 1"}}
        tests:
          full: {stage: q, given: {orders: [{id: 1, amount: 2}]}, expect: [{total: 2}]}
          empty: {stage: q, given: {orders: []}, expect: []}
          nulls: {stage: q, given: {orders: [{id: a, amount: null}]}, expect: [{total: null}]}
    """
    assert not await new_desk.failures(yaml)
    assert (await new_desk.results(yaml, "empty"))["empty"].passed
