"""What must hold after every move."""

from tests.model import exports, oracle


async def check(world):
    await world.assert_unchanged("rows changed where no move was made")
    for place in (it for it in world.places if it.tables):
        _check_nothing_is_back(place)
        await _check_derived_tables(place)
    await exports.check(world)
    project, home = world.project, world.home
    names = {it.id: project.full_name(it) for it in project.tables if it.type != "model"}
    views = {id_ for id_, it in home.memory.items() if any(map(_is_of_a_view, it.runs))}
    views |= {it.id for it in project.tables if it.settings.strategy == "view"}
    await world.past.note_and_check(names, views)


def _is_of_a_view(run):
    return run.recipe.settings.strategy == "view"


def _check_nothing_is_back(place):
    world = place.world
    for stage in place.writers:
        rows = place.rows(stage.id)
        erased = world.erased[place.project.table_of(stage).id]
        assert not erased & {it.id for it in rows}, f"{stage.name} has an erased row"
        retracted = {
            it.serial for name in place.memory[stage.id].retracted for it in world.delivered[name]
        }
        assert not retracted & {it.serial for it in rows}, f"{stage.name} has a retracted row"


async def _check_derived_tables(place):
    """Each equals its SQL over its published inputs, or `status` says that it is stale."""
    status = await place.status()
    for stage in place.writers:
        if not stage.inputs or place.is_history(stage) or place.is_edited(stage):
            continue
        if not all(place.memory[it].runs for it in place.project.upstream(stage)):
            continue
        if place.held and place.held.is_spoiled:
            continue  # a deletion beneath held rows counts as a change once the hold has ended
        last, shown = place.memory[stage.id].last, status.get(place.project.full_name(stage))
        if place.is_view(stage.id) or (shown and not shown.stale):
            expected = oracle.rebuilt(place, stage, last.divisor)
            assert place.rows(stage.id) == expected, f"{stage.name} does not follow its inputs"
