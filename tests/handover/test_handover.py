import re

import pytest

from rerail.schemas.errors import NotFoundError
from tests.engine.harness import ended

SHOP = """
queries:
  today: {sql: select n from public.feed}
  log: {sql: select n from today, table_strategy: append, history: true}
tracks:
  t: {roots: [today]}
"""
BY_ANOTHER = """
create table public.feed as select 3 as n;
create table shop.today as select 2 as n;
create table shop.log as select generate_series(1, 2) as n;
create index by_n on shop.log (n);
comment on table shop.log is 'It''s kept'; comment on column shop.log.n is 'A number';
create view public.mine with (security_barrier) as select sum(n) from shop.log;
create view public.above as table public.mine;
"""
FILE = "select pg_relation_filenode(oid) from pg_class where relname ~ $1 and relkind = 'r'"


async def started(shop, more=""):
    await shop.define(SHOP)
    await shop.db.execute(BY_ANOTHER + more)


async def belongings(shop, role):
    row = await shop.db.fetchrow(f"""
        select relkind::text, obj_description(oid), col_description(oid, 1),
               has_table_privilege('{role}', oid, 'select'),
               has_column_privilege('{role}', 'shop.today', 'n', 'select'),
               (select reloptions from pg_class where relname = 'mine'),
               (select count(*) from pg_indexes where indexdef like '%btree (n)')
        from pg_class where oid = 'shop.log'::regclass
    """)
    return tuple(row)


async def test_tables_are_adopted_run_and_ejected_with_all_that_is_theirs(shop, role):
    await started(
        shop, f"grant select on shop.log to {role}; grant select (n) on shop.today to {role}"
    )
    kept = ("It's kept", "A number", True, True, ["security_barrier=true"], 1)
    file = await shop.db.fetchval(FILE, "^log$")
    assert "`rerail adopt`" in (await shop.run("t", expect="failed")).error
    preview = await shop.client.preview_adopt()
    assert [*preview.tables] == ["shop.log", "shop.today"]

    adoption = await ended(await shop.client.adopt(confirmed=preview.basis))
    assert await belongings(shop, role) == ("v", *kept)
    assert file in [it for (it,) in await shop.db.fetch(FILE, "^heap_")]
    assert (await shop.rows("log"), (await shop.status("log")).rows) == ([(1,), (2,)], 2)
    assert (await shop.status("today")).stale == "its rows were adopted"
    assert "eject" in (await shop.rollback(execution=adoption.id, expect="rejected")).error
    assert "adopted" in (await shop.rollback("log", expect="rejected")).error

    await shop.run("t")
    assert (await shop.rows("today"), await shop.rows("public.above")) == ([(3,)], [(6,)])
    past = await shop.client.sql("table public.above", after=adoption.id)
    assert past.cells == [("3",)]
    await shop.rollback("t")
    assert (await shop.rows("today"), await shop.rows("public.above")) == ([(2,)], [(3,)])
    await shop.run("t")

    ejection = await ended(await shop.client.eject("shop"))
    assert await belongings(shop, role) == ("r", *kept)
    assert await shop.db.fetchval(FILE, "^log$") == file
    await shop.db.execute("insert into shop.log values (4)")
    assert await shop.rows("log") == [(1,), (2,), (3,), (4,)]
    assert await shop.rows("public.above") == [(10,)]
    assert await shop.physical_tables() == []
    assert not (await shop.client.status()).stages
    assert "adopt" in (await shop.rollback(execution=ejection.id, expect="rejected")).error

    await shop.define(SHOP)
    await ended(await shop.client.adopt("shop"))
    await shop.run("t")
    assert await shop.rows("public.above") == [(13,)]


async def test_what_cannot_be_carried_over_is_refused_and_nothing_is_adopted(shop):
    await started(shop)
    for change, back, why in [
        ("create materialized view m as table shop.log", "drop materialized view m", "view m"),
        ("create table kin () inherits (shop.log)", "drop table kin", "inherit"),
        ("create table holder (it shop.log)", "drop table holder", "holder depends"),
        ("alter table shop.log enable row level security", "select", "row security"),
    ]:
        await shop.db.execute(change)
        assert why in (await ended(await shop.client.adopt(), "rejected")).error
        await shop.db.execute(back)
    await shop.db.execute("alter table shop.log disable row level security")
    await shop.db.execute("alter table shop.today add _rerail_x int")
    assert "_rerail_x" in (await ended(await shop.client.adopt(), "failed")).error
    assert await shop.db.fetchval(FILE, "^log$")
    with pytest.raises(NotFoundError):
        await shop.client.preview_adopt("nothing")


