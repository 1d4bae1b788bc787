"""The figures for monitoring. All come from the database, so every process gives the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import fsum

from rerail.client.check_status import check_statuses
from rerail.client.installation import Installation
from rerail.client.status import services_of
from rerail.ledger import metrics as ledger
from rerail.ledger import schedules
from rerail.ledger.metrics import Total
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.metrics import Durations, Metrics, RunTotals, TableFigures
from rerail.storage import datasets, freshness


async def metrics(installation: Installation) -> Metrics:
    database, (_, catalog) = installation.database, await installation.catalog()
    bounds = await ledger.bounds(database)
    steps, by_action, by_target = [], defaultdict(list), defaultdict(list)
    for total in await ledger.totals(database, [*map(catalog.id_of, catalog.watched)]):
        if total.subject == "step":
            steps.append(total)
        else:
            by_action[total.action].append(total)
            by_target[total.target_id].append(total)
    runs = {name: by_target[catalog.id_of(name)] for name in catalog.watched}
    return Metrics(
        services=await services_of(database, catalog),
        schedules=await schedules.status(database),
        undo_bytes=await datasets.undo_bytes(database),
        tables=await _tables(database, catalog),
        executions={action: _by_status(totals) for action, totals in by_action.items()},
        runs={
            name: RunTotals(ended=_by_status(totals), durations=_durations(totals, bounds))
            for name, totals in runs.items()
        },
        steps=_by_status(steps),
        step_durations=_durations(steps, bounds),
        warnings=sum(it.warnings for it in steps),
        **await ledger.present(database),
    )


def _by_status(totals: Iterable[Total]) -> dict[str, int]:
    counts = Counter[str]()
    for total in totals:
        counts[total.status] += total.ended
    return counts


def _durations(totals: Sequence[Total], bounds: Sequence[float]) -> Durations:
    counts = [0] * len(bounds)
    for total in totals:
        if total.bucket is not None:
            counts[total.bucket] += total.ended
    return Durations(
        up_to=dict(zip(bounds, accumulate(counts), strict=True)),
        seconds=fsum(it.seconds for it in totals),
    )


async def _tables(database: Executor, catalog: Catalog) -> dict[str, TableFigures]:
    """Those that are built, in their projects' own schemas."""
    rows = {it["definition_id"]: it["rows"] for it in await datasets.row_counts(database)}
    writers = {
        catalog.id_of(table): [*map(catalog.id_of, stages)]
        for table, stages in catalog.writers.items()
        if rows.get(catalog.id_of(table)) is not None
    }
    found = {
        catalog.name_of(it["definition_id"]): it
        for it in await freshness.of_tables(database, writers)
    }
    checked = await check_statuses(database, catalog, {name: found[name]["id"] for name in found})
    return {
        name: TableFigures(
            rows=rows[it["definition_id"]],
            warnings=it["warnings"] + len(checked[name].warnings),
            refreshed_at=it["refreshed_at"],
            changed_at=it["changed_at"],
        )
        for name, it in found.items()
    }
