"""Everything at once: rollbacks among incremental readers, stores, an export, changes of columns
and definitions, child processes, a data strategy and its expiry. Whatever the order:

- undoing the newest execution gives back every row, column, type and file;
- a process that fails, and a rollback that is refused, change nothing;
- the next run leaves every table as if the files had been loaded once, from scratch.

SEEDS=100 tries more orders.
"""

import csv
import json
from collections import Counter
from datetime import timedelta
from math import inf
from random import Random

import pytest

from rerail.workers.writes import strategies
from tests.engine.harness import ended
from tests.model.seeds import seeds

TOTALS = ["sum(n) as n", "sum(n)::text as n", "count(*) as rows, max(n) as n"]
DEFINITION = """
keep_runs: 1000
sources:
  items: {file: 'in/*.csv', table_strategy: merge, key: id, deleted_when: gone}
  events: {file: 'in/*.csv', table_strategy: append}
queries:
  totals:
    sql: select team, %s from items group by 1
    inputs: {items: {load: changed, by: team}}
  tallies:
    sql: select team, count(*) from events group by 1
    inputs: {events: {load: changed, by: team}}
  copied: {sql: table events, inputs: {events: {load: new}}, table_strategy: append}
  gate: {sql: "select 1 / param('open')::int"}
stores:
  marks:
analyses:
  large:
    inputs: {items: {load: changed, by: id}}
    outputs: {marks: "select id, 'large' as mark from items where n > 1"}
  busy:
    outputs: {marks: "select team::int as id, 'busy' as mark from tallies where count > 2"}
exports:
  report: {input: totals, file: totals.csv}
data_strategies:
  brief: {extracted: {schema: raw, delete_after_days: 1}, processed: {schema: out}}
tracks:
  home: {roots: [items, events]}
  away: {roots: [items, events], exclude: [report], data_strategy: brief}
processes:
  marking: {tasks: {large: {stage: large}, busy: {stage: busy}}}
  deriving:
    tasks:
      totals: {stage: totals}
      report: {stage: report, after: totals}
      tallies: {stage: tallies}
      copied: {stage: copied}
      mark: {process: marking, after: tallies}
  both:
    tasks:
      items: {stage: items}
      events: {stage: events}
      derive: {process: deriving, after: [items, events]}
      away: {track: away}
      gate: {stage: gate, after: [derive, away]}
"""
SOURCES = ["items", "events"]
DERIVED = ["totals", "tallies", "copied", "marks"]
SCHEMAS = {"home": ("shop", "shop"), "away": ("raw", "out")}
PLACES = {"home": ["home"], "away": ["away"], "both": ["home", "away"]}


def bag(rows):
    """Without NULLs, since a column that holds nothing else may or may not be there."""
    return Counter(frozenset(it for it in row.items() if it[1] is not None) for row in rows)


