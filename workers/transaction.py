"""The one transaction in which a step writes its rows, its undo and its commit record."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import asyncpg

from rerail.ledger import runs, steps
from rerail.postgres import Session
from rerail.schemas.executions import StepResult
from rerail.schemas.history import Dataset, DatasetKey
from rerail.workers.context import Attempt


class FencedError(Exception):
    """A later attempt has taken the step over."""


@dataclass(frozen=True)
class Transaction:
    attempt: Attempt
    session: Session
    opened: runs.Opened

    @property
    def inputs(self) -> dict[str, Dataset]:
        """What its stage makes rows of, and does not merely check them against."""
        for_checks = self.attempt.stage.check_inputs
        return {name: it for name, it in self.opened.inputs.items() if name not in for_checks}

    @property
    def reads(self) -> dict[int, int]:
        """The position of each table behind those inputs, by its id."""
        inputs = self.inputs.values()
        behind = dict(sorted(read for it in inputs for read in it.made_from.items()))
        return behind | {it.id: it.position for it in inputs if it.kind == "table"}

    async def record(self, commit: runs.Commit) -> StepResult:
        if not await runs.commit(self.session, self.attempt.claim, commit):
            raise FencedError
        return commit.result


@asynccontextmanager
async def transaction(
    attempt: Attempt, outputs: Sequence[DatasetKey], inputs: Sequence[DatasetKey] = ()
) -> AsyncIterator[Transaction]:
    """Holds the outputs' locks, and sees everything in one snapshot from after it got them."""
    claim = attempt.claim
    begin = (
        "begin isolation level repeatable read;"
        # By this name a takeover finds the backend, to end it.
        f"set local application_name = '{runs.backend_name(claim.id, claim.attempt)}';"
        # Without this, the query of a killed worker runs on.
        "set local client_connection_check_interval = '250ms'"
    )
    async with attempt.warehouse.transaction(
        begin, on_users_tables=False, may_idle=True
    ) as session:
        # A claim is not yet on disk. If the server may have crashed since, it may also be gone.
        is_doubtful = claim.id and attempt.database.connections_made != attempt.connections_at_claim
        if is_doubtful and not await steps.renew(attempt.database, [(claim.id, claim.attempt)]):
            raise FencedError
        while True:
            try:
                opened = await runs.open(session, outputs, inputs, claim.recorded_as, claim.params)
                break
            except asyncpg.SerializationError:  # another writer was first
                await session.execute(f"rollback; {begin}")
        yield Transaction(attempt, session, opened)
