"""The steps of `adopt` and `eject`. Each does all its work in one transaction."""

from collections.abc import Awaitable, Callable
from functools import partial

import asyncpg

from rerail.postgres import Session
from rerail.schemas.contracts import ADOPTED
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Output, RowCounts, StepResult
from rerail.schemas.records import Load
from rerail.schemas.steps import Adopt, Eject
from rerail.storage import datasets, forks, handover, publishing, runs, succession, surveys
from rerail.storage.locks import once_unused
from rerail.storage.publishing import Publication
from rerail.storage.purge import purge_table
from rerail.storage.surveys import Locked
from rerail.storage.table import Table
from rerail.words import count
from rerail.workers.runtime.context import Attempt


async def adopt(attempt: Attempt, work: Adopt) -> StepResult:
    return await _at_once(attempt, partial(_adopt, attempt, work))


async def eject(attempt: Attempt, work: Eject) -> StepResult:
    return await _at_once(attempt, partial(_eject, attempt, work))


async def _at_once(
    attempt: Attempt, change: Callable[[Session], Awaitable[StepResult]]
) -> StepResult:
    """It starts afresh whenever a reader is in the way, so that it holds up no other."""
    results = []

    async def commit(session: Session) -> None:
        result = await change(session)
        await runs.commit(session, attempt.claim, runs.Commit(result))
        results.append(result)

    async with attempt.warehouse.transaction(may_idle=True) as session:
        await once_unused(session, partial(commit, session))
    return results[-1]


async def _adopt(attempt: Attempt, work: Adopt, session: Session) -> StepResult:
    addresses, execution = attempt.addresses, attempt.claim.execution_id
    locked, _ = await surveys.open(session, addresses, [*map(addresses.of, work.stages)])
    outputs = [await _adopt_table(attempt, session, name, it) for name, it in locked.items()]
    at = await publishing.publish_within(session, Publication([str(execution)], execution))
    notes = [
        f"Adopted {it.dataset.view}, with its {count(output.rows.inserted, 'row')}."
        for it, output in zip(locked.values(), outputs, strict=True)
    ]
    return StepResult(changed=True, outputs=outputs, published=at, notes=notes)


async def _adopt_table(attempt: Attempt, session: Session, name: str, locked: Locked) -> Output:
    table, before, execution = Table(session, *locked), locked.dataset, attempt.claim.execution_id
    if before.built or before.has_view:
        raise StepError(f"{name} has been built meanwhile.")
    await _carefully(session, before.view, "adopt", partial(handover.take_in, table))
    changes = {"built": True, "position": table.serial, "changeset": str(execution)}
    changes |= {
        "grants": (),
        "granted": (),
        "comments": {},
        "commented": {},
        "view_is_behind": False,
    }
    await runs.save(session, table.after.model_copy(update=changes))
    contract = attempt.catalog.stages[name].contracts[name]
    load = Load(
        id=table.serial,
        dataset_id=before.id,
        write="overwrite",
        # Nobody knows what derived rows were made from, so their next run makes them again.
        contract=contract if contract.history else contract.model_copy(update={"logic": ADOPTED}),
        counts=RowCounts(inserted=table.rows),
        changed=True,
    )
    await forks.record_first(session, attempt.addresses.writer(name), load, execution=execution)
    location = before.location(attempt.warehouse.name)
    return Output(write="overwrite", rows=load.counts, location=location)


async def _eject(attempt: Attempt, work: Eject, session: Session) -> StepResult:
    revision = await attempt.versions.revision_in(session)
    if revision.version != attempt.claim.version_id:
        raise StepError("Other definitions have been applied meanwhile. Ask again.")
    catalog, notes = revision.before, []
    for stored in await handover.of_project(session, catalog, work.project):
        dataset, serial = await datasets.lock(session, stored.key)
        if dataset.has_view and dataset.published_heap:
            change = partial(handover.give_back, session, dataset, serial)
            await _carefully(session, dataset.view, "eject", change)
            notes.append(f"Handed back {dataset.view}.")
        elif dataset.built and dataset.kind == "table":
            raise StepError(f"{dataset.view} has been dropped or replaced meanwhile.")
        elif dataset.heap:
            await purge_table(session, dataset, serial)
    others = (it for name, it in catalog.projects.items() if name != work.project)
    await revision.store(catalog.with_projects(others), by=attempt.claim.execution_id)
    return StepResult(changed=True, notes=notes)


async def _carefully(
    session: Session, name: str, verb: str, change: Callable[[], Awaitable[None]]
) -> None:
    if why := await succession.obstacle(session, name):
        raise StepError(f"Cannot {verb} {name}: {why}.")
    try:
        await change()
    except (asyncpg.SyntaxOrAccessError, asyncpg.DependentObjectsStillExistError) as error:
        raise StepError(f"Cannot {verb} {name}: {error.message}.") from None
    except asyncpg.OutOfMemoryError:
        raise StepError(
            f"PostgreSQL has too few locks to {verb} so many tables at once. Raise its "
            "max_locks_per_transaction."
        ) from None
