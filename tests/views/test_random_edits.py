"""Edits, held runs, rollbacks and redos in any order leave what the standing run published."""

from random import Random

import pytest

from tests.engine.harness import ended

COLUMNS = ["{n} as n", "{n} as n, 'x' as a", "{n}::bigint as n, true as b"]
STRATEGIES = ["view", "view", "overwrite"]


@pytest.mark.slow
async def test_readers_see_the_standing_run(shop):
    random, standing = Random(0), []

    async def expect():
        n = standing[-1][1] if standing else None
        for table in ("top", "copy"):
            rows = await shop.rows(table)
            assert (rows[0][0] if rows else None) == n

    for turn in range(12):
        bonus, fails = random.choice([0, 100]), random.random() < 0.25
        await shop.define(f"""
            keep_runs: 50
            queries:
              base: {{sql: "select {random.choice(COLUMNS).format(n=turn)}"}}
              middle: {{sql: table base, table_strategy: {random.choice(STRATEGIES)}}}
              top:
                sql: select n + {bonus} as sum, * from {random.choice(["base", "middle"])}
                table_strategy: {random.choice(STRATEGIES)}
              copy: {{sql: "select sum / {int(not fails)} as sum from top"}}
            tracks:
              t: {{roots: [base]}}
        """)
        run = await shop.run("t", expect="failed" if fails else "succeeded")
        if fails:
            held = await shop.client.sql("select sum from shop.top", held=True)
            assert held.cells == [(str(turn + bonus),)]
        else:
            standing.append((run.id, turn + bonus))
        await expect()
        if random.random() < 0.5:
            undone = await shop.rollback(execution=run.id)
            last = None if fails else standing.pop()
            await expect()
            if last and random.random() < 0.5:
                await ended(await shop.client.redo(undone.id))
                standing.append(last)
        await shop.physical_tables()
        await expect()
    for execution, n in standing:
        assert (await shop.client.sql("select sum from shop.top", after=execution)).cells == [
            (str(n),)
        ]
