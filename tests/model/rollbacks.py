"""The moves that roll back, and what must hold after each."""

from collections import Counter


async def undo_the_newest(world):
    for _ in range(min(world.random.randint(1, 3), len(world.undoable))):
        execution, tables = world.undoable.pop()
        if not await _roll_back(world, execution=execution):
            refusal = (await world.client.preview_rollback(execution=execution)).refusal
            assert world.is_brief, "the newest execution must undo"
            assert "is a history" in refusal
            world.undoable.clear()
            return
        assert world.tables == tables, "the undo was not exact"


async def undo_one_stage(world):
    stages = [it for it in world.project.writers if world.memory[it.id].runs]
    if not stages:
        return
    # Inputs are the likelier choice, since their readers are what is at risk.
    stage = min(world.random.choices(stages, k=2), key=stages.index)
    name, cascade, before = world.project.full_name(stage), world.chance(0.4), world.tables
    # Most recent runs changed nothing, so go back until one did.
    for _ in range(6):
        if not await _roll_back(world, name=name, cascade=cascade):
            return
        world.undoable.clear()
        if world.tables != before or not world.memory[stage.id].runs:
            return


async def _roll_back(world, **options):
    """Whether it went ahead."""
    if world.is_brief:
        await world.shop.physical_tables()  # what has expired is then really gone
    preview = await world.client.preview_rollback(**options)
    rollback = await world.shop.rollback(**options, expect=None)
    print(f"  rollback {options}: {rollback.status} {rollback.error or ''}")
    before = await world.read_tables()
    assert bool(preview.refusal) == (rollback.status != "succeeded"), preview.refusal
    if preview.refusal:
        assert rollback.rejection == "refused", rollback.error
        assert world.tables == before, "a refused rollback changed something"
        return False
    for stage in world.project.writers:
        _forget(world, stage, {it.step for it in preview.steps}, before)
    world.rollbacks.append(rollback.id)
    world.tally["undone"] += 1
    world.tally["recomputed"] += any(it.recomputed for it in preview.steps)
    return True


def _forget(world, stage, steps, before):
    memory = world.memory[stage.id]
    shapes = {run.shape for run in memory.runs} | {world.project.shape(stage)}
    if undone := [run for run in memory.runs if run.step in steps]:
        # Any later run is undone too, or had changed nothing.
        first = memory.runs.index(undone[0])
        memory.is_accepted |= any(run.was_accepted for run in memory.runs[first:])
        del memory.runs[first:]
        gone = before.get(stage.id, Counter()) - world.rows(stage.id)
        _mark_readers(world, stage, undone[0].time, {row.serial for row in gone})
    # A store takes a new shape in the step of whichever analysis comes first.
    if stage.type != "analysis" or len(shapes) == 1:
        expected = memory.last.rows if memory.last else Counter()
        assert world.rows(stage.id) == expected, f"{stage.name} is not as its last run left it"


def _mark_readers(world, stage, time, serials):
    for reader in world.project.writers:
        memory = world.memory[reader.id]
        if reader == stage or stage.id in world.project.upstream(reader):
            memory.saw_rollback = True
        for run in memory.runs:
            if run.input == stage.id and run.time > time and run.is_history:
                run.from_undone.update(row for row in run.added if row.serial in serials)
