"""Turn a draft into a project: names in full, SQL bound, and the project's settings filled in."""

import hashlib
import json

from rerail.definitions.binding import Binder
from rerail.definitions.discovery import digest_of
from rerail.definitions.drafts import Draft, Entry, WrittenSql
from rerail.definitions.namespace import Namespace, qualified
from rerail.definitions.problems import Problems
from rerail.schemas.base import Model
from rerail.schemas.catalog import (
    ExportStage,
    Place,
    Project,
    QueryStage,
    SourceStage,
    Sql,
    Stage,
    is_pattern,
    matching,
)
from rerail.schemas.definitions import (
    Export,
    Input,
    Query,
    Retention,
    Source,
    TableSettings,
    Track,
)
from rerail.schemas.step_settings import StepSettings

# A query's `sql` and `inputs` count as they are resolved, not as they are spelled.
_NOT_IN_FINGERPRINT = {
    *Retention.model_fields,
    *StepSettings.model_fields,
    "shared",
    "sql",
    "inputs",
}


class Linker:
    def __init__(self, home: str, namespace: Namespace, problems: Problems) -> None:
        self._home = home
        self._namespace = namespace
        self._problems = problems

    def link(self, draft: Draft) -> Project:
        stages: dict[str, Stage] = {}
        tracks: dict[str, Track] = {}
        track_places: dict[str, Place] = {}
        for entry in draft.entries.values():
            name, model = f"{self._home}.{entry.name}", entry.checked.model
            if isinstance(model, Track):
                tracks[name], track_places[name] = self._track(entry, model), entry.checked.place
            elif model and (stage := self._stage(name, entry, model, draft.retention)):
                stages[name] = stage
        return Project(
            name=self._home,
            folder=str(draft.folder),
            digest=digest_of(draft.texts),
            stages=stages,
            tracks=tracks,
            track_places=track_places,
            sql_files=tuple(sorted(set(draft.sql_files))),
        )

    def recheck(self, project: Project) -> Project:
        """A project that was applied before, now that others have changed around it."""
        stages = dict(project.stages)
        for name, stage in project.stages.items():
            label = f"The applied {stage.kind} {name}"
            if stage.kind == "query" and self._namespace.projects.intersection(
                stage.sql.other_schemas
            ):
                stages[name] = self._rebind(stage, label)
                continue
            for read in stage.inputs:
                self._namespace.input(read, self._home, stage.place, label)
        for name, track in project.tracks.items():
            for entry in (*track.roots, *track.exclude):
                if not is_pattern(entry):
                    place, who = project.track_places[name], f"The applied track {name} names"
                    self._namespace.stage(entry.removeprefix("+"), self._home, place, who)
        return project.model_copy(update={"stages": stages})

    def _stage(self, name: str, entry: Entry, model: Model, project: Retention) -> Stage | None:
        definition = _inherit(model, project)
        place = entry.checked.place
        if isinstance(definition, TableSettings):
            self._check_key(entry, definition)
        match definition:
            case Source():
                fingerprint = _fingerprint(definition)
                return SourceStage(
                    name=name, place=place, definition=definition, fingerprint=fingerprint
                )
            case Query():
                return self._query(name, entry, definition)
            case Export():
                return self._export(name, entry, definition)
        raise AssertionError(definition)

    def _check_key(self, entry: Entry, table: TableSettings) -> None:
        if table.key or "key" in entry.checked.faulty:
            return
        if table.table_strategy == "merge":
            text = f"{entry.label} has table_strategy merge but no key. Add `key: [COLUMN]`."
            self._problems.add(entry.checked.at("table_strategy"), text)
        elif table.latest_by:
            text = f"{entry.label} has latest_by but no key. Add `key: [COLUMN]`."
            self._problems.add(entry.checked.at("latest_by"), text)

    def _query(self, name: str, entry: Entry, query: Query) -> QueryStage | None:
        checked = entry.checked
        listed = {
            full: load
            for read, load in query.inputs.items()
            if (
                full := self._namespace.input(
                    read, self._home, checked.at("inputs", read), entry.label
                )
            )
        }
        if entry.sql is None:
            return None
        has_inputs = "inputs" in checked.written or "inputs" in checked.faulty
        binder = Binder(self._home, entry.label, self._namespace, self._problems)
        sql = binder.bind(entry.sql, list(listed) if has_inputs else None)
        return _query_stage(name, checked.place, query, sql, listed) if sql else None

    def _rebind(self, stage: QueryStage, label: str) -> QueryStage:
        """What it read as someone else's schema is now a project."""
        listed = {
            full: load
            for read, load in stage.definition.inputs.items()
            if (full := self._namespace.input(read, self._home, stage.place, label))
        }
        binder = Binder(self._home, label, self._namespace, self._problems)
        sql = binder.bind(WrittenSql(stage.sql.text, stage.sql.place), list(listed))
        return _query_stage(stage.name, stage.place, stage.definition, sql or stage.sql, listed)

    def _export(self, name: str, entry: Entry, export: Export) -> ExportStage | None:
        read = self._namespace.input(
            export.input, self._home, entry.checked.at("input"), entry.label
        )
        if read is None:
            return None
        export = export.model_copy(update={"input": read})
        return ExportStage(
            name=name,
            place=entry.checked.place,
            inputs={read: Input()},
            definition=export,
            fingerprint=_fingerprint(export),
        )

    def _track(self, entry: Entry, track: Track) -> Track:
        roots: dict[str, str] = {}  # each stage, and how it is written as a root
        for root in track.roots:
            place, who = entry.checked.at("roots", root), f"{entry.label} has the root"
            if name := self._namespace.stage(root.removeprefix("+"), self._home, place, who):
                roots[name] = f"+{name}" if root.startswith("+") else roots.get(name, name)
        exclude = []
        for name in track.exclude:
            place = entry.checked.at("exclude", name)
            # A pattern need not match yet: it may be meant for a project that is applied later.
            if not is_pattern(name):
                self._namespace.stage(name, self._home, place, f"{entry.label} excludes")
            exclude.append(qualified(name, self._home))
            for root in matching(exclude[-1], roots):
                text = f"{entry.label}: {root} is both a root and excluded. Remove one of the two."
                self._problems.add(place, text)
        names = {"roots": tuple(roots.values()), "exclude": tuple(dict.fromkeys(exclude))}
        return track.model_copy(update=names)


def _inherit(definition: Model, project: Retention) -> Model:
    unset = Retention.model_fields.keys() - definition.model_fields_set
    return definition.model_copy(update={key: getattr(project, key) for key in unset})


def _query_stage(
    name: str, place: Place, query: Query, sql: Sql, listed: dict[str, Input]
) -> QueryStage:
    inputs = {
        read: listed.get(read, Input()) for read in sorted({*sql.relations.values(), *listed})
    }
    loads = {
        read: load.model_dump(mode="json", exclude_defaults=True) for read, load in inputs.items()
    }
    return QueryStage(
        name=name,
        place=place,
        inputs=inputs,
        definition=query,
        sql=sql,
        fingerprint=_fingerprint(query, sql=sql.text.strip(), inputs=loads),
    )


def _fingerprint(definition: Model, **resolved: object) -> str:
    # Without defaults, so that a key added by a later release changes no fingerprint.
    settings = definition.model_dump(
        mode="json", exclude=_NOT_IN_FINGERPRINT, exclude_defaults=True
    )
    return hashlib.sha256(json.dumps(settings | resolved, sort_keys=True).encode()).hexdigest()[:32]
