"""What is known of the checks of the rows that readers see."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.storage import check_results


class CheckStatus(NamedTuple):
    warnings: list[str]
    unchecked: list[str]
    problems: dict[str, str]  # these two go by the checks' digests
    passed: set[str]


async def check_statuses(
    database: Executor, catalog: Catalog, datasets: Mapping[str, int]
) -> dict[str, CheckStatus]:
    """By name, of any table. `datasets` has the ids of those that are built."""
    checks = catalog.checks.by_table
    built = {name: datasets[name] for name in checks if name in datasets}
    found = await check_results.published(database, [*built.values()])
    results = {(it.dataset_id, it.digest): it for it in found}  # of several, the latest
    statuses = defaultdict[str, CheckStatus](lambda: CheckStatus([], [], {}, set()))
    for name, dataset in built.items():
        for check in checks[name]:
            result = results.get((dataset, check.digest))
            if result and result.problem:
                statuses[name].warnings.append(check.message(result.problem))
                statuses[name].problems[check.digest] = result.problem
            elif result is None or result.has_expired or (check.sql and check.sql.reads_clock):
                statuses[name].unchecked.append(check.label)
            else:
                statuses[name].passed.add(check.digest)
    return statuses
