"""Keeps an export from writing rows that do not belong in its file."""

from rerail.ledger import rollbacks
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.stages import ExportStage, Stage
from rerail.storage import datasets, surveys
from rerail.storage.last_params import derived_upstream
from rerail.workers.exports.paths import params_in
from rerail.workers.stages.run import StageRun


async def refuse_rows_of_other_params(run: StageRun, export: ExportStage, path: str) -> None:
    """Another run may have come between the one that computed its input and this one.

    Tracks on different schedules rightly differ in `start` and `end`.
    """
    attempt, catalog = run.attempt, run.attempt.catalog
    in_path = params_in(export.definition.file) - {*TICK_PARAMS}
    if catalog.branch or not in_path:  # a branch's files are put aside
        return
    read = {it: in_path & _named(catalog, it) for it in derived_upstream(catalog, export.name)}
    for stage in (catalog.stages[name] for name, params in sorted(read.items()) if params):
        given = await _params_behind_rows(run, stage)
        for name in sorted(read[stage.name]):
            wanted = attempt.claim.params[name]
            if given and all(it.get(name, wanted) != wanted for it in given):
                raise StepError(
                    f"{stage.name} last ran with another {name}, so its rows do not belong in "
                    f"{path}. Run both in one track, or add --upstream."
                )


async def _params_behind_rows(run: StageRun, stage: Stage) -> list[dict[str, str]]:
    """Of the stage's runs that gave the rows which this step sees."""
    attempt, steps = run.attempt, []
    reader = surveys.Reader(attempt.claim.changeset)
    survey = await surveys.survey(run.session, attempt.addresses, (), stage.outputs, reader)
    for table in filter(None, map(survey.table, stage.outputs)):
        steps += await datasets.steps_that_gave(
            run.session, table, attempt.catalog.id_of(stage.name)
        )
    return [it.params for it in (await rollbacks.origins(attempt.database, steps)).values()]


def _named(catalog: Catalog, stage: str) -> set[str]:
    """The parameters that its SQL surely reads."""
    selects = (sql for it in catalog.with_virtual_inputs(stage) for sql in it.selects.values())
    return {name for sql in selects for name in sql.params or ()}


async def refuse_older_rows(run: StageRun, export: ExportStage, path: str) -> None:
    """A resume reads the tables as its execution left them, and a later one may have gone on."""
    attempt, session = run.attempt, run.session
    if not attempt.claim.resumes:
        return
    step = await datasets.last_export(session, run.outputs[export.name].dataset.id, path)
    origins = await rollbacks.origins(attempt.database, [step] if step else [])
    if not any(it.execution_id > attempt.claim.execution_id for it in origins.values()):
        return
    stages = attempt.catalog.with_virtual_inputs(export.name)
    tables = {it for stage in stages for it in stage.inputs if not attempt.catalog.is_virtual(it)}
    own, present = [
        await surveys.survey(session, attempt.addresses, (), tables, reader)
        for reader in (surveys.Reader(attempt.claim.changeset), surveys.PUBLISHED)
    ]
    for name in sorted(tables):
        seen, latest = own.input(name), present.input(name)
        if seen and latest and seen.position < latest.position:
            raise StepError(
                f"Another run has since written {path} from later rows of {name}, and this older "
                "one must not replace that. Ask for a new run."
            )
