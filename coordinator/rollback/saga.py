"""What stands in the way of undoing runs. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from rerail.schemas.records import Load, Run


def first_loads(runs: Iterable[Run], *, changed: bool = False) -> dict[int, int]:
    """For each dataset that the runs loaded, the earliest of those loads."""
    first: dict[int, int] = {}
    for run in runs:
        for load in run.loads:
            if load.changed or not changed:
                first[load.dataset_id] = min(load.id, first.get(load.dataset_id, load.id))
    return first


def blockers(undone: Sequence[Run], later: Iterable[Run]) -> list[Run]:
    """The runs among `later` whose work undoing the others would destroy."""
    chosen = {run.step_id for run in undone}
    by_place: dict[object, list[tuple[Run, Load]]] = {}
    for run in undone:
        for load in run.loads:
            by_place.setdefault(place_of(load), []).append((run, load))
    return [
        above
        for above in later
        if above.step_id not in chosen
        and any(
            load.id < later_load.id and _builds_on(above, later_load, run, load)
            for later_load in above.loads
            for run, load in by_place.get(place_of(later_load), ())
        )
    ]


def place_of(load: Load) -> object:
    """What it wrote to. A file is the same whichever export of its project writes it."""
    return (load.file.project_id, load.file.path) if load.file else load.dataset_id


def _builds_on(above: Run, later: Load, beneath: Run, load: Load) -> bool:
    if load.file:
        return True
    are_appends = load.write == later.write == "append" and not later.counts.deleted
    are_appends &= not above.is_held  # an undo beneath it could not be published
    if above.stage_id != beneath.stage_id:
        return load.changed and later.changed and not are_appends
    # A stage's position moves on from its last one, except that each file has its own.
    files, later_files = _files(beneath), _files(above)
    return not (are_appends and files and later_files and files.isdisjoint(later_files))


def _files(run: Run) -> set[str | int]:
    """By their paths and their numbers, as a file may have been renamed."""
    files = run.result.files if run.result else ()
    return {it for file in files for it in (file.path, file.number) if it}


def in_undo_order(runs: Iterable[Run]) -> list[Run]:
    """Last first. A run that read another's rows, or waited for it, has the later serial."""
    return sorted({run.step_id: run for run in runs}.values(), key=lambda run: -run.serial)


def exports_last(runs: Iterable[Run]) -> list[Run]:
    """Between each two tasks. A file follows the commit that restores the tables."""
    stretches = groupby(runs, key=lambda run: bool(run.task))
    return [run for _, stretch in stretches for run in sorted(stretch, key=lambda it: it.has_file)]


def undo_dependencies(runs: Sequence[Run]) -> dict[int, set[int]]:
    """For runs in undo order: by step, those that have to be undone before it.

    A table waits for its later writers and its readers. Nobody knows what a Python task depends
    on, so it keeps its place among all the others.
    """
    after: dict[int, set[int]] = {}
    users: dict[object, set[int]] = defaultdict(set)  # of each: its last writer, and readers since
    barrier: set[int] = set()
    since_barrier: set[int] = set()
    for run in runs:
        step = run.step_id
        if run.task:
            after[step], barrier, since_barrier = since_barrier or barrier, {step}, set()
            continue
        written = {it for load in run.loads for it in (load.dataset_id, place_of(load))}
        after[step] = barrier.union(*(users[it] for it in written))
        since_barrier.add(step)
        for dataset in run.reads:
            users[dataset].add(step)
        for it in written:
            users[it] = {step}
    return after
