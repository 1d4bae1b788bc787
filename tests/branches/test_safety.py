"""Nothing that is done in a branch reaches production, or makes it wait."""

from uuid import uuid4

import pytest

from rerail.schemas.errors import StepError
from tests.branches.support import (
    SHOP,
    WITH_REFUNDS,
    deliver,
    in_production,
    seen,
    tried,
)
from tests.engine.harness import ended


async def test_it_fires_no_trigger_and_tells_nobody(shop):
    yaml = """on_problem: ["json://localhost:1"]
processes:
  after: {triggers: [{stage: revenue, event: started}], tasks: {t: {stage: count}}}
"""
    await in_production(shop)
    await shop.define(SHOP + yaml)
    before = await shop.client.metrics()
    await tried(shop, WITH_REFUNDS.replace("max(total)", "1 / 0") + yaml, expect="failed")
    assert "runs no tasks" in (await shop.run("after", branch="b", expect="rejected")).error
    assert [it.branch for it in await shop.client.history()] == ["b", "b", None]
    assert not await shop.db.fetchval("select bool_or(is_to_be_told) from rerail.executions")
    assert await shop.db.fetch("table rerail.notices") == []
    assert (await shop.client.metrics()).held == before.held == 0


async def test_productions_rollback_neither_sees_nor_undoes_it(shop):
    await in_production(shop)
    deliver(shop, 2, (4, "b", 5))
    await shop.run("daily")
    await shop.edit(WITH_REFUNDS)
    run = await shop.run("daily", branch="b")
    await shop.rollback("daily", cascade=True)
    assert await shop.rows("best") == [(10,)]
    assert ((await shop.client.show(run.id)).undone, await seen(shop, "best")) == ("none", [(12,)])
    assert "taken over" not in str((await shop.promote()).steps).lower()
    assert await shop.rows("best") == [(7,)]


async def test_production_runs_while_branches_are_stuck(shop):
    await shop.db.execute("create table public.gate as select")
    await in_production(shop)
    stuck = "".join(f"  q{n}: {{sql: 'select id from orders, public.gate'}}\n" for n in range(5))
    async with shop.connection() as holder, holder.transaction():
        await holder.execute("lock public.gate")
        handles = []
        for branch in "ab":
            await shop.edit(WITH_REFUNDS.replace("queries:\n", f"queries:\n{stuck}"), branch)
            handles.append(await shop.client.run(branch=branch))
        await shop.until("select count(*) > 1 from pg_locks where not granted")
        deliver(shop, 2, (4, "b", 5))
        await shop.run("daily")
        await shop.rollback("daily")
    for handle in handles:
        await ended(handle, None)


async def test_grants_do_not_reach_it_until_it_is_promoted(shop):
    role = f"reader_{uuid4().hex}"
    await shop.db.execute(f"create role {role}")
    granted = f"key: customer, grants: [{role}]"
    await in_production(shop, SHOP.replace("key: customer", granted))
    await shop.db.execute(f"alter default privileges grant usage on schemas to {role}")
    await tried(shop, WITH_REFUNDS.replace("key: customer", granted))
    may = """select has_schema_privilege($1, $2, 'usage'),
                    has_table_privilege($1, $2 || '.revenue', 'select')"""
    assert tuple(await shop.db.fetchrow(may, role, "shop__b")) == (False, False)
    await shop.promote()
    assert tuple(await shop.db.fetchrow(may, role, "shop")) == (True, True)


async def test_a_tracks_destination_is_left_alone(shop):
    placed = "data_strategies: {apart: {extracted: {mode: delta_merge}}}\n"
    yaml = SHOP.replace("roots: orders", "roots: orders, data_strategy: apart") + placed
    run = await in_production(shop, yaml)
    location = next(it for it in run.steps if it.stage == "shop.best").outputs[0].location
    there = f"{location.schema_name}.{location.table}"
    await shop.edit(yaml.replace(" where amount > 0", ""))
    await shop.run("daily", branch="b")
    assert (await seen(shop, "best"), await shop.rows(there)) == ([(7,)], [(10,)])
    await shop.promote()
    assert (await shop.rows("best"), await shop.rows(there)) == (None, [(10,)])
    await shop.run("daily")
    assert await shop.rows(there) == [(7,)]


