"""Which stages a request runs, in what order, and why. Pure functions of the catalog."""

from collections import deque
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from graphlib import TopologicalSorter

from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Track
from rerail.schemas.errors import NotFoundError, StrategyGoneError, UsageError, suggestion
from rerail.schemas.names import is_pattern, matching, near_name
from rerail.schemas.reports import Exclusion, Plan, PlannedStage
from rerail.schemas.selectors import as_selector, is_selector, select
from rerail.schemas.strategies import source_write
from rerail.words import some

Neighbours = Callable[[str], Iterable[str]]


def plan_for(
    catalog: Catalog,
    target: str | None,
    roots: Sequence[str] = (),
    exclude: Sequence[str] = (),
    upstream: bool = False,
) -> tuple[str, Plan]:
    """The name of what was asked for, and its plan, from names as users type them."""
    if not (branch := catalog.branch):
        return _as_asked(catalog, target, roots, exclude, upstream)
    label, wanted = branch.scope, {*branch.reasons}
    if target or roots:
        label, plan = _as_asked(catalog, target, roots, (), upstream)
        wanted &= {step.stage for step in plan.steps}
    barriers = _barriers(catalog, [_typed_exclusion(catalog, name) for name in exclude], ())
    # Without its own inputs, a table of the branch would not show the edit.
    wanted.update(reach(wanted, lambda it: branch.reasons.keys() & catalog.upstream[it], barriers))
    return label, plan_of(catalog, {name: branch.reasons[name] for name in wanted - barriers})


def plan_of(catalog: Catalog, reasons: dict[str, str]) -> Plan:
    """Just these stages, with their virtual inputs."""
    return _plan(catalog, reasons, (), up=[], down=[])


def _as_asked(
    catalog: Catalog,
    target: str | None,
    roots: Sequence[str],
    exclude: Sequence[str],
    upstream: bool,
) -> tuple[str, Plan]:
    if bool(target) == bool(roots):
        raise UsageError("Give either the name of a stage or track, or roots.")
    exclude = [_typed_exclusion(catalog, name) for name in exclude]
    if target:
        label = full_name(catalog, target.removeprefix("+"))
        upstream = upstream or target.startswith("+")
        if label in catalog.processes:
            raise UsageError(f"{label} is a process. Only a stage, a store or a track has a plan.")
        if label not in catalog.tracks:
            return label, resolve_stage(catalog, label, upstream, exclude)
        return label, resolve_track(catalog, label, upstream, exclude)
    roots = list(dict.fromkeys(_typed_root(catalog, root) for root in roots))
    label = ", ".join(roots[:3]) + (f" and {len(roots) - 3} more" if roots[3:] else "")
    label = f"roots {label}"  # never mistaken for a run of one stage
    return label, resolve(catalog, roots, exclude, upstream)


def full_name(catalog: Catalog, name: str) -> str:
    """The stage, store, track or process that a name means. A bare name must be unique."""
    candidates = [name] if "." in name else [f"{project}.{name}" for project in catalog.projects]
    found = sorted(full for full in candidates if full in catalog.names)
    if not found:
        if name in catalog.projects:
            raise NotFoundError(f"{name} is a project. Name one of its tracks or stages.")
        near = near_name(name, sorted(catalog.names))
        raise NotFoundError(f"There is no stage, store, track or process named {name}.{near}")
    if len(found) > 1:
        raise UsageError(f"Several projects have {name}. Write {' or '.join(found)}.")
    return found[0]


def resolve(
    catalog: Catalog, roots: Sequence[str], exclude: Sequence[str] = (), upstream: bool = False
) -> Plan:
    """An export collects what is upstream; any other root, what is downstream; `+root`, both.

    A selector or a model means what it does in dbt: no more than it says, less the exclusions.
    """
    reasons: dict[str, str] = {}
    up, down = list[str](), list[str]()
    for root in roots:
        name = root.removeprefix("+")
        if is_selector(root):
            stages = dict.fromkeys(sorted(_selected(catalog, root)), f"selected by {root}")
            for excluded in _barriers(catalog, exclude, ()):
                stages.pop(excluded, None)
            reasons = stages | reasons
            up += stages if upstream else ()
            continue
        stages = _roots(catalog, name, "a root")
        reasons |= stages
        kinds = {it: catalog.stages[it].kind for it in stages}
        up += [it for it in stages if upstream or root != name or kinds[it] == "export"]
        down += [it for it in stages if kinds[it] != "model"]
    if roots and not reasons:
        raise UsageError("Every stage that is selected is also excluded.")
    return _plan(catalog, reasons, exclude, up=up, down=down)


