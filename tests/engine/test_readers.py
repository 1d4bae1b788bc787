"""What people who read the tables see while Rerail changes them."""

import asyncio
import secrets

import asyncpg
import pytest

from tests.engine.harness import ended

ROWS = 5000  # more than are overwritten in place
LARGE = f"queries:\n  q: {{sql: \"select n, param('v') as v from generate_series(1, {ROWS}) n\"}}"
SEEN = "select min(v) || count(*) from shop.q"


@pytest.fixture
async def role(shop):
    name = f"reader_{secrets.token_hex(4)}"
    await shop.db.execute(f"create role {name}")
    return name


async def snapshot(connection):
    await connection.execute("begin isolation level repeatable read; select 1")


async def test_each_snapshot_sees_its_own_rows_through_overwrites_and_a_rollback(shop, role):
    await shop.define(LARGE)
    await shop.run("q", params={"v": "a"})
    await shop.db.execute(f"create view mine as table shop.q; grant select on shop.q to {role}")
    async with shop.connection() as first, shop.connection() as second:
        await snapshot(first)
        await shop.run("q", params={"v": "b"})
        await shop.run("q", params={"v": "c"})
        await snapshot(second)
        await shop.physical_tables()
        await shop.rollback("q")
        await shop.physical_tables()
        seen = [await c.fetchval(SEEN.replace("shop.q", "mine")) for c in (first, second, shop.db)]
    assert seen == [f"a{ROWS}", f"c{ROWS}", f"b{ROWS}"]
    assert await shop.db.fetchval("select has_table_privilege($1, 'shop.q', 'select')", role)


async def test_the_view_narrows_to_one_table_once_no_older_snapshot_is_left(shop):
    await shop.define(LARGE)
    for value in "ab":
        await shop.run("q", params={"v": value})
    async with asyncio.timeout(30):
        while "UNION" in await shop.db.fetchval("select pg_get_viewdef('shop.q')"):
            await shop.physical_tables()
    await shop.rollback("q")
    assert await shop.db.fetchval(SEEN) == f"a{ROWS}"


async def test_a_long_reader_holds_up_neither_an_overwrite_nor_its_rollback(shop):
    await shop.define(LARGE)
    for value in "ab":
        await shop.run("q", params={"v": value})
    await shop.physical_tables()
    async with shop.connection() as reader:
        await snapshot(reader)
        assert await reader.fetchval(SEEN) == f"b{ROWS}"
        await shop.run("q", params={"v": "c"})
        assert await shop.db.fetchval(SEEN) == f"c{ROWS}"
        for expected in "ba":
            await shop.rollback("q")
            assert await shop.db.fetchval(SEEN) == f"{expected}{ROWS}"
        assert await reader.fetchval(SEEN) == f"b{ROWS}"


async def test_a_change_of_columns_waits_for_a_reader_without_blocking_others(shop):
    await shop.define("sources:\n  t: {file: '*.csv', table_strategy: append}")
    shop.write("a.csv", "a\n1\n")
    await shop.run("t")
    shop.write("b.csv", "a,b\n2,2\n")
    async with shop.connection() as reader:
        await reader.execute("begin; table shop.t")
        handle = await shop.client.run("t")
        await shop.until("select count(*) from pg_locks where not granted")
        assert await shop.rows("t") == [(1,)]
    await ended(handle)
    assert await shop.rows("t") == [(1, None), (2, 2)]


async def test_an_older_snapshot_keeps_its_rows_when_a_type_widens(shop):
    await shop.define("sources:\n  t: {file: '*.csv', table_strategy: append}")
    shop.write("a.csv", "a\n1\n")
    await shop.run("t")
    async with shop.connection() as reader:
        await snapshot(reader)
        shop.write("b.csv", "a\n2.5\n")
        await shop.run("t")
        assert await reader.fetchval("select sum(a) from shop.t") == 1


