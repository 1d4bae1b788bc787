"""The moves in which features meet: one is begun, others happen, and then it is ended."""

from tests.model import (
    applies,
    branching,
    erasures,
    expiries,
    holds,
    invariants,
    redos,
    retractions,
    rollbacks,
    runs,
)
from tests.model.edits import Editor


async def move(place, how):
    name = getattr(how, "func", how).__name__
    print(f"* {name}{' in the destination' * place.is_destination}")
    await how(place)
    await invariants.check(place.world)


async def take_over(place):
    held = place.held.execution
    await runs.run_track(place)
    place.undoable.clear()
    is_taken = (await place.world.client.show(held)).taken_over_by
    place.world.count(is_taken and "held run taken over")


async def run_elsewhere(place):
    [other] = (it for it in place.world.places if it is not place)
    await runs.execute(other, other.track)


async def edit_sql(place):
    await applies.edit(place, Editor.sql)


async def hold(place, *, meanwhile=None, ending=None):
    choice = place.world.random.choice
    others = [applies.rename, erasures.erase, retractions.retract, run_elsewhere, edit_sql, branch]
    others += [expiries.expire] * 4 * place.is_destination
    await move(place, holds.fail)
    if meanwhile or place.world.chance(0.7):
        await move(place, meanwhile or choice(others))
    for how in ending or choice([holds.resume, holds.publish, holds.discard, take_over]), take_over:
        if place.held:
            await move(place, how)


async def branch(place, *, meanwhile=None, ending=None):
    world, home = place.world, place.world.home
    others = [erasures.erase, retractions.retract, rollbacks.undo_the_newest, load_once, load_once]
    others = [erasures.erase, retractions.retract] if home.held else others
    await branching.begin(world)
    project = world.project
    if meanwhile or world.chance(0.7):
        await move(home, meanwhile or world.random.choice(others))
    if world.project != project:  # something had to be mended
        ending = branching.delete
    elif world.chance(0.4):
        await move(home, branching.run)
    await move(home, ending or world.random.choice([branching.promote] * 4 + [branching.delete]))


async def load_once(place):
    await runs.deliver(place)
    await runs.execute(place, place.track)


async def retract(place, **which):
    """Half the time it is then undone, or undone and redone."""
    await move(place, runs.load)
    await retractions.retract(place, **which)
    if place.world.chance(0.5):
        await move(
            place, place.world.random.choice([rollbacks.undo_the_newest, redos.undo_and_redo])
        )


async def erase(place):
    """Half the time the runs beneath it are then undone."""
    await move(place, erasures.erase)
    if place.world.chance(0.5):
        await move(place, rollbacks.undo_the_newest)
