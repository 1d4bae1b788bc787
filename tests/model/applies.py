"""The moves that edit the definitions, and what must hold after each."""

import re

from rerail.schemas.errors import DefinitionError
from tests.dbt.projects import write_dbt
from tests.model.edits import Editor
from tests.model.project import DBT_FILES, Kind

HARMLESS = (Editor.comment, Editor.rename, Editor.rename_project)
_VERSION = "select max(id) from rerail.versions"


async def start(world):
    project = world.editor.first_project(world.traits)
    if world.traits.has_dbt:
        write_dbt(world.shop.root, DBT_FILES)
    for source in project.of_type("source"):
        world.write_file(source)
    await submit(world, project, insist=True)


async def edit(place, how=None):
    world = place.world
    how = how or world.editor.any_edit()
    print(f"  {how.__name__}")
    edited = world.editor.make(how, world.project)
    if edited == world.project:
        return
    plan = how is Editor.comment and await world.plan(place.track)
    refusals = world.tally["edit refused"]
    await submit(world, edited)
    if how in HARMLESS:
        assert world.tally["edit refused"] == refusals, "a harmless edit was refused"
    if plan:
        assert await world.plan(place.track) == plan, "a comment changed the plan"


async def rename(place):
    await edit(place, place.world.random.choice([Editor.rename] * 3 + [Editor.rename_project]))


async def accept_as_it_is(world, stage):
    print(f"  accept {stage.name}")
    await world.client.apply(world.shop.folder, accept=[stage.name])
    await world.assert_unchanged("accepting changed rows")
    for place in world.places:
        place.memory[stage.id].accept()


async def submit(world, edited, *, insist=False):
    """Apply it. If it is refused, take it back, or do as the message says and try again."""
    accept = []
    print_changes(world.project, edited)
    for _ in range(10):
        problems = await _apply(world, edited, accept)
        if not problems:
            return
        world.count("edit refused")
        if not insist and world.chance(0.3):
            print("  taken back")
            world.write(world.project)
            return
        if ambiguous := [it for it in problems if "--accept" not in it]:
            edited = declare(world, edited, ambiguous[0])
        else:
            names = to_accept("\n".join(problems))
            assert not {*names} & {*accept}, "accepting did not settle it"
            check_at_stake(world, edited, names)
            accept = sorted([*accept, *names])
    raise AssertionError("doing as the messages say leads nowhere")


def to_accept(text):
    return sorted({*re.findall(r"--accept (\w+(?:\.\w+)?)", text)})


async def _apply(world, edited, accept):
    """The problems for which it was refused, if it was."""
    client, folder = world.client, world.shop.folder
    world.write(edited)
    version = await world.shop.db.fetchval(_VERSION) if world.project else None
    outcomes = []
    for dry_run in (True, False):
        try:
            outcomes.append(await client.apply(folder, dry_run=dry_run, accept=accept))
        except DefinitionError as error:
            outcomes.append(error)
    foreseen, outcome = outcomes
    assert type(foreseen) is type(outcome), "the dry run disagrees"
    if isinstance(outcome, DefinitionError):
        print(f"  refused: {outcome}")
        assert foreseen.problems == outcome.problems
        assert all(re.match(r"\S*\.(yaml|sql)(:\d+)?: ", it) for it in outcome.problems)
        if world.project:
            assert await world.shop.db.fetchval(_VERSION) == version, "a refused edit was stored"
            await world.assert_unchanged("a refused edit changed rows")
        return outcome.problems

    print(f"  applied, accepting {accept}" if accept else "  applied")
    world.count("edit applied", accept and "edit accepted")
    await adopt(world, edited, accept)
    for place in world.places:
        before = await place.read_tables()
        for id_ in {it.id for it in edited.writers} | place.must_stay:
            assert place.tables.get(id_) == before.get(id_), f"the edit changed the rows of {id_}"
    if rebuilt := [it.name for it in foreseen.changes if it.rebuild]:
        plan = await world.plan(world.home.track)
        for name in plan.keys() & rebuilt:
            assert plan[name] in ("rebuild", "unknown"), f"the dry run was wrong about {name}"
    return []


async def adopt(world, edited, accept):
    """Check an edit that went through, and bring the model up to date."""
    old = world.project
    accepted = {id_ for name in accept for id_ in writers_named(name, old, edited)}
    for place in world.places if old else ():
        for stage in place.writers:
            harm = _harm(place, stage, edited)
            assert not harm or stage.id in accepted, f"not refused: {harm} of history {stage.name}"
        _retire(place, edited)
    world.project = edited
    status = await world.home.status()
    at_home = {it.id for it in edited.writers if status[edited.full_name(it)].history}
    for stage in edited.writers:
        _check_kind(world.home, old, stage, at_home)
    is_any = any(it.id in at_home for it in edited.of_type("analysis"))
    assert status[edited.full_name(edited.store)].history == is_any
    away = at_home | {it.id for it in edited.writers if edited.outlives_its_input(it)}
    for place, histories in zip(world.places, (at_home, away), strict=True):
        for id_ in histories - place.histories:
            if old and id_ in old and old.recipe(old[id_]) == edited.recipe(edited[id_]):
                place.memory[id_].adopt(old.recipe(old[id_]))
        for id_ in accepted:
            place.memory[id_].accept()
        place.histories = histories


