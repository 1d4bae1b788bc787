"""The move that takes rollbacks back, and what must hold after it."""

from collections import Counter
from copy import deepcopy

from tests.engine.harness import ended
from tests.model import rollbacks, runs


async def undo_and_redo(world):
    """The model then forgets the rollbacks, so all later moves check that they left no trace."""
    if world.is_brief:
        return
    memory, tables, undoable = deepcopy(world.memory), world.tables, [*world.undoable]
    status, world.rollbacks = await _status(world), []
    await world.random.choice([rollbacks.undo_the_newest, rollbacks.undo_one_stage])(world)
    if not world.rollbacks:
        return
    await world.look_back()
    undone = {id_ for id_, it in memory.items() if len(it.runs) != len(world.memory[id_].runs)}
    reader = await _run_a_reader(world, undone) if world.chance(0.6) else None
    for rollback in reversed(world.rollbacks):
        assert not (await world.client.preview_redo(rollback)).refusal
        await ended(await world.client.redo(rollback))
        print(f"  redo {rollback}")
    await world.read_tables()
    for id_ in {*tables, *world.tables} - {reader}:
        assert world.rows(id_) == tables.get(id_, Counter()), "the redo was not exact"
    if reader:
        _keep_the_run(world, memory, reader)
    else:
        assert await _status(world) == status, "the rollback still shows"
    world.memory, world.undoable = memory, [] if reader else undoable
    world.tally["redone"] += 1


async def _status(world):
    stages = (await world.client.status()).stages
    return [(it.name, it.rows or 0, it.stale, it.history) for it in stages]


async def _run_a_reader(world, undone):
    """A query that has to get the rows after the redo. Its id."""
    readers = [
        it
        for it in runs.runnable(world)
        if it.type == "query" and it.input in undone and it.id not in undone
        if not world.memory[it.id].is_accepted
    ]
    if not readers:
        return None
    reader = world.random.choice(readers)
    await runs.execute(world, world.project.full_name(reader), rebuild=world.chance(0.3))
    world.tally["read in between"] += 1
    return reader.id


def _keep_the_run(world, memory, reader):
    """`memory` is from before the rollbacks. What is back is new to the reader."""
    known = {run.step for run in memory[reader].runs}
    for run in (it for it in world.memory[reader].runs if it.step not in known):
        if run.was_rebuild:
            memory[reader].forgive()
        memory[reader].runs.append(run)
        run.missed = memory[run.input].runs[len(world.memory[run.input].runs) :]
        memory[reader].saw_rollback = True
