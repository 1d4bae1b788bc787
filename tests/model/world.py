"""The project, its files and its places."""

import csv
from collections import Counter, defaultdict
from contextlib import contextmanager
from itertools import count
from random import Random

from tests.model.edits import Editor
from tests.model.memory import COLUMNS, Row
from tests.model.past import Past
from tests.model.places import Destination, Place


class World:
    def __init__(self, shop, far_db, seed, traits):
        self.shop, self.client, self.random = shop, shop.client, Random(seed)
        self.traits = traits
        self.editor = Editor(self.random)
        self.project = None  # as it is applied
        self.names = defaultdict(list)  # all that each stage has had, by id
        self.home, self.away = self.places = Place(self, shop.db), Destination(self, far_db)
        self.branch = None
        self.files = defaultdict(dict)  # by folder and name, without the archived ones
        self.delivered = {}  # the rows of every file, by name
        self.erased = defaultdict(set)  # the people, by a table's id
        self.divisor = 1  # the parameter
        self.past = Past(self.client, Random(seed), sample=1)
        self.clock = count(1)
        self.tally = Counter()

    @property
    def params(self):
        return {"divisor": str(self.divisor)}

    def chance(self, share):
        return self.random.random() < share

    def count(self, *events):
        self.tally.update(filter(None, events))

    def write(self, project):
        self.shop.write("rerail.yaml", project.as_yaml(self.traits))
        self.shop.write("jobs.py", project.hooks)
        for stage in project.stages:
            if stage.name not in self.names[stage.id]:
                self.names[stage.id].append(stage.name)

    async def plan(self, name):
        """Each step's action, by full name."""
        plan = await self.client.plan(name, params=self.params)
        assert all(step.why for step in plan.steps if step.action in ("rebuild", "refuse"))
        return {step.stage: step.action for step in plan.steps}

    async def assert_unchanged(self, why):
        for place in self.places:
            await place.assert_unchanged(why)

    def person(self, source):
        """The `id` that is next to be erased from it. No other value looks like this one."""
        return 777_000_000 + source.id * 100 + len(self.erased[source.id])

    def write_file(self, source):
        choice, name = self.random.choice, f"{next(self.clock):04}.csv"
        ids = self.random.sample(range(1, 5), choice([1, 2, 3]))
        people = [self.person(source), *sorted(self.erased[source.id])]
        self.delivered[name] = self.files[source.folder][name] = rows = [
            Row(id_, choice([1, 2, 3]), choice([1, 2, 3]), self.chance(0.25), next(self.clock))
            for id_ in [*ids, *(it for it in people if self.chance(0.6))]
        ]
        with self.shop.write(f"{source.folder}/{name}", "").open("w") as file:
            csv.writer(file).writerows([COLUMNS, *(row[: len(COLUMNS)] for row in rows)])
        print(f"  {source.folder}/{name}: {rows}")

    @contextmanager
    def bad_file(self, source):
        file = self.shop.write(f"{source.folder}/bad.csv", f"{','.join(COLUMNS)}\n1,1,1,no,1,1,1\n")
        yield
        file.unlink()


async def deliver(place):
    world = place.world
    sources = world.project.of_type("source")
    for source in world.random.sample(sources, world.random.randint(1, len(sources))):
        world.write_file(source)


async def archive(place):
    """Delete the loaded files of histories, whose rows then exist nowhere else."""
    world = place.world
    for source in world.project.of_type("source"):
        last, files = place.memory[source.id].last, world.files[source.folder]
        if last and last.is_history and place.is_history(source) and source.settings.accumulates:
            world.write_file(source)  # a rebuild needs at least one
            for name in sorted(last.files & files.keys()):
                print(f"  {source.folder}/{name} goes")
                (world.shop.folder / source.folder / name).unlink()
                del files[name]