def _harm(place, stage, edited):
    """What in this edit must be refused for the sake of that stage's rows, if anything."""
    memory, settings = place.memory[stage.id], place.project.settings(stage)
    if not (place.is_history(stage) and place.rows(stage.id) and settings.accumulates):
        return None
    known = (place.project.shape(stage), memory.last.shape)
    is_reshaped = stage.id in edited and edited.shape(edited[stage.id]) not in known
    if memory.last.is_history and is_reshaped:
        return "another shape"
    if not memory.last.is_history or memory.is_accepted or place.is_reshaped(stage):
        return None  # it has yet to run as what it is now
    if stage.id not in edited:
        return "removal"
    new = edited[stage.id]
    if edited.settings(new).history is False:
        return "another kind"
    ran_with = memory.last.recipe.settings
    if new.settings.deleted_when and not (settings.deleted_when or ran_with.deleted_when):
        return "a new deleted_when"
    if (stage.load, settings.strategy) == ("new", "append") and new.input != stage.input:
        return "another input"
    return None


def check_at_stake(world, edited, names):
    """Nothing needs accepting unless a history has rows."""
    for name in names:
        ids = writers_named(name, world.project, edited)
        assert any(
            place.must_stay or any(_is_at_stake(place, edited, id_) for id_ in ids)
            for place in world.places
        ), f"refused for {name}, which has no history to lose"


def _is_at_stake(place, edited, id_):
    return place.rows(id_) and (
        id_ in place.histories
        or _may_be_adopted(place.project, edited, id_)
        or any(it.is_history for it in place.memory[id_].runs)
    )


def _may_be_adopted(old, edited, id_):
    if id_ not in old or id_ not in edited:
        return False
    return old.settings(old[id_]).history != edited.settings(edited[id_]).history


def _check_kind(place, old, stage, histories):
    edited, is_history = place.project, stage.id in histories
    settings = edited.settings(stage)
    if settings.history is None and old and stage.id in old:
        was = old[stage.id]
        if (old.settings(was), was.load) == (settings, stage.load):
            assert is_history == place.is_history(stage), f"{stage.name} changed kind by itself"
        if old.shape(was) == edited.shape(stage):
            return
    kind = edited.kind(stage, histories)
    assert kind != Kind.AMBIGUOUS, f"not refused: ambiguous {stage.name}"
    if kind != Kind.UNSPECIFIED:
        assert is_history == (kind == Kind.HISTORY), f"{stage.name} should be {kind.value}"


def _retire(place, edited):
    """Note what must become of the rows of the stages that this edit removes."""
    old = place.project
    is_same_store = edited.store.id == old.store.id and edited.store.settings == old.store.settings
    if edited.name != old.name or not is_same_store:
        # The manual does not say where these edits leave the rows of stages removed earlier.
        place.undoable = [] if place.must_stay else place.undoable
        place.must_stay, place.retired = set(), {}
    for stage in place.writers:
        if stage.id in edited:
            continue
        place.undoable.clear()
        kinds = {place.is_history(stage), *(it.is_history for it in place.memory[stage.id].runs)}
        table = old.table_of(stage)
        if table.id not in edited and kinds == {True} and table.id in place.names:
            place.retired[table.id] = place.names[table.id]
            place.must_stay.add(stage.id)
        elif table.id in edited and kinds == {False}:
            place.must_leave.add(stage.id)
        elif kinds == {True} and table.settings.accumulates and not place.is_reshaped(stage):
            place.must_stay.add(stage.id)


def declare(world, edited, problem):
    """Give a kind to the ambiguous table that the problem is about."""
    assert "history: true" in problem, problem
    undeclared = [
        stage
        for stage in edited.writers
        if stage.load == "new"
        and edited.settings(stage).history is None
        and re.search(rf"\b({stage.name}|{edited.table_of(stage).name})\b", problem)
    ]
    assert undeclared, f"nothing is ambiguous: {problem}"
    stage = undeclared[-1]  # the message may name its input too
    declared = edited.with_settings(stage, history=world.chance(0.5))
    if not declared.is_modelled():
        declared = edited.with_settings(stage, history=False)
    print_changes(edited, declared)
    return declared


def writers_named(name, *projects):
    """The ids that a full name covers, before or after an edit."""
    return {
        stage.id
        for project in projects
        for stage in project.writers
        for it in (stage, project.table_of(stage))
        if name in (project.name, project.qualified("away"), project.full_name(it))
    }


def print_changes(old, new):
    def lines(project):
        if not project:
            return []
        stages = [f"{it.name} (id {it.id}): {project.definition(it)}" for it in project.stages]
        return [f"project {project.name}, renamed from {project.renamed_from}", *stages]

    for sign, these, those in ("-", lines(old), lines(new)), ("+", lines(new), lines(old)):
        for line in these:
            if line not in those:
                print(f"  {sign} {line}")