def _selected(catalog: Catalog, selector: str) -> set[str]:
    if not (stages := select(catalog, selector)):
        raise UsageError(f"{selector} selects no stage.")
    return stages


def resolve_stage(
    catalog: Catalog, name: str, upstream: bool = False, exclude: Sequence[str] = ()
) -> Plan:
    """One stage, or a store's analyses, with virtual inputs or, with `upstream`, all inputs."""
    roots = _roots(catalog, name, "requested")
    return _plan(catalog, roots, exclude, up=list(roots) if upstream else [], down=[])


def resolve_track(
    catalog: Catalog, name: str, upstream: bool = False, exclude: Sequence[str] = ()
) -> Plan:
    track, destination = catalog.tracks[name], catalog.destination(name)
    if missing := _missing_from(catalog, track):
        raise UsageError(f"{name} is broken. {missing}")
    plan = resolve_roots(catalog, track, upstream, exclude)
    if destination is None:
        return plan

    def with_write(step: PlannedStage) -> PlannedStage:
        stage = catalog.stages[step.stage]
        if stage.kind != "source":
            return step
        write = source_write(destination.extracted_mode, stage.definition.table_strategy)
        return step.model_copy(update={"write": write})

    return plan.model_copy(update={"steps": tuple(map(with_write, plan.steps))})


def resolve_roots(
    catalog: Catalog, track: Track, upstream: bool = False, exclude: Sequence[str] = ()
) -> Plan:
    """Its roots and what they collect, or for a replication its roots alone. It may be a draft."""
    if missing := _missing_from(catalog, track):
        raise UsageError(missing)
    exclude = [*track.exclude, *exclude]
    if track.replicate:
        sources = {root.removeprefix("+"): "replicated" for root in track.roots}
        return _plan(catalog, sources, exclude, up=[], down=[])
    return resolve(catalog, track.roots, exclude, upstream)


def stages_run_by(catalog: Catalog, name: str) -> list[str]:
    """Of a stage or a track. One that cannot run has none, and its runs say why."""
    with suppress(StrategyGoneError, UsageError):
        return [step.stage for step in plan_for(catalog, name)[1].steps]
    return []


def why_broken(catalog: Catalog, name: str) -> str | None:
    """What a track names that is gone. Files are applied whatever the console's tracks name."""
    try:
        catalog.destination(name)
    except StrategyGoneError as gone:
        return str(gone)
    return _missing_from(catalog, catalog.tracks[name])


def _missing_from(catalog: Catalog, track: Track) -> str | None:
    roots = [root.removeprefix("+") for root in track.roots if not is_selector(root)]
    named = [*roots, *(it for it in track.exclude if not (is_pattern(it) or is_selector(it)))]
    if gone := [it for it in named if it not in catalog.stages and it not in catalog.stores]:
        return f"There is no stage or store named {some(gone)} any more. Edit the track."
    for root in roots if track.replicate else ():
        if root not in catalog.stages or catalog.stages[root].kind != "source":
            return f"{root} is not a source, so it cannot be replicated. Edit the track."
    return None


def _plan(
    catalog: Catalog, roots: dict[str, str], exclude: Sequence[str], up: list[str], down: list[str]
) -> Plan:
    barriers = _barriers(catalog, exclude, roots)

    def inputs(name: str) -> Iterable[str]:
        return catalog.upstream[name]

    def readers(name: str) -> Iterable[str]:
        return catalog.readers[name]

    def virtual_inputs(name: str) -> Iterable[str]:
        return filter(catalog.leaves_no_table, inputs(name))

    # Each direction has a walk of its own, which is why none can turn round.
    reasons = dict(roots)
    walks = []
    for starts, neighbours, relation in ((up, inputs, "upstream"), (down, readers, "downstream")):
        reached = set(starts)
        for name, previous, root in _walk(starts, neighbours, barriers):
            through = "" if previous == root else f", through {previous}"
            reasons.setdefault(name, f"{relation} of {root}{through}")
            reached.add(name)
        walks.append((starts, neighbours, reached | barriers))
    for name, reader, _ in _walk(list(reasons), virtual_inputs):
        despite = ", so it cannot be excluded" if name in barriers else ""
        reasons[name] = f"a virtual input of {reader}{despite}"

    cut_off: dict[str, set[str]] = {}
    for starts, neighbours, stops in walks if barriers else ():
        for barrier in barriers.intersection(reach(starts, neighbours)):
            lost = reach([barrier], neighbours, stops)
            lost += reach([barrier, *lost], virtual_inputs)
            cut_off.setdefault(barrier, set()).update(name for name in lost if name not in reasons)

    def waits_for(name: str) -> Iterable[str]:
        """As in dbt, also through models that are left out: a view would show their new rows."""

        def through(it: str) -> Iterable[str]:
            is_left_out = it not in reasons and catalog.stages[it].kind == "model"
            return inputs(it) if it == name or is_left_out else ()

        return (it for it in reach([name], through) if it in reasons)

    after = {name: tuple(sorted(waits_for(name))) for name in reasons}
    return Plan(
        steps=tuple(
            PlannedStage(stage=name, after=after[name], reason=reasons[name])
            for name in _in_dependency_order(after)
        ),
        excluded=tuple(
            Exclusion(stage=barrier, cut_off=tuple(sorted(lost)))
            for barrier, lost in sorted(cut_off.items())
            if lost or barrier not in reasons
        ),
    )


