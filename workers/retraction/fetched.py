"""Retracts loads from a source that cannot read again what it once fetched.

Under a cursor each new version of a row is written, so the undo data has all that later loads gave.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from pydantic import JsonValue

from rerail.postgres import column_list
from rerail.schemas.errors import StepError
from rerail.schemas.retractions import Retraction, retractions_in
from rerail.schemas.stages import SourceStage
from rerail.storage import checkpoints, retracted_rows
from rerail.storage.arrival import Arrival
from rerail.storage.checkpoints import Checkpoint
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, tagged
from rerail.workers.retraction.targets import remove, target_for
from rerail.workers.retraction.windows import uncover
from rerail.workers.sources.extraction import STATE, cursor_of
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes.keys import same_key


@dataclass(frozen=True)
class FetchedRetraction:
    stage: SourceStage
    retraction: Retraction
    checkpoint: Checkpoint
    # The loads whose rows are no versions to go back to: retracted ones, and their retracts.
    void: Sequence[int]
    progress: JsonValue  # of its cursor, from before any retracted row had moved that
    cursor: str | None

    @classmethod
    async def of(
        cls,
        table: Table,
        stage: SourceStage,
        retraction: Retraction,
        state: Mapping[str, JsonValue],
    ) -> Self:
        """It changes nothing, and fails if the retract cannot be done."""
        earlier = retractions_in(state)
        cursor = cursor_of(stage.definition, state.get(STATE), table.layout.names)
        start, void = retraction.loads[0], [*retraction.loads]
        for it in reversed(earlier):
            if it.by > start:
                start, void = min(start, it.loads[0]), [*void, *it.loads, it.by]
        checkpoint = await Checkpoint.before(table.session, table.before, start)
        progress = checkpoint.state.get(STATE, {})
        if stage.definition.table_strategy != "merge":  # it needs no earlier versions
            if stage.definition.dlt:  # it would give the rows of the loads that stay again
                kept = (
                    it.id for it in checkpoint.later if it.counts.inserted and it.id not in void
                )
                after_kept = max(kept, default=start - 1) + 1
                checkpoint = await Checkpoint.before(table.session, table.before, after_kept)
                progress = (checkpoint.state if checkpoint.later else state).get(STATE, {})
            start, void = retraction.loads[0], [*retraction.loads]
            checkpoint = await Checkpoint.before(table.session, table.before, start)
        self = cls(stage, retraction, checkpoint, void, progress, cursor)
        if why := self._why_not({it.by for it in earlier}):
            raise StepError(
                f"That load cannot be taken out of {stage.name}, since {why}. Mend the rows where "
                "they come from and run it, or roll it back with --cascade."
            )
        return self

    def _why_not(self, retracts: set[int]) -> str | None:
        source, (first, *later) = self.stage.definition, self.checkpoint.later
        is_first = first.rebuild and not (first.counts.deleted or first.layout_before)
        loads = [it for it in (*([] if is_first else [first]), *later) if it.id not in retracts]
        shape = self.stage.contracts[self.stage.name].shape
        if any(it.is_whole or (it.contract and it.contract.shape != shape) for it in loads):
            return "the table was then, or has since been, rebuilt or loaded in another way"
        if self.checkpoint.columns != self.checkpoint.dataset.layout.columns and (
            self.cursor or any(it.layout_before for it in loads if it.id in self.void)
        ):
            return "its columns changed then or have changed since"
        if shape.appends:
            return (
                "its rows have been filled in" if any(it.counts.updated for it in loads) else None
            )
        if not self.cursor:
            return "it has no cursor, so it is not on record which rows later runs gave again"
        is_chained = len(self.void) > 1
        if any(it.counts.deleted for it in loads if is_chained or it.id in self.void):
            return "it is not on record with which rows keys were deleted"
        if source.latest_by not in (None, self.cursor) and any(it.id > first.id for it in loads):
            return "later rows that lost by `latest_by` are not on record"
        return None if self.checkpoint.has_undo_data else "its undo data is no longer kept"

    async def write(self, run: StageRun) -> Retraction:
        source, loads = self.stage.definition, self.retraction.loads
        target = target_for(run, self.stage.name)
        table, names = target.table, column_list([*target.table.layout.names, LOAD])
        taken_out = await self.checkpoint.taken_out(table, table.layout)
        versions = " union all ".join(
            f"select {names} from {it} it"
            for it in (table.name, *(f"({select})" for select in taken_out))
        )
        await retracted_rows.add(table, f"select * from ({versions}) heap where {tagged(loads)}")
        if source.table_strategy == "merge":
            await self._restore(target, versions)
        else:
            await remove(target, tagged(loads))
            await uncover(target, loads)
        if self.stage.rejects and run.situations[self.stage.rejects].then:
            beside = await checkpoints.beside(run.session, loads)
            await remove(target_for(run, self.stage.rejects), tagged(beside))
        if self.cursor:  # a value far in the future may have hidden rows from every run since
            run.state[STATE] = self.progress
        known_by = {"columns": tuple(table.layout.names), "had_no_cursor": not self.cursor}
        return self.retraction.model_copy(update=known_by)

    async def _restore(self, target: Target, versions: str) -> None:
        """Give each key whose row goes its latest other version."""
        table, void = target.table, tagged(self.void)
        key, names = column_list(table.layout.key), column_list(table.layout.names)
        is_at_stake = f"select from {table.name} heap where {void} and {same_key(table.layout.key)}"
        latest = (
            f"(select distinct on ({key}) {names}"
            f" from (select * from ({versions}) heap where not {void}) arriving"
            f" where exists ({is_at_stake}) order by {key}, {LOAD} desc)"
        )
        await target.write(Arrival(latest, table.layout.columns, withdrawn=void))
