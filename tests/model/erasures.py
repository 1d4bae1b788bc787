"""The move that erases a person from a source and from the histories downstream."""

from contextlib import suppress

import asyncpg

from rerail.schemas.errors import RefusedError
from tests.engine.harness import ended
from tests.model import exports, redos, rollbacks, runs, steps
from tests.model.memory import without
from tests.model.places import assert_same

_TABLES = """
    select format('%I.%I', schemaname, tablename) from pg_tables
    where schemaname !~ '^(pg_|information_schema)'
"""


async def erase(place):
    world = place.world
    source = world.random.choice(world.project.of_type("source"))
    if not any(it.memory[source.id].runs for it in world.places):
        return
    person = world.person(source)
    was_there = {it for it in world.places if any(row.id == person for row in it.rows(source.id))}
    had_branch, had_held = world.branch, any(it.held for it in world.places)
    names = [world.project.full_name(source)]
    for name in names:
        by_name = {world.project.full_name(it): it for it in world.project.stages}
        if name not in by_name:
            await _drop(world, name)
            continue
        histories = await _erase_from(world, world.project.table_of(by_name[name]), person)
        names += (it for it in histories if it not in names)
    for it in world.places:
        assert await _traces(it.db, person) == []
    assert exports.traces(world, person) == []
    if was_there:
        world.count("erase", had_branch and "erase under a branch")
        world.count(had_held and "erase under a held run")
        world.count(world.away in was_there and "erase in a destination")


async def erase_before_a_redo(place):
    """What a rollback has taken out comes back without the person."""
    world = place.world
    await runs.load(place)
    place.shelved = shelved = place.saved()
    newest = place.undoable.pop()
    rollback = await rollbacks.roll_back([place], execution=newest.execution)
    await erase(place)
    place.shelved = None
    if rollback.rejection or (refusal := (await world.client.preview_redo(rollback.id)).refusal):
        print(f"  no redo: {rollback.error or refusal}")
        place.undoable.clear()
        return
    await redos.redo(world, rollback.id)
    await place.read_tables()
    purged = shelved["undoable"][-1].purged
    derived = {it.id for it in place.writers if purged and not place.is_history(it)}
    assert_same(place.tables, shelved["tables"], "the redo was not exact", but=derived)
    place.restore(shelved | {"tables": place.tables, "undoable": []})
    for id_, memory in place.memory.items():
        memory.saw_rollback = True
        if id_ in derived and memory.last:
            memory.last.rows, memory.last.is_purged = place.rows(id_), True
    world.count(purged and "redo past an erase")


async def _traces(db, value):
    """The rows of any table that show it, Rerail's own included."""
    found = []
    for (table,) in await db.fetch(_TABLES):
        with suppress(asyncpg.UndefinedTableError):  # upkeep has dropped it since
            select = f"select $2::text, it::text from only {table} it where it::text ~ $1"
            found += map(tuple, await db.fetch(select, str(value), table))
    return found


async def _drop(world, name):
    """A history that is no longer defined."""
    print(f"  drop {name}")
    for place in world.places:
        await ended(await world.client.drop(name, **place.option), None)
        await place.read_tables()
        place.must_stay &= place.tables.keys()
        place.undoable.clear()


async def _erase_from(world, table, person):
    """Gives the histories that it names. What is in its way is mended first."""
    for _ in range(4):
        name, match = world.project.full_name(table), {"id": person}
        with suppress(RefusedError):
            preview = await world.client.preview_erase(name, match=match)
        execution = await ended(await world.client.erase(name, match=match), None)
        print(f"  erase {name} {person}: {execution.id} {execution.status} {execution.error or ''}")
        if not execution.rejection:
            world.erased[table.id].add(person)
            for place in world.places:
                await _follow(place, execution, table, person)
        if execution.status == "succeeded":
            return preview.histories
        assert execution.rejection != "invalid", execution.error
        for place in (it for it in world.places if it.ends):
            await runs.catch_up(place)
    raise AssertionError("doing as the messages say leads nowhere")


async def _follow(place, execution, table, person):
    world, project = place.world, place.project
    before = await place.read_tables()
    erased = {it.id for it in place.writers if project.table_of(it).id == table.id}
    if table.type == "store":
        former = (it for it in before if it not in project)  # some are in other, retired tables
        erased |= {it for it in former if all(row.id != person for row in place.rows(it))}
    here = [it for it in execution.steps if _is_in(place, it)]
    done = steps.by_stage(place, here)
    views = {it.id for it in place.writers if place.is_view(it.id)}
    purged = {it.id for it in done} | views
    for state in filter(None, (vars(place), place.shelved)):
        _forget(state, erased, purged, person)
    if place.shelved:
        place.shelved["tables"] = _without(place.shelved["tables"], erased, person)
    before = _without(before, erased, person)
    if place.held:
        place.held.is_spoiled = True
    if not any(it.published for it in execution.steps) and execution.status != "succeeded":
        done = {}
    assert not any(map(place.is_history, done)), "a history was computed again"
    steps.follow(place, execution, done, before, keeps_params=True)
    if not place.is_destination:
        world.past.erase(table.id, person)
        for id_ in purged:
            world.past.states[project.table_of(project[id_]).id].clear()


def _is_in(place, step):
    """Whether it computed a table again there."""
    outputs = (it for it in step.outputs if it.write != "erase" and step.action)
    return any(bool(it.track) == place.is_destination for it in outputs)


def _without(tables, erased, person):
    return tables | {it: without(tables[it], {person}) for it in erased & {*tables}}


def _forget(state, erased, purged, person):
    """The past of the erased stages never had the rows, and that of the purged ones is gone."""
    held = state.get("held")
    remembered = [(id_, run) for id_, it in state["memory"].items() for run in it.runs]
    for id_, run in [*remembered, *(held.runs.items() if held else ())]:
        run.is_purged |= id_ in purged
        if id_ in erased:
            run.rows, run.added = without(run.rows, {person}), without(run.added, {person})
    for undoable in state["undoable"]:
        undoable.tables = _without(undoable.tables, erased, person)
        undoable.purged |= purged | {None}
