"""Users who keep submitting work, and know what their tables must then hold."""

import asyncio
import csv
from collections import Counter
from contextlib import suppress
from itertools import count

import asyncpg

import rerail
from rerail.ledger.steps import MAX_INTERRUPTIONS
from tests.chaos.cluster import insist, select

_ENTRIES, _ACCOUNTS, _SNAPSHOT_ROWS = 20, 10, 20_000

_SAGA = f"""
keep_runs: 1000
queries:
  entries:
    sql: select param('n')::int as n, i from pg_sleep(0.05), generate_series(1, {_ENTRIES}) i
    table_strategy: append
  balances:
    sql: >
      select (param('n')::int * 3 + i) % {_ACCOUNTS} as account, param('n')::int as n
      from generate_series(0, 4) i
    table_strategy: merge
    key: account
  snapshot:
    sql: select param('n')::int as n, i from generate_series(1, {_SNAPSHOT_ROWS}) i
  gate:
    sql: select param('n')::int / param('divisor')::int as n
exports:
  report: {{input: balances, file: report.csv}}
processes:
  inner:
    tasks:
      snapshot: {{stage: snapshot}}
      book: {{python: "jobs:book", undo: "jobs:unbook"}}
  middle:
    tasks:
      entries: {{stage: entries}}
      inner: {{process: inner}}
  outer:
    tasks:
      middle: {{process: middle}}
      balances: {{stage: balances}}
      report: {{stage: report, after: [balances]}}
      gate: {{stage: gate, after: [middle, report]}}
"""

# Another system, in which a booking may be repeated and a reversal is final.
_JOBS = """
from pathlib import Path

def book(ctx):
    ctx.checkpoint(ctx.params["n"])
    Path(f"{ctx.params['n']}.booked").touch()
    return ctx.params["n"]

def unbook(ctx):
    if n := ctx.result or ctx.progress:
        Path(f"{n}.reversed").touch()
"""

_LOG = "queries:\n  log: {sql: \"select param('n') as n\", table_strategy: append}\n"

_WORN_OUT = """
    select from rerail.steps
    where root_id = $1 and status = 'failed' and interruptions >= $2
"""


class User:
    def __init__(self, cluster, project, random):
        self.cluster, self.project, self.random = cluster, project, random
        self.outcomes = Counter()
        self._numbers = count(1)

    @property
    def server(self):
        """That has its tables."""
        return self.cluster.postgres

    def view(self, table):
        return f"{self.project}.{table}"

    async def prepare(self):
        """Before the first fault."""

    async def work(self, calm):
        while not calm.is_set():
            await self.act(next(self._numbers))
            await self.check()

    async def ended(self, execution, *expected):
        """Any other end needs a step that has used up its attempts."""
        ended = await self.cluster.client.handle(execution).wait()
        outcome = ended.status
        if outcome not in expected:
            worn_out = await self.cluster.select(_WORN_OUT, execution, MAX_INTERRUPTIONS)
            assert worn_out, f"Execution {execution} {outcome}: {ended.error}"
            outcome = "out of attempts"
        where = "" if self.server is self.cluster.postgres else " in a destination"
        self.outcomes[f"{ended.action}{where}: {outcome}"] += 1
        return ended

    async def see_through(self, execution):
        while (await self.ended(execution, "succeeded")).status != "succeeded":
            await insist(self.resume, execution)

    async def resume(self, execution):
        if (await self.cluster.client.show(execution)).status in ("failed", "cancelled"):
            await self.cluster.client.resume(execution)

    async def rows(self, table, sql="select * from {}"):
        with suppress(asyncpg.UndefinedTableError):
            return sorted(await select(self.server.database, sql.format(self.view(table))))
        return []

    def compare(self, what, found, expected):
        assert found == expected, f"{self.project}.{what} holds {found}, not {expected}"


class SagaUser(User):
    """Runs a tree of processes, lets it fail, cancels it or rolls it back."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.files = {"rerail.yaml": f"project: {self.project}{_SAGA}", "jobs.py": _JOBS}
        self._standing = {}  # the execution of each number, oldest first

    async def act(self, n):
        client, key = self.cluster.client, f"{self.project} {n}"
        intent = self.random.choice(["run"] * 4 + ["rollback"] * 3 + ["fail", "cancel"])
        if intent == "rollback" and self._standing:
            _, last = self._standing.popitem()
            handle = await insist(
                client.rollback, execution=last, children=True, idempotency_key=key
            )
            await self.see_through(handle.id)
            return
        params = {"n": str(n), "divisor": "0" if intent == "fail" else "1"}
        handle = await insist(
            client.run, f"{self.project}.outer", params=params, idempotency_key=key
        )
        expected = ["failed" if intent == "fail" else "succeeded"]
        if intent == "cancel":
            await asyncio.sleep(self.random.uniform(0, 1))
            await insist(client.cancel, handle.id)
            expected.append("cancelled")
        run = await self.ended(handle.id, *expected)
        if run.status == "succeeded":
            self._standing[n] = run.id
        elif run.compensation:
            await self.see_through(run.compensation)

    async def check(self):
        standing, folder = list(self._standing), self.cluster.root / self.project
        totals = "select n, count(*), count(distinct i) from {} group by n"
        for table, numbers, rows in (
            ("entries", standing, _ENTRIES),
            ("snapshot", standing[-1:], _SNAPSHOT_ROWS),
        ):
            self.compare(table, await self.rows(table, totals), [(n, rows, rows) for n in numbers])
        self.compare("gate", await self.rows("gate"), [(n,) for n in standing[-1:]])
        balances = sorted({(n * 3 + i) % _ACCOUNTS: n for n in standing for i in range(5)}.items())
        self.compare("balances", await self.rows("balances"), balances)
        self.compare("report", exported(folder / "report.csv"), balances or None)
        booked, undone = ({int(f.stem) for f in folder.glob(k)} for k in ("*.booked", "*.reversed"))
        self.compare("book", sorted(booked - undone), standing)


class QueueUser(User):
    """Sends several appends to one table at once, by the queue."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.files = {"rerail.yaml": f"project: {self.project}\n{_LOG}"}
        self._logged = Counter()

    async def act(self, n):
        await asyncio.gather(*[self._append(f"{self.project} {n}.{part}") for part in range(4)])
        await asyncio.sleep(0.2)

    async def _append(self, key):
        options = {"params": {"n": key}, "idempotency_key": key}
        options["redis_url"] = self.cluster.redis.url
        recorded = "select id from rerail.executions where idempotency_key = $1"
        while not (found := await self.cluster.select(recorded, key)):  # Redis may have lost it
            await insist(asyncio.to_thread, rerail.submit, "run", f"{self.project}.log", **options)
            await asyncio.sleep(0.1)
        if (await self.ended(found[0][0], "succeeded")).status == "succeeded":
            self._logged[key] += 1

    async def check(self):
        found = Counter(key for (key,) in await self.rows("log"))
        assert not found - self._logged, f"{self.project}.log doubled {[*found - self._logged]}"
        assert not self._logged - found, f"{self.project}.log lost {[*self._logged - found]}"


def exported(file):
    if not file.exists():
        return None
    _, *rows = csv.reader(file.read_text().splitlines())
    return sorted(tuple(map(int, row)) for row in rows)
