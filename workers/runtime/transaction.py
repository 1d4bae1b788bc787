"""The one transaction in which a step writes its rows, its undo and its commit record."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

import asyncpg

from rerail.ledger import steps
from rerail.postgres import Session
from rerail.schemas.addresses import Address
from rerail.schemas.destinations import HOME
from rerail.schemas.executions import StepResult
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Survey
from rerail.storage import runs, surveys
from rerail.storage.runs import FencedError
from rerail.storage.surveys import Locked
from rerail.workers.runtime.context import Attempt


@dataclass(frozen=True)
class Transaction:
    attempt: Attempt
    session: Session
    outputs: dict[str, Locked]
    survey: Survey

    async def record(self, commit: runs.Commit) -> StepResult:
        await runs.commit(self.session, self.attempt.claim, commit)
        return commit.result


@asynccontextmanager
async def transaction(
    attempt: Attempt,
    outputs: Sequence[Address],
    inputs: Collection[str] = (),
    stage: Stage | None = None,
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
    is_at_home = claim.site == HOME
    # The commit that publishes it waits for the disk.
    if attempt.skips_disk or (claim.publishes and is_at_home):
        begin += ";set local synchronous_commit = off"
    async with attempt.warehouse.transaction(
        begin, on_users_tables=False, may_idle=True
    ) as session:
        # A claim is not yet on disk. If the server may have crashed since, it may also be gone.
        # And a destination has no fence against a step that was given up while it was away.
        has_reconnected = attempt.database.connections_made != attempt.connections_at_claim
        is_doubtful = claim.id and (has_reconnected or not is_at_home)
        if is_doubtful and not await steps.renew(attempt.database, [(claim.id, claim.attempt)]):
            raise FencedError
        while True:
            try:
                opened = await surveys.open(
                    session,
                    attempt.addresses,
                    outputs,
                    inputs,
                    [stage] if stage else [],
                    claim.params,
                    claim.changeset,
                )
                break
            except asyncpg.SerializationError:  # another writer was first
                await session.execute("rollback")
                await session.begin(begin)
        yield Transaction(attempt, session, *opened)