def _walk(
    starts: Collection[str], neighbours: Neighbours, stops: Container[str] = ()
) -> Iterator[tuple[str, str, str]]:
    """Each stage beyond `starts`, nearest first, with the one before it and the path's start."""
    seen = set(starts)
    queue = deque((start, start) for start in starts)
    while queue:
        previous, start = queue.popleft()
        for name in neighbours(previous):
            if name not in seen and name not in stops:
                seen.add(name)
                queue.append((name, start))
                yield name, previous, start


def reach(starts: Collection[str], neighbours: Neighbours, stops: Container[str] = ()) -> list[str]:
    return [name for name, _, _ in _walk(starts, neighbours, stops)]


def _in_dependency_order(after: dict[str, tuple[str, ...]]) -> Iterator[str]:
    """By depth and then by name, so that stages which can run side by side stand together."""
    sorter = TopologicalSorter(after)
    sorter.prepare()
    while level := sorted(sorter.get_ready()):
        yield from level
        sorter.done(*level)


def _roots(catalog: Catalog, name: str, reason: str) -> dict[str, str]:
    """The stages that a root stands for, each with its reason for being in the plan."""
    if name not in catalog.stores:
        return dict.fromkeys(_stages(catalog, name), reason)
    if not catalog.writers[name]:
        raise UsageError(f"No analysis writes the store {name}. List it in the outputs of one.")
    return dict.fromkeys(catalog.writers[name], f"writes {name}")


def _barriers(catalog: Catalog, exclude: Sequence[str], roots: Collection[str]) -> set[str]:
    barriers = set()
    for entry in exclude:
        for stage in _stages(catalog, entry):
            if stage in roots:
                by = f" by {entry}" if entry != stage else ""
                raise UsageError(f"{stage} is both a root and excluded{by}. Remove one of the two.")
            barriers.add(stage)
    return barriers


def _stages(catalog: Catalog, name: str) -> list[str]:
    if is_selector(name):
        return sorted(select(catalog, name))
    if name in catalog.tracks or name in catalog.processes:
        kind = "track" if name in catalog.tracks else "process"
        raise UsageError(f"{name} is a {kind}. Only a stage or store can be a root or be excluded.")
    if name not in catalog.names and not is_pattern(name):
        near = near_name(name, [*catalog.stages, *catalog.stores])
        raise UsageError(f"There is no stage or store named {name}.{near}")
    return catalog.stages_meant_by(name)


def _typed_selector(catalog: Catalog, text: str) -> str | None:
    """None for what names a definition of the catalog, or is nothing to dbt either."""
    if is_selector(text):
        _selected(catalog, text)
        return text
    if not any(it.dbt for it in catalog.projects.values()):
        return None
    name = text.removeprefix("+")
    if (
        not name
        or name in catalog.names
        or any(f"{it}.{name}" in catalog.names for it in catalog.projects)
    ):
        return None
    return as_selector(text) if select(catalog, as_selector(text)) else None


def _typed_root(catalog: Catalog, root: str) -> str:
    if selector := _typed_selector(catalog, root):
        return selector
    name = full_name(catalog, root.removeprefix("+"))
    return f"+{name}" if root.startswith("+") else name


def _typed_exclusion(catalog: Catalog, name: str) -> str:
    pattern = name if "." in name else f"*.{name}"
    if not matching(pattern, catalog.stages) and (selector := _typed_selector(catalog, name)):
        return selector
    if not is_pattern(name):
        return full_name(catalog, name)
    if not matching(pattern, catalog.stages):
        near = suggestion(name, [f"{project}.*" for project in catalog.projects])
        raise UsageError(f"No stage matches {name}.{near}")
    return pattern
