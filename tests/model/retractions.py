"""The move that retracts a file, and what must hold after it."""

import re

from tests.engine.harness import ended
from tests.model import oracle, steps
from tests.model.applies import to_accept, writers_named
from tests.model.places import Undoable

# The manual gives each of these reasons.
_REASONS = re.compile("held|is gone|are gone|expire|other options|not been built|Run it first")


async def retract(place, *, of=None):
    """`of` chooses among the sources."""
    world = place.world
    sources = [
        it
        for it in filter(of, world.project.of_type("source"))
        if it.settings.accumulates and not place.is_edited(it)
        if len(place.memory[it.id].last.made_of or ()) > 1
    ]
    if not sources:
        return
    source = world.random.choice(sources)
    last = place.memory[source.id].last
    files, what = _choose(place, source)
    accept = await _accepted(world, what)
    refusal = (await world.client.preview_retract(**what, accept=accept)).refusal
    execution = await ended(await world.client.retract(**what, accept=accept), None)
    print(f"  retract {what} {accept}: {execution.id} {execution.status} {execution.error or ''}")
    assert bool(refusal) == bool(execution.rejection), refusal
    done = steps.by_stage(place, execution.steps)
    if execution.status != "succeeded":
        assert _REASONS.search(refusal) if refusal else "key" in execution.error, execution.error
        await world.assert_unchanged("a retract that did not succeed changed rows")
        world.count(place.held and refusal and "retract under a held run")
        return

    assert not (place.held and source.id in place.held.runs), "held work was not in the way"
    before, left = await place.read_tables(), tuple(it for it in last.made_of if it not in files)
    assert place.rows(source.id) == oracle.loaded(place, source, left), "the file left a trace"
    steps.remember(place, execution, source, done.pop(source), before.get(source.id, {}), 1)
    run = place.memory[source.id].last
    run.files, run.made_of, run.retracted = last.files, left, last.retracted | files
    assert not any(map(place.is_history, done)), "a history was replayed"
    steps.follow(place, execution, done, before | {source.id: run.rows}, keeps_params=True)
    place.undoable.append(Undoable(execution.id, before))
    place.ends.setdefault(execution.id, execution.finished_at)
    kept = {id_ for name in accept for id_ in writers_named(name, world.project)}
    for reader in world.project.downstream(source.id):
        place.memory[reader.id].saw_rollback = True
        if reader.id in kept:
            place.memory[reader.id].accept()
    world.count("retract", f"retract from {source.settings.strategy}")
    world.count(any(world.project[it].type == "model" for it in kept) and "retract under dbt")


def _choose(place, source):
    """A file, or all that came with it. Gives their names, and the request."""
    world, runs = place.world, place.memory[source.id].runs
    made_of, what = runs[-1].made_of, {"name": world.project.full_name(source), **place.option}
    file = world.random.choice(made_of[-4:-1])
    first = next(number for number, it in enumerate(runs) if file in it.files)
    files = runs[first].files - runs[first - 1].files if first else None
    is_rebuilt = any(it.was_rebuild for it in runs[first:])
    if files and files < {*made_of} and not is_rebuilt and world.chance(0.4):
        return files, what | {"execution": runs[first].execution}
    return {file}, what | {"file": f"{source.folder}/{file}"}


async def _accepted(world, what):
    accept = []
    while names := to_accept(
        (await world.client.preview_retract(**what, accept=accept)).refusal or ""
    ):
        assert {*names} - {*accept}, "accepting does not settle it"
        accept += names
    return accept
