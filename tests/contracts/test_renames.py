"""`renamed_from` carries over all that a stage, a store or a project has."""

import secrets

import pytest

from tests.contracts.support import deliver, refused, run_as_planned
from tests.engine.harness import ended

DEFINITION = """
sources: {{{orders}: {{file: 'in/*.csv', table_strategy: merge, key: id, {source}}}}}
queries:
  total: {{sql: 'select sum({orders}.n) from {orders}'}}
stores: {{{log}: {{table_strategy: append, {store}}}}}
analyses:
  {audit}: {{inputs: {{{orders}: {{load: new}}}}, outputs: {{{log}: table {orders}}}, {analysis}}}
exports: {{out: {{input: total, file: out.csv}}}}
tracks: {{t: {{roots: [{orders}], {track}}}}}
"""
OLD = {
    "orders": "orders",
    "log": "log",
    "audit": "audit",
    "source": "",
    "store": "",
    "analysis": "",
}
NEW = {
    "orders": "sales",
    "log": "trail",
    "audit": "watch",
    "source": "renamed_from: orders",
    "store": "renamed_from: log",
    "analysis": "renamed_from: shop.audit",
}
FAR = "data_strategies: {s: {extracted: {connection: '${FAR}', %s}}}\n"


def definition(names, track="schedule: {every: 1w}"):
    return DEFINITION.format(**names, track=track)


async def two_runs(shop, text):
    await shop.define(text)
    for number, rows in enumerate(["1,1 2,1", "1,2"]):
        file = deliver(shop, number, rows)
        execution = await shop.run("t")
        file.unlink()
    return execution


async def as_project(shop, name, text):
    shop.write("rerail.yaml", f"project: {name}\n{text}")
    return await shop.client.apply(shop.folder)


@pytest.mark.parametrize("project", ["shop", "store"])
async def test_a_rename_carries_everything_over(shop, project):
    last = await two_runs(shop, definition(OLD))
    role = f"reader_{secrets.token_hex(4)}"
    await shop.db.execute(
        f"create role {role}; grant usage on schema shop to {role};"
        f"grant select on shop.orders to {role}; create view public.mine as table shop.orders"
    )
    await shop.client.pause("t")
    assert "renamed_from: orders" in await refused(shop, definition(OLD | {"orders": "sales"}))
    await shop.client.save_track("own", {"roots": ["+shop.orders"]})

    head = "renamed_from: shop\n" * (project != "shop")
    applied = await as_project(shop, project, head + definition(NEW))
    renamed = {it.renamed_from: it.name for it in applied.changes if it.change == "renamed"}
    assert renamed["shop.orders"] == f"{project}.sales"
    assert [it for it in applied.changes if it.rebuild or it.change == "removed"] == []
    assert not (await shop.client.apply(shop.folder)).changed
    assert await shop.rows("shop.orders") is None
    assert await shop.rows(f"{project}.sales") == [(1, 2), (2, 1)]
    may_read = (
        "select has_table_privilege($1, $2, 'select') and has_schema_privilege($1, $3, 'usage')"
    )
    assert await shop.db.fetchval(may_read, role, f"{project}.sales", project)
    status = await shop.client.status()
    assert [it.name for it in status.stages if it.stale or not it.last_execution] == []
    assert [(it.name, it.is_paused) for it in status.schedules] == [(f"{project}.t", True)]
    assert (await shop.client.plan("own")).steps[0].stage == f"{project}.sales"
    for name in ("sales", "trail", "watch", "t"):
        assert (await shop.client.history(name))[0].id == last.id

    assert {*(await run_as_planned(shop, "t")).values()} == {"skip"}
    deliver(shop, 2, "3,1")
    await run_as_planned(shop, "t")
    assert await shop.rows(f"{project}.trail") == [(1, 1), (1, 2), (2, 1), (3, 1)]
    assert await shop.rows("public.mine") == [(1, 2), (2, 1), (3, 1)]
    for _ in range(3):
        await shop.rollback("t")
    assert await shop.rows(f"{project}.trail") == await shop.rows("public.mine") == [(1, 1), (2, 1)]
    assert (shop.folder / "out.csv").read_text().split() == ["sum", "2"]


