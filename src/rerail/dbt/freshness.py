"""Measures a source as `dbt source freshness` does."""

from typing import Any

from dbt.task.freshness import FreshnessRunner

from rerail.dbt.workshop import Workshop


def measure(workshop: Workshop, unique_id: str) -> dict[str, Any]:
    source = workshop.manifest.sources[unique_id]
    runner: Any = FreshnessRunner(workshop.config, workshop.adapter, source, 1, 1)
    found = runner.execute(source, workshop.manifest)
    if found.max_loaded_at.year == 1:  # which stands for no row
        return {"status": found.status}
    return {"status": found.status, "loaded_at": found.max_loaded_at, "age": found.age}
