"""Descriptions become comments when their run is published."""

import json

TEXT = 'It\'s "so"; -- 100% \\ $1'


async def comments(shop, table):
    row = await shop.db.fetchrow(
        "select obj_description(it), col_description(it, 1), col_description(it, 2)"
        " from to_regclass($1) it",
        f"shop.{table}",
    )
    return tuple(row)


async def test_they_follow_the_definition_and_spare_a_users_own(shop):
    async def run(expect="succeeded", last="1", **described):
        queries = {
            "a": {"sql": "select 1 as n, 2 as m", **described},
            "v": {"sql": "table a", "table_strategy": "view", **described},
            "z": {"sql": f"select 1 / {last} as n from v"},
        }
        await shop.define(f"queries: {json.dumps(queries)}\ntracks: {{t: {{roots: [a]}}}}")
        execution = await shop.run("t", expect=expect)
        assert await comments(shop, "a") == await comments(shop, "v")
        return execution

    await run(description=TEXT, descriptions={"n": "One"})
    assert await comments(shop, "a") == (TEXT, "One", None)
    for table in "av":
        await shop.db.execute(f"comment on column shop.{table}.m is 'Mine'")
    await run("failed", "0", description="Held")
    assert await comments(shop, "a") == (TEXT, "One", "Mine")
    await run(description="First")
    edited = await run(description="Other", descriptions={"gone": "?"})
    assert await comments(shop, "a") == ("Other", None, "Mine")
    assert {step.action for step in edited.steps if step.stage} == {"skip"}
    assert "has no column gone" in edited.steps[0].notes[0]
