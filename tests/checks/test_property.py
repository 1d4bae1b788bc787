"""Whatever parts of a project run, in whatever order, no commit leaves a check false."""

import random

import pytest

from tests.engine.harness import ended

PROJECT = """
sources:
  parents: {file: parents.csv, checks: [{unique: id}]}
  kids: {file: kids.csv, checks: [{references: {id: parents.id}}, {values: {id: [1, 2, 3, 4]}}]}
  visits:
    file: visits/*.csv
    table_strategy: append
    checks: [{references: {id: parents.id}}, {sql: select * from tally where n > 6}]
queries:
  tally: {sql: select count(*) as n from kids}
tracks:
  everything: {roots: [parents, kids, visits]}
  lenient: {roots: [parents, kids], on_failure: continue}
  strict: {roots: [kids, visits], on_failure: rollback}
"""
# By the tables that it reads, the rows that each check must not find.
BREACHES = {
    ("parents",): "select from shop.parents group by id having count(*) > 1",
    ("kids",): "select from shop.kids where id > 4",
    ("kids", "parents"): "table shop.kids except table shop.parents",
    ("visits", "parents"): "table shop.visits except table shop.parents",
    ("visits", "tally"): "select from shop.tally where n > 6",
}
WRITES = {
    **{name: {name} for name in ("parents", "kids", "visits", "tally")},
    "everything": {"parents", "kids", "visits", "tally"},
    "lenient": {"parents", "kids", "tally"},
    "strict": {"kids", "visits", "tally"},
}


def deliver(shop, path, ids):
    shop.write(path, "id\n" + "".join(f"{it}\n" for it in ids))


def deliver_something(shop, dice, turn):
    match dice.randrange(5):
        case 0 | 1:
            ids = [*dice.sample(range(1, 5), 4), 4]
            deliver(shop, "parents.csv", ids[: dice.choice([2, 3, 3, 4, 4, 5])])
        case 2 | 3:
            ids = dice.choices(range(1, 6), weights=[9, 3, 2, 1, 1], k=dice.randint(1, 7))
            deliver(shop, "kids.csv", ids)
        case _:
            deliver(shop, f"visits/{turn}.csv", [dice.randint(1, 2)])


async def broken(shop):
    return {tables for tables, sql in BREACHES.items() if await shop.db.fetch(sql)}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_no_commit_breaks_a_check_and_status_calls_no_broken_one_sound(shop, seed):
    dice, outcomes, held = random.Random(seed), set(), None
    await shop.define(PROJECT)
    for path in ("parents.csv", "kids.csv", "visits/0.csv"):
        deliver(shop, path, [1])
    await shop.run("everything")
    for turn in range(1, 31):
        deliver_something(shop, dice, turn)
        before, move = await broken(shop), dice.random()
        if move < 0.1:
            await shop.rollback("parents", expect=None)
            if await shop.rows("parents") is None:
                deliver(shop, "parents.csv", range(1, 5))
                await shop.run("parents")
        elif move < 0.25 and held and (await shop.client.show(held)).held:
            await ended(await dice.choice([shop.client.publish, shop.client.resume])(held), None)
        else:
            names = dice.sample(sorted(WRITES), dice.randint(1, 2))
            for name, handle in [(it, await shop.client.run(it)) for it in names]:
                run = await ended(handle, None)
                outcomes.add(run.status)
                held = run.id if run.held else held
                if run.status == "succeeded":
                    assert all(WRITES[name].isdisjoint(it) for it in await broken(shop)), turn
        after = await broken(shop)
        assert move < 0.1 or after <= before, turn
        for table, *_ in after:
            assert (await shop.status(table)).unchecked, turn
    assert outcomes == {"succeeded", "failed"}
