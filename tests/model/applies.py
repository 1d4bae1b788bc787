"""The moves that edit the definitions, and what must hold after each."""

import re

from rerail.schemas.errors import DefinitionError
from tests.model.edits import Editor
from tests.model.project import Kind

HARMLESS = (Editor.comment, Editor.rename, Editor.rename_project)


async def start(world):
    project = world.editor.first_project()
    for source in project.of_type("source"):
        world.write_file(source)
    await submit(world, project, insist=True)


async def edit(world, how):
    edited = world.editor.make(how, world.project)
    if edited == world.project:
        return
    plan, refusals = await world.plan(world.project.track), world.tally["refused"]
    await submit(world, edited)
    if how in HARMLESS:
        assert world.tally["refused"] == refusals, "a harmless edit was refused"
    if how is Editor.comment:
        assert await world.plan(world.project.track) == plan, "a comment changed the plan"


async def accept_as_it_is(world, stage):
    print(f"  accept {stage.name}")
    await world.client.apply(world.shop.folder, accept=[stage.name])
    assert await world.read_tables() == world.tables, "accepting changed rows"
    world.memory[stage.id].is_accepted = True
    world.memory[stage.id].forgive()


async def submit(world, edited, *, insist=False):
    """Apply it. If it is refused, take it back, or do as the message says and try again."""
    accept = []
    print_changes(world.project, edited)
    for _ in range(10):
        problems = await _apply(world, edited, accept)
        if not problems:
            return
        world.tally["refused"] += 1
        if not insist and world.chance(0.3):
            print("  taken back")
            world.shop.write("rerail.yaml", world.project.as_yaml(is_brief=world.is_brief))
            return
        if ambiguous := [it for it in problems if "--accept" not in it]:
            edited = declare(world, edited, ambiguous[0])
        else:
            names = set(re.findall(r"--accept (\w+(?:\.\w+)?)", "\n".join(problems)))
            assert not names & set(accept), "accepting did not settle it"
            _check_at_stake(world, edited, names)
            accept = sorted([*accept, *names])
    raise AssertionError("doing as the messages say leads nowhere")


async def _apply(world, edited, accept):
    """The problems for which it was refused, if it was."""
    client, folder = world.client, world.shop.folder
    world.shop.write("rerail.yaml", edited.as_yaml(is_brief=world.is_brief))
    version = world.project and (await client.status()).version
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
        assert all(re.match(r"\S*rerail\.yaml:\d+: ", it) for it in outcome.problems)
        if world.project:
            assert (await client.status()).version == version, "a refused edit was stored"
            assert await world.read_tables() == world.tables, "a refused edit changed rows"
        return outcome.problems

    print(f"  applied, accepting {accept}" if accept else "  applied")
    world.tally.update(["applied", "accepted"] if accept else ["applied"])
    await _adopt(world, edited, accept)
    plan = await world.plan(edited.track)
    for change in foreseen.changes:
        if change.rebuild and change.name in plan:
            assert plan[change.name] in ("rebuild", "unknown"), f"the dry run was wrong: {change}"
    return []


async def _adopt(world, edited, accept):
    """Check an edit that went through, and bring the model up to date."""
    old = world.project
    accepted = {id_ for name in accept for id_ in _writers_named(name, old, edited)}
    status = {it.name: it.history for it in (await world.client.status()).stages}
    histories = {it.id for it in edited.writers if status[edited.full_name(it)]}
    if old:
        for stage in old.writers:
            harm = _harm(world, stage, edited)
            assert not harm or stage.id in accepted, f"not refused: {harm} of history {stage.name}"
        _retire(world, edited)
    for stage in edited.writers:
        _check_kind(world, edited, stage, histories)
    is_any = any(it.id in histories for it in edited.of_type("analysis"))
    assert status[edited.full_name(edited.store)] == is_any
    for id_ in histories - world.histories:
        if old and id_ in old and old.recipe(old[id_]) == edited.recipe(edited[id_]):
            world.memory[id_].adopt(old.recipe(old[id_]))
    for id_ in accepted:
        world.memory[id_].is_accepted = True
        world.memory[id_].forgive()
    world.project, world.histories = edited, histories

    before = await world.read_tables()
    for id_ in {it.id for it in edited.writers} | world.must_stay:
        assert world.tables.get(id_) == before.get(id_), f"the edit changed the rows of {id_}"


