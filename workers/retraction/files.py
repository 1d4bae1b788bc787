"""Retracts files, or rows of them, from a source that appends or merges."""

from dataclasses import dataclass, replace

from rerail.postgres import column_list
from rerail.schemas.errors import StepError
from rerail.schemas.stages import SourceStage
from rerail.schemas.tables import Column, Layout
from rerail.storage import checkpoints, files
from rerail.storage.arrival import Arrival
from rerail.storage.columns import combined, converted, settled
from rerail.storage.scratch import Scratch
from rerail.storage.table import SMALL
from rerail.storage.tags import FILE, LOAD
from rerail.workers.retraction.replay import Replay, Replayer
from rerail.workers.retraction.targets import remove, target_for
from rerail.workers.sources.bad_rows.rejects import COLUMNS, Rejects
from rerail.workers.sources.deliveries.instalments import extract_again
from rerail.workers.sources.extraction import STATE, Asked, Extraction
from rerail.workers.sources.files import extract_files
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes.erased import drop_erased_rejects
from rerail.workers.writes.strategies import scratch_for


@dataclass(frozen=True)
class _Reading:
    replay: Replay
    asked: Asked
    extraction: Extraction
    columns: tuple[Column, ...]  # that the table is to have


@dataclass(frozen=True)
class FileRetraction:
    run: StageRun
    stage: SourceStage
    replayer: Replayer

    async def write(self) -> None:
        run, table, retraction = self.run, self.replayer.table, self.replayer.retraction
        reading = await self._reading()
        is_reshaped = reading.columns != table.layout.given
        is_numbered = not reading.replay.checkpoint.start and reading.replay.columns is None
        is_numbered |= all(it.length is not None or it.replaced_by for it in self.replayer.versions)
        if is_reshaped and not is_numbered:
            raise StepError(
                "Its columns would change, and some of its rows are from before the upgrade. To "
                f"load all its files anew first: rerail rebuild {self.stage.name}"
            )
        # It is quicker to copy the few rows that stay than to move the many that go.
        going = sum(it.record.rows - it.first_row for it in retraction.files)
        is_most = going > max(SMALL, table.rows * 0.75) and is_numbered
        is_scd2 = table.layout.is_versioned
        target = target_for(run, self.stage.name, is_whole=is_reshaped or is_most or is_scd2)
        await self._write(target, reading)
        await files.withdraw(target.table, retraction.whole_files)
        if self.stage.rejects and run.situations[self.stage.rejects].then:
            await self._write_rejects(target_for(run, self.stage.rejects), reading, is_reshaped)
        if reading.replay.columns is None:
            run.state[STATE] = dict(reading.extraction.state)

    async def _reading(self) -> _Reading:
        replayer, present = self.replayer, self.replayer.table.layout.given
        replay = await replayer.plan()
        if replay.columns is not None or self.stage.definition.table_strategy != "append":
            return await self._read(replay)
        # An append's first other file mostly shows that every column stays as it is.
        first = replace(replay, files=replace(replay.files, wanted=replay.files.wanted[:1]))
        for attempt in [first, replay] if replay.files.wanted[1:] else [replay]:
            reading = await self._read(attempt)
            if reading.columns == present and replay.files.wanted:
                return await self._read(await replayer.of_rows_alone(replay.checkpoint))
        return reading

    async def _read(self, replay: Replay) -> _Reading:
        table, source = self.replayer.table, self.stage.definition
        present, scratch = table.layout.given, Scratch(table.session, table.serial, use="again")
        known, state = replay.checkpoint.columns, replay.checkpoint.state.get(STATE)
        if replay.columns is not None:
            known, state = tuple(replay.columns), self.run.state.get(STATE)
        asked = Asked(
            scratch,
            known,
            state if isinstance(state, dict) else {},
            rejects=Rejects(scratch.another("rejects"), source, known) if source.bad_rows else None,
            typed=[it for it in present if it.type != "text"] if source.bad_rows else (),
        )
        if source.table_strategy != "append":
            extraction = await extract_again(table.before.id, source, replay.files, asked)
        else:
            extraction = await extract_files(source, replay.files, asked)
        read = [it for it in extraction.columns or () if it.name in table.layout.names]
        columns = combined(known, read, [*source.columns]) if replay.columns is None else known
        return _Reading(replay, asked, extraction, settled(present, columns) or present)

    async def _write(self, target: Target, reading: _Reading) -> None:
        table, how, replay = target.table, target.how, reading.replay
        if how.write == "append" and not replay.files.wanted:
            await remove(target, replay.withdrawn)
            return
        if how.is_versioned:
            await target.write(reading.extraction.arrival(self.stage.definition, reading.asked))
            return
        arrival, checkpoint = await self._arrival(target, reading), replay.checkpoint
        if tombstones := how.tombstones(table, arrival.columns):
            await checkpoint.rewind_tombstones(table, tombstones.writer)
            await arrival.discard(table.session, tombstones.outrank("heap"))
            if how.rebuild:  # which clears them all
                await checkpoints.forget_own_tombstones(table)
        await target.write(arrival)
        if tombstones and how.rebuild:
            await checkpoint.restore_tombstones(table, tombstones.writer)

    async def _arrival(self, target: Target, reading: _Reading) -> Arrival:
        """The rows of the files, and those from before them that the table is to get."""
        table, replay, layout = target.table, reading.replay, Layout(columns=reading.columns)
        names, selects = column_list([*layout.names, FILE]), []
        if columns := reading.extraction.columns:
            values = converted(layout, columns, "it", FILE)
            selects.append(f"select {values} from {reading.asked.scratch.name} it")
        if target.how.rebuild:
            values = converted(layout, table.layout.columns, "heap", FILE)
            selects.append(f"select {values} from {table.name} heap where not ({replay.withdrawn})")
        if self.stage.definition.table_strategy == "merge" and (start := replay.checkpoint.start):
            selects += (
                f"select {names} from ({it}) it where {LOAD} < {start}"
                for it in await replay.checkpoint.taken_out(table, layout)
            )
        scratch, rows = scratch_for(table, target.how), 0
        await scratch.create(layout.columns)
        for select in selects:
            rows += await table.session.execute(f"insert into {scratch.name} ({names}) {select}")
        ranks = {it.number: rank for rank, it in enumerate(replay.files.wanted, 1)}
        # A row that a later file repeated becomes that file's, unless a history would retake it.
        gone = [*self.replayer.retraction.whole_files] if not target.how.feeds_history else []
        return Arrival(
            scratch.name,
            layout.columns,
            scratch,
            rows,
            tags=(FILE,),
            precedence=files.looked_up(ranks, FILE),
            withdrawn=None if target.how.rebuild else replay.withdrawn,
            rewritten=f"heap.{FILE} = any(array{gone}::integer[])",
        )

    async def _write_rejects(self, target: Target, reading: _Reading, is_reshaped: bool) -> None:
        """Under other types, other rows of the later files are bad."""
        numbers = [*self.replayer.retraction.whole_files]
        again = [it.number for it in reading.replay.files.wanted] if is_reshaped else []
        rows = f"{target.how.own_rows} and heap.{FILE} = any(array{[*numbers, *again]}::integer[])"
        if not (again and reading.asked.rejects):
            await remove(target, rows)
            return
        scratch = reading.asked.rejects.scratch
        arrival = Arrival(scratch.name, COLUMNS, scratch, tags=(FILE,), withdrawn=rows)
        await drop_erased_rejects(self.run.attempt, target.table, arrival)
        await target.write(arrival)
