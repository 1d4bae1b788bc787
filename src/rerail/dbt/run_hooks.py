"""Renders a project's `on-run-start` and `on-run-end` hooks."""

from typing import Any

from dbt.artifacts.schemas.results import RunStatus
from dbt.artifacts.schemas.run import RunResult
from dbt.hooks import get_hook_dict

from rerail.dbt.workshop import Workshop


def sql(workshop: Workshop, unique_id: str, built: list[str] | None) -> str:
    """`built` has the ids of the nodes of a run that has ended."""
    names: dict[str, Any] = {}
    if built is not None:
        nodes = [workshop.manifest.nodes[it] for it in built]
        names = {
            "results": [RunResult.from_node(it, RunStatus.Success, "OK") for it in nodes],
            "schemas": sorted({it.schema for it in nodes}),
            "database_schemas": sorted({(it.database, it.schema) for it in nodes}),
        }
    compiled = workshop.compile(workshop.node(unique_id), names)
    return str(get_hook_dict(compiled.compiled_code).get("sql") or "")
