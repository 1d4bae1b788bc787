"""The moves that roll back, and what must hold after each. Each gives its rollbacks' ids."""

from collections import Counter

from tests.model.places import assert_same


async def undo_the_newest(place):
    world, rollbacks = place.world, []
    for _ in range(min(world.random.randint(1, 3), len(place.undoable))):
        newest = place.undoable.pop()
        rollback = await roll_back([place], execution=newest.execution)
        if rollback.rejection:
            assert world.traits.is_brief or newest.purged, "the newest execution must undo"
            place.undoable.clear()
            break
        rollbacks.append(rollback.id)
        assert_same(place.tables, newest.tables, "the undo was not exact", but=newest.purged)
        world.count(newest.purged and "rollback past an erase")
    return rollbacks


async def undo_one_stage(place):
    world, rollbacks = place.world, []
    stages = [it for it in place.writers if place.memory[it.id].runs]
    if not stages:
        return rollbacks
    # Inputs are the likelier choice, since their readers are what is at risk.
    stage = min(world.random.choices(stages, k=2), key=stages.index)
    name, cascade, before = world.project.full_name(stage), world.chance(0.4), place.tables
    # Most recent runs changed nothing, so go back until one did.
    for _ in range(4):
        rollback = await roll_back([place], name=name, cascade=cascade, **place.option)
        if rollback.rejection:
            break
        rollbacks.append(rollback.id)
        place.undoable.clear()
        if place.tables != before or not place.memory[stage.id].runs:
            break
    return rollbacks


async def roll_back(places, **options):
    """It has succeeded, or has been refused as its dry run said."""
    world = places[0].world
    if world.traits.is_brief:
        await world.shop.physical_tables()  # what has expired is then really gone
    preview = await world.client.preview_rollback(**options)
    rollback = await world.shop.rollback(**options, expect=None)
    print(f"  rollback {options}: {rollback.id} {rollback.status} {rollback.error or ''}")
    assert bool(preview.refusal) == (rollback.status != "succeeded"), preview.refusal
    if preview.refusal:
        assert rollback.rejection == "refused", rollback.error
        await world.assert_unchanged("a refused rollback changed something")
        return rollback
    for place in places:
        before = await place.read_tables()
        for stage in place.writers:
            _forget(place, stage, {it.step for it in preview.steps}, before)
    world.count("rollback", any(it.recomputed for it in preview.steps) and "rollback recomputed")
    return rollback


def _forget(place, stage, steps, before):
    memory = place.memory[stage.id]
    shapes = {run.shape for run in memory.runs} | {place.project.shape(stage)}
    if undone := [run for run in memory.runs if run.step in steps]:
        # Any later run is undone too, or had changed nothing.
        first = memory.runs.index(undone[0])
        memory.is_accepted |= any(run.was_accepted for run in memory.runs[first:])
        del memory.runs[first:]
        gone = before.get(stage.id, Counter()) - place.rows(stage.id)
        _mark_readers(place, stage, undone[0].time, {row.serial for row in gone})
    if memory.last and memory.last.is_purged:
        memory.last.rows = place.rows(stage.id)  # `invariants` holds them to its SQL
    # A store takes a new shape in the step of whichever analysis comes first.
    if not place.is_view(stage.id) and (stage.type != "analysis" or len(shapes) == 1):
        expected = memory.last.rows if memory.last else Counter()
        assert place.rows(stage.id) == expected, f"{stage.name} is not as its last run left it"


def _mark_readers(place, stage, time, serials):
    for reader in place.writers:
        memory = place.memory[reader.id]
        if reader == stage or stage.id in place.project.upstream(reader):
            memory.saw_rollback = True
        for run in memory.runs:
            if run.input == stage.id and run.time > time and run.is_history:
                run.from_undone.update(row for row in run.added if row.serial in serials)
