"""The moves that make a run fail and end its hold, and what must hold after each."""

from collections import Counter
from dataclasses import dataclass, replace

from rerail.schemas.errors import ConflictError
from tests.engine.harness import ended
from tests.model import oracle, steps
from tests.model.places import assert_same


@dataclass
class Held:
    execution: int
    runs: dict  # by a stage's id
    tables: dict  # as it has left them
    is_spoiled: bool = False  # by an erase or an expiry, so it may be refused or discarded


async def fail(place):
    """One source gets a bad file, and the others good ones. Whether that left work held."""
    world = place.world
    sources = world.project.of_type("source")
    for source in sources:
        world.write_file(source)
    with world.bad_file(world.random.choice(sources)):
        execution = await world.shop.run(place.holding_track, params=world.params, expect="failed")
    print(f"  run {place.holding_track} {world.params}: {execution.id} is held")
    place.ends[execution.id] = execution.finished_at
    await world.assert_unchanged("a held run shows")
    assert execution.held and not execution.published

    published, done = place.saved(), steps.by_stage(place, execution.steps)
    succeeded = [stage for stage, step in done.items() if step.status == "succeeded"]
    before, place.tables = place.tables, await place.held_tables(succeeded)
    if place.is_destination:
        _lay_views_over(place, succeeded, before)
    steps.follow(place, execution, done, before)
    runs = {it.id: place.memory[it.id].last for it in succeeded}
    held = Held(execution.id, runs, place.tables)
    place.restore(published)
    place.held = held


def _lay_views_over(place, succeeded, published):
    for stage in place.writers:
        if stage in succeeded and stage.settings.strategy == "view":
            place.tables[stage.id] = oracle.rebuilt(place, stage, None)
        elif stage not in succeeded and stage.id in published and place.is_view(stage.id):
            place.tables[stage.id] = published[stage.id]


async def resume(place):
    world, held = place.world, place.held
    try:
        execution = await ended(await world.client.resume(held.execution), None)
    except ConflictError as refusal:
        await _check_refusal(place, refusal)
        return
    print(f"  resume {execution.id}: {execution.status} {execution.error or ''}")
    place.ends[execution.id] = execution.finished_at
    if not execution.published:
        await world.assert_unchanged("a held run shows")
        if held.is_spoiled:
            await discard(place)
            return
        await publish_as_it_is(world, execution)
    await assume_published(place)
    before, done = await place.read_tables(), steps.by_stage(place, execution.steps)
    kept = {run.step for run in held.runs.values()}
    steps.follow(place, execution, {s: it for s, it in done.items() if it.id not in kept}, before)
    place.undoable.clear()
    world.count("held run resumed")


async def publish(place):
    execution = await ended(await place.world.client.publish(place.held.execution), None)
    print(f"  publish: {execution.status} {execution.error or ''}")
    if execution.status != "succeeded":
        await _check_refusal(place, execution.error)
        return
    await assume_published(place)
    expected = await place.read_tables()
    views = filter(place.is_view, place.memory)
    assert_same(place.tables, expected, "it published other rows", but={*views, *place.must_leave})
    place.undoable.clear()
    place.world.count("held run published")


async def discard(place):
    world = place.world
    rollback = await world.shop.rollback(execution=place.held.execution, expect=None)
    print(f"  discard: {rollback.status} {rollback.error or ''}")
    if rollback.status != "succeeded":
        await _check_refusal(place, rollback.error)
        return
    await world.assert_unchanged("discarding held work shows")
    place.held = None
    world.count("held run discarded")


async def publish_as_it_is(world, execution):
    if execution.held:
        await ended(await world.client.publish(execution.id))


async def assume_published(place):
    """Let the model go on from the held steps that have not been discarded."""
    held, place.held = place.held, None
    execution = await place.world.client.show(held.execution)
    standing = {it.id: it for it in execution.steps if it.status == "succeeded"}
    place.tables = {**place.tables}
    for id_, run in held.runs.items():
        if run.step not in standing:
            is_lost = run.is_history and run.rows != place.rows(id_)
            assert held.is_spoiled or not is_lost, f"the held rows of history {id_} were discarded"
        elif standing[run.step].action != "skip":
            place.memory[id_].record(run)
            place.tables[id_] = run.rows
            if place.is_in_store(id_):  # that step has swept the store, or given it a new shape
                others = {*place.tables, *held.tables} - held.runs.keys()
                for other in filter(place.is_in_store, others if not held.is_spoiled else ()):
                    place.tables[other] = held.tables.get(other, Counter())


async def assume_partly_published(place):
    """A promote has taken over the tables that it needed, and has left the others held."""
    held, status = place.held, await place.status()
    draft = place.world.branch.draft
    left = {
        it.id for it in draft.writers if status[draft.full_name(draft.table_of(it))].held_by
    } | (held.runs.keys() - {it.id for it in draft.writers})
    place.held = replace(held, runs={id_: it for id_, it in held.runs.items() if id_ not in left})
    await assume_published(place)
    runs = {id_: it for id_, it in held.runs.items() if id_ in left}
    place.held = replace(held, runs=runs, is_spoiled=True)


async def _check_refusal(place, refusal):
    print(f"  refused: {refusal}")
    assert place.held.is_spoiled, refusal
    await place.world.assert_unchanged("a refused request changed rows")