async def test_a_hook_can_start_nothing(shop):
    hook = """
import asyncio
from rerail import Client

async def ask():
    async with Client() as client:
        return (await (await client.run("count")).wait()).status

def rows(ctx):
    return [{"status": asyncio.run(ask())}]
"""
    await in_production(shop)
    shop.write("jobs.py", hook)
    await tried(shop, SHOP.replace("sources:\n", "sources:\n  asked: {python: 'jobs:rows'}\n"))
    assert await seen(shop, "asked") == [("rejected",)]


async def test_an_erase_reaches_it(shop):
    await in_production(shop)
    await tried(shop)
    await ended(await shop.client.erase("orders", match={"customer": "a"}))
    assert await shop.rows("shop__b.revenue") is None
    assert not (shop.folder / ".rerail/branches/b").exists()
    await shop.promote()
    assert await shop.rows("revenue") == [("b", 7)]


async def test_its_checks_say_nothing_of_production(shop):
    check = "append, checks: [{references: {id: paid.id}, severity: warn}]"
    yaml = WITH_REFUNDS.replace("append", check)
    await in_production(shop, yaml)
    run = await tried(shop, SHOP.replace("append", check))
    assert any(step.warnings for step in run.steps)
    assert (await shop.status("orders")).warnings == ()


WRITING = """
sources:
  orders: {file: "orders/*.csv"}
queries:
  base: {sql: "select id from orders"}
  numbered: {sql: "select id, nextval('public.ids') from base"}
  timed: {sql: "select now(), public.noted(id) from base"}
  hidden: {sql: "select * from base, public.counting"}
  lazy: {sql: "select nextval('public.ids') as n from base", table_strategy: view}
  eager: {sql: "select max(n) from lazy"}
  checked: {sql: table base, checks: [{sql: "select from checked where public.noted(id) < 0"}]}
  harmless: {sql: "select id, random() < 2 as is_sure from base order by id desc"}
stores: {copied: {table_strategy: overwrite}}
analyses:
  copying: {python: "jobs:copy", inputs: [lazy], outputs: [copied]}
exports:
  listed: {input: lazy, file: lazy.csv}
  ordered: {input: harmless, file: ordered.csv}
tracks:
  daily: {roots: orders}
"""


@pytest.mark.slow
async def test_its_sql_cannot_write_and_nor_can_that_of_verify(shop):
    await shop.db.execute("""
        create sequence public.ids;
        create table public.notes (id bigint);
        create view public.counting as select nextval('public.ids');
        create function public.noted(bigint) returns bigint
        language sql as 'insert into public.notes values ($1) returning id'
    """)
    shop.write("jobs.py", "def copy(ctx):\n    return {'copied': ctx.inputs['lazy']}\n")
    await in_production(shop, WRITING)
    effects = "select last_value, (select count(*) from public.notes) from public.ids"
    before = await shop.db.fetchrow(effects)
    writing = {"numbered", "timed", "hidden", "eager", "checked", "copying", "listed"}

    edited = WRITING.replace("from orders", "from orders where id > 1")
    run = await tried(shop, edited, expect="failed")
    errors = {it.stage.removeprefix("shop."): it.error for it in run.steps if it.error}
    assert errors.keys() == writing
    assert all("A branch may not change production" in it for it in errors.values()), errors
    for name in writing - {"checked", "listed"}:
        with pytest.raises(StepError, match="`verify` changes nothing"):
            await shop.client.verify(name)
    assert (await shop.client.verify("harmless"))[0].matches

    await shop.run("daily", branch="b", exclude=sorted(writing))
    (file,) = (shop.folder / ".rerail/branches/b").rglob("ordered.csv")
    assert [line[0] for line in file.read_text().split()[1:]] == ["3", "2"]
    assert await shop.db.fetchrow(effects) == before
    await shop.promote()
    assert [id_ for id_, _ in await shop.rows("numbered")] == [2, 3]
