"""Runs an analysis: all of its outputs, in one commit."""

from collections import defaultdict
from dataclasses import replace

from rerail.schemas.branches import HAS_READ_BRANCH
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.stages import AnalysisStage
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers import side_effects
from rerail.workers.hooks.calls import Analysed, call_analysis
from rerail.workers.incremental.by_tick import reads_tick, refuse_possible_snapshot
from rerail.workers.incremental.extent import Extent
from rerail.workers.incremental.gathering import Gathering
from rerail.workers.incremental.whole_groups import refuse_part_days
from rerail.workers.incremental.window import WindowSlice
from rerail.workers.runtime.context import Attempt
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import write_select
from rerail.workers.stages.target import Target
from rerail.workers.writes.strategies import scratch_for


async def run_analysis(run: StageRun, stage: AnalysisStage) -> None:
    # Its stores may differ in what they need to see, as when one is rebuilt and another goes on.
    by_rows_seen: dict[object, list[Target]] = defaultdict(list)
    for target in [await run.target(output) for output in stage.outputs]:
        if target.has_no_work:
            await target.keep()
        elif stage.definition.python:
            by_rows_seen[target.extent.rows_seen].append(target)
        else:
            await write_select(run, target, stage.sql[target.name])
    for targets in by_rows_seen.values():
        await _call_hook(run, stage, targets)


async def _call_hook(run: StageRun, stage: AnalysisStage, targets: list[Target]) -> None:
    extent = targets[0].extent
    if extent.is_one_part(run.attempt.claim.params):
        result = await _result(run, stage, targets, extent, run.attempt)
    else:
        result = await _result_by_part(run, stage, targets, extent)
    if result.has_read_branch and run.attempt.catalog.branch:
        run.state[HAS_READ_BRANCH] = True
    for target in targets:
        # Its rows then depend on the tick, so an increment would differ from a rebuild.
        is_in_part = stage.load in ("new", "changed") and not target.situation.now.history
        target.is_volatile |= is_in_part and reads_tick(result.params_read)
        target.params_read = result.params_read
        await target.write(result.outputs[target.name])


async def _result_by_part(
    run: StageRun, stage: AnalysisStage, targets: list[Target], extent: Extent
) -> Analysed:
    gatherings = {target.name: Gathering(target.table, target.how) for target in targets}
    params_read: list[str] = []
    has_read_branch = False
    for part in extent.parts:
        found = await _result(run, stage, targets, part, run.attempt.with_params(part.params))
        if any(target.how.write == "append" for target in targets):
            refuse_possible_snapshot(part, found.params_read)
        params_read += found.params_read
        has_read_branch |= found.has_read_branch
        for name, gathering in gatherings.items():
            await gathering.add(found.outputs[name], part)
        if part.slice is None and not reads_tick(params_read):
            break
    arrivals = {name: it.arrival for name, it in gatherings.items()}
    return Analysed(params_read, arrivals, has_read_branch)


async def _result(
    run: StageRun, stage: AnalysisStage, targets: list[Target], extent: Extent, attempt: Attempt
) -> Analysed:
    hook = stage.definition.python
    assert hook is not None
    use = f"unused_{targets[0].table.serial}"
    inputs = {
        name: await _input(run, name, extent)
        for name in run.inputs
        if name not in stage.view_inputs
    }
    outputs = {name: Scratch(run.session, it.serial, use=use) for name, it in run.outputs.items()}
    if extent is targets[0].extent:  # and no part of it, so the rows may stay where they arrive
        outputs |= {target.name: scratch_for(target.table, target.how) for target in targets}
    sees_no_window = _sees_no_window(targets[0], extent)
    if sees_no_window:  # it might label or filter all these rows by the window of one tick
        params = {key: it for key, it in attempt.claim.params.items() if key not in TICK_PARAMS}
        attempt = replace(attempt, claim=attempt.claim.model_copy(update={"params": params}))
    try:
        result = await call_analysis(attempt, hook, run.session, inputs, outputs)
    except StepError as error:
        if not (sees_no_window and any(f"KeyError: {it!r}" in str(error) for it in TICK_PARAMS)):
            raise
        raise StepError(_needs_its_window(targets[0])) from None
    for columns in (result.outputs[target.name].columns for target in targets):
        if columns and isinstance(extent.slice, WindowSlice):
            await refuse_part_days(run.session, extent.slice, columns)
    return result


async def _input(run: StageRun, name: str, extent: Extent) -> Arrival:
    dataset = run.inputs[name]
    rows = extent.rows_of(name, dataset)
    if dataset.is_volatile:
        rows = await side_effects.computed_without(run.attempt, run.session, rows)
    return Arrival(f"({rows})", dataset.layout.columns)


def _sees_no_window(target: Target, extent: Extent) -> bool:
    """As in a rebuild. One that was asked for keeps the parameters that it was given."""
    if target.situation.now.shape.load != "window" or target.decision.is_asked or extent.is_empty:
        return False
    return not all(part.params for part in extent.parts or [extent])


def _needs_its_window(target: Target) -> str:
    return (
        f"Its hook reads `start` or `end`, but has to compute {target.name} from rows of no one "
        f"window, since {target.decision.why}. Run `rerail drop {target.how.as_typed}` and "
        "backfill it. With `history: true` the store keeps what each run gave."
    )
