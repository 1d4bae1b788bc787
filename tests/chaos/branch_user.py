"""A user who edits in a branch and promotes it, while the tables are read all the time."""

import asyncio
from string import Template

from tests.chaos.cluster import insist
from tests.chaos.readers import LARGE_ROWS, SMALL_ROWS, Readers, extra_column
from tests.chaos.users import User, exported

_EDITION = Template(f"""
project: $project
keep_runs: 1000
queries:
  reshaped:
    sql: >
      select $n as n, i, $n as $extra
      from generate_series(0, {SMALL_ROWS - 1}) ${{project}}_edition_$n (i)
  small: {{sql: "select n, i from reshaped"}}
  widened: {{sql: "select *, n as $extra from small", key: i}}
  large:
    sql: >
      select n, i + j * {SMALL_ROWS} as i
      from small, generate_series(0, {LARGE_ROWS // SMALL_ROWS - 1}) j
    key: i
  merged: {{sql: "select n, i from small where $n >= 0", table_strategy: merge, key: i}}
  appended: {{sql: "select max(n) as n from large where $n >= 0", table_strategy: append}}
exports:
  report: {{input: merged, file: report.csv}}
tracks:
  daily: {{roots: reshaped}}
""")
_ABANDONED = 1_000_000  # is added to the number of an edit that is tried and never promoted
_APPLIED_AND_PUBLISHED = r"""
    select substring(catalog::text from '{project}_edition_(\d+)')::int,
           (select max(n) from {project}.large)
    from rerail.versions where id = rerail.latest_version(null)
"""


class BranchUser(User):
    """Each edit writes its number into the SQL, and so into every row.

    A promote moves the heap of `large`, copies the small tables, and adds to two histories.
    Those are edited each time, since a promote leaves out the unedited ones that have not run.
    """

    intents = ("promote", "promote", "try twice", "edit again", "cancel", "rollback")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.files = {"rerail.yaml": self._edition(0)}
        self._folder = self.cluster.root / self.project
        self._readers = Readers(self.server.url, self.project, self.view, self.random)
        self._standing = []  # each promote with its number, oldest first
        self._ever_published = {0}

    def _edition(self, n):
        return _EDITION.substitute(project=self.project, n=n, extra=extra_column(n))

    async def prepare(self):
        await self.see_through((await self.cluster.client.run(f"{self.project}.daily")).id)

    async def work(self, calm):
        done = asyncio.Event()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._readers.read(done))
            tasks.create_task(self._watch_definitions(done))
            await super().work(calm)
            done.set()
        self.outcomes += self._readers.counts
        self._readers.counts.clear()

    async def _watch_definitions(self, done):
        while not done.is_set():
            await self._check_definitions()
            await asyncio.sleep(self.random.uniform(0, 0.05))

    async def _check_definitions(self):
        sql = _APPLIED_AND_PUBLISHED.format(project=self.project)
        ((applied, published),) = await self.cluster.select(sql)
        assert applied == published, f"{self.project} has the rows of {published} under {applied}"
        self.outcomes["reads: definitions"] += 1

    async def act(self, n):
        intent = self.random.choice(self.intents)
        if intent == "rollback" and self._standing:
            await self._roll_back()
            return
        await self._edit(n + _ABANDONED if intent == "edit again" else n)
        for trial in range(2 if intent == "try twice" else 1):
            key = f"{self.project} run {n}.{trial}"
            handle = await insist(self.cluster.client.run, branch=self.project, idempotency_key=key)
            await self.see_through(handle.id)
            await self.check()
        if intent == "edit again":
            await self._edit(n)
        await self._promote(n, cancels=intent == "cancel")

    async def _edit(self, n):
        (self._folder / "rerail.yaml").write_text(self._edition(n))
        await insist(self.cluster.client.apply, self._folder, branch=self.project)

    async def _promote(self, n, *, cancels):
        client, key = self.cluster.client, f"{self.project} promote {n}"
        handle = await insist(client.promote, self.project, idempotency_key=key)
        if cancels:
            await asyncio.sleep(self.random.uniform(0, 1))
            await insist(client.cancel, handle.id)
        promote = await self.ended(handle.id, "succeeded", *["cancelled"] * cancels)
        if promote.compensation:
            await self.see_through(promote.compensation)
        if promote.status == "succeeded":
            self._standing.append((promote.id, n))
            self._ever_published.add(n)

    async def _roll_back(self):
        client, (promote, _) = self.cluster.client, self._standing[-1]
        key = f"{self.project} rollback {next(self._numbers)}"
        undo = await insist(client.rollback, execution=promote, idempotency_key=key)
        await self.see_through(undo.id)
        undone = self._standing.pop()
        if self.random.random() < 0.3:
            await self.check()
            redo = await insist(client.redo, undo.id, idempotency_key=f"{key} redo")
            await self.see_through(redo.id)
            self._standing.append(undone)
        await self._delete_branch()

    async def _delete_branch(self):
        """After a rollback it lacks production's edits, so no promote of it would go ahead."""
        client = self.cluster.client
        while self.project in {it.name for it in await insist(client.branches)}:
            handle = await insist(client.delete_branch, self.project)
            await self.ended(handle.id, "succeeded", "rejected")  # it may have been sent twice

    async def check(self):
        unpublished = self._readers.seen - self._ever_published
        assert not unpublished, f"A reader of {self.project} saw the unpromoted {unpublished}"
        numbers = [0, *(n for _, n in self._standing)]
        self.compare("appended", await self.rows("appended"), [(n,) for n in numbers])
        latest = [(numbers[-1], i) for i in range(SMALL_ROWS)]
        for table in "reshaped", "widened", "small", "merged":
            self.compare(table, await self.rows(table, "select n, i from {}"), latest)
        totals = await self.rows("large", "select n, count(*) from {} group by n")
        self.compare("large", totals, [(numbers[-1], LARGE_ROWS)])
        self.compare("report", exported(self._folder / "report.csv"), latest)
        await self._check_definitions()
