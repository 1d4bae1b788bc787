"""The move that lets data in the destination expire, and what must hold after it."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta

from tests.engine.harness import ended
from tests.model.memory import Memory
from tests.model.project import DAYS


async def expire(place):
    """As of the moment at which a part of one of its runs becomes due."""
    world, place = place.world, place.world.away
    if not place.ends:
        return
    end, area = world.random.choice([*place.ends.values()][-3:]), world.random.choice([*DAYS])
    as_of = end + timedelta(days=DAYS[area], milliseconds=1)
    cleanup = await ended(await world.client.cleanup(as_of=as_of))
    due = {
        area: {id_ for id_, end in place.ends.items() if end + timedelta(days=days) < as_of}
        for area, days in DAYS.items()
    }
    said = " ".join(note for step in cleanup.steps for note in step.notes)
    print(f"  expire {due}: {said}")
    gone = {id_ for id_, name in place.names.items() if f"table {name}." in said}
    await world.home.assert_unchanged("an expiry changed the project's own tables")
    before = await place.read_tables()
    for stage in place.writers:
        executions = due["extracted" if stage.type == "source" else "processed"]
        is_swept = stage.type == "analysis" and not place.is_history(stage)
        is_swept &= stage.id in before.keys() - place.tables.keys()
        is_gone = is_swept or place.project.table_of(stage).id in gone
        _follow(place, stage, before.get(stage.id, Counter()), executions, is_gone)
    place.undoable.clear()
    place.must_stay.clear()
    if place.held:
        place.held.is_spoiled = True
    if place.tables != before:
        world.count("expiry", place.held and "expiry under a held run")


def _last_run(place, runs):
    """An erase does not prolong a table's life."""
    return next((it.execution for it in reversed(runs) if it.execution in place.ends), None)


def _follow(place, stage, had, due, is_gone):
    memory, rows = place.memory[stage.id], place.rows(stage.id)
    held = place.held and place.held.runs.get(stage.id)
    runs = [*memory.runs, *[held] * bool(held)]
    if not runs:
        return
    appends = [it.is_history and it.recipe.settings.strategy == "append" for it in runs]
    if not place.is_view(stage.id):
        assert not rows - had, f"{stage.name} gained rows"
        if due >= place.ends.keys():
            assert not rows, f"{stage.name} has outlived its period"
        elif not due or not (any(appends) or _last_run(place, runs) in due):
            assert rows == had, f"{stage.name} expired early"
        elif all(appends) and not any(it.was_rebuild for it in runs[1:]):
            young = sum((it.added for it in memory.runs if it.execution not in due), Counter())
            assert rows == had & young, f"the wrong rows of {stage.name} expired"
    if appends[-1] and not is_gone:
        memory.saw_expiry |= rows != had
        for run in runs:
            run.rows -= had - rows
            run.made_of = None
        if held and held.execution in due:  # if it is discarded, its files are loaded again
            place.held.runs[stage.id] = replace(held, rows=rows)
            memory.saw_expiry = True
    elif is_gone and (not held or held.execution in due):
        place.memory[stage.id] = Memory(retracted_before=memory.retracted)
        if held:
            del place.held.runs[stage.id]
    else:
        return
    for reader in place.project.downstream(stage.id):
        # If it is loaded again, a history takes only the rows that it lacks.
        place.memory[reader.id].is_accepted |= is_gone and reader.input == stage.id
        place.memory[reader.id].saw_rollback |= rows != had
