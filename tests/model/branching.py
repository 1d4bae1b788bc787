"""The moves that edit and run a branch, and promote or delete it."""

from rerail.schemas.errors import DefinitionError
from tests.engine.harness import ended
from tests.model import applies, holds, oracle, redos, steps
from tests.model.edits import Editor
from tests.model.places import BRANCH, Branch

_OF_SQL = (Editor.sql, Editor.sql, Editor.sql_of_histories)


async def begin(world):
    """One edit renames, and the others give it something to build."""
    draft, editor = world.project, world.editor
    for how in Editor.rename, editor.any_edit(), world.random.choice(_OF_SQL):
        draft = editor.make(how, draft) if how is not Editor.rename_project_undeclared else draft
    applies.print_changes(world.project, draft)
    while problems := await _problems(world, draft):
        draft = applies.declare(world, draft, problems[0])
    world.write(world.project)
    world.branch = Branch(world, draft)
    await run(world.home)


async def _problems(world, draft):
    world.write(draft)
    try:
        await world.client.apply(world.shop.folder, branch=BRANCH)
    except DefinitionError as error:
        return error.problems
    return []


async def run(place):
    world, branch = place.world, place.world.branch
    outlook = await _outlook(world)
    execution = await world.shop.run(branch=BRANCH, params=world.params, expect=None)
    print(f"  run in the branch: {execution.id} {execution.status} {execution.error or ''}")
    assert "Take the edit back" not in (execution.error or ""), "it goes ahead in a branch"
    if execution.held:
        await world.shop.rollback(execution=execution.id)
    await world.assert_unchanged("a branch changed production")
    assert await _outlook(world) == outlook, "a branch shows in production"
    if not execution.published:
        return
    await branch.read_tables()
    for stage in steps.by_stage(branch, execution.steps):
        if not branch.is_history(stage):
            expected = oracle.rebuilt(branch, stage, world.divisor)
            assert branch.rows(stage.id) == expected, f"{stage.name} is not its rebuild"
    world.count("branch run")


async def promote(place):
    world, home = place.world, place.world.home
    old, draft = world.project, world.branch.draft
    earlier = [it.saved() for it in world.places], await _outlook(world)
    accept = await _accepted(world, draft)
    execution = await world.shop.promote(BRANCH, accept=accept, params=world.params, expect=None)
    print(f"  promote {accept}: {execution.id} {execution.status} {execution.error or ''}")
    if execution.status != "succeeded":
        reasons = ("key", "--accept", "Run that first", "held", "have changed", "were erased")
        assert any(it in execution.error for it in reasons), execution.error
        await world.assert_unchanged("a promote that did not succeed changed rows")
        await delete(place)
        return
    if had_held := home.held:
        await holds.assume_partly_published(home)
    await applies.adopt(world, draft, accept)
    world.write(draft)
    done, before = steps.by_stage(home, execution.steps), await home.read_tables()
    edited = [
        it for it in draft.writers if it.id not in old or old.recipe(old[it.id]) != draft.recipe(it)
    ]
    assert {*edited} <= {*done}, "an edited stage was left out"
    steps.follow(home, execution, done, before)
    await world.away.read_tables()
    home.undoable.clear()
    world.branch = None
    is_taken_over = any("Taken over" in note for it in execution.steps for note in it.notes)
    is_renamed = any(it.id in old and old[it.id].name != it.name for it in draft.stages)
    world.count("promote", is_taken_over and is_renamed and "promote with a rename")
    if world.chance(0.5) and not (world.traits.is_brief or had_held):
        await _undo(world, execution, old, *earlier)


async def _undo(world, promote, old, saved, outlook):
    """It takes the definitions back too."""
    draft, promoted = world.project, [it.saved() for it in world.places]
    rollback = await world.shop.rollback(execution=promote.id)
    print(f"  rollback: {rollback.id}")
    await _assert_back(world, old, saved)
    assert await _outlook(world) == outlook, "the promote still shows"
    world.count("promote rolled back")
    if world.chance(0.5):
        await redos.redo(world, rollback.id)
        await _assert_back(world, draft, promoted)


async def _assert_back(world, project, saved):
    world.project = project
    world.write(project)
    assert not (await world.client.apply(world.shop.folder, dry_run=True)).changes
    for place, state in zip(world.places, saved, strict=True):
        place.restore(state)
    await world.assert_unchanged("going back was not exact")


async def _accepted(world, draft):
    accept = []
    while True:
        refusal = (await world.client.preview_promote(BRANCH, accept=accept)).refusal
        if not (names := applies.to_accept(refusal or "")):
            return accept
        assert {*names} - {*accept}, "accepting does not settle it"
        applies.check_at_stake(world, draft, names)
        accept += names


async def delete(place):
    world = place.world
    await ended(await world.client.delete_branch(BRANCH))
    await world.assert_unchanged("deleting a branch changed production")
    assert not await world.client.branches()
    world.branch = None
    world.count("branch deleted")


async def _outlook(world):
    status = await world.home.status()
    return {name: (it.history, it.rows or 0, it.stale) for name, it in status.items()}
