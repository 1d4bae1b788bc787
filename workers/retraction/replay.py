"""Which of a source's files a retract has to read again, or why it cannot be done.

A merge keeps only the winners, and neither an equal row nor a loser leaves a trace. So it goes back
to a checkpoint by its undo data, and merges the later files again. Under scd2 all files are loaded
again, with the times at which they came. An append reads files again only for the rows that stay of
one that has grown, and to learn which columns they need.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from rerail.schemas.contracts import Contract
from rerail.schemas.errors import StepError
from rerail.schemas.retractions import FileVersion, Retraction
from rerail.schemas.stages import SourceStage
from rerail.schemas.tables import Column
from rerail.storage import checkpoints, files
from rerail.storage.checkpoints import Checkpoint
from rerail.storage.table import Table
from rerail.storage.tags import LOAD
from rerail.words import some
from rerail.workers.retraction.starts import Lifetimes
from rerail.workers.sources.background import Background
from rerail.workers.sources.deliveries.digests import digests_of
from rerail.workers.sources.deliveries.evidence import needed_columns
from rerail.workers.sources.deliveries.selection import Selection, Selector, as_loaded, in_order
from rerail.workers.sources.deliveries.withdrawal import rows_of_files


@dataclass(frozen=True)
class Replay:
    checkpoint: Checkpoint
    files: Selection  # to read again
    withdrawn: str  # a condition on `heap`: the rows that stay only if they arrive again
    columns: Sequence[Column] | None  # None if the checkpoint and those files decide


@dataclass(frozen=True)
class Replayer:
    table: Table
    stage: SourceStage
    folder: Path
    retraction: Retraction
    earlier: Sequence[Retraction]
    versions: Sequence[FileVersion]
    lifetimes: Lifetimes

    @classmethod
    async def of(
        cls,
        table: Table,
        stage: SourceStage,
        folder: Path,
        retraction: Retraction,
        earlier: Sequence[Retraction],
    ) -> Self:
        versions = await checkpoints.file_versions(table.session, table.before.id)
        return cls(
            table, stage, folder, retraction, earlier, versions, Lifetimes(versions, earlier)
        )

    async def plan(self) -> Replay:
        """It changes nothing."""
        table, contract = self.table, self.stage.contracts[self.stage.name]
        start = self.lifetimes.start(self.stage.definition, self.retraction, self._staying(0))
        checkpoint = await Checkpoint.before(table.session, table.before, start)
        why = None if contract.shape.appends else _why_from_the_beginning(contract, checkpoint)
        if why or checkpoint.is_overwritten:
            checkpoint = await Checkpoint.before(table.session, table.before, 0)
        if contract.shape.appends:
            return await self._of_append(checkpoint)
        self._refuse_other_ways(checkpoint)
        need = (
            f"all its files are loaded again, as {why}" if why else "later files are merged again"
        )
        selection = await self._again(self._staying(checkpoint.start), need)
        return Replay(checkpoint, selection, f"heap.{LOAD} >= {checkpoint.start}", None)

    async def of_rows_alone(self, checkpoint: Checkpoint) -> Replay:
        """For an append whose columns stay as they are."""
        parts = {it.record.number for it in self.retraction.files if not it.is_whole}
        grown = [it for it in self._staying(0) if it.number in parts]
        selection = await self._again(grown, "the other rows of a grown file are loaded again")
        return Replay(checkpoint, selection, await self._rows(grown), self.table.layout.columns)

    async def _of_append(self, checkpoint: Checkpoint) -> Replay:
        replay = await self.of_rows_alone(checkpoint)
        brought = {load for it in (*self.earlier, self.retraction) for load in it.loads}
        if not any(it.layout_before or it.rebuild for it in checkpoint.later if it.id in brought):
            return replay
        later = self._staying(checkpoint.start)
        try:
            self._refuse_other_ways(checkpoint)
            selection = await self._again(later, "its other files have to show their types")
            return Replay(checkpoint, selection, await self._rows(later), None)
        except StepError as error:
            stays = f"not {await self._rows([])}"
            columns, doubtful = await needed_columns(
                self.table, self.stage.definition, stays, checkpoint.columns
            )
            for column in doubtful:
                raise StepError(
                    f"{error} If {column.name} is to stay {column.type}, say so under `columns`."
                ) from None
            return replace(replay, columns=columns or replay.columns)

    def _staying(self, start: int) -> list[FileVersion]:
        """The files that first came from this load on, and are not retracted whole."""
        gone = self.retraction.whole_files
        standing = (it for it in self.versions if it.replaced_by is None and it.number not in gone)
        return [it for it in standing if self.lifetimes.first(it.number) >= start]

    async def _rows(self, others: Sequence[FileVersion]) -> str:
        """A condition on `heap`, for the rows of these files and of those retracted whole."""
        records = [*self.retraction.whole_files.values(), *others]
        if (rows := await rows_of_files(self.table, records)) is None:
            raise self._unless_rebuilt("Some of its rows are from before the upgrade")
        return rows

    def _refuse_other_ways(self, checkpoint: Checkpoint) -> None:
        """Files that were loaded in another way would not give the same rows again."""
        retracts = {it.by for it in self.earlier}
        afresh = (it.id for it in checkpoint.later if it.is_whole and it.id not in retracts)
        since, shape = max(afresh, default=0), self.stage.contracts[self.stage.name].shape
        loads = (it for it in checkpoint.later if it.id >= since and it.counts)
        if any(it.contract and it.contract.shape != shape for it in loads):
            raise self._unless_rebuilt("It has since been edited to load in another way")
        for it in self.versions:  # format 1 forgot a content whose rows had stayed
            was_changed = it.length is None and it.replaced_by not in (None, *retracts)
            if was_changed and it.load >= max(since, checkpoint.start):
                raise self._unless_rebuilt(f"{it.path} was first loaded before the upgrade")

    def _unless_rebuilt(self, problem: str) -> StepError:
        name = self.stage.name
        return StepError(
            f"{name} cannot tell which rows are whose. {problem}. To load all its files anew "
            f"first: rerail rebuild {name}"
        )

    async def _again(self, versions: Sequence[FileVersion], why: str) -> Selection:
        """These files as they were loaded, without what is retracted."""
        if not versions:
            return Selection([])
        options = digests_of(self.stage.definition).options
        for it in (it for it in versions if it.options != options):
            raise self._unless_rebuilt(f"{it.path} was loaded with other options")
        session, dataset = self.table.session, self.table.before.id
        loaded, standing = (
            await files.loaded(session, dataset),
            await files.standing(session, dataset),
        )
        superseded = [it for it in standing if loaded.get(it.path) != it]
        with Background() as background:
            selector = Selector(self.stage.definition, loaded, background.abandoned, 0, superseded)
            selection = await background.run(
                lambda: self._selection(selector, {it.number for it in versions})
            )
        at_hand = {it.number for it in selection.wanted}
        if gone := [it.path for it in versions if it.number not in at_hand]:
            raise StepError(
                f"To retract from {self.stage.name}, {why}, but these are gone or have changed: "
                f"{some(gone, 10)}. Put them back."
            )
        return selection

    def _selection(self, selector: Selector, numbers: set[int]) -> Selection:
        source, present = self.stage.definition, selector.select(self.folder, "new")
        intact = [it for it in present.found if it.state in ("same", "grown")]
        found = [it for it in intact if it.record and it.record.number in numbers]
        wanted = in_order(map(as_loaded, found), source)
        retracted = [file for it in (*self.earlier, self.retraction) for file in it.files]
        left_out = {  # the new rows of a grown file are left to the next run
            it.file.name: range(it.record.rows, sys.maxsize)
            for it in found
            if it.record and it.state == "grown"
        }
        return Selection(present.matching, wanted=wanted, left_out=left_out, retracted=retracted)


def _why_from_the_beginning(contract: Contract, checkpoint: Checkpoint) -> str | None:
    if contract.shape.strategy == "scd2":
        return "it keeps versions"
    if not contract.history:  # and so has no tombstones
        return "it is derived"
    if checkpoint.is_overwritten:
        return "nothing is left from before"
    return None if checkpoint.has_undo_data else "its undo data is no longer kept"
