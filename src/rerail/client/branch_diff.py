"""How a branch differs from production: in its definitions, its columns and its rows."""

from difflib import unified_diff

from rerail.client.diff import in_one_snapshot
from rerail.client.installation import Installation
from rerail.client.status import stage_statuses
from rerail.coordinator.branches.promotion import plan_promotion
from rerail.definitions.changes import changes_between
from rerail.postgres import Session
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.diffs import DefinitionDiff, Diff, Excerpt, UnknownDiff, WrittenFile
from rerail.schemas.errors import RefusedError
from rerail.storage import surveys
from rerail.storage.differences import between
from rerail.words import some


async def branch_diff(installation: Installation, name: str, excerpt: Excerpt) -> Diff:
    (_, own), (_, production) = await installation.catalog(name), await installation.catalog()
    definitions = [
        DefinitionDiff(**dict(it), patch=_patch(production, own, it.name))
        for it in changes_between(production, own)
    ]

    async def compare(session: Session) -> Diff:
        return await _of_tables(session, own, excerpt)

    found = await in_one_snapshot(installation.database, compare)
    changes = {
        "definitions": tuple(definitions),
        "unknown": found.unknown if definitions else (),  # as after a promote, which clears it
        "notes": tuple(await _notes(installation, own)),
    }
    return found.model_copy(update=changes)


async def _of_tables(session: Session, own: Catalog, excerpt: Excerpt) -> Diff:
    assert own.branch is not None
    names, tables, unknown, files = own.branch.tables, [], [], []
    stages = [own.stages[it] for it in own.branch.reasons if own.stages[it].kind == "export"]
    ours = await surveys.survey(session, Addresses(own), stages, names)
    theirs = await surveys.survey(session, Addresses(own.without_branch), (), names)
    for name in (it for it in names if excerpt.includes(it, own.published_name(it))):
        new, last = ours.input(name), ours.standing(name, name).own
        if last and last.file:
            written = last.file.model_dump(include={"path", "sha256"})
            files.append(WrittenFile(**written, export=name, rows=last.rows, undone=False))
        elif new is None:
            unknown.append(UnknownDiff(table=name, reason="not built"))
        elif new.kind == "table":
            old = theirs.input(name) or new.model_copy(update={"built": False, "heap": None})
            found = await between(session, old, new, excerpt)
            if found.created or found.counts or found.columns:
                tables.append(found.model_copy(update={"table": name}))
    return Diff(branch=own.branch.name, tables=tables, unknown=unknown, files=files)


async def _notes(installation: Installation, own: Catalog) -> list[str]:
    assert own.branch is not None
    notes, tables = [], own.branch.tables
    statuses = await stage_statuses(installation.database, own, (), tables) if tables else []
    if stale := [it.name for it in statuses if it.stale]:
        notes.append(
            f"In the branch these are behind their inputs or definitions: {some(stale)}. So not "
            "every difference comes from the edit. Run it again."
        )
    if histories := [it for it in own.branch.forks if own.is_history(it)]:
        notes.append(
            f"A promote runs {some(histories)} once, on production's rows of that time. Rows from "
            "several runs here, or that production has written since, may differ from those above."
        )
    try:
        await plan_promotion(installation.warehouses, installation.versions, own, ())
    except RefusedError as refusal:
        notes.append(f"A promote would be refused. {refusal}")
    return notes


def _patch(production: Catalog, own: Catalog, name: str) -> str | None:
    """Of a stage's SQL."""

    def lines(catalog: Catalog, name: str) -> list[str]:
        selects = catalog.stages[name].selects.values() if name in catalog.stages else ()
        return [line for sql in selects for line in sql.text.splitlines()]

    old = lines(production, production.name_of(own.id_of(name)))
    return "\n".join([*unified_diff(old, lines(own, name), lineterm="")][2:]) or None
