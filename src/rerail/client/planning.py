"""The steps that a run would have, and what each would do."""

from collections.abc import Mapping
from contextlib import suppress

from rerail.client.installation import Installation
from rerail.coordinator.planning.forecast import Forecast, forecast, situations_in
from rerail.schemas.catalog import Catalog
from rerail.schemas.decisions import InputChange, Situation
from rerail.schemas.errors import DestinationError, StepError
from rerail.schemas.reports import Plan, PlannedStage
from rerail.schemas.stages import Stage
from rerail.settings import expand, project_folder
from rerail.storage.situations import Situations
from rerail.workers.exports.paths import path_of
from rerail.workers.stages.export import file_change
from rerail.workers.stages.source import FETCHED


async def with_actions(
    installation: Installation, catalog: Catalog, target: str, plan: Plan, params: Mapping[str, str]
) -> Plan:
    async def look_outside(
        found: Situations, stage: Stage, situation: Situation
    ) -> InputChange | None:
        with suppress(StepError):  # its run will say what is wrong
            return await _outside(found, stage, situation, params)
        return None

    names = [step.stage for step in plan.steps]
    uses_last = catalog.branch and not params
    destination = catalog.destination(target) if target in catalog.tracks else None
    try:
        async with situations_in(installation.warehouses, catalog, destination, names) as found:
            given = None if uses_last else params
            forecasts = await forecast(
                found, names, given, look_outside, is_batch=bool(plan.batches)
            )
        steps = [_with_action(step, forecasts[step.stage]) for step in plan.steps]
    except (DestinationError, StepError):
        why = "its destination cannot be reached from here"
        steps = [step.model_copy(update={"why": why}) for step in plan.steps]
    return plan.model_copy(update={"steps": tuple(steps)})


def _with_action(step: PlannedStage, found: Forecast) -> PlannedStage:
    if found.is_certain:
        return step.model_copy(update={"action": found.decision.action, "why": found.decision.why})
    why = "that depends on what its inputs bring" if step.after else "only its run sees its files"
    if found.meets_held_work:
        why = "that depends on what becomes of the work that is held, or under way"
    return step.model_copy(update={"why": why})


async def _outside(
    found: Situations, stage: Stage, situation: Situation, params: Mapping[str, str]
) -> InputChange | None:
    if stage.kind == "source" and not stage.definition.file:
        return FETCHED
    survey = found.survey
    folder = project_folder(survey.addresses.catalog.projects[stage.project].folder)
    if not folder.is_dir():  # only a worker can see the files
        return None
    if stage.kind == "export":
        path = path_of(survey.addresses.catalog, stage, params)
        last = survey.standing(stage.name, stage.name).own
        return None if "://" in expand(path) else await file_change(folder, path, last)
    if stage.kind != "source" or "://" in expand(stage.definition.file or ""):
        return None
    from rerail.workers.sources.deliveries.delivery import Delivery

    delivery = await Delivery.found(found.warehouse, survey, stage, folder, situation)
    return None if delivery.may_need_replay else delivery.change
