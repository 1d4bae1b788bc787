"""A table that a run writes: how a decision is carried out, and what is then put on record."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from rerail.schemas.contracts import Contract
from rerail.schemas.decisions import Decision, Situation
from rerail.schemas.destinations import Expiry
from rerail.schemas.executions import Output, RowCounts
from rerail.schemas.records import Dataset, Load
from rerail.schemas.tables import Column, Layout
from rerail.storage.arrival import Arrival
from rerail.storage.columns import combined
from rerail.storage.comments import comment
from rerail.storage.grants import existing_roles, regrant, require_roles
from rerail.storage.preparing import prepare_view
from rerail.storage.rows import written_by
from rerail.storage.sameness import take_back_if_same
from rerail.storage.table import Table
from rerail.workers.incremental.by_tick import may_read_start
from rerail.workers.incremental.extent import Extent
from rerail.workers.runtime.transaction import Transaction
from rerail.workers.writes import strategies
from rerail.workers.writes.erased import drop_erased_rows
from rerail.workers.writes.writing import Writing


class Written(NamedTuple):
    dataset: Dataset  # as it now stands
    load: Load
    output: Output

    @property
    def alters_data(self) -> bool:
        """Whether rows or columns have changed, and not just an index."""
        load, before = self.load, self.load.layout_before
        now = self.dataset.layout
        is_same = before is not None and (before.columns, before.view) == (now.columns, now.view)
        return load.changed and (bool(load.counts) or not is_same)


class Target:
    def __init__(
        self,
        within: Transaction,
        name: str,
        situation: Situation,
        decision: Decision,
        extent: Extent,
    ) -> None:
        self.name = name
        self.table = Table(within.session, *within.outputs[name], within.attempt.warehouse)
        self.situation = situation
        self.decision = decision
        self.extent = extent
        self.counts = RowCounts()
        self.is_volatile = False  # as only PostgreSQL can tell, once it has seen the SQL
        self.params_read: Sequence[str] | None = None  # by its hook, as only a call can tell
        self.is_sifted = False  # by `bad_rows`, in all the rows that it writes
        self.taken_from: int | None = None  # see `Load`
        self.afterwards: list[Callable[[], Awaitable[object]]] = []  # once it has its view
        self._attempt = attempt = within.attempt
        self._is_written = False
        self._others = within.survey.standing(attempt.stage.name, name).others
        sweeps_all = name in attempt.stage_work.sweeps
        self._swept = [
            *within.survey.leftovers(attempt.stage.name, name, even_histories=sweeps_all)
        ]
        self.how = self._writing()

    @property
    def has_no_work(self) -> bool:
        return self.decision.action == "skip" or (
            self.extent.is_empty and self.situation.then is not None
        )

    def _writing(self) -> Writing:
        attempt, dataset, decision = self._attempt, self.table.before, self.decision
        catalog, stage, then = attempt.catalog, attempt.stage, self.situation.then
        own_rows = None
        if dataset.kind == "virtual" and dataset.built:  # by another analysis
            own_rows = "false"
        elif self._others.keys() - {*self._swept}:
            own_rows = written_by(dataset, [catalog.id_of(stage.name)])
        return Writing(
            catalog,
            self.name,
            self.situation.now,
            rebuild=decision.is_asked
            or (decision.action == "rebuild" and bool(then or self._swept)),
            is_asked=decision.is_asked,
            is_full_load=attempt.stage_work.full_load is not None,
            is_reshaped=then is not None and then.shape != self.situation.now.shape,
            slice=self.extent.slice,
            feeds_history=self._feeds_history,
            rereads=decision.rereads,
            stage=stage.name,
            as_typed=attempt.as_typed(self.name),
            shared_rows=own_rows,
            swept_rows=written_by(dataset, self._swept) if self._swept else None,
        )

    @property
    def _feeds_history(self) -> bool:
        """Whether a history takes its new rows, and would take equal ones again."""
        catalog, placement = self._attempt.catalog, self._attempt.claim.placement
        return self.situation.now.shape.keeps_rows and any(
            catalog.contract(reader.name, output, placement).history
            for reader in catalog.readers_of_new_rows.get(self.name, ())
            for output in reader.outputs
        )

    def note_on_former_writers(self) -> str | None:
        catalog = self._attempt.catalog
        present = {*map(catalog.id_of, catalog.writers[self.name]), *self._swept}
        if former := sorted(map(catalog.name_of, self._others.keys() - present)):
            return (
                f"{self.name} keeps the history of {', '.join(former)}, which no longer writes it. "
                f"To remove that: rerail rebuild {self._attempt.as_typed(self.name)}"
            )
        return None

    async def write(self, arrival: Arrival) -> None:
        if self.extent.is_empty and arrival.columns:  # its first run, which only makes the table
            await arrival.discard(self.table.session, "true")
        await drop_erased_rows(self._attempt, self.table, arrival, self.how)
        self.note_written(await strategies.write(self.table, arrival, self.how))

    async def show(self, layout: Layout) -> None:
        """Make it a view. Each definition gets an empty heap, so an undo only switches back."""
        table = self.table
        if layout != table.layout or not table.before.built:
            counts = RowCounts(deleted=table.rows)
            await table.refill("(select limit 0)", (), layout)
            self.note_written(counts)

    def note_written(self, counts: RowCounts) -> None:
        self.counts, self._is_written = counts, True

    async def keep(self, declared: Sequence[Column] = ()) -> None:
        """Add no rows. A new key, index or declared type still takes effect."""
        if self.how.write == "view":
            return
        names = [column.name for column in declared]
        layout = self.how.layout(combined(self.table.layout.columns, declared, names))
        self.counts = await strategies.prepare(self.table, layout, self.how)

    async def settle(self) -> None:
        """A small result that has come out the same is no change."""
        counts = self.counts
        may_be_same = counts.inserted == counts.deleted > 0 and not counts.updated
        if self.decision.is_asked or self._swept or not may_be_same:
            return
        if await take_back_if_same(self.table, counts.inserted):
            self.counts = RowCounts()

    async def finish(self) -> Written:
        table, before, counts, how = self.table, self.table.before, self.counts, self.how
        await prepare_view(table)
        for action in self.afterwards:
            await action()
        is_reshaped = table.layout != before.layout
        replaces = self._is_written and how.replaces_own_rows
        restates = (replaces and not self.situation.now.shape.keeps_rows) or self.decision.restates
        restates |= how.write == "append" and counts.updated > 0  # no new versions of those rows
        restates |= table.layout.is_versioned and not before.layout.is_versioned
        load = Load(
            id=table.serial,
            dataset_id=before.id,
            write=how.write,
            contract=self._contract,
            rebuild=self._is_written and (how.rebuild or self.situation.then is None),
            is_whole=replaces and how.shared_rows is None,
            swept=self._swept,
            restates=table.oldest_taken_out
            if (restates or table.is_refilled) and (counts.inserted or counts.updated)
            else None,
            counts=counts,
            changed=any(
                (
                    counts,
                    is_reshaped,
                    not before.built,
                    table.has_new_heap,
                    table.has_new_tombstones,
                )
            ),
            layout_before=before.layout if is_reshaped and before.built else None,
            undo=table.undo,
            undo_bytes=table.undo_bytes,
            heap_before=table.heap_before,
            taken_from=self.taken_from,
        )
        after, location = table.after, None
        if before.kind == "table":
            changes = {**await self._grants(), **await self._comments(), "expiry": self._expiry}
            after = after.model_copy(update=changes)
            location = before.location(self._attempt.warehouse.name)
        write = "once" if self._attempt.stage_work.full_load == "once" else how.write
        placement = self._attempt.claim.placement
        track = placement.track if placement else None
        return Written(
            after, load, Output(write=write, rows=counts, location=location, track=track)
        )

    @property
    def _contract(self) -> Contract:
        now, then = self.situation.now, self.situation.then
        if then and self.decision.action == "skip":
            return then
        ignores_start = self.params_read is not None and not may_read_start(self.params_read)
        # One call says little of a hook that has read it before: it may have returned early.
        has_read_start = then and then.loaded and not self.situation.is_edited
        if now.shape.load == "all" and ignores_start and not has_read_start:  # so it has no gaps
            now = now.model_copy(update={"loaded": None})
        return now.model_copy(update={"is_volatile": True}) if self.is_volatile else now

    async def _grants(self) -> dict[str, Sequence[str]]:
        """Those of a view that can be read already change when it is published."""
        session, before, roles = self.table.session, self.table.before, self.how.settings.grants
        if before.branch:
            roles = ()
        if roles and self._attempt.claim.site.connection:  # another server has other roles
            roles = await existing_roles(session, roles)
        if before.has_view:
            await require_roles(session, {*roles} - {*before.grants})
            return {"grants": roles}
        await regrant(session, before.view, (), roles)
        return {"grants": roles, "granted": roles}

    async def _comments(self) -> dict[str, dict[str, str]]:
        """Likewise."""
        before, comments = self.table.before, self.how.settings.comments(self.table.layout.names)
        if before.has_view:
            return {"comments": comments}
        await comment(self.table.session, before.view, {}, comments)
        return {"comments": comments, "commented": comments}

    def note_on_descriptions(self) -> str | None:
        names = self.table.layout.names
        if names and (unknown := sorted(self.how.settings.descriptions.keys() - {*names})):
            return f"{self.name} has no column {', '.join(unknown)}, which it describes."
        return None

    @property
    def _expiry(self) -> Expiry | None:
        claim, stage = self._attempt.claim, self._attempt.stage
        if claim.placement is None:
            return None
        writers = (self.situation.now, *self._others.values())
        return Expiry(
            part=self._attempt.catalog.area(self.name),
            execution=claim.placement.execution,
            run_by_run=any(it.history and it.shape.appends for it in writers),
            has_cursor=stage.kind == "source" and stage.definition.cursor is not None,
        )
