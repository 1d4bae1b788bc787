"""Rebuilds into tables of the transaction's own, of which nothing is put on record."""

from collections.abc import Collection
from dataclasses import replace

from rerail.postgres import Session
from rerail.schemas.addresses import Address
from rerail.schemas.contracts import Contract
from rerail.schemas.records import Dataset
from rerail.schemas.retractions import RETRACTED
from rerail.schemas.surveys import Survey
from rerail.storage import datasets
from rerail.storage.axis import Axis
from rerail.storage.coverage import window_columns
from rerail.storage.surveys import Locked
from rerail.workers.incremental.window import WindowSlice
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction
from rerail.workers.stages.run import StageRun


async def aside(
    attempt: Attempt, session: Session, survey: Survey, outputs: Collection[str]
) -> StageRun:
    """A run that is yet to be filled."""
    last = survey.standing(attempt.stage.name, attempt.stage.name).own
    survey, fresh = replace(survey, standings={}), {}
    for name in outputs:
        begun = survey.table(name) if attempt.catalog.is_virtual(name) else None  # by another
        dataset = begun or unrecorded(attempt.addresses.of(name))
        fresh[name] = Locked(dataset, await datasets.next_serial(session))
    stage, params = attempt.stage, attempt.claim.params
    situations = {name: survey.situation(stage, name, params, "everything") for name in fresh}
    run = StageRun(Transaction(attempt, session, fresh, survey), situations)
    if last and RETRACTED in last.state:  # which no rebuild brings back
        run.state[RETRACTED] = last.state[RETRACTED]
    return run


async def covered(run: StageRun, table: str, contract: Contract | None) -> str:
    """A condition on `heap`: the rows of a rebuild that lie in the windows of this contract."""
    stage, rebuilt = run.attempt.stage, run.targets[table].table
    columns = window_columns(run.survey, stage)
    if not (contract and contract.loaded and columns and rebuilt.rows):
        return "true"
    axis = Axis.of(columns.values())
    (windows,) = await axis.windows(run.session, contract.loaded.covered)
    within = WindowSlice(windows, axis, columns, stage.selects.get(table))
    return within.conditions(rebuilt.layout.columns)[0]


def unrecorded(address: Address) -> Dataset:
    return Dataset(id=0, definition_id=address.key.definition_id, name=address.name, kind="virtual")
