"""A source's types and first rows, from the local definitions and with no server of Rerail's."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rerail.coordinator.planning.resolution import full_name
from rerail.definitions.discovery import require_projects
from rerail.definitions.loader import read_catalog
from rerail.schemas.catalog import SourceStage
from rerail.schemas.errors import UsageError
from rerail.schemas.previews import Preview


async def preview(name: str, projects: Sequence[Path], limit: int) -> Preview:
    """`projects` are projects, or folders of them."""
    if limit < 0:
        raise UsageError("The limit of a preview cannot be negative.")
    catalog = read_catalog(require_projects(projects))
    name = full_name(catalog, name)
    stage = catalog.stages.get(name)
    if not isinstance(stage, SourceStage):
        raise UsageError(f"{name} is not a source, and only a source can be previewed.")
    source = stage.definition
    if source.python:
        raise UsageError(
            f"{name} is a Python source, and previewing it would run its code. "
            f"To load it: rerail run {name}"
        )
    if source.postgres:
        from rerail.workers.sources.postgres import preview_postgres

        return await preview_postgres(source, limit)
    from rerail.workers.sources.preview import preview_files

    folder = Path(catalog.projects[stage.project].folder)
    return await asyncio.to_thread(preview_files, source, folder, limit)
