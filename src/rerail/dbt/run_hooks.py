"""Renders a project's `on-run-start` and `on-run-end` hooks."""

from collections.abc import Iterator
from typing import Any

from dbt.artifacts.schemas.results import NodeStatus
from dbt.artifacts.schemas.run import RunResult
from dbt.hooks import get_hook_dict

from rerail.dbt.workshop import Workshop

Results = dict[str, tuple[str, int | None]]  # by unique id: the status, and the failures


def sql(workshop: Workshop, unique_id: str, results: Results | None) -> str:
    """There are `results` once the run has ended."""
    names: dict[str, Any] = {}
    if results is not None:
        ended = [*_as_dbt_has_them(workshop.manifest, results)]
        built = [it.node for it in ended if getattr(it.node, "is_relational", False)]
        names = {
            "results": ended,
            "schemas": sorted({it.schema for it in built}),
            "database_schemas": sorted({(it.database, it.schema) for it in built}),
        }
    compiled = workshop.compile(workshop.node(unique_id), names)
    return str(get_hook_dict(compiled.compiled_code).get("sql") or "")


def _as_dbt_has_them(manifest: Any, results: Results) -> Iterator[Any]:
    for unique_id, (status, failures) in results.items():
        if node := manifest.nodes.get(unique_id) or manifest.unit_tests.get(unique_id):
            result: Any = RunResult.from_node(node, NodeStatus(status), None)
            result.failures = failures
            yield result
