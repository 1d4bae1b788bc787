"""A server's or a hook's columns come, go and are renamed."""

import random

import pytest

from tests.engine.conftest import shop
from tests.engine.harness import counts
from tests.sources.test_postgres import crm
from tests.sources.test_python import define as define_hook

__all__ = ["crm", "shop"]

NOTHING = (0, 0, 0)


class Mirror:
    """A cursor source `t`, of a table with three rows."""

    def __init__(self, shop, crm, strategy):
        self.shop, self.upstream, self.strategy = shop, crm.db.execute, strategy

    async def define(self, settings="", more=""):
        source = "postgres: '${CRM_URL}', table: t, cursor: at, key: id"
        await self.shop.define(
            f"sources: {{t: {{{source}, table_strategy: {self.strategy}, {settings}}}}}\n{more}"
        )

    async def run(self, upstream="select"):
        await self.upstream(upstream)
        return counts(await self.shop.run("t"))

    async def failure(self, upstream="select"):
        await self.upstream(upstream)
        return (await self.shop.run("t", expect="failed")).steps[0].error

    async def rows(self):
        return await self.shop.rows("t")


@pytest.fixture(params=["merge", "append"])
async def mirror(request, shop, crm):
    await crm.db.execute(
        "create table t as select n as id, n as at, 'a' as note from generate_series(1, 3) n"
    )
    return Mirror(shop, crm, request.param)


GAIN = "alter table t add more int; update t set more = id * 10;"


async def test_older_rows_get_a_gained_column_and_a_rollback_takes_it_back(mirror):
    await mirror.define()
    await mirror.run()
    await mirror.run("update t set at = 4, note = 'b' where id = 1; delete from t where id = 2")
    before = await mirror.rows()
    expected = [(1, 4, "b", 10), (2, 2, "a", None), (3, 3, "a", 30), (4, 4, "c", 40)]
    expected[:0] = [(1, 1, "a", None)] if mirror.strategy == "append" else []
    assert await mirror.run(f"insert into t values (4, 4, 'c'); {GAIN}") == (1, 2, 0)
    assert await mirror.rows() == expected
    await mirror.shop.rollback("t")
    assert await mirror.rows() == before
    await mirror.run()
    assert (await mirror.run(), await mirror.rows()) == (NOTHING, expected)
    await mirror.run("update t set note = 'd' where id = 4")
    assert (4, 4, "d", 40) in await mirror.rows()


@pytest.mark.parametrize("setting", ["exclude_columns: more", "new_columns: ignore"])
async def test_older_rows_get_a_column_that_was_left_out(mirror, setting):
    await mirror.define()
    await mirror.run()
    await mirror.define(setting)
    assert await mirror.run(GAIN) == NOTHING
    await mirror.define()
    assert await mirror.run() == (0, 3, 0)
    await mirror.define("exclude_columns: more")
    await mirror.run("insert into t values (4, 4, 'a', 40), (5, 5, 'a', 50)")
    await mirror.define()
    await mirror.run()
    await mirror.run("insert into t values (6, 6, 'a', 60)")
    assert await mirror.rows() == [(n, n, "a", n * 10) for n in range(1, 7)]


async def test_readers_follow_a_gained_column(mirror):
    shop = mirror.shop
    readers = f"""queries:
      copy:
        sql: select * from t
        table_strategy: {mirror.strategy}
        key: id
        inputs: {{t: {{load: new}}}}
      totals:
        sql: select note, count(*) from t group by 1
        inputs: {{t: {{load: changed, by: note}}}}
    """
    await mirror.define(more=readers)
    for settings, upstream in [
        ("", "select"),
        ("", GAIN),
        ("exclude_columns: more", "insert into t values (4, 4, 'b', 40), (5, 5, 'b', 50)"),
        ("", "select"),
    ]:
        await mirror.define(settings, readers)
        await mirror.run(upstream)
        await shop.run("copy")
        await shop.run("totals")
        assert await shop.rows("copy") == await mirror.rows()
    assert await shop.rows("totals") == [("a", 3), ("b", 2)]
    assert [row[-1] for row in await shop.rows("copy")] == [10, 20, 30, 40, 50]


@pytest.mark.parametrize("mirror", ["append"], indirect=True)
async def test_a_history_does_not_append_filled_rows_again_unasked(mirror):
    shop = mirror.shop
    log = "sql: select id from t, table_strategy: append, history: true, inputs: {t: {load: new}}"
    await mirror.define(more=f"queries: {{log: {{{log}}}}}")
    await mirror.run()
    await shop.run("log")
    await mirror.run(f"insert into t values (4, 4, 'a'); {GAIN}")
    assert "--accept" in (await shop.run("log", expect="failed")).steps[0].error
    await shop.client.apply(shop.folder, accept="log")
    await shop.run("log")
    assert await shop.rows("log") == [(1,), (2,), (3,), (4,)]