def _harm(world, stage, edited):
    """What in this edit must be refused for the sake of that stage's rows, if anything."""
    memory, settings = world.memory[stage.id], world.project.settings(stage)
    if not (world.is_history(stage) and world.rows(stage.id) and settings.accumulates):
        return None
    known = (world.project.shape(stage), memory.last.shape)
    is_reshaped = stage.id in edited and edited.shape(edited[stage.id]) not in known
    if memory.last.is_history and is_reshaped:
        return "another shape"
    if not memory.last.is_history or memory.is_accepted or world.is_reshaped(stage):
        return None  # it has yet to run as what it is now
    if stage.id not in edited:
        return "removal"
    new = edited[stage.id]
    if edited.settings(new).history is False:
        return "another kind"
    ran_with, *_ = memory.last.recipe
    if new.settings.deleted_when and not (settings.deleted_when or ran_with.deleted_when):
        return "a new deleted_when"
    if (stage.load, settings.strategy) == ("new", "append") and new.input != stage.input:
        return "another input"
    return None


def _check_at_stake(world, edited, names):
    """Nothing needs accepting unless a history has rows."""
    for name in sorted(names):
        ids = _writers_named(name, world.project, edited)
        assert world.must_stay or any(
            world.rows(id_)
            and (
                id_ in world.histories
                or _may_be_adopted(world.project, edited, id_)
                or any(it.is_history for it in world.memory[id_].runs)
            )
            for id_ in ids
        ), f"refused for {name}, which has no history to lose"


def _may_be_adopted(old, edited, id_):
    if id_ not in old or id_ not in edited:
        return False
    return old.settings(old[id_]).history != edited.settings(edited[id_]).history


def _check_kind(world, edited, stage, histories):
    old, is_history = world.project, stage.id in histories
    settings = edited.settings(stage)
    if settings.history is None and old and stage.id in old:
        was = old[stage.id]
        if (old.settings(was), was.load) == (settings, stage.load):
            assert is_history == world.is_history(stage), f"{stage.name} changed kind by itself"
        if old.shape(was) == edited.shape(stage):
            return
    kind = edited.kind(stage, histories)
    assert kind != Kind.AMBIGUOUS, f"not refused: ambiguous {stage.name}"
    if kind != Kind.UNSPECIFIED:
        assert is_history == (kind == Kind.HISTORY), f"{stage.name} should be {kind.value}"


def _retire(world, edited):
    """Note what must become of the rows of the stages that this edit removes."""
    old = world.project
    is_same_store = edited.store.id == old.store.id and edited.store.settings == old.store.settings
    if edited.name != old.name or not is_same_store:
        # The manual does not say where these edits leave the rows of stages removed earlier.
        world.undoable = [] if world.must_stay else world.undoable
        world.must_stay, world.retired_tables = set(), {}
    for stage in old.writers:
        if stage.id in edited:
            continue
        world.undoable.clear()
        kinds = {world.is_history(stage), *(it.is_history for it in world.memory[stage.id].runs)}
        table = old.table_of(stage)
        if table.id not in edited and kinds == {True}:
            world.retired_tables[table.id] = old.full_name(table)
            world.must_stay.add(stage.id)
        elif table.id in edited and kinds == {False}:
            world.must_leave.add(stage.id)
        elif kinds == {True} and table.settings.accumulates and not world.is_reshaped(stage):
            world.must_stay.add(stage.id)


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


def _writers_named(name, *projects):
    """The ids that a full name covers, before or after an edit."""
    return {
        stage.id
        for project in projects
        for stage in project.writers
        for it in (stage, project.table_of(stage))
        if name in (project.name, project.track, project.full_name(it))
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
