"""The types and first rows of a source or a query, by the local definitions."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from rerail.client.installation import Installation
from rerail.coordinator.planning.resolution import full_name
from rerail.definitions.discovery import require_projects
from rerail.definitions.loader import read_catalog
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import DefinitionError, UsageError
from rerail.schemas.previews import Preview
from rerail.schemas.requests import Request
from rerail.schemas.stages import QueryStage, SourceStage


async def preview(
    name: str,
    projects: Sequence[Path],
    limit: int,
    params: Mapping[str, object] | None,
    connect: Callable[[], AbstractAsyncContextManager[Installation]],
    *,
    is_embedded: bool,
) -> Preview:
    """`projects` are projects, or folders of them. A source needs no server of Rerail's."""
    if limit < 0:
        raise UsageError("The limit of a preview cannot be negative.")
    values = Request.of("run", name, {"params": params}).params
    try:
        catalog = read_catalog(require_projects(projects))
    except DefinitionError:  # they may name projects that only the servers have
        if is_embedded:
            raise
    else:
        if isinstance(stage := _stage(catalog, name), SourceStage):
            return await _of_source(catalog, stage, limit)
    from rerail.client.local import Local
    from rerail.workers.query_preview import preview_query

    async with connect() as installation:
        local = await Local.of(installation, projects)
        catalog = read_catalog(local.folders, local.installed, local.retired)
        if isinstance(stage := _stage(catalog, name), SourceStage):
            return await _of_source(catalog, stage, limit)
        async with local.sandbox(catalog) as box:
            return await preview_query(box, stage, values, limit)


def _stage(catalog: Catalog, name: str) -> SourceStage | QueryStage:
    name = full_name(catalog, name)
    if not isinstance(stage := catalog.stages.get(name), SourceStage | QueryStage):
        raise UsageError(f"{name} is not a source or a query, and only those can be previewed.")
    return stage


async def _of_source(catalog: Catalog, stage: SourceStage, limit: int) -> Preview:
    source = stage.definition
    if source.hook:
        kind = "dlt" if source.dlt else "Python"
        raise UsageError(
            f"{stage.name} is a {kind} source, and previewing it would run its code. "
            f"To load it: rerail run {stage.name}"
        )
    folder = Path(catalog.projects[stage.project].folder)
    if source.database_url:
        from rerail.workers.sources.database.preview import preview_database

        return await preview_database(source, folder, limit)
    from rerail.workers.sources.preview import preview_files

    return await asyncio.to_thread(preview_files, source, folder, limit)
