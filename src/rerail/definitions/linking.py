"""Turn a draft into a project: names in full, SQL bound, and the project's settings filled in."""

from rerail.definitions.checks import bind_checks, rebind_checks
from rerail.definitions.dbt.linking import link_models
from rerail.definitions.discovery import PROJECT_FILE, digest_of
from rerail.definitions.drafts import Draft
from rerail.definitions.namespace import Lookup
from rerail.definitions.processes import ProcessLinker
from rerail.definitions.stages import StageLinker
from rerail.definitions.tracks import has_same_stages, link_track, recheck_track
from rerail.schemas.base import Model
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Retention, Store, Track
from rerail.schemas.names import is_from_console
from rerail.schemas.projects import Project
from rerail.settings import VARIABLE


def link(draft: Draft, lookup: Lookup, applied: Catalog) -> Project:
    stages, stores, tracks, places, processes, checks = {}, {}, {}, {}, {}, {}
    stage_linker, process_linker = StageLinker(lookup, applied.stages), ProcessLinker(lookup)
    for entry in draft.entries.values():
        name, model = f"{draft.name}.{entry.name}", _inherit(entry.checked.model, draft.retention)
        if selects := bind_checks(entry, lookup):
            checks[name] = selects
        if entry.kind == "process":
            processes[name] = process_linker.link(name, entry)
        elif isinstance(model, Track):
            # One that is broken must not keep the console's others from being edited.
            is_left = is_from_console(name) and has_same_stages(model, applied.tracks.get(name))
            tracks[name] = model if is_left else link_track(entry, model, lookup)
            places[name] = entry.checked.place
        elif isinstance(model, Store):
            stores[name], places[name] = model, entry.checked.place
        elif model and (stage := stage_linker.link(name, entry, model)):
            stages[name] = stage
    project = Project(
        name=draft.name,
        folder=str(draft.folder),
        digest=digest_of(draft.files.texts),
        stages=stages,
        stores=stores,
        store_places={name: places[name] for name in stores},
        checks=checks,
        tracks=tracks,
        track_places={name: places[name] for name in tracks},
        processes=processes,
        strategies={n: it.model for n, it in draft.strategies.items() if not it.faulty},
        strategy_places={name: it.place for name, it in draft.strategies.items()},
        keep_history=draft.keep_history,
        on_problem=draft.on_problem,
        pools=draft.pools,
        dbt=draft.dbt.project if draft.dbt else None,
        dbt_bundle=draft.dbt.project.bundle if draft.dbt else None,
        sql_files=sorted(draft.files.sql_files),
        code=draft.code.texts,
        imports=sorted(draft.imports),
        variables=sorted(set(VARIABLE.findall(draft.files.texts.get(PROJECT_FILE, "")))),
    )
    return link_models(project, lookup)


def relink(project: Project, lookup: Lookup) -> Project:
    """A project that was applied before, now that others have changed around it."""
    for name, track in project.tracks.items():
        if not is_from_console(name):  # no edit of a file could mend that, so it is left broken
            recheck_track(name, track, project.track_places[name], lookup)
    stage_linker, process_linker = StageLinker(lookup), ProcessLinker(lookup)
    stages = {name: stage_linker.relink(stage) for name, stage in project.stages.items()}
    processes = {name: process_linker.relink(model) for name, model in project.processes.items()}
    checks = rebind_checks(project, lookup)
    changes = {"stages": stages, "processes": processes, "checks": checks}
    return link_models(project.model_copy(update=changes), lookup)


def _inherit(definition: Model | None, project: Retention) -> Model | None:
    if not isinstance(definition, Retention):
        return definition
    unset = Retention.model_fields.keys() - definition.model_fields_set
    return definition.model_copy(update={key: getattr(project, key) for key in unset})
