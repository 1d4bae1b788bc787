"""Works out which tables a branch needs of its own. Pure."""

from collections.abc import Callable, Collection, Iterable
from hashlib import sha256

from pydantic_core import to_json

from rerail.coordinator.planning.resolution import reach
from rerail.definitions.changes import changes_between, project_settings
from rerail.schemas.branches import Branch
from rerail.schemas.catalog import Catalog


def in_productions_folders(production: Catalog, catalog: Catalog) -> Catalog:
    """Data files are where production has them, whichever checkout the definitions came from."""

    def places(name: str) -> dict[str, object]:
        was = production.projects.get(production.name_of(catalog.id_of(name)))
        return was.model_dump(include={"folder", "former_folders"}) if was else {}

    return catalog.with_projects(
        project.model_copy(update=places(name)) for name, project in catalog.projects.items()
    )


def edits_lacked(base: Catalog, production: Catalog, catalog: Catalog) -> list[str]:
    """What production has edited since `base`, and `catalog` has otherwise.

    Where both have edited a definition, nothing tells whether the two edits were merged.
    """

    def differences(other: Catalog) -> set[str]:
        changes = changes_between(production, other)
        names = (name for it in changes for name in (it.name, it.renamed_from) if name)
        settings = project_settings(production).items() ^ project_settings(other).items()
        return {*names, *(project for project, _ in settings)}

    return sorted(differences(base) & differences(catalog))


def edited_stages(production: Catalog, catalog: Catalog) -> set[str]:
    """Those whose results, or whose checks, could be other than production's."""
    return {
        name
        for name in catalog.stages
        if _terms(catalog, name) != _terms(production, production.name_of(catalog.id_of(name)))
    }


def branch_for(
    name: str, catalog: Catalog, edited: Collection[str], built: Collection[str]
) -> Branch:
    """`built` are the tables that production has."""
    stages, writers = catalog.stages, catalog.writers

    def sharing(stage: str) -> Iterable[str]:
        return (writer for table in stages[stage].outputs for writer in writers[table])

    def following(stage: str) -> Iterable[str]:
        return (*catalog.readers[stage], *sharing(stage))

    def lacking(stage: str) -> Iterable[str]:
        unbuilt = (it for it in stages[stage].inputs if it not in built)
        return (*(writer for table in unbuilt for writer in writers[table]), *sharing(stage))

    reasons = dict.fromkeys(sorted(edited), "edited")
    reasons |= dict.fromkeys(reach(reasons, following), "downstream of an edit")
    reasons |= dict.fromkeys(reach(reasons, lacking), "an input that production has no table of")
    forked = _forked(catalog, reasons, sharing)
    behind = sorted({*forked, *reach(forked, _within(reasons, catalog.upstream.__getitem__))})
    terms = [(it, stages[it].outputs, _terms(catalog, it)) for it in behind]
    return Branch(
        name=name,
        base=None,
        edited=sorted(edited),
        reasons=reasons,
        tables=_stored_outputs(catalog, reasons),
        forks=[it for it in _stored_outputs(catalog, forked) if catalog.table(it)],
        fork_digest=sha256(to_json(terms)).hexdigest()[:12],
    )


def _forked(
    catalog: Catalog, own: Collection[str], sharing: Callable[[str], Iterable[str]]
) -> set[str]:
    """The stages that a first run would not give production's rows, and all that these follow.

    A history that reads in part has to find its place in its input, so that is forked too.
    """

    def builds_on_its_rows(name: str) -> bool:
        stage = catalog.stages[name]
        stores = (it for it in stage.outputs if it in catalog.stores)
        is_history = catalog.is_history(name) or any(map(catalog.keeps_former_histories, stores))
        return is_history or stage.load == "window"

    forked = {*filter(builds_on_its_rows, own)}
    in_part = [it for it in forked if catalog.stages[it].load != "all"]
    forked.update(reach(in_part, _within(own, catalog.upstream.__getitem__)))
    return forked | {*reach(forked, sharing)}


def _within(
    stages: Collection[str], neighbours: Callable[[str], Iterable[str]]
) -> Callable[[str], Iterable[str]]:
    return lambda stage: (it for it in neighbours(stage) if it in stages)


def _stored_outputs(catalog: Catalog, stages: Iterable[str]) -> list[str]:
    outputs = {table for stage in stages for table in catalog.stages[stage].outputs}
    return sorted(it for it in outputs if not catalog.is_virtual(it))


def _terms(catalog: Catalog, name: str) -> object:
    """By id, so that a rename is no edit."""
    if (stage := catalog.stages.get(name)) is None:
        return None

    def of(table: str) -> object:
        settings, checks = catalog.table(table), catalog.projects[stage.project].checks
        return (
            stage.contracts[table],
            settings and (settings.checks, settings.indexes),
            [it.digest for it in checks.get(table, ())],
            catalog.checks.test_digests(table),
            sorted(map(catalog.id_of, catalog.writers[table])),
        )

    return {catalog.id_of(table): of(table) for table in stage.outputs}
