"""The moves that run or rebuild, and what must hold after each."""

from collections import Counter

from tests.model import applies, oracle
from tests.model.project import Settings
from tests.model.world import Run


async def run_track(world):
    execution = await execute(world, world.project.track)
    if execution.status != "succeeded":
        await _mend(world, execution)
    elif world.chance(0.6):
        await _run_again(world)


async def run_with_another_parameter(world):
    world.divisor = 3 - world.divisor
    await run_track(world)


async def run_dividing_by_zero(world):
    divisor, world.divisor = world.divisor, 0
    await execute(world, world.project.track)
    world.divisor = divisor


async def run_one_stage(world):
    await execute(world, world.project.full_name(world.random.choice(runnable(world))))


async def rebuild_track(world):
    await _mend(world, await execute(world, world.project.track, rebuild=True))


async def rebuild_by_name(world):
    stages, project = runnable(world), world.project
    if all(it in stages for it in project.of_type("analysis")):
        stages.append(project.store)
    await execute(world, project.full_name(world.random.choice(stages)), rebuild=True)


def runnable(world):
    return [it for it in world.project.writers if all(world.memory[i].runs for i in it.inputs)]


async def _run_again(world):
    """Only a history that records every run, and what reads it, has anything left to do."""
    before = world.tables
    steps = _steps(world, await execute(world, world.project.track))
    for stage, step in steps.items():
        is_idle = all(world.rows(id_) == before.get(id_, Counter()) for id_ in stage.inputs)
        if is_idle and not world.is_history(stage) and step.status != "skipped":
            assert (step.status, step.action) == ("succeeded", "skip"), f"{stage.name} ran again"
            world.tally["skipped"] += 1


async def _mend(world, execution):
    """Get past each failure as a user would, so that the seed does not stay stuck."""
    for stage, step in _steps(world, execution).items():
        if step.status != "failed" or "Run that first" in step.error:
            continue
        name = world.project.full_name(stage)
        if not _is_blocked(step):  # so a key came twice
            table = world.project.table_of(stage)
            plain = world.project.with_stage(table, settings=Settings("append"))
            await applies.submit(world, plain, insist=True)
        elif stage in world.project.stages:  # an earlier mending may have edited it
            if world.chance(0.5):
                await applies.accept_as_it_is(world, stage)
                again = await execute(world, name)
            else:
                again = await execute(world, name, rebuild=True)
            assert not _is_blocked(again.steps[0]), f"{stage.name} is still blocked"


def _is_blocked(step):
    """Whether a history refused to go on, and named the ways past that."""
    return step.status == "failed" and "rerail apply --accept" in step.error


def _steps(world, execution):
    """By stage, each after its inputs."""
    steps, project = {step.stage: step for step in execution.steps}, world.project
    return {it: steps[name] for it in project.writers if (name := project.full_name(it)) in steps}


async def execute(world, name, *, rebuild=False):
    project = world.project
    plan = {} if rebuild else await world.plan(name)
    if name == project.track and not rebuild:
        await _check_status(world, plan)
    start = world.shop.rebuild if rebuild else world.shop.run
    execution = await start(name, params=world.params, expect=None)
    print(f"  {execution.action} {name} {world.params}: {execution.id} {execution.status}")
    assert execution.status in ("succeeded", "failed"), execution.error
    before = await world.read_tables()
    world.undoable.append((execution.id, before))
    steps, named = _steps(world, execution), name if rebuild else None
    assert rebuild or plan.keys() == {step.stage for step in execution.steps}

    for stage in project.writers:
        step, had = steps.get(stage), before.get(stage.id, Counter())
        planned = plan.get(project.full_name(stage), "unknown")
        if step and step.status == "succeeded":
            print(f"    {stage.name}: {step.action}, {world.rows(stage.id).total()} rows")
            await _check_rows(world, stage, step, had, named)
            assert planned in ("unknown", step.action), f"the plan was wrong about {stage.name}"
            _remember(world, stage, step, had)
            continue
        if step and step.status == "failed":
            print(f"    {stage.name}: {step.error}")
            await _check_failure(world, stage, step, had)
            if _is_blocked(step):
                assert planned in ("unknown", "refuse"), f"the plan was wrong about {stage.name}"
        # Another analysis may have been the first to write the store in its new shape.
        if not (stage.type == "analysis" and world.is_reshaped(stage)):
            assert world.rows(stage.id) == had, f"{stage.name} changed without a run"

    if named == project.full_name(project.store):
        world.must_stay &= world.retired_tables.keys()
    for id_ in world.must_stay:
        assert world.tables.get(id_) == before.get(id_), f"removed history {id_} changed"
    if name == project.track and execution.status == "succeeded":
        assert not world.must_leave & world.tables.keys(), "a removed analysis's rows stayed"
        stale = {it.name for it in (await world.client.status()).stages if it.stale}
        derived = {project.full_name(it) for it in project.writers if not world.is_history(it)}
        assert not stale & derived, "stale after a run"
        world.tally["succeeded"] += 1
    return execution


