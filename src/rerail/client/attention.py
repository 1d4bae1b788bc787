"""Finds what needs a person, and what can be done about each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import get_args

from rerail.client.installation import Installation
from rerail.client.overview import graph
from rerail.client.resuming import can_resume
from rerail.client.status import services_of
from rerail.coordinator.planning.resolution import reach
from rerail.ledger import executions, listing, overview, schedules
from rerail.ledger.overview import Active
from rerail.postgres import Database
from rerail.schemas.attention import Attention, OpenProblem, Problems, Remedy
from rerail.schemas.catalog import Catalog
from rerail.schemas.executions import Execution
from rerail.schemas.overview import LastFailure, Node, State
from rerail.schemas.reports import ScheduleStatus
from rerail.words import count, duration

_SHOWN = 8  # of each kind
_MOST_HELD = 10_000
_REMEMBERED = timedelta(days=7)  # a failure that no later run mends, such as a rollback's


async def attention(installation: Installation) -> Attention:
    database, (_, catalog) = installation.database, await installation.catalog()
    pipeline, active = await graph(installation), await overview.active(database)
    scheduled = await schedules.status(database, ticks=1)
    failures = defaultdict[int, list[LastFailure]](list)
    for node in pipeline.nodes:
        if node.failure and node.state == "failed":
            failures[node.failure.root].append(node.failure)
    held = {*await executions.held(database, _MOST_HELD, None)}
    failed = {*failures, *await _failed(database, catalog)} - held - {it.id for it in active}

    async def of_executions(ids: set[int]) -> Problems:
        newest = await listing.public(database, sorted(ids)[-_SHOWN:])
        first = [await _of_execution(database, it, failures[it.id]) for it in newest]
        return Problems(count=len(ids), first=first)

    roots = [it.id for it in active if it.is_root]
    return Attention(
        problems={
            "failed": await of_executions(failed),
            "held": await of_executions(held),
            "late": _first([*_overdue(catalog, active), *_missed(scheduled, active)]),
            "stale": _stale(pipeline.nodes),
            "warned": _first([*map(_warned, (it for it in pipeline.nodes if it.warnings))]),
        },
        obstacles=(await services_of(database, catalog)).obstacles,
        active=len(roots),
        running=reversed(await listing.public(database, roots[:_SHOWN])),
        schedules=sorted(
            (it for it in scheduled if it.next_tick), key=lambda it: (it.is_paused, it.next_tick)
        ),
        projects=_by_project(pipeline.nodes),
    )


async def _failed(database: Database, catalog: Catalog) -> set[int]:
    """Wherever they ran. A track's or a process's failure stands until it runs again."""
    others = await overview.failed_besides_runs(database, _REMEMBERED)
    return others | await overview.failed_runs(database, [*map(catalog.id_of, catalog.watched)])


async def _of_execution(
    database: Database, execution: Execution, failures: Sequence[LastFailure]
) -> OpenProblem:
    remedies: list[Remedy] = ["resume"] if await can_resume(database, execution.id) else []
    if execution.held:
        remedies += ["publish", "discard"]
    elif execution.action in ("run", "rebuild"):
        remedies += ["repeat"]
    name = execution.target or execution.action
    errors = [execution.error] if execution.error else [it.error for it in failures[:1]]
    return OpenProblem(
        name=name
        if execution.runs_stages or not execution.target
        else f"{execution.action} of {name}",
        why=errors or ["It was cancelled."],
        since=execution.finished_at,
        execution=execution.id,
        stages=[it.stage for it in failures],
        remedies=remedies,
    )


def _overdue(catalog: Catalog, active: Sequence[Active]) -> Iterator[OpenProblem]:
    for it in active:
        watched = catalog.watched.get(it.target or "")
        if it.may_be_late and watched and watched.late_after and it.seconds > watched.late_after:
            yield OpenProblem(
                name=it.target,
                why=[f"It has not ended {duration(watched.late_after)} after its request."],
                since=it.created_at + timedelta(seconds=watched.late_after),
                execution=it.id,
                remedies=["cancel"],
            )


def _missed(scheduled: Sequence[ScheduleStatus], active: Sequence[Active]) -> Iterator[OpenProblem]:
    under_way = {it.target for it in active}
    for it in scheduled:
        if it.ticks and it.ticks[0].outcome == "missed" and it.name not in under_way:
            at = it.ticks[0].at
            if not (it.is_paused or (it.last_success and it.last_success > at)):
                why = "Its last tick was missed, and no run has succeeded since."
                yield OpenProblem(name=it.name, why=[why], since=at, remedies=["run"])


def _stale(nodes: Sequence[Node]) -> Problems:
    """Only where it begins, since a run from there mends the rest."""
    stale = {it.name: it for it in nodes if it.stale}
    readers = defaultdict[str, list[str]](list)
    for node in stale.values():
        for name in node.inputs:
            readers[name].append(node.name)
    origins = [
        it
        for it in stale.values()
        if it.state in ("stale", "warned") and stale.keys().isdisjoint(it.inputs)
    ]

    def problem(node: Node) -> OpenProblem:
        behind = len(reach([node.name], readers.__getitem__))
        others = f", with {count(behind, 'stage')} after it," if behind else ""
        why = [f"It is stale{others} because {node.stale}."]
        return OpenProblem(name=node.name, why=why, remedies=["refresh"])

    return Problems(count=len(origins), first=map(problem, origins[:_SHOWN]))


def _warned(node: Node) -> OpenProblem:
    return OpenProblem(
        name=node.name, why=node.warnings, since=node.last_run_at, remedies=["inspect"]
    )


def _first(problems: Sequence[OpenProblem]) -> Problems:
    return Problems(count=len(problems), first=problems[:_SHOWN])


def _by_project(nodes: Sequence[Node]) -> dict[str, dict[State, int]]:
    counts = Counter((it.project, it.state) for it in nodes)
    return {
        project: {state: counts[project, state] for state in get_args(State)}
        for project in dict.fromkeys(project for project, _ in counts)
    }
