"""Proposes a project that loads the tables of a database."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from rerail.definitions.combinations import has_password
from rerail.definitions.discovered import discovery_yaml
from rerail.definitions.project_names import project_name_for
from rerail.schemas.discoveries import Discovery, LeftOut
from rerail.schemas.errors import NotFoundError
from rerail.workers.sources.database.discovery.finding import find
from rerail.workers.sources.database.discovery.proposals import propose
from rerail.workers.sources.database.discovery.stage_names import identifier, stage_names
from rerail.workers.sources.database.discovery.tables import FoundTable


async def discover(
    url: str, folder: Path, schemas: Sequence[str], tables: Sequence[str], *, views: bool
) -> Discovery:
    """`folder` is the project's, which a path in the URL is relative to."""
    key, database = await find(url, folder)
    variable, notes = None, []
    if has_password(url):
        variable = f"{identifier(database.name).upper() or 'SOURCE'}_URL"
        url = f"${{{variable}}}"
        notes.append(f"The URL has a password, so it is not shown. Set {variable} to it.")
    sources, left_out = [], []
    for name, table in zip(stage_names(database), database.tables, strict=True):
        if not (_matches(table.schema, schemas) and _matches(table.name, tables)):
            continue
        if reason := _reason_to_leave_out(table, views=views):
            left_out.append(LeftOut(table=table.written, reason=reason))
        else:
            late = database.sees_late_commits
            sources.append(propose(name, table, {key: url}, sees_late_commits=late))
    if not (sources or left_out):
        which = " that matches" if schemas or tables else ""
        raise NotFoundError(f"The database shows no table{which}.")
    found = Discovery(
        project=project_name_for(folder) or "discovered",
        sources=sources,
        left_out=left_out,
        notes=notes,
        variable=variable,
    )
    return found.model_copy(update={"yaml": discovery_yaml(found)})


def _matches(name: str, patterns: Sequence[str]) -> bool:
    if isinstance(patterns, str):
        patterns = [patterns]
    return not patterns or any(name == it or fnmatchcase(name, it) for it in patterns)


def _reason_to_leave_out(table: FoundTable, *, views: bool) -> str | None:
    if table.is_view and not views:
        return "it is a view, which --views would list"
    return table.obstacle or (None if table.columns else "it has no columns")
