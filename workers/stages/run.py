"""What every kind of stage does around its own work: find its inputs, and record its run."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from pydantic import JsonValue

from rerail.ledger import datasets, executions, runs
from rerail.schemas.definitions import Retention
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Output, RowCounts, StepResult, Write
from rerail.schemas.history import Dataset, Load
from rerail.schemas.tables import LoadedFile
from rerail.workers.context import Attempt
from rerail.workers.inputs import require_built
from rerail.workers.tables import strategies
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.table import Table
from rerail.workers.tables.writing import Writing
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
        self._own_loads: dict[str, list[int] | None] = {}
        self._written: list[tuple[Table, RowCounts]] = []
        self._datasets: list[Dataset] = []
        self._loads: list[Load] = []
        self._reported: list[Output] = []

    @property
    def is_redefined(self) -> bool:
        return self.previous is None or self.previous.fingerprint != self.attempt.stage.fingerprint

    async def table(self, name: str) -> Table:
        table = Table(self.session, *self.outputs[name])
        if name in self.attempt.catalog.stores and table.before.built:
            stage = self.attempt.stage.name
            self._own_loads[name] = await datasets.own_loads(self.session, table.before, stage)
        return table

    def how(self, table: Table) -> Writing:
        name, catalog = table.before.name, self.attempt.catalog
        settings = catalog.table(name)
        assert settings is not None
        return Writing(
            settings,
            rebuild=self.rebuild,
            writer=self.attempt.stage.name if name in catalog.stores else None,
            own_loads=self._own_loads.get(name),
        )

    async def write(self, table: Table, arrival: Arrival | None) -> None:
        counts = await strategies.write(table, arrival, self.how(table)) if arrival else RowCounts()
        self._written.append((table, counts))

    async def _publish(self, table: Table, counts: RowCounts) -> None:
        settings = self.how(table).settings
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
        if dataset.kind == "virtual":
            changes["made_from"] = self.reads
        else:
            self._loads.append(load)
        self._datasets.append(dataset.model_copy(update=changes))
        self._reported.append(output)

    async def commit(self) -> StepResult:
        for table, counts in self._written:
            await self._publish(table, counts)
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
        result = StepResult(outputs=self._reported, files=self.files, notes=self.notes)
        return await self._transaction.record(
            runs.Commit(
                result,
                changed=changed,
                fingerprint=self.attempt.stage.fingerprint,
                state=self.state,
                datasets=self._datasets,
                loads=self._loads if changed else (),
                reads=self.reads if changed else {},
            )
        )


@asynccontextmanager
async def stage_run(attempt: Attempt, *, rebuild: bool) -> AsyncIterator[StageRun]:
    stage = attempt.stage
    keys = ([*map(attempt.dataset, names)] for names in (stage.outputs, stage.inputs))
    async with transaction(attempt, *keys) as within:
        inputs = within.opened.inputs
        require_built(stage.inputs, inputs)
        if attempt.catalog.collects_snapshots(stage.name) and not rebuild:
            await _refuse_undone_rows(within)
        if attempt.claim.attempt > 1:
            await _refuse_if_overtaken(within)
        reads = {id_: at for d in inputs.values() for id_, at in d.made_from.items()}
        reads |= {d.id: d.position for d in inputs.values() if d.kind == "table"}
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


async def _refuse_undone_rows(within: Transaction) -> None:
    """A collector's history may exist nowhere else, so it is not rebuilt unasked, nor built on."""
    name = within.attempt.stage.name
    if tainted := await runs.holding_undone_rows(within.session, name):
        execution, source = tainted
        raise StepError(
            f"It holds rows that execution {execution} took from {source}, which has since been "
            f"rolled back. Remove them with `rerail rollback {name}`, repeated back to that "
            f"run, or start afresh with `rerail rebuild {name}`."
        )