async def test_views_grants_and_comments_come_back_when_columns_change(shop, role):
    await shop.define("queries:\n  q: {sql: 'select 1 as a, 2 as b'}")
    await shop.run("q")
    await shop.db.execute(f"""
        create view "My view" with (security_barrier) as select a from shop.q;
        create view above as select a from "My view" join shop.q using (a);
        grant select (a) on shop.q to {role};
        grant select on above to {role} with grant option;
        comment on column above.a is 'it''s a';
        alter default privileges grant select on tables to public;
    """)
    facts = f"""
        select has_column_privilege('{role}', 'shop.q', 'a', 'select'),
               has_table_privilege('{role}', 'above', 'select with grant option'),
               has_table_privilege('{role}', '"My view"', 'select'),
               col_description('above'::regclass, 1),
               (select reloptions from pg_class where relname = 'My view')
    """
    before = await shop.db.fetchrow(facts)
    await shop.define("queries:\n  q: {sql: 'select 1.5 as a'}")
    await shop.run("q")
    assert (await shop.rows("public.above"), await shop.db.fetchrow(facts)) == ([(1.5,)], before)
    await shop.rollback("q")
    assert (await shop.rows("public.above"), await shop.db.fetchrow(facts)) == ([(1,)], before)


async def test_a_view_on_a_removed_column_fails_the_run_and_refuses_the_rollback(shop):
    for columns in ("1 as a", "2 as a, 2 as b"):
        await shop.define(f"queries:\n  q: {{sql: 'select {columns}'}}")
        await shop.run("q")
    await shop.db.execute("create view mine as select b from shop.q")
    refused = await shop.rollback("q", expect="rejected")
    assert (refused.exit_status, "public.mine" in refused.error) == (3, True)
    await shop.define("queries:\n  q: {sql: select 3 as a}")
    assert "public.mine" in (await shop.run("q", expect="failed")).error
    assert await shop.rows("public.mine") == [(2,)]


async def test_a_first_run_that_is_undone_leaves_an_empty_table_for_a_users_view(shop):
    await shop.define("queries:\n  q: {sql: select 1 as a}\n  r: {sql: table q}")
    await shop.run("q")
    await shop.db.execute("create view mine as table shop.q")
    await shop.rollback("q")
    assert await shop.rows("public.mine") == []
    assert "Never built" in (await shop.run("r", expect="failed")).error
    await shop.run("q")
    assert await shop.rows("public.mine") == [(1,)]


async def test_nobody_writes_past_the_undo(shop):
    await shop.define("queries:\n  q: {sql: select 1 as a}")
    await shop.run("q")
    with pytest.raises(asyncpg.ObjectNotInPrerequisiteStateError):
        await shop.db.execute("delete from shop.q")


WIDENING = """
sources:
  items: {file: 'in/*.csv', table_strategy: append}
queries:
  a: {sql: table items}
  b: {sql: table items}
  c: {sql: table items}
"""


async def widened_under_a_view(shop):
    await shop.define(WIDENING)
    shop.write("in/1.csv", "v\n7")
    await shop.run("items")
    await shop.db.execute("create view public.half as select v / 2 as n from shop.items")
    shop.write("in/2.csv", "v\n7.5")
    await shop.run("items")


async def test_a_view_comes_back_from_a_wider_column_without_new_casts(shop):
    await widened_under_a_view(shop)
    await shop.rollback("items")
    assert await shop.rows("public.half") == [(3,)]

    await shop.run("items")
    await shop.db.execute("create or replace view public.half as select -v as n from shop.items")
    await shop.rollback("items")
    assert await shop.rows("public.half") == [(-7,)]


async def test_a_view_that_was_renamed_meanwhile_does_too(shop):
    await widened_under_a_view(shop)
    await shop.db.execute("alter view public.half rename to halved")
    await shop.rollback("items")
    assert await shop.rows("public.halved") == [(3,)]


async def test_a_view_over_tables_that_are_retyped_side_by_side(shop):
    await shop.define(WIDENING)
    shop.write("in/1.csv", "v\n1")
    await shop.run(roots=["items"])
    await shop.db.execute(
        "create view public.joined as select * from shop.a natural join shop.b natural join shop.c"
    )
    shop.write("in/2.csv", "v\n1.5")
    for _ in range(3):
        execution = await shop.run(roots=["items"])
        assert await shop.rows("public.joined") == [(1,), (1.5,)]
        await shop.rollback(execution=execution.id)
        assert await shop.columns("public.joined") == {"v": "bigint"}


async def test_columns_that_were_rolled_back_do_not_use_up_the_limit(shop):
    await shop.define(WIDENING)
    shop.write("in/1.csv", "v\n1")
    await shop.run("items")
    names = [f"c{n}" for n in range(900)]
    shop.write("in/2.csv", f"v,{','.join(names)}\n2{',1' * 900}")
    for _ in range(2):
        await shop.run("items")
        assert list(await shop.columns("items")) == ["v", *names]
        await shop.rollback("items")
        assert await shop.rows("items") == [(1,)]