class World:
    def __init__(self, shop, seed):
        self.shop, self.random, self.seen = shop, Random(seed), Counter()
        self.files = {}
        self.expired = {}  # executions, each with the cleanup that deleted its rows
        self.executions = []
        self.undoable = []  # the latest executions, each with everything as it was before

    def chance(self, share):
        return self.random.random() < share

    async def redefine(self):
        self.totals = self.random.choice(TOTALS)
        await self.shop.define(DEFINITION % self.totals)

    async def deliver(self):
        choice, path = self.random.choice, f"in/{len(self.files):03}.csv"
        extra = {"file": path} | choice([{}, {}, {"a": "x"}, {"a": "x", "b": "y"}])
        self.files[path] = rows = [
            {
                "id": id_,
                "team": choice([1, 2, None]),
                "n": 2.5 if self.chance(0.05) else choice([1, 2, 3]),  # which widens the column
                "gone": self.chance(0.2),
                **extra,
            }
            for id_ in self.random.sample(range(1, 6), choice([1, 2, 3]))
        ]
        with self.shop.write(path, "").open("w") as file:
            writer = csv.DictWriter(file, self.random.sample([*rows[0]], len(rows[0])))
            writer.writeheader()
            writer.writerows(rows)

    async def run(self, name=None):
        name = name or self.random.choice([*PLACES])
        await self._submit(name)
        for place in PLACES[name]:
            await self._check(place)

    async def run_one_stage(self):
        await self._submit(self.random.choice([*SOURCES, "totals", "copied", "large"]))

    async def fail_at_the_last_task(self):
        await self._settle_history()
        before = await self._everything()
        failed = await self._start("both", params={"open": "0"}, expect="failed")
        assert (failed.error.partition(":")[0], failed.undone) == ("shop.gate", "all")
        assert await self._everything() == before

    async def undo_the_newest(self):
        for _ in range(min(self.random.randint(1, 3), len(self.undoable))):
            execution, before = self.undoable.pop()
            await self.shop.rollback(execution=execution, children=True)
            assert await self._everything() == before
            self.executions.remove(execution)
            self.seen["exact"] += 1

    async def undo_any(self):
        for execution in self.random.sample(self.executions[-4:], min(1, len(self.executions))):
            before = await self._everything()
            options = {"cascade": self.chance(0.5), "children": self.chance(0.5)}
            undo = await self.shop.rollback(execution=execution, **options, expect=None)
            self.seen["any"] += 1
            if undo.status == "succeeded":
                self.undoable = []
            else:
                assert (undo.rejection, await self._everything()) == ("refused", before), undo.error

    async def expire_the_oldest(self):
        fresh = [id_ for id_, *_ in await self._loads_away() if id_ not in self.expired]
        old = fresh[: self.random.randint(1, 3)]
        age = "update rerail.executions set finished_at = finished_at - $2::interval"
        await self.shop.db.execute(f"{age} where id = any($1)", old, timedelta(days=2))
        cleanup = await ended(await self.shop.client.cleanup())
        self.expired |= dict.fromkeys(old, cleanup.id)
        self.undoable = [] if old else self.undoable
        self.seen["expired"] += len(old)

    async def _start(self, name, **options):
        if self.chance(0.2):
            return await self.shop.rebuild(name, full=self.chance(0.4), **options)
        return await self.shop.run(name, **options)

    async def _settle_history(self):
        """Where data expires `copied` is a history, and does not go on from rolled-back rows."""
        if not await self._loads_away():
            return
        stages = (await self.shop.client.status(track="away")).stages
        if any(it.name == "shop.copied" and "rolled back" in (it.stale or "") for it in stages):
            await self.shop.rebuild("copied", track="away")
            self.undoable = []

    async def _submit(self, name):
        await self._settle_history()
        before = await self._everything()
        execution = await self._start(name, params={"open": "1"})
        self.executions.append(execution.id)
        self.undoable.append((execution.id, before))

    async def _check(self, place):
        raw, out = SCHEMAS[place]
        delivered = [row for rows in self.files.values() for row in rows]
        live = (row for row in {row["id"]: row for row in delivered}.values() if not row["gone"])
        assert await self._rows(f"table {raw}.items") == bag(live)
        kept = bag(delivered) - bag(await self._expired_rows() if place == "away" else ())
        assert await self._rows(f"table {raw}.events") == kept
        # What it had copied before that expired is its own to keep.
        assert kept <= await self._rows(f"table {out}.copied") <= bag(delivered)
        oracles = {
            "totals": f"select team, {self.totals} from {raw}.items group by 1",
            "tallies": f"select team, count(*) from {raw}.events group by 1",
            "marks": f"select id, 'large' as mark from {raw}.items where n > 1"
            f" union all select team::int, 'busy' from {out}.tallies where count > 2",
        }
        for name, select in oracles.items():
            assert await self._rows(f"table {out}.{name}") == await self._rows(select), name

    async def _loads_away(self):
        """The standing runs of `events` in the destination: execution, rows deleted and files."""
        return await self.shop.db.fetch("""
            select execution_id, (result #>> '{outputs,0,rows,deleted}')::int,
                   jsonb_path_query_array(result, '$.files[*].path')
            from rerail.steps
            where stage = 'shop.events' and placement is not null and effect = 'standing'
            order by id
        """)

    async def _expired_rows(self):
        """A row goes with the run that wrote it, even if a rebuild has since left it alone."""
        writers = {}
        for execution, deleted, paths in await self._loads_away():
            for path in json.loads(paths):
                is_there = path in writers and self.expired.get(writers[path], inf) > execution
                if deleted or not is_there:
                    writers[path] = execution
        gone = (path for path, writer in writers.items() if writer in self.expired)
        return [row for path in gone for row in self.files[path]]

    async def _rows(self, select):
        rows = await self.shop.db.fetch(f"select to_json(it) from ({select}) it")
        return bag(json.loads(text) for (text,) in rows)

    async def _everything(self):
        report = self.shop.folder / "totals.csv"
        found = {report.name: report.read_text() if report.exists() else None}
        for raw, out in SCHEMAS.values():
            for name in (*(f"{raw}.{it}" for it in SOURCES), *(f"{out}.{it}" for it in DERIVED)):
                if (rows := await self.shop.rows(name)) is not None:
                    found[name] = repr(rows), [*(await self.shop.columns(name)).items()]
        return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(3))
async def test_features_hold_together(shop, monkeypatch, seed):
    if seed % 3 == 1:  # so that overwrites go by a new heap too
        monkeypatch.setattr(strategies, "SMALL", 0)
    world = World(shop, seed)
    await world.redefine()
    await world.deliver()
    await shop.run("home")
    await shop.db.execute("create view public.mine as select team from shop.totals")
    moves = [
        *[world.deliver, world.run] * 7,
        *[world.undo_the_newest, world.undo_any] * 3,
        *[world.run_one_stage, world.expire_the_oldest] * 2,
        *[world.fail_at_the_last_task, world.redefine, shop.physical_tables],
    ] * 3
    world.random.shuffle(moves)
    for move in moves:
        print(move.__name__)
        await move()
    await world.run("both")
    assert len(await shop.rows("public.mine")) == len(await shop.rows("totals"))
    assert all(world.seen[kind] for kind in ("exact", "any", "expired")), world.seen
