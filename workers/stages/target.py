"""A table that a run writes: how it is written, and what is then put on record."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rerail.ledger import runs
from rerail.schemas.destinations import Expiry
from rerail.schemas.executions import Output, RowCounts
from rerail.schemas.history import Dataset, Load
from rerail.schemas.tables import Column
from rerail.workers.context import Attempt
from rerail.workers.incremental.scope import Scope
from rerail.workers.stages.shares import Share
from rerail.workers.tables import strategies
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import can_become, combined
from rerail.workers.tables.grants import existing_roles, regrant
from rerail.workers.tables.table import Table
from rerail.workers.tables.writing import Everything, Writing


class Written(NamedTuple):
    dataset: Dataset  # as it now stands
    load: Load
    output: Output


class Target:
    def __init__(self, attempt: Attempt, table: Table, scope: Scope, share: Share) -> None:
        self.name = table.before.name
        self.table = table
        self.counts = RowCounts()
        self._is_whole = False
        self._attempt = attempt
        self._scope = scope
        self.how = self._writing(share)

    def _writing(self, share: Share) -> Writing:
        catalog, stage, scope = self._attempt.catalog, self._attempt.stage, self._scope
        settings = catalog.table(self.name)
        assert settings is not None
        is_kept_up = stage.load in ("changed", "window")
        # Overwriting is quicker, but a reader of its new rows would have to start afresh.
        is_sparing = is_kept_up and self.name in catalog.read_as_new
        part = Everything() if scope.recompute and is_sparing else scope.slices.get(self.name)
        return Writing(
            settings,
            rebuild=scope.is_rebuild or bool(scope.recompute and not is_sparing),
            is_full_load=self._attempt.stage_work.full_load is not None,
            is_kept_up=is_kept_up,
            slice=part,
            spares_equal_rows=(scope.rereads and settings.table_strategy == "append")
            or bool(part and is_sparing),
            lookups=catalog.lookups.get(self.name, ()),
            writer=stage.name if self.name in catalog.stores else None,
            as_typed=self._attempt.as_typed(self.name),
            own_loads=share.own,
            swept=share.swept,
        )

    async def write(self, arrival: Arrival) -> None:
        sets_columns = self._scope.recompute and arrival.columns and self.how.own_loads is None
        if sets_columns and not can_become(self.table.layout.columns, arrival.columns):
            self.how = replace(self.how, rebuild=True, slice=None, spares_equal_rows=False)
        self.counts = await strategies.write(self.table, arrival, self.how)
        self._is_whole = self.how.replaces_all_rows

    async def keep(self, declared: Sequence[Column] = ()) -> None:
        """Write no rows. A new key, index or declared type still takes effect."""
        names = [column.name for column in declared]
        await self.table.reshape(
            self.how.layout(combined(self.table.layout.columns, declared, names))
        )
        self.counts = RowCounts(deleted=await strategies.sweep(self.table, self.how))

    async def publish(self) -> Written:
        table, before, counts = self.table, self.table.before, self.counts
        await table.publish()
        if self.how.swept:
            writers = self._attempt.catalog.writers[self.name]
            await runs.start_afresh(table.session, before.id, but=writers)
        is_reshaped = table.layout != before.layout
        load = Load(
            id=table.tick,
            dataset_id=before.id,
            write=self.how.write,
            # Its readers have to start afresh, or they would keep the swept rows.
            rebuild=self._scope.is_rebuild or bool(self.how.swept and counts.deleted),
            is_whole=self._is_whole,
            counts=counts,
            changed=bool(counts) or is_reshaped or not before.built or table.heap != before.heap,
            layout_before=before.layout if is_reshaped and before.built else None,
            undo=table.undo,
            undo_bytes=table.undo_bytes,
        )
        after, location = table.after, None
        if before.kind == "table":
            after = after.model_copy(update={"grants": await self._grant(), "expiry": self._expiry})
            location = self._attempt.location(before)
        write = "once" if self._attempt.stage_work.full_load == "once" else self.how.write
        placement = self._attempt.claim.placement
        track = placement.track if placement else None
        output = Output(write=write, rows=counts, location=location, track=track)
        return Written(after, load, output)

    async def _grant(self) -> Sequence[str]:
        session, before, roles = self.table.session, self.table.before, self.how.settings.grants
        if roles and self._attempt.claim.site.connection:  # another server has other roles
            roles = await existing_roles(session, roles)
        await regrant(session, before.view, before.grants if before.published else (), roles)
        return roles

    @property
    def _expiry(self) -> Expiry | None:
        claim, stage, how = self._attempt.claim, self._attempt.stage, self.how
        if claim.placement is None:
            return None
        is_appended = how.settings.table_strategy == "append" and not how.is_kept_up
        return Expiry(
            part=self._attempt.catalog.area(self.name),
            execution=claim.execution_id,
            run_by_run=is_appended and not how.is_full_load,
            has_cursor=stage.kind == "source" and stage.definition.cursor is not None,
        )
