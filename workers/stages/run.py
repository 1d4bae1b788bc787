"""One run of a stage: what it sees, the tables that it writes, and its commit."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Self

from pydantic import JsonValue
from pydantic_core import to_json

from rerail.ledger import destinations, runs
from rerail.schemas.definitions import Retention
from rerail.schemas.executions import Output, StepResult
from rerail.schemas.history import Dataset, Load
from rerail.schemas.tables import LoadedFile
from rerail.workers.incremental.scope import Scope
from rerail.workers.inputs import all_rows
from rerail.workers.stages.shares import share_of
from rerail.workers.stages.target import Target, Written
from rerail.workers.tables.checks import check
from rerail.workers.tables.table import Table
from rerail.workers.transaction import Transaction
from rerail.workers.user_sql import BoundSql


class StageRun:
    def __init__(self, within: Transaction, scope: Scope) -> None:
        self.attempt = within.attempt
        self.session = within.session
        self.inputs = within.opened.inputs
        self.outputs = within.opened.outputs
        self.previous = within.opened.previous
        self.scope = scope
        self.targets: dict[str, Target] = {}
        self.state: dict[str, JsonValue] = {}  # for the next run, which finds it in `previous`
        self.files: Sequence[LoadedFile] = ()
        self.notes = scope.notes
        self._transaction = within
        self._datasets: list[Dataset] = []
        self._loads: list[Load] = []
        self._reported: list[Output] = []

    @classmethod
    async def begin(cls, within: Transaction, scope: Scope) -> Self:
        run = cls(within, scope)
        for name in run.attempt.stage.outputs:
            dataset, tick = run.outputs[name]
            if dataset.kind != "file":
                share = await share_of(within, dataset)
                table = Table(run.session, dataset, tick)
                run.targets[name] = Target(run.attempt, table, scope, share)
                run.notes += filter(None, [share.note])
        return run

    @property
    def is_redefined(self) -> bool:
        return self.previous is None or self.previous.fingerprint != self.attempt.stage.fingerprint

    def add(self, written: Written, retention: Retention) -> None:
        dataset, load, output = written
        changes = {name: getattr(retention, name) for name in Retention.model_fields}
        changes |= {"built": True, "position": load.id if load.changed else dataset.position}
        if dataset.kind == "virtual":
            # Of two analyses' positions the later, which a rollback is the first to spoil.
            reads = [*dataset.made_from.items(), *self._transaction.reads.items()]
            changes["made_from"] = dict(sorted(reads))
        else:
            self._loads.append(load)
        self._datasets.append(dataset.model_copy(update=changes))
        self._reported.append(output)

    async def commit(self) -> StepResult:
        for target in self.targets.values():
            await self._check(target)
        for target in self.targets.values():
            self.add(await target.publish(), target.how.settings)
        last, reads = self.previous, self._transaction.reads
        has_moved = (
            self.is_redefined
            or bool(self.files)
            or (last is not None and (last.reads, last.state) != (reads, self.state))
        )
        changed = bool(self._loads) and (has_moved or any(load.changed for load in self._loads))
        result = await self._transaction.record(
            runs.Commit(
                StepResult(outputs=self._reported, files=self.files, notes=self.notes),
                changed=changed,
                fingerprint=self.attempt.stage.fingerprint,
                state=self.state,
                datasets=self._datasets,
                loads=self._loads if changed else (),
                reads=reads if changed else {},
            )
        )
        if expiring := [dataset.id for dataset in self._datasets if dataset.expiry]:
            await destinations.note_expiries(self.session, self.attempt.claim.id, expiring)
        return result

    async def _check(self, target: Target) -> None:
        name, table, checks = target.name, target.table, target.how.settings.checks
        if not checks or not table.layout.columns:
            return
        written = self.attempt.stage.checks.get(name, ())
        memory = f"checks of {name}"
        self.state[memory] = sha256(to_json([checks, [s.text for s in written]])).hexdigest()[:16]
        have_passed = (
            self.previous is not None
            and self.previous.state.get(memory) == self.state[memory]
            and table.layout == table.before.layout
        )
        if target.counts or not have_passed:
            rows = {n: all_rows(it) for n, it in (self.inputs | {name: table.after}).items()}
            statements = [BoundSql(sql, rows) for sql in written]
            await check(table, checks, statements, only_new_rows=have_passed)