async def _check_status(world, plan):
    status = {it.name: it for it in (await world.client.status()).stages}
    for stage in world.project.writers:
        name = world.project.full_name(stage)
        assert status[name].history == world.is_history(stage), f"{name} changed kind by itself"
        if status[name].stale and not world.is_history(stage):
            assert plan[name] != "skip", f"{name} is stale, yet would be skipped"


async def _check_rows(world, stage, step, had, named):
    project, memory, rows = world.project, world.memory[stage.id], world.rows(stage.id)
    is_asked = named == project.full_name(stage) or (
        named == project.full_name(project.store) and step.action == "rebuild"
    )
    if is_asked or not world.is_history(stage):
        assert rows == await oracle.rebuilt(world, stage), f"{stage.name} differs from its rebuild"
    else:
        answers = await oracle.continued(world, stage, had)
        assert rows in answers, f"history {stage.name} lost or doubled rows: it had {had}"
        if had and memory.last.is_history:
            assert step.action != "rebuild", f"history {stage.name} was rebuilt unasked"
            if project.settings(stage).accumulates and not memory.is_accepted:
                held = [run.from_undone & had for run in memory.runs]
                assert not any(held), f"history {stage.name} went on with rolled-back rows"
    assert step.changed or rows == had, f"{stage.name} changed, and did not say so"
    may_sweep = named == project.full_name(project.store)
    assert step.action != "skip" or not step.changed or may_sweep


async def _check_failure(world, stage, step, had):
    """A step fails only for a reason that the model can see too."""
    memory, settings = world.memory[stage.id], world.project.settings(stage)
    world.tally["failed"] += 1
    if "division by zero" in step.error:
        assert (stage.sql, world.divisor) == ("parameter", 0)
    elif "Run that first" in step.error:
        assert world.is_history(stage) and memory.saw_rollback, step.error
    elif _is_blocked(step):
        # A rollback may have brought back a history's rows from before an accepted edit.
        assert memory.last and (world.is_history(stage) or memory.last.is_history), step.error
        was_rebuilt = stage.load == "new" and (
            memory.last.input != stage.input
            or any(run.was_rebuild for run in world.input_runs(stage))
        )
        assert was_rebuilt or memory.saw_rollback, step.error
        assert "rerail rebuild" in step.error or not world.is_history(stage)
    else:
        assert settings.strategy == "merge" and "key" in step.error, step.error
        assert "constraint" not in step.error
        bags = [had] if world.is_history(stage) else []
        if stage.type == "analysis":  # the store may not yet have had this key
            bags += [world.rows(id_) for id_ in world.tables if world.is_in_store(id_)]
        if stage.type != "source":
            bags.append(await oracle.select(world, stage, world.rows(stage.input)))
        keys = [[oracle.key_of(settings, row) for row in bag] for bag in bags]
        assert any(len(set(it)) < len(it) for it in keys), step.error


def _remember(world, stage, step, had):
    memory, rows = world.memory[stage.id], world.rows(stage.id)
    loaded = memory.last.files if memory.last else frozenset()
    run = Run(
        step=step.id,
        time=next(world.clock),
        rows=rows,
        added=rows if step.action == "rebuild" else rows - had,
        shape=world.project.shape(stage),
        recipe=world.project.recipe(stage),
        is_history=world.is_history(stage),
        was_accepted=memory.is_accepted,
        was_rebuild=step.action == "rebuild",
        input=stage.input,
        input_rows=world.rows(stage.input),
        files=loaded.union(world.files[stage.folder]),
    )
    if run.was_rebuild or run.was_accepted:
        memory.forgive()
    memory.runs.append(run)
    memory.is_accepted = False
