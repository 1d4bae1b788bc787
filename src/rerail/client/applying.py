"""Makes project folders the next version of the definitions, unless that would harm a history."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from rerail.client.installation import Installation
from rerail.client.syntax import check_syntax
from rerail.coordinator.planning.edits import Edits
from rerail.coordinator.planning.resolution import why_broken
from rerail.definitions.changes import changes_between
from rerail.definitions.contracts import undeclared_histories
from rerail.definitions.dbt.packing import packed
from rerail.definitions.discovery import is_gone_from, require_projects
from rerail.definitions.loader import Installed, load_catalog
from rerail.definitions.moves import moves_between, with_former_folders
from rerail.definitions.problems import Problems
from rerail.ledger import bundles, destinations
from rerail.ledger.versions import Revision
from rerail.postgres import Session
from rerail.schemas.acceptance import accepted_id, accepting
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import ConflictError, StepError
from rerail.schemas.names import is_from_console
from rerail.schemas.reports import Applied
from rerail.storage import datasets, user_views
from rerail.storage.renaming import follow_names


async def apply(
    installation: Installation, dirs: Sequence[Path], accept: Collection[str], *, dry_run: bool
) -> Applied:
    folders = require_projects(dirs)
    if dry_run and not await installation.has_tables():
        first = load_catalog(folders)
        async with installation.database.transaction(may_idle=True) as session:
            await check_syntax(session, Catalog(), first)
        return report(None, True, Catalog(), first, folders)
    if not dry_run:
        await installation.check(create=True)
    async with installation.versions.revision() as revision:
        problems = Problems()
        before, after = revision.before, await loaded(revision, dirs, problems)
        accepted = {accepted_id(name, before, after) for name in accept}
        after = with_former_folders(before, after, accepted)
        after = accepting(before, after, accepted, (revision.version or 0) + 1)
        edits = Edits(installation.warehouses, before, after, accepted)
        for harm in await edits.harms():
            problems.add(*harm)
        problems.raise_if_any()
        if dry_run:
            version, changed = revision.version, revision.differs_from(after)
        else:
            await store_bundles(revision.session, after)
            version, changed = await revision.store(after)
            try:
                await follow_names(revision.session, before, after)
            except StepError as error:
                raise ConflictError(str(error)) from None
    return report(version, changed, before, after, folders, edits, problems.warnings)


async def loaded(
    revision: Revision, dirs: Sequence[Path], problems: Problems | None = None
) -> Catalog:
    """Production's definitions, with those of these folders in place of theirs."""
    before = revision.before
    retired = [it.name for it in before.projects.values() if is_gone_from(dirs, it.folder)]
    after = load_catalog(require_projects(dirs), await _installed(revision), retired, problems)
    await check_syntax(revision.session, before, after)
    return after


async def store_bundles(session: Session, catalog: Catalog) -> None:
    for project in catalog.projects.values():
        if project.dbt and not await bundles.keep(session, project.dbt.bundle):
            await bundles.store(session, project.dbt.bundle, packed(project))


async def _installed(revision: Revision) -> Installed:
    session, catalog = revision.session, revision.before
    return Installed(
        catalog,
        revision.version or 0,
        await destinations.used_strategies(session),
        await datasets.with_tables(session),
        await user_views.over_tables(session, catalog.projects),
    )


def report(
    version: int | None,
    changed: bool,
    before: Catalog,
    after: Catalog,
    folders: Sequence[Path],
    edits: Edits | None = None,
    warnings: Sequence[str] = (),
) -> Applied:
    projects = [it.name for it in after.projects.values() if Path(it.folder) in folders]
    rebuilds = edits.rebuilds if edits else {}
    changes = [
        it.model_copy(update={"rebuild": rebuilds.get(it.name)}) if it.change != "removed" else it
        for it in (changes_between(before, after) if changed else ())
    ]
    present = {*map(after.id_of, after.projects)}
    return Applied(
        version=version,
        changed=changed,
        projects=projects,
        retired=[name for name in before.projects if before.id_of(name) not in present],
        moved=[*moves_between(before, after)],
        changes=changes,
        warnings=[
            *warnings,
            *undeclared_histories(after, projects),
            *(edits.warnings if edits else ()),
            *_broken_tracks(after),
        ],
    )


def _broken_tracks(catalog: Catalog) -> Iterator[str]:
    for name in filter(is_from_console, catalog.tracks):
        if why := why_broken(catalog, name):
            yield f"The console's track {name} is broken. {why}"
