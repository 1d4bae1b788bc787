"""Random trees of processes, failed, cancelled or rolled back at random, beside a model."""

import random

import pytest

from tests.engine.harness import ended, open_shop
from tests.engine.processes import SLEEPING

STORES = {"log": "append", "keyed": "merge, key: writer", "latest": "overwrite"}
SQL = (
    "select '{0}' as writer, param('round')::int as round"
    " from pg_sleep(case param('hang') when '{0}' then 60 else 0 end)"
    " where 1 / (param('fail') is distinct from '{0}')::int = 1"
)


class Tree:
    """Each process has a few analyses and children, in a random order or side by side."""

    def __init__(self, chance):
        self.writes, self.tasks, self.yaml = {}, {}, ""
        depth = chance.randint(2, 5)
        levels = [["p0"], *([f"p{level}a", f"p{level}b"] for level in range(1, depth))]
        for names, below in zip(levels, [*levels[1:], []], strict=True):
            for name in names:
                # With replacement, so that a child is often used twice.
                tasks = chance.choices(below, k=chance.randint(1, 2)) if below else []
                for number in range(chance.randint(1, 2)):
                    tasks.append(f"{name}_{number}")
                    self.writes[tasks[-1]] = chance.sample(list(STORES), chance.randint(1, 2))
                chance.shuffle(tasks)
                self.tasks[name] = tasks
                self._describe(name, tasks, chance)

    def _describe(self, name, tasks, chance):
        mode = "rollback" if name == "p0" else chance.choice(["rollback", "continue"])
        self.yaml += f"  {name}:\n    on_failure: {mode}\n    tasks:\n"
        for index, task in enumerate(tasks):
            after = [f"t{earlier}" for earlier in range(index) if chance.random() < 0.5]
            kind = "stage" if task in self.writes else "process"
            self.yaml += f"      t{index}: {{{kind}: {task}, after: {after}}}\n"

    def definition(self):
        stores = "".join(f"  {name}: {{table_strategy: {how}}}\n" for name, how in STORES.items())
        analyses = "".join(
            f"  {name}:\n    outputs:\n"
            + "".join(f"      {s}: {SQL.format(name)}\n" for s in outputs)
            for name, outputs in self.writes.items()
        )
        return f"keep_runs: 1000\nstores:\n{stores}analyses:\n{analyses}processes:\n{self.yaml}"

    def analyses(self, name="p0"):
        """Each as often as it runs."""
        if name in self.writes:
            return [name]
        return [analysis for task in self.tasks[name] for analysis in self.analyses(task)]

    def tables(self, runs):
        """What these runs, each an analysis and a round, leave in the stores."""
        rows = {store: [run for run in runs if store in self.writes[run[0]]] for store in STORES}
        return {
            store: sorted(rows[store] if store == "log" else dict(rows[store]).items()) or None
            for store in STORES
        }


async def tables(shop):
    return {store: await shop.rows(store) for store in STORES}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
async def test_a_random_tree_is_undone_exactly(fresh_servers, tmp_path, seed):
    chance = random.Random(seed)
    tree = Tree(chance)
    with fresh_servers(is_installed=True) as servers:
        async with open_shop(servers, tmp_path) as shop:
            await shop.define(tree.definition())
            await check(shop, tree, chance)


async def check(shop, tree, chance):
    earlier = [(name, 1) for name in tree.analyses()] if chance.random() < 0.7 else []
    if earlier:
        await shop.run("p0", params={"round": 1})
    before = tree.tables(earlier)
    assert await tables(shop) == before

    await shop.run(
        "p0", params={"round": 2, "fail": chance.choice(tree.analyses())}, expect="failed"
    )
    assert await tables(shop) == before

    handle = await shop.client.run(
        "p0", params={"round": 3, "hang": chance.choice(tree.analyses())}
    )
    await shop.until(SLEEPING)
    await ended(await shop.client.cancel(handle.id), "cancelled")
    assert await tables(shop) == before

    execution = await shop.run("p0", params={"round": 4})
    everything = earlier + [(name, 4) for name in tree.analyses()]
    assert await tables(shop) == tree.tables(everything)

    own = [name for name in tree.tasks["p0"] if name in tree.writes]
    undo = await shop.rollback(execution=execution.id, expect=None)
    assert (undo.status == "rejected") == await _is_built_on(shop, tree, execution, own)
    if undo.status == "succeeded":
        everything = [run for run in everything if run not in [(name, 4) for name in own]]
    assert await tables(shop) == tree.tables(everything)

    await shop.rollback(execution=execution.id, children=True)
    assert await tables(shop) == before


async def _is_built_on(shop, tree, execution, own):
    """Whether a child changed a store, other than by appending, after one of the root's tasks."""
    order = await shop.db.fetch(
        "select split_part(stage_id, '.', 2) from rerail_data.runs"
        " where root_id = $1 and stage_id is not null order by serial",
        execution.id,
    )
    touched, seen = set(), set()
    for (name,) in order:
        # The same row, merged or overwritten a second time, is no change.
        changes = set() if name in seen else set(tree.writes[name]) - {"log"}
        seen.add(name)
        if name in own:
            touched |= changes
        elif touched & changes:
            return True
    return False
