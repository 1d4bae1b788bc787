"""Applies project folders to a branch alone."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rerail.client.applying import loaded, report, store_bundles
from rerail.client.installation import Installation
from rerail.definitions.branching import (
    branch_for,
    edited_stages,
    edits_lacked,
    in_productions_folders,
)
from rerail.definitions.discovery import require_projects
from rerail.ledger import branches, versions
from rerail.ledger.versions import Revision
from rerail.schemas.branches import checked_name
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.reports import Applied
from rerail.storage import datasets
from rerail.storage.branches import outdated


async def apply_to_branch(
    installation: Installation, name: str, dirs: Sequence[Path], *, dry_run: bool
) -> Applied:
    version, former, production, catalog = await store_branch(
        installation, name, dirs, dry_run=dry_run
    )
    assert catalog.branch is not None
    applied = report(
        version, True, production, catalog, [Path(it.folder) for it in catalog.projects.values()]
    )
    changes = {"branch": name, "changed": dry_run or version != former}
    return applied.model_copy(update=changes)


class Stored(NamedTuple):
    version: int | None
    former: int | None
    production: Catalog
    catalog: Catalog


async def store_branch(
    installation: Installation, name: str, dirs: Sequence[Path], *, dry_run: bool = False
) -> Stored:
    try:
        checked_name(name)
    except ValueError as error:
        raise UsageError(f"Bad request: {error}.") from None
    require_projects(dirs)
    await installation.check(create=True)
    # Without the lock on the definitions, which an apply to production would wait for.
    async with installation.database.transaction(may_idle=True) as session:
        production = Revision(session, *await installation.versions.latest(session))
        former, local = await branches.version(session, name), await loaded(production, dirs)
        catalog = await _as_branch(installation, production, name, former, local)
        version = former
        if not dry_run:
            await store_bundles(session, local)
            version = await versions.store_aside(session, name, catalog)
            await branches.save(
                session, name, version, catalog.branch.base if catalog.branch else None
            )
    return Stored(version, former, production.before, catalog)


async def _as_branch(
    installation: Installation, production: Revision, name: str, former: int | None, local: Catalog
) -> Catalog:
    session, catalogs = production.session, installation.versions
    catalog = in_productions_folders(production.before, local)
    was = (await catalogs.catalog(former, session)).branch
    base, lacks = production.version, []
    if was and was.base != base:
        known = await versions.promoted_from(session, name, was.base) or was.base
        lacks = edits_lacked(await catalogs.catalog(known, session), production.before, catalog)
        base = known if lacks else base
    # Embedded, any other command applies the files to production, whose tables then lag behind.
    lagging = catalog.stages if installation.is_embedded else was.edited if was else ()
    edited = edited_stages(production.before, catalog)
    edited |= await outdated(session, catalog, catalog.stages.keys() & {*lagging} - edited)
    built = await datasets.built(session, catalog, catalog.writers)
    branch = branch_for(name, catalog, edited, built)
    return catalog.as_branch(branch.model_copy(update={"base": base, "lacks": tuple(lacks)}))
