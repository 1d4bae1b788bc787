"""What the steps of a run would decide if it started now. Nothing is written."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from rerail.coordinator.planning.placing import next_placement
from rerail.ledger import migrate
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.decisions import Change, Decision, InputChange, Situation, decide, weightiest
from rerail.schemas.destinations import HOME, Destination
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Survey
from rerail.storage.situations import Situations
from rerail.storage.surveys import EVERYTHING

_ANYTHING = Change.ROWS | Change.UNRECORDED | Change.RESHAPED | Change.REPLACED
_UNSEEN = "what it finds outside"

# Finds what a source or an export would beyond the database; None if only its run can.
LookOutside = Callable[[Situations, Stage, Situation], Awaitable[InputChange | None]]


class Forecast(NamedTuple):
    # By table.
    usual: Mapping[str, Decision]  # if the steps before it do what they usually do
    as_things_stand: Mapping[str, Decision]  # if they change nothing
    is_certain: bool  # its action, whatever they do
    meets_held_work: bool

    @property
    def decision(self) -> Decision:
        return weightiest([*self.usual.values()])


@asynccontextmanager
async def situations_in(
    warehouses: Warehouses, catalog: Catalog, destination: Destination | None, names: Sequence[str]
) -> AsyncIterator[Situations]:
    """Of these stages, where their next run would write."""
    home, stages = warehouses.home, [catalog.stages[name] for name in names]
    placement = await next_placement(home, destination) if destination else None
    addresses = Addresses(catalog, placement)
    if placement and placement.database != "existing" and not placement.database_name:
        yield await Situations.before_run(home, None, addresses, stages)
        return
    async with warehouses.at(addresses.site) as warehouse:
        is_prepared = addresses.site == HOME or await migrate.is_prepared(warehouse)
        yield await Situations.before_run(
            home, warehouse if is_prepared else None, addresses, stages, EVERYTHING
        )


async def forecast(
    found: Situations,
    names: Sequence[str],
    params: Mapping[str, str] | None,
    look_outside: LookOutside | None = None,
    *,
    is_batch: bool = False,
) -> dict[str, Forecast]:
    """`names` are in dependency order. Without `look_outside`, no source has anything new."""
    survey, forecasts = found.survey, dict[str, Forecast]()
    catalog = survey.addresses.catalog
    pending: dict[str, Change] = {}  # what the steps so far will usually do to the tables
    blocked: set[str] = set()  # the stages that fail, or come after one that does
    for stage in (catalog.stages[name] for name in names):
        found_now = await found.of(stage, params)
        if look_outside and stage.kind in ("source", "export"):
            outside = await look_outside(found, stage, found_now[stage.name])
            outside = outside or InputChange(_UNSEEN, Change.NONE, is_read_in_part=True)
            found_now = {
                table: replace(it, inputs=[*it.inputs, outside]) for table, it in found_now.items()
            }
        coming = {name: pending[name] for name in stage.inputs if name in pending}
        situations = {
            table: _once_run(replace(it, is_batch=is_batch), survey, stage, coming)
            for table, it in found_now.items()
        }
        least, usual, most = (
            {table: decide(_after(it, survey, changes)) for table, it in situations.items()}
            for changes in (
                dict.fromkeys(coming, Change.NONE),
                coming,
                dict.fromkeys([*coming, _UNSEEN], _ANYTHING),
            )
        )
        lowest, decision, highest = (weightiest([*it.values()]) for it in (least, usual, most))
        may_mend = bool(coming) and any(map(_meets_undone_rows, found_now.values()))
        is_blocked = not blocked.isdisjoint(catalog.upstream[stage.name])
        # Whichever writer of a store comes first is rebuilt, to remove a former writer's rows.
        may_be_swept = any(
            it.leftovers and len({*names} & {*catalog.writers[table]}) > 1
            for table, it in situations.items()
        )
        tables = filter(None, map(survey.table, (*stage.inputs, *stage.outputs)))
        meets_held_work = any(table.changeset for table in tables)  # that the run may discard
        is_certain = lowest.action == highest.action and not (
            may_mend or is_blocked or may_be_swept or meets_held_work
        )
        forecasts[stage.name] = Forecast(usual, least, is_certain, meets_held_work)
        if is_blocked or (is_certain and decision.action == "refuse"):
            blocked.add(stage.name)
        if not (is_certain and decision.action == "skip"):
            for table, situation in situations.items():
                effect = _usual_effect(situation, usual[table])
                pending[table] = pending.get(table, Change.NONE) | effect
    return forecasts


def _once_run(
    situation: Situation, survey: Survey, stage: Stage, inputs: Collection[str]
) -> Situation:
    """Once the steps that write these inputs have succeeded."""
    undone = situation.input_with_undone_rows
    if not (situation.unbuilt_input or situation.outdated_view or undone):
        return situation
    is_virtual = survey.addresses.catalog.is_virtual  # and so in the plan of every run
    unbuilt = (it for it in survey.unbuilt_inputs(stage) if not (it in inputs or is_virtual(it)))
    return replace(
        situation,
        unbuilt_input=next(unbuilt, None),
        outdated_view=next((it for it in survey.outdated_views(stage) if it not in inputs), None),
        input_with_undone_rows=None if undone in inputs else undone,
    )


def _after(situation: Situation, survey: Survey, changes: Mapping[str, Change]) -> Situation:
    """Once these changes have been made."""

    def changed(it: InputChange) -> InputChange:
        if it.name not in changes:
            return it
        emptied = it.name != _UNSEEN and (table := survey.table(it.name)) and not table.built
        return it._replace(change=changes[it.name] | (Change.NONE if emptied else it.change))

    if not any(it.name in changes for it in situation.inputs):
        return situation
    return replace(situation, inputs=[*map(changed, situation.inputs)])


def _meets_undone_rows(situation: Situation) -> bool:
    return bool(situation.undone_rows or situation.input_with_undone_rows)


def _usual_effect(situation: Situation, decision: Decision) -> Change:
    shape = situation.now.shape
    if decision.action in ("skip", "refuse"):
        return Change.NONE
    if situation.rows and (decision.restates or not shape.keeps_rows):
        return Change.ROWS | Change.REPLACED
    return Change.INSERTED if shape.appends else Change.ROWS
