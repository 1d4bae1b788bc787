"""What a user does. Each move tells the engine and the model the same thing."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from rerail.schemas.errors import ConflictError
from tests.engine.harness import ended, statuses
from tests.model.commits.pipeline import (
    DEFINITIONS,
    GATE,
    GATED,
    INPUTS,
    PLANS,
    SOURCES,
    STAGES,
)

_AT_THE_GATE = "select true from pg_locks where locktype = 'advisory' and objid = 1 and not granted"
_OUR_DATABASE = " and database = (select oid from pg_database where datname = current_database())"


async def start(world):
    await world.shop.db.execute(GATE)
    deliver(world, SOURCES)
    await world.shop.define(DEFINITIONS)


def deliver(world, sources=None):
    for source in sources or world.random.sample(SOURCES, world.random.randint(0, 3)):
        name = "latest.csv" if source == "rates" else f"{next(world.clock):04}.csv"
        world.put_file(source, name, world.new_rows(source))


async def succeed(world):
    deliver(world)
    await _execute(world, world.new_run(_target(world, ["whole", "loading", "regional"])))


async def run_one_stage(world):
    await _execute(world, world.new_run(_target(world, STAGES)))


async def fail(world):
    deliver(world)
    run = world.new_run(
        _target(world, [*["whole"] * 5, "loading", "regional", "lenient", "strict"])
    )
    await _execute(world, run, _fault(world, run))


async def cancel(world):
    deliver(world)
    run = world.new_run(_target(world, ["whole", "whole", "regional", "lenient"]))
    async with world.closed_gate():
        handle = await _submit(world, run)
        await _reach_the_gate(world, handle)
        await world.client.cancel(run.id)
        execution = await ended(handle, None)
    _follow(world, run, execution, is_cancelled=True)


async def overlap(world):
    """All of them write `mine`, so each must wait for the one before."""
    deliver(world)
    targets = [_target(world, ["whole", "regional"]) for _ in range(world.random.randint(2, 4))]
    runs = [world.new_run(target) for target in targets]
    faults = [world.random.choice(GATED) if world.chance(0.25) else None for _ in runs]
    async with AsyncExitStack() as exits:
        for run, fault in zip(runs, faults, strict=True):
            await exits.enter_async_context(world.fault(run, fault))
        async with world.closed_gate():
            handles = [await _submit(world, run) for run in runs]
            if await _reach_the_gate(world, handles[0]):
                await world.check_readers()
                waiting = [await world.client.show(run.id) for run in runs[1:]]
                assert {it.status for it in waiting} == {"queued"}, "one has jumped the queue"
        executions = [await ended(handle, None) for handle in handles]
    for run, execution, fault in zip(runs, executions, faults, strict=True):
        _follow(world, run, execution, fault)
    times = [it.published for it in executions if it.published]
    assert times == sorted(times), "they did not publish in order of arrival"
    world.tally["overlapped"] += 1


async def resume(world):
    if run := await _held_run(world):
        deliver(world)
        await _resume(world, run, _fault(world, run) if world.chance(0.25) else None)


async def publish(world):
    if not (run := await _held_run(world)):
        return
    print(f"  publish {run.id}")
    await ended(await world.client.publish(run.id))
    _note_published(world, run)
    assert (await world.client.show(run.id)).published
    world.tally["published"] += 1
    if world.chance(0.4):
        await world.check_readers()
        await _resume(world, run)


async def discard(world):
    if run := await _held_run(world):
        await _discard(world, run)


async def take_over(world):
    await _held_run(world)
    await world.random.choice([succeed, succeed, fail, run_one_stage])(world)


async def change_a_held_file(world):
    if file := await _held_file(world):
        _, source, name = file
        world.put_file(
            source, name, [(it, next(world.clock)) for it, _ in world.files[source][name]]
        )
        run = world.new_run(_target(world, ["whole", "loading", source]))
        await _execute(world, run, _fault(world, run) if world.chance(0.3) else None)
        world.tally["file changed"] += 1


async def remove_a_held_file(world):
    if not (file := await _held_file(world)):
        return
    held, source, name = file
    rows = world.files[source][name]
    deliver(world, [source])
    world.remove_file(source, name)
    refused = await world.shop.run("whole", params=held.params, expect="failed")
    ways = ["resume", "publish"] if held.can_be_resumed else ["put it back"]
    assert all(way in refused.error for way in [*ways, "rollback"]), refused.error
    await world.check_readers()
    await world.check_held()
    world.tally["file gone"] += 1
    match world.random.choice([*ways, "rollback", "put it back"]):
        case "resume":
            await _resume(world, held)
        case "publish":
            await ended(await world.client.publish(held.id))
            _note_published(world, held)
        case "put it back":
            world.put_file(source, name, rows)
        case _:
            await _discard(world, held)


async def roll_back_the_newest(world):
    """Held work is later work, so it is discarded first."""
    if not world.undoable:
        return
    while world.model.held:
        await _discard(world, world.model.held[-1].run)
    run, world.model.published = world.undoable.pop()
    print(f"  roll back {run.id}")
    await world.shop.rollback(execution=run.id)
    world.tally["rolled back"] += 1


def _target(world, choices):
    return world.random.choice([it for it in choices if world.can_run(it)] or ["whole"])


def _fault(world, run):
    stages = [it for it in [*SOURCES, *GATED * 3] if it in PLANS[run.target] and it not in run.done]
    return world.random.choice(stages or [None])


async def _held_run(world):
    """One that can still be resumed. If there is none, a run is made to fail."""
    for _ in range(3):
        if runs := [it.run for it in world.model.held if it.is_change and it.run.can_be_resumed]:
            return world.random.choice(runs)
        await world.random.choice([fail, fail, fail, cancel])(world)
        await world.check_readers()
    return None


async def _held_file(world):
    if not any(load.new_files for load in world.model.held):
        deliver(world, SOURCES)
        await _execute(world, world.new_run("whole"), world.random.choice(GATED))
    files = [(it.run, it.stage, name) for it in world.model.held for name in it.new_files]
    return world.random.choice(files or [None])


async def _submit(world, run):
    handle = await world.client.run(run.target, params=run.params)
    run.id = handle.id
    return handle


async def _reach_the_gate(world, handle):
    """False if it has ended first."""
    async with asyncio.timeout(30):
        while not await world.shop.db.fetchval(_AT_THE_GATE + _OUR_DATABASE):
            if (await world.client.show(handle.id)).has_ended:
                return False
            await asyncio.sleep(0.01)
    return True


async def _execute(world, run, fault=None):
    async with world.fault(run, fault):
        execution = await ended(await _submit(world, run), None)
    former = {it.run for it in world.model.held if it.run.can_be_resumed}
    _follow(world, run, execution, fault)
    if execution.compensation:
        await ended(world.client.handle(execution.compensation))
    for taken in former:
        if taken.is_taken_over:
            await _check_taken_over(world, taken, run)


async def _check_taken_over(world, taken, by):
    assert (await world.client.show(taken.id)).taken_over_by == by.id
    with pytest.raises(ConflictError, match="taken over"):
        await world.client.resume(taken.id)
    refused = await ended(await world.client.publish(taken.id), None)
    assert refused.rejection == "refused", refused.error
    world.tally["taken over"] += 1


async def _resume(world, run, fault=None):
    world.undoable = [it for it in world.undoable if it[0] is not run]
    async with world.fault(run, fault):
        execution = await ended(await world.client.resume(run.id), None)
    _follow(world, run, execution, fault)
    world.undoable.clear()
    world.tally["resumed"] += 1


async def _discard(world, run):
    print(f"  discard {run.id}")
    await world.shop.rollback(execution=run.id)
    world.model.discard(world.model.loads(run))
    world.tally["discarded"] += 1


def _follow(world, run, execution, fault=None, *, is_cancelled=False):
    """Do in the model what this execution did."""
    model, remaining = world.model, [it for it in PLANS[run.target] if it not in run.done]
    print(f"  {run.id}: {run.target} {run.params}, fault {fault}: {statuses(execution)}")
    kept, discarded = model.takeover(run, remaining, world.files)
    if model.is_entangled(run, kept, discarded):
        assert "made from held rows" in execution.error
        return
    model.take_over(run, kept, discarded)

    steps, stopped = {step.stage: step for step in execution.steps}, set()
    for stage in remaining:
        step = steps[f"shop.{stage}"]
        has_run = step.status in ("succeeded", "rolled_back")
        if (
            stage == fault
            or model.is_overtaken(run, stage)
            or not stopped.isdisjoint(INPUTS[stage])
        ):
            assert not has_run, f"{stage} should not have run"
        elif not (is_cancelled or (fault and run.target == "strict")):
            assert has_run, f"{stage}: {step.error or execution.error}"
        if has_run:
            model.load(run, stage, world.files[stage], is_skipped=step.action == "skip")
        else:
            stopped.add(stage)

    assert (execution.status == "succeeded") == (not stopped), execution.error
    if not stopped or run.target == "lenient":
        _note_published(world, run)
    elif run.target == "strict":  # what it took over stays held
        model.discard([it for it in model.loads(run) if it not in kept])


def _note_published(world, run):
    if world.model.loads(run):
        world.undoable.append((run, world.model.published))
    world.model.publish(run)
