"""A user whose track is read all the time, while it runs, fails and is rolled back."""

import asyncio

from tests.chaos.cluster import insist
from tests.chaos.readers import LARGE_ROWS, SMALL_ROWS, Readers, extra_column
from tests.chaos.users import User, exported

_TRACK = f"""
keep_runs: 1000
sources:
  reshaped: {{file: latest.csv}}
  widened: {{file: "deliveries/*.csv", table_strategy: merge, key: i}}
queries:
  small: {{sql: "select n, i from reshaped"}}
  large:
    sql: >
      select n, i + j * {SMALL_ROWS} as i
      from small, generate_series(0, {LARGE_ROWS // SMALL_ROWS - 1}) j
  merged: {{sql: "select n, i from small", table_strategy: merge, key: i}}
  appended: {{sql: "select max(n) as n from widened", table_strategy: append}}
  gate:
    sql: >
      select count(*) / param('divisor')::int as total
      from large join merged using (i), appended, outside
  outside: {{sql: select 1 as one}}
exports:
  report: {{input: merged, file: report.csv}}
tracks:
  daily:
    roots: [reshaped, widened]
"""
_IN_A_DESTINATION = """\
    data_strategy: PROJECT_far
data_strategies:
  PROJECT_far:
    extracted: {connection: "${FAR}", schema: PROJECT_raw}
    processed: {schema: PROJECT_out}
"""


class TrackUser(User):
    """Each run overwrites, merges and appends. Every third one brings a new column."""

    intents = ("run", "run", "rollback", "rollback", "fail", "fail", "cancel")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.files = {"rerail.yaml": f"project: {self.project}{_TRACK}"}
        self._folder = self.cluster.root / self.project
        self._readers = Readers(self.server.url, self.project, self.view, self.random)
        self._standing = []  # each published execution with the numbers of its loads, oldest first
        self._held = []  # the numbers of the loads that the next run is to take over
        self._ever_published = set()

    async def prepare(self):
        """So that there are tables to read."""
        await self.see_through((await self.cluster.client.run(f"{self.project}.outside")).id)
        await self._run(next(self._numbers), "run")

    async def work(self, calm):
        done = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._readers.read(done))
            await super().work(calm)
            done.set()
        self.outcomes += self._readers.counts
        self._readers.counts.clear()

    async def act(self, n):
        intent = "run" if self._held else self.random.choice(self.intents)
        if intent == "rollback" and len(self._standing) > 1:
            await self._roll_back(*self._standing.pop())
        else:
            await self._run(n, intent)

    async def _run(self, n, intent):
        client, key = self.cluster.client, f"{self.project} {n}"
        self._deliver(n)
        numbers, self._held = [*self._held, n], []
        params = {"divisor": "0" if intent == "fail" else "1"}
        handle = await insist(
            client.run, f"{self.project}.daily", params=params, idempotency_key=key
        )
        if intent == "fail":
            await self._deal_with(await self.ended(handle.id, "failed"), numbers)
            return
        if intent == "cancel":
            await asyncio.sleep(self.random.uniform(0, 0.5))
            await insist(client.cancel, handle.id)
            run = await self.ended(handle.id, "succeeded", "cancelled")
            if not run.published:
                await self.check()
                if self.random.random() < 0.5:
                    await (self._roll_back(run.id, numbers) if run.held else self._withdraw([n]))
                    return
            await insist(self.resume, run.id)
        await self.see_through(handle.id)
        self._note_published(handle.id, numbers)

    async def _deal_with(self, failed, numbers):
        """Publish it, leave it to the next run, or discard it."""
        await self.check()
        unfinished = [step.stage for step in failed.steps if step.status != "succeeded"]
        is_whole = unfinished == [f"{self.project}.gate"]
        way = self.random.choice(["publish", "leave", "discard"]) if is_whole else "discard"
        if way == "publish":
            key = f"{self.project} publish {failed.id}"
            handle = await insist(self.cluster.client.publish, failed.id, idempotency_key=key)
            await self.see_through(handle.id)
            self._note_published(failed.id, numbers)
        elif way == "leave":
            self._held = numbers
        else:
            await self._roll_back(failed.id, numbers)

    async def _roll_back(self, execution, numbers):
        key = f"{self.project} rollback {execution}"
        rollback = self.cluster.client.rollback
        await self.see_through(
            (await insist(rollback, execution=execution, idempotency_key=key)).id
        )
        await self._withdraw(numbers)

    def _note_published(self, execution, numbers):
        self._standing.append((execution, numbers))
        self._ever_published.add(numbers[-1])

    def _deliver(self, n):
        so_far = dict.fromkeys(map(extra_column, range(n + 1)))  # a history fails if one is swapped
        (self._folder / "deliveries").mkdir(exist_ok=True)
        (self._folder / f"deliveries/{n:05}.csv").write_text(_csv(n, so_far))
        (self._folder / "latest.csv").write_text(_csv(n, [extra_column(n)]))

    async def _withdraw(self, numbers):
        for n in numbers:
            (self._folder / f"deliveries/{n:05}.csv").unlink()

    async def check(self):
        unpublished = self._readers.seen - self._ever_published
        assert not unpublished, f"A reader of {self.project} saw the held runs {unpublished}"
        numbers = [n for _, loads in self._standing for n in loads]
        self.compare("appended", await self.rows("appended"), [(n,) for n in numbers])
        latest = [(numbers[-1], i) for i in range(SMALL_ROWS)]
        for table in "reshaped", "widened", "small", "merged":
            self.compare(table, await self.rows(table, "select n, i from {}"), latest)
        self.compare("report", exported(self._folder / "report.csv"), latest)


class FarTrackUser(TrackUser):
    """Its track writes to a second server, where it gets a copy of `outside`."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.files["rerail.yaml"] += _IN_A_DESTINATION.replace("PROJECT", self.project)

    @property
    def server(self):
        return self.cluster.destination

    def view(self, table):
        return f"{self.project}_{'raw' if table in ('reshaped', 'widened') else 'out'}.{table}"


def _csv(n, extras):
    rows = [["n", "i", *extras], *([n, i, *[n] * len(extras)] for i in range(SMALL_ROWS))]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)