async def test_the_old_name_starts_afresh_and_a_rename_can_be_taken_back(shop):
    source = "  %s: {file: 'in/*.csv', table_strategy: append, %s}\n"
    await shop.define("sources:\n" + source % ("a", ""))
    first = deliver(shop, 1, "1,1")
    await shop.run("a")
    first.unlink()
    both = "sources:\n" + source % ("a", "") + source % ("b", "%s")
    assert "which is still defined" in await refused(shop, both % "renamed_from: a")
    await shop.define("sources:\n" + source % ("b", "renamed_from: a"))
    await shop.define(both % "")
    deliver(shop, 2, "2,1")
    await shop.run(roots=["a", "b"])
    assert (await shop.rows("a"), await shop.rows("b")) == ([(2, 1)], [(1, 1), (2, 1)])
    assert len(await shop.client.history("a")) == 1

    back = "sources:\n" + source % ("a", "renamed_from: b")
    assert "rerail drop shop.a" in await refused(shop, back)
    await ended(await shop.client.drop("a"))
    await shop.define(back)
    assert (await shop.rows("a"), await shop.rows("b")) == ([(1, 1), (2, 1)], None)


async def test_a_removed_table_can_still_be_claimed_by_another_project(shop):
    source = "sources: {%s: {file: ../shop/in/*.csv, table_strategy: append, %s}}"
    await shop.define(source % ("a", ""))
    deliver(shop, 1, "1,1")
    await shop.run("a")
    await shop.define("", accept="a")
    await shop.define(source % ("b", "renamed_from: shop.a"), "other")
    assert await shop.rows("other.b") == [(1, 1)]


async def test_a_resume_after_a_rename_repeats_no_step(shop):
    text = """
        queries:
          %s: {sql: select 1 as n, table_strategy: append, %s}
          gate: {sql: select 1 / %s from %s}
        tracks: {t: {roots: [+gate]}}
    """
    await shop.define(text % ("a", "", "0", "a"))
    failed = await shop.run("t", expect="failed")
    await shop.define(text % ("b", "renamed_from: a", "1", "b"))
    await ended(await shop.client.resume(failed.id))
    assert (await shop.rows("b"), await shop.rows("gate")) == ([(1,)], [(1,)])


async def test_a_run_that_was_asked_for_before_a_rename_writes_the_same_table(idle_shop):
    shop, source = idle_shop, "sources: {%s: {file: 'in/*.csv', table_strategy: append, %s}}"
    await shop.define(source % ("a", ""))
    deliver(shop, 1, "1,1")
    waiting = await shop.client.run("a")
    await shop.define(source % ("b", "renamed_from: a"))
    async with shop.services():
        await ended(waiting)
        await shop.run("b")
    assert (await shop.rows("a"), await shop.rows("b")) == (None, [(1, 1)])


@pytest.mark.parametrize("extracted", ["", "database: keep"])
async def test_a_destination_follows_at_its_next_run(shop, far, extracted):
    strategy, track = FAR % extracted, "data_strategy: s"
    last = await two_runs(shop, strategy + definition(OLD, track))
    there = far.of(last)
    await as_project(shop, "store", f"renamed_from: shop\n{strategy}{definition(NEW, track)}")
    deliver(shop, 2, "3,1")
    await run_as_planned(shop, "t")
    trail = "shop_t_processed.trail"
    assert await there.rows(trail) == [(1, 1), (1, 2), (2, 1), (3, 1)]
    assert await there.rows("shop_t_extracted.orders") is None
    assert len((await shop.client.status(track="t")).stages) == 5
    await shop.rollback("t")
    await shop.rollback("watch", track="t")
    assert await there.rows(trail) == [(1, 1), (2, 1)]
