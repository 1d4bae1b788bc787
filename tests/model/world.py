"""The files, the tables, and what the model remembers of each stage."""

import csv
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count, takewhile
from random import Random
from typing import NamedTuple

import asyncpg

from tests.model.edits import Editor
from tests.model.past import Past


class Row(NamedTuple):
    id: int
    team: int
    n: int
    gone: bool
    serial: int  # rises with each row delivered, so it tells where any row came from


@dataclass
class Run:
    """A step that succeeded and has not been undone. Rows are bags, held as Counters."""

    step: int
    time: int
    rows: Counter  # as it left them
    added: Counter
    shape: tuple
    recipe: tuple
    is_history: bool
    was_accepted: bool
    was_rebuild: bool
    input: int | None
    input_rows: Counter
    files: frozenset  # all that it and earlier runs have loaded
    from_undone: Counter = field(default_factory=Counter)  # added from rows rolled back since
    missed: list = field(default_factory=list)  # runs of its input that were undone, and are back


@dataclass
class Memory:
    runs: list[Run] = field(default_factory=list)
    is_accepted: bool = False  # from `apply --accept` until its next run
    saw_rollback: bool = False  # of itself, or of anything upstream

    @property
    def last(self):
        return self.runs[-1] if self.runs else None

    def adopt(self, recipe):
        """Its latest runs count as those of a history from now on."""
        for run in takewhile(lambda it: it.recipe == recipe, reversed(self.runs)):
            run.is_history = True

    def forgive(self):
        for run in self.runs:
            run.from_undone.clear()


class World:
    def __init__(self, shop, seed, *, is_brief=False):
        self.is_brief = is_brief  # queries and stores keep next to no undo data
        self.shop, self.client, self.random = shop, shop.client, Random(seed)
        self.editor = Editor(self.random)
        self.project = None  # as it is applied
        self.histories = set()  # the ids of the stages that `status` calls so
        self.memory = defaultdict(Memory)  # by id
        self.files = defaultdict(dict)  # by folder and name, without the archived ones
        self.divisor = 1  # the parameter
        self.tables = {}  # the rows of each stage after the last move, by id
        self.retired_tables = {}  # the names of removed histories' tables, by id
        self.must_stay, self.must_leave = set(), set()  # the ids of removed stages
        self.undoable = []  # the latest executions, each with the tables as they were before
        self.rollbacks = []  # their ids
        self.past = Past(self.client, Random(seed))
        self.clock = count(1)
        self.tally = Counter()

    @property
    def params(self):
        return {"divisor": str(self.divisor)}

    def chance(self, share):
        return self.random.random() < share

    def rows(self, id_):
        return self.tables.get(id_, Counter())

    def is_history(self, stage):
        return stage.id in self.histories

    def is_in_store(self, id_):
        return id_ not in self.project or self.project[id_].type == "analysis"

    def is_reshaped(self, stage):
        """Whether its rows were written under another strategy, key or load configuration."""
        last = self.memory[stage.id].last
        return last is not None and last.shape != self.project.shape(stage)

    def input_runs(self, stage):
        """The runs of its main input since it last read that."""
        last = self.memory[stage.id].last
        missed = {it.step for it in last.missed} if last else ()
        runs = self.memory[stage.input].runs
        return [it for it in runs if not last or it.time > last.time or it.step in missed]

    async def look_back(self):
        tables = self.project.of_type("source", "query", "store")
        await self.past.note_and_check({it.id: self.project.full_name(it) for it in tables})

    async def plan(self, name):
        """Each step's action, by full name."""
        plan = await self.client.plan(name, params=self.params)
        assert all(step.why for step in plan.steps if step.action in ("rebuild", "refuse"))
        return {step.stage: step.action for step in plan.steps}

    async def read_tables(self):
        """Renew `tables`, and give them as they were. An empty table counts as none."""
        tables = self.project.of_type("source", "query", "store")
        names = {it.id: self.project.full_name(it) for it in tables} | self.retired_tables
        found = defaultdict(Counter)
        for id_, name in names.items():
            try:
                records = await self.shop.db.fetch(f"table {name}")
            except asyncpg.UndefinedTableError:
                continue
            for record in records:
                found[record.get("writer", id_)][Row(*(record[it] for it in Row._fields))] += 1
        before, self.tables = self.tables, dict(found)
        return before

    def write_file(self, source):
        choice, name = self.random.choice, f"{next(self.clock):04}.csv"
        self.files[source.folder][name] = rows = [
            Row(id_, choice([1, 2, 3]), choice([1, 2, 3]), self.chance(0.25), next(self.clock))
            for id_ in self.random.sample(range(1, 6), choice([1, 2, 3]))
        ]
        with self.shop.write(f"{source.folder}/{name}", "").open("w") as file:
            csv.writer(file).writerows([Row._fields, *rows])
        print(f"  {source.folder}/{name}: {[tuple(row) for row in rows]}")


async def deliver(world):
    sources = world.project.of_type("source")
    for source in world.random.sample(sources, world.random.randint(1, len(sources))):
        world.write_file(source)


async def archive(world):
    """Delete the loaded files of histories, whose rows then exist nowhere else."""
    for source in world.project.of_type("source"):
        last, files = world.memory[source.id].last, world.files[source.folder]
        if last and last.is_history and world.is_history(source) and source.settings.accumulates:
            world.write_file(source)  # a rebuild needs at least one
            for name in sorted(last.files & files.keys()):
                print(f"  {source.folder}/{name} goes")
                (world.shop.folder / source.folder / name).unlink()
                del files[name]
