"""The move that runs a process with children, undoes it and redoes it."""

from tests.model import redos, rollbacks, steps
from tests.model.places import assert_same
from tests.model.world import deliver


async def run_undo_and_redo(place, *, fails=None):
    """Given the destination, one of its children writes there. A failure is its own undo."""
    world = place.world
    places = world.places if place.is_destination else [place]
    fails = world.chance(0.4) if fails is None else fails
    await deliver(place)
    name = world.project.qualified("everywhere" if place.is_destination else "nightly")
    params = world.params | {"fuse": str(int(not fails))}
    execution = await world.shop.run(name, params=params, expect=None)
    print(f"  run {name} {params}: {execution.id} {execution.status} {execution.error or ''}")
    if execution.status == "succeeded":
        assert not fails
        await _undo_and_redo(places, execution)
        return
    assert execution.status == "failed", execution.error
    await world.assert_unchanged("a failed process was not undone")
    world.count("process undone by itself")
    is_whole = "fuse" in execution.error
    if is_whole and await redos.can_redo(world, [execution.compensation]):
        await redos.redo(world, execution.compensation)
        await _follow(places, execution)
        world.count("failed process redone")


async def _undo_and_redo(places, execution):
    world = places[0].world
    before, after = await _follow(places, execution), [it.saved() for it in places]
    rollback = await rollbacks.roll_back(places, execution=execution.id, children=True)
    if rollback.rejection:
        assert world.traits.is_brief, rollback.error
        return
    for place, tables in zip(places, before, strict=True):
        assert_same(place.tables, tables, "the undo was not exact")
    if world.chance(0.2) or not await redos.can_redo(world, [rollback.id]):
        return
    await redos.redo(world, rollback.id)
    for place, saved in zip(places, after, strict=True):
        place.restore(saved)
        await place.assert_unchanged("the redo was not exact")
    world.count("children redone", places[1:] and "child in a destination redone")


async def _follow(places, root):
    """Gives the tables of each place as they were."""
    world, befores = places[0].world, []
    tree = [it for it in (await world.client.tree(root.id)).values() if it.runs_stages]
    for place in places:
        parts = [it for it in tree if (it.target == world.away.track) == place.is_destination]
        done = steps.by_stage(place, [step for it in parts for step in it.steps])
        assert [*done] == place.writers
        befores.append(await place.read_tables())
        place.ends[parts[0].id] = parts[0].finished_at
        steps.follow(place, parts[0], done, befores[-1])
        place.undoable.clear()
    return befores
