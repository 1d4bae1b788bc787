"""What must hold of each step that wrote a table, whichever command made it run."""

from collections import Counter

from tests.model import oracle
from tests.model.memory import Run


def by_stage(place, steps):
    """Each after its inputs. A step may be older than its stage's name."""
    by_name = {step.stage.partition(".")[2]: step for step in steps if step.stage}
    names = place.world.names
    return {it: by_name[name] for it in place.writers for name in names[it.id] if name in by_name}


def follow(place, execution, steps, before, *, named=None, plan=None, keeps_params=False):
    """Check the tables against the steps that have changed them from `before`, and remember those.

    `named` is what a rebuild was asked for.
    """
    world, project = place.world, place.project
    for stage in place.writers:
        step, had = steps.get(stage), before.get(stage.id, Counter())
        planned = (plan or {}).get(project.full_name(stage), "unknown")
        last = place.memory[stage.id].last
        divisor = last.divisor if keeps_params and last else world.divisor
        if step and step.status == "succeeded":
            print(f"    {stage.name}: {step.action}, {place.rows(stage.id).total()} rows")
            _check_rows(place, stage, step, had, named, divisor)
            assert planned in ("unknown", step.action), f"the plan was wrong about {stage.name}"
            remember(place, execution, stage, step, had, divisor)
            continue
        if step and step.status == "failed":
            check_failure(place, stage, step, had, divisor)
            if is_blocked(step):
                assert planned in ("unknown", "refuse"), f"the plan was wrong about {stage.name}"
        if not (place.is_view(stage.id) or _may_change_with_its_store(place, stage)):
            assert place.rows(stage.id) == had, f"{stage.name} changed without a run"

    if named == project.full_name(project.store):
        place.must_stay &= place.retired.keys()
    for id_ in place.must_stay:
        assert place.tables.get(id_) == before.get(id_), f"removed history {id_} changed"


def _may_change_with_its_store(place, stage):
    """Another analysis may be the first to write that in its new shape."""
    return stage.type == "analysis" and place.is_reshaped(stage)


def is_blocked(step):
    """Whether a history refused to go on, and named the ways past that."""
    return step.status == "failed" and "rerail apply --accept" in step.error


def _check_rows(place, stage, step, had, named, divisor):
    project, memory, rows = place.project, place.memory[stage.id], place.rows(stage.id)
    is_asked = named == project.full_name(stage) or (
        step.action == "rebuild"
        and (named == project.full_name(project.store) or (named and stage.type == "model"))
    )
    if is_asked or not place.is_history(stage):
        assert rows == oracle.rebuilt(place, stage, divisor), f"{stage.name} is not its rebuild"
    else:
        answers = oracle.continued(place, stage, had, divisor)
        assert rows in answers, f"history {stage.name} lost or doubled rows: it had {had}"
        if had and memory.last.is_history:
            assert step.action != "rebuild", f"history {stage.name} was rebuilt unasked"
            if project.settings(stage).accumulates and not memory.is_accepted:
                held = [run.from_undone & had for run in memory.runs]
                assert not any(held), f"history {stage.name} went on with rolled-back rows"
    if stage.settings.strategy != "view" and not _may_change_with_its_store(place, stage):
        assert step.changed or rows == had, f"{stage.name} changed, and did not say so"
    may_sweep = named == project.full_name(project.store)
    assert step.action != "skip" or rows == had or may_sweep or place.is_view(stage.id)


def check_failure(place, stage, step, had, divisor):
    """A step fails only for a reason that the model can see too."""
    memory, settings = place.memory[stage.id], place.project.settings(stage)
    print(f"    {stage.name}: {step.error}")
    if "bad.csv" in step.error:
        assert stage.type == "source"
    elif "division by zero" in step.error:
        assert (stage.sql, divisor) == ("parameter", 0)
    elif "a view would show them again" in step.error:
        assert settings.strategy == "view" and place.world.erased[stage.id]
    elif "Run that first" in step.error:
        assert place.is_history(stage) and memory.saw_rollback, step.error
    elif is_blocked(step):
        # A rollback may have brought back a history's rows from before an accepted edit.
        assert memory.last and (place.is_history(stage) or memory.last.is_history), step.error
        was_rebuilt = stage.load == "new" and (
            memory.last.input != stage.input
            or any(run.was_rebuild for run in place.input_runs(stage))
        )
        assert was_rebuilt or memory.saw_rollback, step.error
        assert "rerail rebuild" in step.error or not place.is_history(stage)
    else:
        assert settings.strategy == "merge" and "key" in step.error, step.error
        assert "constraint" not in step.error
        bags = [had] if place.is_history(stage) else []
        if stage.type == "analysis":  # the store may not yet have had this key
            bags += [place.rows(id_) for id_ in place.tables if place.is_in_store(id_)]
        if stage.type != "source":
            bags.append(oracle.select(place, stage, place.rows(stage.input), divisor))
        keys = [[oracle.key_of(settings, row) for row in bag] for bag in bags]
        assert any(len(set(it)) < len(it) for it in keys), step.error


def remember(place, execution, stage, step, had, divisor):
    memory, rows = place.memory[stage.id], place.rows(stage.id)
    loaded = memory.last.files if memory.last else frozenset()
    run = Run(
        step=step.id,
        execution=execution.id,
        time=next(place.world.clock),
        rows=rows,
        added=rows if step.action == "rebuild" else rows - had,
        shape=place.project.shape(stage),
        recipe=place.project.recipe(stage),
        divisor=divisor,
        is_history=place.is_history(stage),
        was_accepted=memory.is_accepted,
        was_rebuild=step.action == "rebuild",
        input=stage.input,
        input_rows=place.rows(stage.input),
        files=loaded.union(place.world.files[stage.folder]),
        retracted=memory.retracted,
        made_of=_made_of(place, stage, step),
    )
    memory.record(run)


def _made_of(place, stage, step):
    files, last = oracle.files_of(place, stage), place.memory[stage.id].last
    if not last or step.action == "rebuild" or not place.is_history(stage):
        return files
    if last.made_of is None or place.is_edited(stage):
        return None
    return (*last.made_of, *(it for it in files if it not in last.files))
