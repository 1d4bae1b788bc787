"""The move that takes rollbacks back, and what must hold after it."""

from tests.engine.harness import ended
from tests.model import applies, rollbacks, runs
from tests.model.places import assert_same


async def undo_and_redo(place):
    """The model then forgets the rollbacks, so all later moves check that they left no trace."""
    world, saved, status = place.world, place.saved(), await _status(place)
    undo = world.random.choice([rollbacks.undo_the_newest, rollbacks.undo_one_stage])
    if not (done := await undo(place)) or not await can_redo(world, done):
        return
    memory = saved["memory"]
    undone = {id_ for id_, it in memory.items() if len(it.runs) != len(place.memory[id_].runs)}
    reader = await _run_a_reader(place, undone) if world.chance(0.5) else None
    if is_renamed := world.chance(0.3) and not (place.retired or place.must_stay):
        await applies.rename(place)
    for rollback in reversed(done):
        await redo(world, rollback)
    await place.read_tables()
    views = filter(place.is_view, [*memory]) if reader else ()
    assert_same(place.tables, saved["tables"], "the redo was not exact", but={reader, *views})
    if reader:
        _keep_the_run(place, memory, reader)
        saved |= {"tables": place.tables, "undoable": []}
    elif not is_renamed:
        assert await _status(place) == status, "the rollback still shows"
    place.restore(saved)
    world.count("redo")


async def can_redo(world, done):
    """The manual gives each of these reasons."""
    for rollback in done:
        refusal = (await world.client.preview_redo(rollback)).refusal or ""
        if any(it in refusal for it in ("removed the schema", "no longer kept")):
            print(f"  no redo: {refusal}")
            return False
    return True


async def redo(world, rollback):
    print(f"  redo {rollback}")
    refusal = (await world.client.preview_redo(rollback)).refusal
    assert not refusal, refusal
    await ended(await world.client.redo(rollback))


async def _status(place):
    return [
        (name, it.rows or 0, it.stale, it.history) for name, it in (await place.status()).items()
    ]


async def _run_a_reader(place, undone):
    """A query that has to get the rows after the redo. Its id."""
    readers = [
        it
        for it in runs.runnable(place)
        if it.type == "query" and it.input in undone and it.id not in undone
        if not place.memory[it.id].is_accepted
    ]
    if not readers:
        return None
    reader = place.world.random.choice(readers)
    await runs.execute(place, place.project.full_name(reader), rebuild=place.world.chance(0.3))
    return reader.id


def _keep_the_run(place, memory, reader):
    """`memory` is from before the rollbacks. What is back is new to the reader."""
    known = {run.step for run in memory[reader].runs}
    for run in (it for it in place.memory[reader].runs if it.step not in known):
        if run.was_rebuild:
            memory[reader].forgive()
        memory[reader].runs.append(run)
        run.missed = memory[run.input].runs[len(place.memory[run.input].runs) :]
        memory[reader].saw_rollback = True
