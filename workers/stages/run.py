"""What every kind of stage does around its own work: find its inputs, and record its run."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from pydantic import JsonValue

from rerail.ledger import executions, runs
from rerail.postgres import column_list
from rerail.schemas.definitions import Retention, TableSettings
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Output, RowCounts, StepResult, Write
from rerail.schemas.history import Dataset, DatasetKey, Load
from rerail.schemas.tables import LoadedFile
from rerail.workers.context import Attempt
from rerail.workers.tables import strategies
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.naming import heap_name
from rerail.workers.tables.table import Table
from rerail.workers.transaction import Transaction, transaction


class StageRun:
    def __init__(self, within: Transaction, reads: dict[int, int], rebuild: bool) -> None:
        self.attempt = within.attempt
        self.session = within.session
        self.inputs = within.opened.inputs
        self.outputs = within.opened.outputs
        self.previous = within.opened.previous
        self.reads = reads
        self.rebuild = rebuild
        self.state: dict[str, JsonValue] = {}  # for the next run, which finds it in `previous`
        self.files: Sequence[LoadedFile] = ()
        self.notes: list[str] = []
        self._transaction = within
        self._datasets: list[Dataset] = []
        self._loads: list[Load] = []
        self._reported: list[Output] = []

    @property
    def is_redefined(self) -> bool:
        return self.previous is None or self.previous.fingerprint != self.attempt.stage.fingerprint

    def all_rows(self, name: str) -> str:
        """A SELECT of an input. It reads the heap, which plans better than a view over several."""
        dataset = self.inputs[name]
        return f"select {column_list(dataset.layout.names)} from {heap_name(dataset.heap or 0)}"

    def table(self, name: str) -> Table:
        return Table(self.session, *self.outputs[name])

    async def write(self, table: Table, arrival: Arrival, settings: TableSettings) -> None:
        counts = await strategies.write(table, arrival, settings, rebuild=self.rebuild)
        await self.finish(table, settings, counts)

    async def finish(self, table: Table, settings: TableSettings, counts: RowCounts) -> None:
        await table.publish()
        before, strategy = table.before, settings.table_strategy
        is_reshaped = table.layout != before.layout
        write: Write = "discard" if strategy == "virtual" else strategy
        if self.rebuild and write in ("append", "merge"):
            write = "overwrite"
        load = Load(
            id=table.tick,
            dataset_id=before.id,
            write=write,
            rebuild=self.rebuild,
            counts=counts,
            changed=bool(counts) or is_reshaped or not before.built or table.heap != before.heap,
            layout_before=before.layout if is_reshaped and before.built else None,
            undo=table.undo,
            undo_bytes=table.undo_bytes,
        )
        location = None if strategy == "virtual" else self.attempt.location(before.name)
        self.add(table.after, load, settings, Output(write=write, rows=counts, location=location))

    def add(self, dataset: Dataset, load: Load, retention: Retention, output: Output) -> None:
        changes = {name: getattr(retention, name) for name in Retention.model_fields}
        changes |= {"built": True, "position": load.id if load.changed else dataset.position}
        self._datasets.append(dataset.model_copy(update=changes))
        self._reported.append(output)
        if dataset.kind != "virtual":
            self._loads.append(load)

    async def commit(self) -> StepResult:
        previous = self.previous
        has_moved = (
            self.is_redefined
            or bool(self.files)
            or (
                previous is not None
                and (previous.reads, previous.state) != (self.reads, self.state)
            )
        )
        changed = bool(self._loads) and (has_moved or any(load.changed for load in self._loads))
        is_virtual = not self._loads
        result = StepResult(outputs=self._reported, files=self.files, notes=self.notes)
        return await self._transaction.record(
            runs.Commit(
                result,
                changed=changed,
                fingerprint=self.attempt.stage.fingerprint,
                state=self.state,
                datasets=self._datasets,
                loads=self._loads if changed else (),
                reads=self.reads if changed or is_virtual else {},
            )
        )


@asynccontextmanager
async def stage_run(attempt: Attempt, *, rebuild: bool) -> AsyncIterator[StageRun]:
    stage, catalog, execution = attempt.stage, attempt.catalog, attempt.claim.execution_id

    def key(name: str) -> DatasetKey:
        if catalog.is_virtual(name):
            return DatasetKey(name, "virtual", execution)
        return DatasetKey(name, "file" if catalog.stages[name].kind == "export" else "table")

    async with transaction(attempt, [key(stage.name)], [*map(key, stage.inputs)]) as within:
        inputs = within.opened.inputs
        for name in stage.inputs:
            if name not in inputs or not inputs[name].built:
                raise StepError(f"Its input {name} has not been built. Run that first.")
        if attempt.claim.attempt > 1:
            await _refuse_if_overtaken(within)
        reads = {d.id: d.position for d in inputs.values() if d.kind == "table"}
        if virtual := [name for name, dataset in inputs.items() if dataset.kind == "virtual"]:
            reads = await runs.reads_behind(within.session, execution, virtual) | reads
        yield StageRun(within, reads, rebuild)


async def _refuse_if_overtaken(within: Transaction) -> None:
    """A step that comes back from a crash must not replace what a later request asked for."""
    attempt, last = within.attempt, within.opened.previous
    if last is None or last.execution_id <= attempt.claim.execution_id or last.result is None:
        return
    if all(output.write != "overwrite" for output in last.result.outputs):
        return
    params = (await executions.job(within.session, last.execution_id)).params
    if (last.fingerprint, params) != (attempt.stage.fingerprint, attempt.claim.params):
        raise StepError(
            f"It was interrupted, and execution {last.execution_id} has since written the table "
            "with another definition or other parameters."
        )