async def test_a_replaced_table_stops_runs_and_rollbacks_until_it_is_moved_aside(shop):
    await started(shop)
    await ended(await shop.client.adopt("t"))
    await shop.run("t")
    await shop.db.execute("drop view shop.log cascade; create table shop.log as select 9 as n")
    await shop.db.execute("update public.feed set n = 4")
    assert (await shop.status("log")).lost == "replaced"
    assert "replaced shop.log" in (await shop.rollback("t", expect="rejected")).error
    assert "rerail drop shop.log" in (await ended(await shop.client.adopt(), "rejected")).error
    assert "replaced" in (await ended(await shop.client.eject("shop"), "rejected")).error
    run = await shop.run("t", expect="failed")
    assert (run.steps, await shop.rows("today")) == ((), [(3,)])

    await shop.db.execute(re.search("`(alter table .*?)`", run.error)[1])
    assert (await shop.status("log")).lost == "dropped"
    await shop.run("t")
    assert await shop.rows("log") == [(1,), (2,), (3,), (4,)]
    assert (await shop.rows("log_replaced"), (await shop.status("log")).lost) == ([(9,)], None)

    await shop.db.execute("drop view shop.log")
    await shop.rollback("t")
    assert await shop.rows("log") == [(1,), (2,), (3,)]

    await shop.db.execute("drop view shop.log; alter table shop.log_replaced rename to log")
    await ended(await shop.client.drop("log"))
    await ended(await shop.client.adopt("log"))
    await shop.run("t")
    assert await shop.rows("log") == [(4,), (9,)]


async def test_an_eject_is_refused_while_work_is_held_or_another_project_reads_it(shop):
    def project(columns, divisor):
        return f"""
        queries:
          a: {{sql: 'select {columns} from generate_series(1, 3000)', shared: true}}
          b: {{sql: select 1 / {divisor} as n from a limit 1}}
        tracks:
          t: {{roots: [a]}}
        """

    await shop.define(project("1 as x, 2 as y, 3 as z", 0))
    await shop.run("t", expect="failed")
    await shop.define("queries: {c: {sql: table shop.a}}", "other")
    refusal = (await shop.client.preview_eject("shop")).refusal
    assert "held in shop.a" in refusal
    assert "other uses shop.a" in refusal
    await ended(await shop.client.eject("other"))
    await shop.define(project("1 as x, 2 as y, 3 as z", 1))
    await shop.run("t")
    await shop.define(project("3 as z, 5::varchar(4) as x", 1))
    await shop.run("t")
    await ended(await shop.client.eject("shop"))
    assert {*await shop.rows("a")} == {(3, "5")}
    assert await shop.physical_tables() == []


async def test_views_stay_views(shop):
    await shop.define("""
    queries:
      z: {sql: select n from public.feed}
      b: {sql: select n + 1 as n from z, table_strategy: view}
      a: {sql: select n * 2 as n from b, table_strategy: view}
      c: {sql: table a}
    tracks:
      t: {roots: [z]}
    """)
    await shop.db.execute("""
        create table public.feed as select 5 as n; create table shop.z as select 1 as n;
        create view shop.b as select n + 100 as n from shop.z where 'shop.z' <> '';
        create view shop.a as select b.n * 2 as n from shop.b, shop.z;
        create view shop.c as table shop.a; create view public.mine as table shop.a
    """)
    adoption = await ended(await shop.client.adopt())
    assert await shop.rows("public.mine") == [(202,)]
    await shop.run("t")
    assert await shop.rows("public.mine") == [(12,)]
    assert (await shop.client.sql("table shop.a", after=adoption.id)).cells == [("202",)]
    await shop.rollback("t")
    assert await shop.rows("public.mine") == [(202,)]
    await shop.run("t")
    await ended(await shop.client.eject("shop"))
    await shop.db.execute("update shop.z set n = 9")
    assert (await shop.rows("public.mine"), await shop.rows("c")) == ([(20,)], [(12,)])
    assert await shop.physical_tables() == []
