"""After a retract, every table equals that of a project which never got the file."""

import json
from random import Random

import pytest

from tests.engine.harness import ended
from tests.model.seeds import seeds
from tests.retract.support import retract

TABLES = ("s", "totals", "by_label", "copied")
QUERIES = """
queries:
  totals: {sql: 'select count(*), sum(amount) from s'}
  by_label:
    sql: select label, sum(amount) as total from s group by 1
    inputs: {s: {load: changed, by: label}}
  copied: {sql: 'select id, amount from s', %s, inputs: {s: {load: new}}, history: false}
tracks: {all: {roots: [s]}}
"""


class Deliveries:
    """Each run's are a mapping of names to the lines that the files gain."""

    def __init__(self, random):
        self.random, self.runs, self.headers, self.keys = random, [], {}, {}
        self.settings = {"file": "in/*.csv", "table_strategy": "append"}
        self.names = [f"{number}.csv" for number in range(10, 40)]
        if random.random() < 0.7:
            choice = random.choice
            more = {"latest_by": choice([None, "version"]), "deleted_when": choice([None, "gone"])}
            more |= {"file_order": choice([None, "name", "arrival"])}
            self.settings |= {"table_strategy": "merge", "key": "id"}
            self.settings |= {name: value for name, value in more.items() if value}
            if random.random() < 0.25:
                self.settings |= {"table_strategy": "scd2", "latest_by": "version"}
        if self.settings.get("file_order"):
            random.shuffle(self.names)

    @property
    def yaml(self):
        merges = self.settings["table_strategy"] == "merge"
        how = "table_strategy: " + ("merge, key: id" if merges else "append")
        return f"sources: {{s: {json.dumps(self.settings)}}}\n{QUERIES % how}"

    def next_run(self):
        random, gains = self.random, {}
        for _ in range(random.randint(1, 2)):
            may_grow = [*self.headers] if self.settings.get("file_order") else [*self.headers][-1:]
            name = random.choice(may_grow) if may_grow and random.random() < 0.2 else self._new()
            free = [key for key in range(6) if key not in self.keys[name]]
            keys = [100 * len(self.runs) + int(name[:2])] * (name not in gains)
            keys += random.sample(free, min(len(free), random.randint(1, 3)))
            self.keys[name].update(keys)
            gains.setdefault(name, []).extend(self._line(name, key) for key in keys)
        self.runs.append(gains)
        return gains

    def _new(self):
        name = self.names.pop(0)
        extra = ",unit" * (self.random.random() < 0.2)
        self.headers[name], self.keys[name] = f"id,version,label,gone,amount{extra}", set()
        return name

    def _line(self, name, key):
        choice = self.random.choice
        amount = "2.5" if self.random.random() < 0.04 else choice("12")
        gone = choice(["false", "false", "false", "true"]) if key < 6 else "false"
        unit = ",cents" * self.headers[name].endswith("unit")
        return f"{key},{choice('12')},{choice('ab')},{gone},{amount}{unit}"

    def write(self, folder, gains):
        folder.mkdir(parents=True, exist_ok=True)
        for name, lines in gains.items():
            path = folder / name
            before = path.read_text() if path.exists() else f"{self.headers[name]}\n"
            path.write_text(before + "".join(f"{line}\n" for line in lines))


async def tables(shop, project):
    found = []
    for table in (f"{project}.{name}" for name in TABLES):
        # Under scd2 a replay puts these two last, as a rebuild does.
        columns = sorted((await shop.columns(table)).items(), key=lambda it: "valid_" in it[0])
        names = ", ".join(name for name, _ in columns)
        rows = await shop.db.fetch(f"select {names} from {table} order by {names}")
        found.append((columns, [*map(tuple, rows)]))
    return found


async def without(shop, deliveries, project):
    """The tables of a project that has only had what is not retracted."""
    await shop.define(deliveries.yaml, project)
    for gains in filter(None, deliveries.runs):
        deliveries.write(shop.root / project / "in", gains)
        await shop.run(f"{project}.s")
    await shop.run(f"{project}.all")
    return await tables(shop, project)


@pytest.mark.parametrize("seed", seeds(3))
async def test_every_table_is_as_if_the_content_had_never_come(shop, seed):
    random = Random(seed)
    deliveries, executions = Deliveries(random), []
    await shop.define(deliveries.yaml)
    for round_ in range(2):
        for _ in range(random.randint(3, 4) - round_):
            deliveries.write(shop.folder / "in", deliveries.next_run())
            executions.append((await shop.run("shop.all")).id)
            if random.random() < 0.15:
                undo = await shop.rollback(execution=executions[-1])
                if random.random() < 0.5:
                    await ended(await shop.client.redo(undo.id), "succeeded")
                else:
                    executions[-1] = (await shop.run("shop.all")).id
        before = await tables(shop, "shop")
        index = random.choice([index for index, gains in enumerate(deliveries.runs) if gains])
        if random.random() < 0.5:
            what = {"execution": executions[index]}
            deliveries.runs[index].clear()
        else:
            name = random.choice([*deliveries.runs[index]])
            what = {"name": "shop.s", "file": f"in/{name}"}
            for gains in deliveries.runs:
                gains.pop(name, None)
        if not any(deliveries.runs):
            return
        retraction = await retract(shop, **what)
        if random.random() < 0.3:
            undo = await shop.rollback(execution=retraction.id)
            assert await tables(shop, "shop") == before
            again = shop.client.redo(undo.id) if seed % 2 else shop.client.retract(**what)
            await ended(await again, "succeeded")
        expected = await without(shop, deliveries, f"other{round_}")
        assert await tables(shop, "shop") == expected, deliveries.settings
        for name in [
            it for it in deliveries.headers if not any(it in run for run in deliveries.runs)
        ]:
            del deliveries.headers[name]  # it grows no more
    await shop.run("shop.all")
    assert await tables(shop, "shop") == expected
    await shop.rebuild("shop.s")
    assert (await tables(shop, "shop"))[0][1] == expected[0][1]
