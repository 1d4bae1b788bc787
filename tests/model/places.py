"""Where the project's tables are: its own schema, a destination or a branch."""

import json
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field

import asyncpg

from rerail.schemas.errors import UsageError
from tests.model.memory import Memory, Row

BRANCH = "b"
_VIEWS = "select schemaname || '.' || viewname from pg_views where schemaname !~ '^(pg_|inform)'"
_HEAPS = "select view, heap from rerail_data.datasets where heap is not null"
_STATE = ("histories", "memory", "tables", "retired", "must_stay", "must_leave", "undoable")


@dataclass
class Undoable:
    execution: int
    tables: dict  # as they were before it
    purged: set = field(default_factory=set)  # the ids of those that an erase has computed again


class Place:
    """The project's own schema. Stages and tables go by their ids."""

    is_destination = False

    def __init__(self, world, db):
        self.world, self.db = world, db
        self.histories = set()  # the stages that `status` calls so
        self.memory = defaultdict(Memory)
        self.tables = {}  # the rows of each stage after the last move
        self.names = {}  # under which each table was last found
        self.retired = {}  # the names of removed histories' tables
        self.must_stay, self.must_leave = set(), set()  # the rows of removed stages
        self.undoable = []  # the latest executions
        self.held = None
        self.shelved = None  # the state that a redo is to bring back
        self.ends = {}  # when each execution here ended

    @property
    def project(self):
        return self.world.project

    @property
    def track(self):
        return self.project.qualified("everything")

    @property
    def holding_track(self):
        return self.project.qualified("holding")

    @property
    def option(self):
        """What makes a command on a stage mean this place."""
        return {}

    def writers_of(self, project):
        return project.writers

    @property
    def writers(self):
        return self.writers_of(self.project)

    def rows(self, id_):
        return self.tables.get(id_, Counter())

    def is_history(self, stage):
        return stage.id in self.histories

    def is_in_store(self, id_):
        return id_ not in self.project or self.project[id_].type == "analysis"

    def is_view(self, id_):
        """As it is published, whatever it has been edited to be."""
        last = self.memory[id_].last
        return last is not None and last.recipe.settings.strategy == "view"

    def is_reshaped(self, stage):
        """Whether its rows were written under another strategy, key or load configuration."""
        last = self.memory[stage.id].last
        return last is not None and last.shape != self.project.shape(stage)

    def is_edited(self, stage):
        last = self.memory[stage.id].last
        return last is None or last.recipe != self.project.recipe(stage)

    def input_runs(self, stage):
        """The runs of its main input since it last read that."""
        last = self.memory[stage.id].last
        missed = {it.step for it in last.missed} if last else ()
        runs = self.memory[stage.input].runs
        return [it for it in runs if not last or it.time > last.time or it.step in missed]

    def saved(self):
        return deepcopy({name: getattr(self, name) for name in _STATE})

    def restore(self, saved):
        vars(self).update(saved)

    async def status(self):
        """Of each stage, by full name."""
        return {it.name: it for it in (await self.world.client.status(**self.option)).stages}

    async def read_tables(self):
        """Renew `tables`, and give them as they were. An empty table counts as none."""
        before, views = self.tables, {name for (name,) in await self.db.fetch(_VIEWS)}
        while True:
            self.names = self._found_among(views)
            try:
                self.tables = await _read(self._fetch, self.names)
                return before
            except asyncpg.UndefinedTableError as error:  # "NAME has not been published"
                views.remove(error.message.split()[0])

    async def assert_unchanged(self, why):
        before = await self.read_tables()
        assert_same(self.tables, before, why)

    async def held_tables(self, stages):
        """As a held run has left them, in which these stages have succeeded."""
        written = {it.id: self.project.view(it) for it in map(self.project.table_of, stages)}
        return await _read(self._sql(held=True), self.names | written)

    def _found_among(self, relations):
        found = {id_: name for id_, name in self.retired.items() if name in relations}
        for table in self.project.tables:
            for name in filter(relations.__contains__, self._possible_names(table)):
                found[table.id] = name
        return found

    def _possible_names(self, table):
        return [self.project.view(table)]

    async def _fetch(self, select):
        return [(id_, json.loads(row)) for id_, row in await self.db.fetch(select)]

    def _sql(self, **state):
        async def fetch(select):
            return (await self.world.client.sql(select, **state)).rows

        return fetch


class Destination(Place):
    """That of the track `away`, which loads the sources itself."""

    is_destination = True

    @property
    def track(self):
        return self.project.qualified("away")

    holding_track = track

    @property
    def option(self):
        return {"track": self.track}

    def writers_of(self, project):
        return [it for it in project.writers if not project.needs_dbt(it)]

    async def status(self):
        try:
            return await super().status()
        except UsageError as error:
            assert "no run that stands" in str(error)
            return {}

    async def held_tables(self, stages):
        """No command reads held rows there, so this reads the heaps. Views are left out."""
        heaps = dict(map(tuple, await self.db.fetch(_HEAPS)))
        names = self._found_among(heaps).items()
        return await _read(self._fetch, {i: f"only rerail_data.heap_{heaps[n]}" for i, n in names})

    def _possible_names(self, table):
        """In another database a table keeps its former name until its next run."""
        schema = f"{'raw' if table.type == 'source' else 'out'}_{self.project.id}"
        return [f"{schema}.{name}" for name in self.world.names[table.id]]


class Branch(Place):
    """Production, with the branch's tables laid over it."""

    def __init__(self, world, draft):
        super().__init__(world, world.home.db)
        self.draft = draft

    @property
    def project(self):
        return self.draft

    @property
    def option(self):
        return {"branch": BRANCH}

    async def read_tables(self):
        status, draft = await self.status(), self.draft
        self.memory = self.world.home.memory
        self.histories = {it.id for it in draft.writers if status[draft.full_name(it)].history}
        built = {it.id for it in draft.tables if _is_built(status[draft.full_name(it)])}
        built = [it for it in draft.tables if it.id in built and _can_be_read(draft, it, built)]
        self.tables = await _read(self._sql(branch=BRANCH), {it.id: draft.view(it) for it in built})


def _can_be_read(project, table, built):
    return table.settings.strategy != "view" or project.upstream(table) <= built


def _is_built(status):
    return status.last_execution or status.rows is not None


async def _read(fetch, names):
    selects = [f"select {id_}, to_jsonb(it) from {name} it" for id_, name in names.items()]
    found = defaultdict(Counter)
    for id_, row in await fetch(" union all ".join(selects)) if selects else ():
        found[row.get("writer", id_)][Row(*map(row.get, Row._fields))] += 1
    return dict(found)


def assert_same(found, expected, why, *, but=()):
    for id_ in sorted({*found, *expected} - {*but}):
        assert found.get(id_, Counter()) == expected.get(id_, Counter()), f"{why}: stage {id_}"