@pytest.mark.parametrize("old", ["note", "id", "at"])
@pytest.mark.parametrize("setting", ["", "new_columns: ignore,"], ids=["add", "ignore"])
async def test_a_renamed_column_fails_until_it_is_mapped(mirror, old, setting):
    await mirror.define(setting)
    await mirror.run()
    message = await mirror.failure(
        f"insert into t values (4, 4, 'b'); alter table t rename {old} to x"
    )
    assert f"`rename_columns: {{x: {old}}}`" in message
    await mirror.define(f"{setting} rename_columns: {{x: {old}, never: there}}")
    assert await mirror.run() == (1, 0, 0)
    assert await mirror.run(f"alter table t rename x to {old}") == NOTHING
    assert await mirror.rows() == [(1, 1, "a"), (2, 2, "a"), (3, 3, "a"), (4, 4, "b")]
    assert f"both {old} and x" in await mirror.failure("alter table t add x int")


async def test_both_columns_of_a_swap_can_be_kept_and_a_later_one_is_no_swap(mirror):
    await mirror.define()
    await mirror.run()
    assert "declare more" in await mirror.failure(f"alter table t drop note; {GAIN}")
    await mirror.define("columns: {more: integer}")
    await mirror.run()
    await mirror.run("alter table t add last int default 7")
    assert (await mirror.rows())[:2] == [(1, 1, "a", 10, 7), (2, 2, "a", 20, 7)]


@pytest.mark.parametrize("excluded", ["secret", "hidden"])
async def test_a_renamed_column_is_excluded_by_either_name(crm, excluded):
    await crm.db.execute("create table t as select 1 as id, 'x' as hidden")
    options = {"rename_columns": {"hidden": "secret"}, "exclude_columns": [excluded]}
    for what in ({"table": "t"}, {"sql": "table t"}):
        assert (await crm.extract(**what, **options)).types == {"id": "integer"}


@pytest.mark.parametrize("seed", range(2))
async def test_the_table_has_each_of_upstreams_rows_once_whatever_it_gains(mirror, crm, seed):
    chance, shop = random.Random(seed), mirror.shop
    await mirror.define()
    versions, past = set(), []
    for step in range(4, 14):
        for _ in range(chance.randrange(3)):
            id_ = chance.randrange(1, step)
            await mirror.upstream(
                chance.choice(
                    [
                        f"update t set at = {step}, note = '{step}' where id = {id_}",
                        f"delete from t where id = {id_}; insert into t values ({id_}, {step})",
                        f"alter table t add if not exists c{step} int;"
                        f"update t set c{step} = nullif(id % 3, 0)",
                    ]
                )
            )
        if any(await mirror.run()) and past and chance.random() < 0.3:
            await shop.rollback("t")
            assert await mirror.rows() == past
            await mirror.run()
        past = await mirror.rows()
        upstream = {tuple(row) for row in await crm.db.fetch("table t")}
        versions |= {row[: 2 if mirror.strategy == "append" else 1] for row in upstream}
        assert upstream <= {*past}
        assert len(past) == len(versions)


HOOK = """
    import json
    def fetch(ctx):
        rows = json.loads(ctx.params['rows'].replace("'", '"'))
        if ctx.params['as'] == 'arrow':
            return __import__('pyarrow').Table.from_pylist(rows)
        return __import__('pandas').DataFrame(rows) if ctx.params['as'] == 'pandas' else rows
"""


async def give(shop, rows, shape="dicts", expect="succeeded"):
    execution = await shop.run("t", params={"rows": str(rows), "as": shape}, expect=expect)
    return execution.steps[0].error


@pytest.mark.parametrize("shape", ["dicts", "arrow", "pandas"])
async def test_a_hooks_renamed_column(shop, shape):
    settings = "table_strategy: merge, key: id, new_columns: ignore, columns: {old: integer}"
    await define_hook(shop, HOOK, settings)
    await give(shop, [{"id": 1, "old": 1}], shape)
    await give(shop, [])
    renamed = [{"id": 2, "new": 2}]
    assert "`rename_columns: {new: old}`" in await give(shop, renamed, shape, "failed")
    await define_hook(shop, HOOK, f"{settings}, rename_columns: {{new: old}}")
    await give(shop, renamed, shape)
    assert (await shop.rows("t"), (await shop.columns("t"))["old"]) == ([(1, 1), (2, 2)], "integer")
    assert "both old and new" in await give(shop, [{"id": 3, "old": 3, "new": 3}], shape, "failed")


async def test_a_key_that_is_renamed_in_the_middle_of_a_run(shop):
    await define_hook(shop, HOOK, "table_strategy: append")
    await give(shop, [{"old": 1}])
    assert "rename_columns" in await give(shop, [{"old": 2}, {"new": 3}], expect="failed")
    await define_hook(shop, HOOK, "table_strategy: append, rename_columns: {new: old}")
    await give(shop, [{"old": 2}, {"new": 3}])
    assert await shop.rows("t") == [(1,), (2,), (3,)]


async def test_sparse_keys_are_no_swap(shop):
    await define_hook(shop, HOOK, "table_strategy: append")
    for run in (["a", "b"], ["c"], ["", "d"], ["a"], ["e"], [""], ["f"]):
        await give(shop, [dict.fromkeys(["id", *keys], 1) for keys in run])
    assert [*await shop.columns("t")] == ["id", *"abcdef"]
