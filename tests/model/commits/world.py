"""The files and the faults, and the comparison of the engine with the model."""

import csv
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random

import asyncpg

from tests.model.commits.model import Model, Run
from tests.model.commits.pipeline import EMPTY, GATED, PLANS, REGIONS, SOURCES, TABLES


class World:
    def __init__(self, shop, seed):
        self.shop, self.client, self.random = shop, shop.client, Random(seed)
        self.model = Model()
        self.files = defaultdict(dict)  # the rows, by source and name
        self.undoable = []  # the latest published runs, each with the tables as they were before
        self.clock = count(1)
        self.tally = Counter()

    def chance(self, share):
        return self.random.random() < share

    def new_run(self, target):
        return Run(target, {"tag": f"t{next(self.clock)}", "region": self.random.choice(REGIONS)})

    def can_run(self, target):
        return PLANS[target] == PLANS["whole"] or EMPTY not in self.model.published.values()

    def new_rows(self, source):
        """Every region always has a price."""
        is_first = source == "prices" and self.model.published[source] == EMPTY
        regions = REGIONS if is_first else self.random.sample(REGIONS, self.random.randint(1, 3))
        return [(region, next(self.clock)) for region in regions]

    def put_file(self, source, name, rows):
        print(f"  {source}/{name}: {rows}")
        self.files[source][name] = rows
        lines = "".join(f"{region},{amount}\n" for region, amount in rows)
        self.shop.write(f"{source}/{name}", f"region,amount\n{lines}")

    def remove_file(self, source, name):
        print(f"  {source}/{name} goes")
        del self.files[source][name]
        (self.shop.folder / source / name).unlink()

    @asynccontextmanager
    async def fault(self, run, stage):
        """That stage fails, if any is given. A source does so for every run."""
        if stage in SOURCES:
            bad = self.shop.write(f"{stage}/last.csv", "region,amount\nnorth,1,too,many\n")
        elif stage in GATED:
            await self.shop.db.execute(
                "insert into public.faults values ($1, $2)", run.params["tag"], stage
            )
        yield
        if stage in SOURCES:
            bad.unlink()
        await self.shop.db.execute("delete from public.faults")

    @asynccontextmanager
    async def closed_gate(self):
        await self.shop.db.execute("select pg_advisory_lock(1)")
        try:
            yield
        finally:
            await self.shop.db.execute("select pg_advisory_unlock(1)")

    async def check_readers(self):
        for table in TABLES:
            found = await self._rows(table)
            assert found == self.model.published[table].rows, f"readers see the wrong {table}"
        exported = [
            (file.stem, tag, region, int(amount), int(price))
            for file in sorted(self.shop.folder.glob("out/*.csv"))
            for tag, region, amount, price in [*csv.reader(file.read_text().splitlines())][1:]
        ]
        assert exported == self.model.published["out"].rows, "the exports hold the wrong rows"

    async def check_held(self):
        status, changes = await self.client.status(), [it for it in self.model.held if it.is_change]
        stages = {it.name.removeprefix("shop."): it for it in status.stages}
        for table in TABLES:
            assert (stages[table].rows or 0) == len(self.model.published[table].rows), table
            assert not stages[table].reserved_by, f"{table} is still reserved"
        for table in sorted({it.stage for it in changes} - {"out"}):
            found = sorted((await self.client.sql(f"table shop.{table}", held=True)).rows)
            assert found == self.model.overlaid(self.model.held)[table].rows, f"held {table}"
        for load in changes:
            if load.stage != "out":
                assert stages[load.stage].held_by == load.run.id, f"who holds {load.stage}"
        for table in {*TABLES} - {it.stage for it in self.model.held}:
            assert not stages[table].held_by, f"{table} is said to be held"
        shown = {it.id for it in status.held}
        assert shown >= {it.run.id for it in changes if it.run.can_be_resumed}
        assert shown.isdisjoint(run.id for run, _ in self.undoable)

    async def _rows(self, table):
        with suppress(asyncpg.UndefinedTableError):  # until it is first published
            return sorted(map(tuple, await self.shop.db.fetch(f"table shop.{table}")))
        return []
