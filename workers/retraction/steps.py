"""The two steps of a retract in each source: its rehearsal, and the write."""

from pathlib import Path

from rerail.postgres import Database
from rerail.schemas.addresses import Addresses
from rerail.schemas.errors import StepError
from rerail.schemas.retractions import RETRACTED, Retraction, retractions_in
from rerail.schemas.stages import SourceStage
from rerail.storage import surveys
from rerail.storage.table import Table
from rerail.words import some
from rerail.workers.retraction.fetched import FetchedRetraction
from rerail.workers.retraction.files import FileRetraction
from rerail.workers.retraction.replay import Replayer
from rerail.workers.stages.run import StageRun


async def rehearse(
    database: Database, addresses: Addresses, source: str, folder: Path, retraction: Retraction
) -> None:
    """Raise if something that it needs is gone."""
    stage = addresses.catalog.stages[source]
    assert isinstance(stage, SourceStage)
    async with database.transaction() as session:
        survey = await surveys.survey(session, addresses, [stage])
        dataset, last = survey.table(source), survey.standing(source, source).own
        if not (dataset and last):
            raise StepError(f"{source} has no rows any more.")
        table, earlier = Table(session, dataset, 0), retractions_in(last.state)
        if retraction.files:
            await (await Replayer.of(table, stage, folder, retraction, earlier)).plan()
        else:
            await FetchedRetraction.of(table, stage, retraction, last.state)


async def retract(run: StageRun, stage: SourceStage, retraction: Retraction) -> None:
    table, earlier = Table(run.session, *run.outputs[stage.name]), retractions_in(run.state)
    if retraction.files:
        replayer = await Replayer.of(table, stage, await run.attempt.folder(), retraction, earlier)
        await FileRetraction(run, stage, replayer).write()
        run.notes.append(f"Retracted {some([it.label for it in retraction.files])}.")
    else:
        retraction = await (await FetchedRetraction.of(table, stage, retraction, run.state)).write(
            run
        )
    every = [*earlier, retraction.model_copy(update={"by": table.serial})]
    run.state[RETRACTED] = [it.model_dump(mode="json", exclude_defaults=True) for it in every]
