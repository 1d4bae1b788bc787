"""Random loads for the source `s`, from files or by a cursor, and tables that are made of it."""

import json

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

    def __init__(self, random, strategy):
        self.random, self.runs, self.headers, self.keys = random, [], {}, {}
        self.settings = {"file": "in/*.csv", "table_strategy": strategy}
        self.names = [f"{number}.csv" for number in range(10, 40)]
        if strategy != "append":
            choice = random.choice
            more = {"latest_by": choice([None, "version"]), "deleted_when": choice([None, "gone"])}
            more |= {"file_order": choice([None, "name", "arrival"])}
            self.settings |= {"key": "id"}
            self.settings |= {name: value for name, value in more.items() if value}
        if strategy == "scd2":
            self.settings["latest_by"] = "version"
        if self.settings.get("file_order"):
            random.shuffle(self.names)

    def next_run(self):
        random, gains = self.random, {}
        for name in {*self.headers}.difference(*self.runs):
            del self.headers[name]  # it was retracted, and grows no more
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

    async def deliver(self, shop, gains):
        folder = shop.folder / "in"
        folder.mkdir(parents=True, exist_ok=True)
        for name, lines in gains.items():
            path = folder / name
            before = path.read_text() if path.exists() else f"{self.headers[name]}\n"
            path.write_text(before + "".join(f"{line}\n" for line in lines))


class Fetches:
    """Each run's are the rows that the upstream table gains or has changed, by key."""

    def __init__(self, random, strategy):
        self.random, self.runs, self.clock = random, [], 0
        self.settings = {"postgres": "${UPSTREAM}", "table": "public.up", "cursor": "at"}
        self.settings |= {"table_strategy": strategy, "key": "id"}

    def next_run(self):
        random, gains = self.random, {}
        merges, first = self.settings["table_strategy"] == "merge", 10 * len(self.runs)
        for key in random.sample(range(6), random.randint(1, 4)):
            self.clock += not gains or random.random() < 0.5
            gains[key if merges else first + key] = (self.clock, random.choice("ab"), self.clock)
        self.runs.append(gains)
        return gains

    async def deliver(self, shop, gains):
        await shop.db.execute(
            "create table if not exists public.up"
            " (id int primary key, at int, label text, amount int)"
        )
        await shop.db.execute("delete from public.up where id = any($1)", [*gains])
        rows = [(key, *row) for key, row in gains.items()]
        await shop.db.executemany("insert into public.up values ($1, $2, $3, $4)", rows)


def project(feed):
    merges = feed.settings["table_strategy"] == "merge"
    how = "table_strategy: " + ("merge, key: id" if merges else "append")
    return f"sources: {{s: {json.dumps(feed.settings)}}}\n{QUERIES % how}"
