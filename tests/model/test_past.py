"""While columns come, go and change their types, and tables are renamed:

- every state that was published can be read again, by its time and by its execution;
- a rollback gives the state before its run, and a redo the state before its rollback.
"""

from collections import Counter
from random import Random

import pytest

from tests.model.past import Past
from tests.model.seeds import seeds
from tests.redo.support import redo

STRATEGIES = ["merge, key: id", "append", "overwrite"]
SELECTED = [
    "n",
    "n::text as n",
    "length(n::text) as n",
    "n as m",
    "id * 2 as twice, n",
    "true as t",
]
AMOUNTS = ["1", "2", "3", "4", "2.5", "3000000000"]


class Model:
    """A source and a query, whose ids are 0 and 1."""

    def __init__(self, shop, seed):
        self.shop, self.random = shop, Random(seed)
        self.strategy = STRATEGIES[seed % len(STRATEGIES)]
        self.names, self.selected = ["items", "shaped"], SELECTED[0]
        self.past = Past(shop.client, self.random)
        self.before_runs = []  # the state before each run that stands
        self.rollbacks = []  # that can be redone, each with the state before it
        self.after = {}  # the state that each execution published
        self.tally = Counter()

    async def state(self, **when):
        return [await self.past.read(f"shop.{name}", **when) for name in self.names]

    async def define(self, renamed=("", "")):
        source, query = self.names
        await self.shop.define(f"""
            keep_runs: 1000
            sources:
              {source}: {{{renamed[0]} file: in/*.csv, table_strategy: {self.strategy}}}
            queries:
              {query}: {{{renamed[1]} sql: "select id, {self.selected} from {source}"}}
            tracks: {{t: {{roots: [{source}]}}}}""")

    async def rename(self, number):
        which, renamed = self.random.randrange(2), ["", ""]
        renamed[which] = f"renamed_from: {self.names[which]},"
        self.names[which] = f"table_{number}"
        await self.define(renamed)
        self.tally["renamed"] += 1

    async def run(self, number):
        choice, more = self.random.choice, self.random.choice(["", "", ",a", ",a,b"])
        self.selected = choice([self.selected, choice(SELECTED), choice(SELECTED)])
        await self.define()
        rows = [f"{id_},{choice(AMOUNTS)}{more}" for id_ in self.random.sample(range(1, 6), 2)]
        self.shop.write(f"in/{number:03}.csv", "\n".join([f"id,n{more}", *rows, ""]))
        self.before_runs.append(await self.state())
        self.rollbacks.clear()
        await self._note(await self.shop.run("t"), self.before_runs[-1], "run")

    async def roll_back(self, _):
        if self.before_runs:
            before = await self.state()
            self.rollbacks.append((rollback := await self.shop.rollback("t"), before))
            assert await self._note(rollback, before, "undone") == self.before_runs.pop()

    async def redo(self, _):
        if self.rollbacks:
            rollback, expected = self.rollbacks.pop()
            self.before_runs.append(before := await self.state())
            assert await self._note(await redo(self.shop, rollback), before, "redone") == expected

    async def _note(self, execution, before, what):
        self.after[execution.id] = now = await self.state()
        self.tally[what] += 1
        if all(before) and all(now) and [it[0] for it in before] != [it[0] for it in now]:
            self.tally[f"{what} with other columns"] += 1
        return now


ENOUGH = Counter({"renamed": 1, "undone with other columns": 1, "redone with other columns": 1})
MOVES = {Model.run: 4, Model.rename: 1, Model.roll_back: 4, Model.redo: 6}


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(1))
async def test_the_past_stays_as_it_was_published(shop, seed):
    model = Model(shop, seed)
    await model.define()
    for number in range(300):
        if number >= 12 and model.tally >= ENOUGH:
            break
        [move] = model.random.choices([*MOVES], [*MOVES.values()])
        print(f"{number}. {move.__name__}")
        tally = model.tally.copy()
        await move(model, number)
        if model.tally != tally:
            await model.past.note_and_check({n: f"shop.{it}" for n, it in enumerate(model.names)})
    assert model.tally >= ENOUGH
    assert not model.past.tally["expired"]
    for execution, state in model.after.items():
        assert await model.state(after=execution) == state, f"after {execution}"
