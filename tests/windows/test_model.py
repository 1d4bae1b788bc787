"""Random ticks, late rows, backfills and rollbacks, against a model of what each table covers."""

from collections import Counter
from random import Random

import pytest

from tests.engine.harness import ended
from tests.model.seeds import seeds
from tests.windows.support import (
    FAILS_ON_0,
    TRACK,
    day,
    deliver,
    project,
    query,
    tick,
    totals,
    window,
    windows_of,
)

DOUBLED = query("select at, n * 2 as n from daily", name="doubled", source="daily")
# In doubt, so it is rebuilt. It must agree with the windows of its input all the same.
RUNNING = query(
    "select at, sum(n) over (order by at)::int as n from daily",
    "history: false",
    "running",
    "daily",
)
MOVES = 14


class World:
    """An event of 0 makes its day fail, and a later run takes over what that one holds."""

    def __init__(self, shop, random):
        self.shop, self.random = shop, random
        self.events = {}  # by id, as the files have them
        self.today = 0
        self.due, self.covered = set(), set()
        self.undoable = []  # executions, each with what was covered before it

    @property
    def failing(self):
        return {at for at, n in self.events.values() if n == 0}

    def change(self, *events):
        deliver(self.shop, *events)
        self.events |= {id_: (at, n) for id_, at, n in events}
        self.events = {id_: it for id_, it in self.events.items() if it[1] is not None}

    async def late_rows(self):
        random = self.random
        amounts = [None, *range(1, 9)]
        ids = random.sample(range(30), 4)
        self.change(
            *((it, random.randint(1, self.today + 3), random.choice(amounts)) for it in ids)
        )

    async def poison(self):
        self.change((self.random.randrange(30, 33), self.today + self.random.randint(1, 2), 0))

    async def mend(self):
        self.change(*((id_, 1, None) for id_ in range(30, 33)))

    async def passed_over(self):
        outcome = self.random.choice(["skipped", "missed", "paused"])
        self.today += 1
        await tick(self.shop, self.today, outcome=outcome)
        self.due |= {self.today} if outcome != "paused" else set()

    async def ticks(self):
        self.today += 1
        self.due.add(self.today)
        await self.ran({self.today}, await tick(self.shop, self.today, expect=None))

    async def by_hand(self):
        number = self.random.randint(1, self.today + 1)
        await self.ran({number}, await self.shop.run("t", params=window(number), expect=None))

    async def backfill(self):
        first = self.random.randint(1, self.today + 1)
        days = {*range(first, first + self.random.randint(1, 4))}
        if not days & self.failing:
            every = self.random.choice(["1d", "2d"])
            handle = await self.shop.client.backfill(
                "t", day(first), day(max(days) + 1), every=every
            )
            await self.ran(days, await ended(handle, None))

    async def roll_back(self):
        """The source goes back too, and its next run loads the same files again."""
        if self.undoable:
            execution, self.covered = self.undoable.pop()
            await self.shop.rollback(execution=execution)

    async def ran(self, days, execution):
        if (days | self.covered) & self.failing:
            assert "division by zero" in execution.error
            if self.random.random() < 0.5:
                await self.shop.rollback(execution=execution.id)
            else:
                self.undoable.clear()
            return
        assert execution.status == "succeeded", execution.error
        self.undoable.append((execution.id, {*self.covered}))
        self.covered |= days | (self.due - self.failing)
        assert any(it.warnings for it in execution.steps) == bool(self.due - self.covered)
        expected = Counter()
        for at, n in (it for it in self.events.values() if it[0] in self.covered):
            expected[at] += n
        assert await totals(self.shop) == expected
        assert await totals(self.shop, "doubled") == {at: 2 * n for at, n in expected.items()}
        running = {at: sum(expected[it] for it in expected if it <= at) for at in expected}
        assert await totals(self.shop, "running") == running

    async def check_status(self):
        covered, gaps = (
            {number for first, last in it for number in range(first, last + 1)}
            for it in await windows_of(self.shop)
        )
        assert (covered, gaps) == (self.covered, self.due - self.covered)


@pytest.mark.parametrize("seed", seeds(2))
async def test_each_table_equals_its_rebuild_over_the_windows_that_it_should_cover(shop, seed):
    await shop.define(project(FAILS_ON_0, rest=DOUBLED + RUNNING + TRACK))
    world = World(shop, Random(seed))
    moves = [world.ticks, world.late_rows, world.passed_over] * 2
    moves += [world.ticks, world.poison, world.mend, world.by_hand, world.backfill, world.roll_back]
    for move in [world.late_rows, *world.random.choices(moves, k=MOVES), world.mend, world.ticks]:
        await move()
        await world.check_status()
    assert world.due <= world.covered
    assert all(it.matches for it in await shop.client.verify("daily"))
