"""The moves that run or rebuild, and what must hold after each."""

from collections import Counter

from tests.model import applies, holds, steps
from tests.model.places import Undoable
from tests.model.project import Settings
from tests.model.world import deliver


async def load(place):
    await deliver(place)
    await run_track(place)


async def run_track(place):
    execution = await execute(place, place.track)
    if execution.status != "succeeded":
        await mend(place, execution.steps)
    elif place.world.chance(0.3):
        await _run_again(place)


async def catch_up(place):
    """Run the track until it succeeds."""
    for _ in range(6):
        if (execution := await execute(place, place.track)).status == "succeeded":
            return
        await mend(place, execution.steps)
    raise AssertionError("doing as the messages say leads nowhere")


async def run_with_another_parameter(place):
    place.world.divisor = 3 - place.world.divisor
    await run_track(place)


async def run_dividing_by_zero(place):
    divisor, place.world.divisor = place.world.divisor, 0
    await execute(place, place.track)
    place.world.divisor = divisor


async def run_one_stage(place):
    await execute(place, place.project.full_name(place.world.random.choice(runnable(place))))


async def rebuild_track(place):
    await mend(place, (await execute(place, place.track, rebuild=True)).steps)


async def rebuild_by_name(place):
    stages, project = runnable(place), place.project
    if all(it in stages for it in project.of_type("analysis")):
        stages.append(project.store)
    await execute(place, project.full_name(place.world.random.choice(stages)), rebuild=True)


def runnable(place):
    def is_readable(id_):
        if place.is_view(id_) or place.project[id_].settings.strategy == "view":
            stage = place.project[id_]
            return not place.is_edited(stage) and all(map(is_readable, stage.inputs))
        return place.memory[id_].runs

    return [it for it in place.writers if all(map(is_readable, it.inputs))]


async def _run_again(place):
    """Only a history that records every run, and what reads it, has anything left to do."""
    before, execution = place.tables, await execute(place, place.track)
    for stage, step in steps.by_stage(place, execution.steps).items():
        read = (
            place.project.upstream(stage) if any(map(place.is_view, stage.inputs)) else stage.inputs
        )
        is_idle = all(place.rows(id_) == before.get(id_, Counter()) for id_ in read)
        is_idle &= not (stage.is_hook and stage.load == "all")
        if is_idle and not place.is_history(stage) and step.status != "skipped":
            assert (step.status, step.action) == ("succeeded", "skip"), f"{stage.name} ran again"
            place.world.count("skipped")


async def mend(place, failed_steps):
    """Get past each failure as a user would, so that the seed does not stay stuck."""
    world = place.world
    for stage, step in steps.by_stage(place, failed_steps).items():
        if step.status != "failed" or "Run that first" in step.error:
            continue
        name = world.project.full_name(stage)
        if not steps.is_blocked(step):  # so a key came twice, or it cannot be a view
            table = world.project.table_of(stage)
            plain = world.project.with_stage(table, settings=Settings("append"))
            await applies.submit(world, plain, insist=True)
        elif stage in world.project.stages:  # an earlier mending may have edited it
            if world.chance(0.5):
                await applies.accept_as_it_is(world, stage)
                again = await execute(place, name)
            else:
                again = await execute(place, name, rebuild=True)
            assert not any(map(steps.is_blocked, again.steps)), f"{stage.name} is still blocked"


async def execute(place, name, *, rebuild=False):
    """What a failed run holds is published at once."""
    world, is_track = place.world, name == place.track
    plan = None if rebuild or (place.option and not is_track) else await world.plan(name)
    if plan and is_track:
        await _check_status(place, plan)
    start, option = (
        world.shop.rebuild if rebuild else world.shop.run,
        {} if is_track else place.option,
    )
    execution = await start(name, params=world.params, expect=None, **option)
    print(f"  {execution.action} {name} {option} {world.params}: {execution.id} {execution.status}")
    assert execution.status in ("succeeded", "failed"), execution.error
    assert not plan or plan.keys() == {step.stage for step in execution.steps if step.stage}
    place.ends[execution.id] = execution.finished_at
    if execution.held:
        await place.assert_unchanged("a held run shows")
        await holds.publish_as_it_is(world, execution)
    published = place.tables
    if place.held:
        await holds.assume_published(place)
    before = await place.read_tables()
    place.undoable.append(Undoable(execution.id, published))
    done = steps.by_stage(place, execution.steps)
    steps.follow(place, execution, done, before, named=name if rebuild else None, plan=plan)
    if is_track and execution.status == "succeeded":
        await _check_up_to_date(place)
    return execution


async def _check_up_to_date(place):
    assert not place.must_leave & place.tables.keys(), "a removed analysis's rows stayed"
    stale = {name for name, it in (await place.status()).items() if it.stale}
    derived = {place.project.full_name(it) for it in place.writers if not place.is_history(it)}
    assert not stale & derived, "stale after a run"
    place.world.count("run in a destination" if place.is_destination else "run")


async def _check_status(place, plan):
    status = await place.status()
    for stage in place.writers:
        if (name := place.project.full_name(stage)) not in status:
            assert place.is_destination and not place.rows(stage.id)
            continue
        assert status[name].history == place.is_history(stage), f"{name} changed kind by itself"
        if status[name].stale and not place.is_history(stage):
            assert plan[name] != "skip", f"{name} is stale, yet would be skipped"
