"""The local definitions beside an installation's data, with nothing applied."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

from rerail.client.installation import Installation
from rerail.definitions.discovery import is_gone_from, require_projects
from rerail.definitions.loader import Installed
from rerail.schemas.catalog import Catalog
from rerail.schemas.stages import Stage
from rerail.storage import datasets
from rerail.workers.sandbox import Sandbox, sandbox


@dataclass(frozen=True)
class Local:
    url: str
    folders: list[Path]
    installed: Installed
    retired: list[str]
    has_tables: bool

    @classmethod
    async def of(cls, installation: Installation, dirs: Sequence[Path]) -> "Local":
        folders, installed = require_projects(dirs), Installed()
        if has_tables := await installation.has_tables():
            version, applied = await installation.versions.latest()
            with_tables = await datasets.with_tables(installation.database)
            installed = Installed(applied, version or 0, with_tables=with_tables)
        projects = installed.catalog.projects.values()
        retired = [it.name for it in projects if is_gone_from(dirs, it.folder)]
        return cls(installation.servers.database_url, folders, installed, retired, has_tables)

    def sandbox(self, catalog: Catalog) -> AbstractAsyncContextManager[Sandbox]:
        applied = self.installed.catalog
        edited = {
            name
            for name, stage in catalog.stages.items()
            if (before := applied.stages.get(applied.name_of(catalog.id_of(name)))) is None
            or _logic(before) != _logic(stage)
        }
        return sandbox(self.url, catalog, edited, is_installed=self.has_tables)


def _logic(stage: Stage) -> object:
    if stage.kind == "model":
        return stage.node.digest
    selects = [(sql.digest, sql.reads) for sql in stage.selects.values()]
    return selects or stage.definition.model_dump(mode="json")
