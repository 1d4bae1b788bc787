"""One project's folder, checked as far as is possible without looking at the others."""

from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from rerail.definitions.code import Code, read_code
from rerail.definitions.combinations import notification_faults, settle
from rerail.definitions.defaults import KindDefaults, read_defaults
from rerail.definitions.discovery import PROJECT_FILE, query_files
from rerail.definitions.document import Mapping, Text, UnreadableError, Value, read_document
from rerail.definitions.files import Files, WrittenSql, named_file
from rerail.definitions.problems import MAX_STAGES, Problems
from rerail.definitions.validation import Checked, check
from rerail.schemas.base import Model
from rerail.schemas.dbt import DbtSettings
from rerail.schemas.definitions import (
    Analysis,
    Defaults,
    Export,
    ProjectFile,
    Query,
    Retention,
    Source,
    Store,
    Track,
)
from rerail.schemas.names import CONSOLE_PROJECT
from rerail.schemas.processes import Process, Task
from rerail.schemas.selects import Place
from rerail.schemas.stages import ModelStage
from rerail.schemas.strategies import DataStrategy
from rerail.schemas.values import check_name

if TYPE_CHECKING:
    from rerail.definitions.dbt.models import DbtDraft

BUILD_TRACK = "build"
STAGE_KINDS = ("source", "query", "model", "analysis", "export")
_SECTIONS: dict[str, tuple[str, type[Model]]] = {
    "sources": ("source", Source),
    "queries": ("query", Query),
    "stores": ("store", Store),
    "analyses": ("analysis", Analysis),
    "exports": ("export", Export),
    "tracks": ("track", Track),
    "processes": ("process", Process),
}
_SET_BY_THE_SOURCE = {
    *("table_strategy", "history", "key", "latest_by"),
    *("deleted_when", "delete_missing", "track_columns", "untracked_values", "new_columns"),
}


@dataclass
class Entry:
    """A named definition. It holds its name even when faulty, so its readers are not blamed."""

    kind: str
    name: str
    checked: Checked[Model]
    sql: dict[str, WrittenSql] = field(default_factory=dict)  # by key: sql, when, or an output
    checks: list[WrittenSql] = field(default_factory=list)
    tasks: dict[str, "Entry"] = field(default_factory=dict)
    stage: ModelStage | None = None  # of a dbt project

    @property
    def label(self) -> str:
        return f"{self.kind.title()} {self.name}"


@dataclass
class Draft:
    files: Files
    name: str
    place: Place
    renamed_from: str | None = None
    retention: Retention = field(default_factory=Retention)
    entries: dict[str, Entry] = field(default_factory=dict)
    strategies: dict[str, Checked[DataStrategy]] = field(default_factory=dict)
    tests: Mapping = field(default_factory=Mapping)  # as written; checked once stages are linked
    keep_history: float | None = None
    on_problem: tuple[str, ...] = ()
    pools: dict[str, int] = field(default_factory=dict)  # by full name
    has_faulty_pools: bool = False
    code: Code = field(default_factory=lambda: Code({}))
    imports: set[str] = field(default_factory=set)
    dbt: "DbtDraft | None" = None
    is_complete: bool = True  # False if a problem may have hidden some of its names

    @property
    def folder(self) -> Path:
        return self.files.folder


def read_draft(folder: Path, likely_name: str, problems: Problems) -> Draft:
    """`likely_name` stands in if the file is too broken to give the project's name."""
    return _FolderReader(folder, likely_name, problems).read()


def read_console_draft(source: str, problems: Problems) -> Draft:
    return _FolderReader(Path(CONSOLE_PROJECT), CONSOLE_PROJECT, problems, source).read()


def refuse_too_many(stages: int, place: Place, problems: Problems) -> None:
    if stages > MAX_STAGES:
        problems.add(place, f"An installation is limited to {MAX_STAGES:,} stages, not {stages:,}.")
        problems.raise_if_any()


class _FolderReader:
    def __init__(
        self, folder: Path, likely_name: str, problems: Problems, source: str | None = None
    ) -> None:
        """Given the `source` of the project's file, it reads nothing from the disk."""
        self._files = Files(folder, problems)
        self._is_on_disk = source is None
        if source is not None:
            self._files.texts[PROJECT_FILE] = source
        self._problems = problems
        self._draft = Draft(self._files, likely_name, self._files.place(PROJECT_FILE))
        self._defaults: dict[str, KindDefaults] = {}

    def read(self) -> Draft:
        draft = self._draft
        document = self._document()
        if document is None:
            draft.is_complete = False
            return draft
        sections = {
            key: value for key in _SECTIONS if isinstance(value := document.get(key), Mapping)
        }
        stages = sum(len(sections[key]) for key in sections if _SECTIONS[key][0] in STAGE_KINDS)
        refuse_too_many(stages, draft.place, self._problems)

        # Each entry is checked alone, so that a fault in one hides nothing about the rest.
        document.update(dict.fromkeys(sections))
        self._read_defaults(document.get("defaults"))
        self._read_strategies(document)
        if isinstance(tests := document.get("tests"), Mapping):
            draft.tests, document["tests"] = tests, None
        settings = self._read_settings(document)
        written = [(s.lines[name], key, name) for key, s in sections.items() for name in s]
        for line, key, name in sorted(written):
            self._add(key, name, sections[key][name], self._files.place(PROJECT_FILE, line))
        own_files = self._add_query_files() if self._is_on_disk else {}
        self._settle()
        self._add_stores_for_rejects()
        for entry in draft.entries.values():
            self._attach_sql(entry, own_files)
        if settings.model and settings.model.dbt and self._is_on_disk:
            self._add_dbt(settings.model.dbt, document.get("dbt"), settings.at("dbt"))
        draft.code, draft.imports = read_code(self._files, self._hooks())
        return draft

    def _document(self) -> Mapping | None:
        place = self._draft.place
        source = self._files.text(PROJECT_FILE, place)
        if source is None:
            return None
        try:
            document = read_document(source, place.file, self._problems)
        except UnreadableError as error:
            self._problems.add(self._files.place(PROJECT_FILE, error.line), str(error))
            return None
        if isinstance(document, Mapping):
            return document
        self._problems.add(place, "The file must be a mapping that starts with `project: NAME`.")
        return None

    def _read_defaults(self, written: Value) -> None:
        if not isinstance(written, Mapping):
            return
        for section in written.keys() & Defaults.model_fields:
            place = self._files.place(PROJECT_FILE, written.lines[section])
            model, value = _SECTIONS[section][1], written[section]
            self._defaults[section] = read_defaults(model, value, section, place, self._problems)
            written[section] = None

    def _read_strategies(self, document: Mapping) -> None:
        if not isinstance(written := document.get("data_strategies"), Mapping):
            return
        document["data_strategies"] = None
        for name, value in written.items():
            place = self._files.place(PROJECT_FILE, written.lines[name])
            self._check_name(name, place)
            label = f"Data strategy {name}"
            checked = check(DataStrategy, value, label, place, self._problems)
            self._draft.strategies[name] = settle(checked, label, self._problems)

    def _read_settings(self, document: Mapping) -> Checked[ProjectFile]:
        draft = self._draft
        settings = check(ProjectFile, document, "The project", draft.place, self._problems)
        draft.place = settings.at("project")
        draft.retention = settings.model or draft.retention
        if isinstance(name := document.get("project"), Text):
            draft.name = name.lower()
            if draft.name == CONSOLE_PROJECT and self._is_on_disk:
                text = f"The project name {name} is reserved for the web console. Choose another."
                self._problems.add(draft.place, text)
        if model := settings.model:
            draft.renamed_from, draft.on_problem = model.renamed_from, model.on_problem
            draft.keep_history = model.keep_history
            for path, text in notification_faults(model.on_problem, "on_problem"):
                self._problems.add(settings.at(*path), f"The project {text}")
            draft.pools = {f"{draft.name}.{pool}": size for pool, size in model.pools.items()}
        draft.has_faulty_pools = model is None or "pools" in settings.faulty
        # Names may be hiding under a misspelt or wrongly indented section.
        if any(
            isinstance(document.get(key), Mapping | list) for key in settings.faulty - {"defaults"}
        ):
            draft.is_complete = False
        return settings

    def _add_dbt(self, settings: DbtSettings, written: Value, place: Place) -> None:
        from rerail.definitions.dbt.models import read_dbt  # other projects do not pay for it
        from rerail.definitions.dbt.variables import typed

        if settings.vars and isinstance(written, Mapping):
            settings = settings.model_copy(update={"vars": typed(written["vars"])})
        draft = self._draft
        draft.dbt = read_dbt(draft.name, draft.folder, settings, place, self._problems)
        if draft.dbt is None:
            draft.is_complete = False
            return
        for stage in draft.dbt.stages.values():
            checked: Checked[Model] = Checked(stage.place, Mapping(), stage.definition)
            self._enter(Entry("model", stage.name.partition(".")[2], checked, stage=stage))
        if draft.dbt.stages and BUILD_TRACK not in draft.entries:
            track = Track(roots=("fqn:*",))
            self._enter(Entry("track", BUILD_TRACK, Checked(place, Mapping(), track)))

    def _enter(self, entry: Entry) -> None:
        if (first := self._draft.entries.setdefault(entry.name, entry)) is not entry:
            text = f"The name {entry.name} is taken by the {first.kind} at {first.checked.place}."
            self._problems.add(entry.checked.place, text)

    def _check_name(self, name: str, place: Place) -> None:
        try:
            check_name(name)
        except ValueError as error:
            self._problems.add(place, f"The name {name!r} {error}.")

    def _add(self, section: str, name: str, value: Value, place: Place) -> None:
        kind, model = _SECTIONS[section]
        self._check_name(name, place)
        label = f"{kind.title()} {name}"
        tasks = self._tasks(name, value) if kind == "process" else {}
        if defaults := self._defaults.get(section):
            checked = defaults.check(model, value, label, place, self._problems)
        else:
            parts: dict[str, object] = {"tasks": dict.fromkeys(tasks, Task())} if tasks else {}
            checked = check(model, value, label, place, self._problems, parts=parts)
        self._enter(Entry(kind, name, checked, tasks=tasks))

    def _tasks(self, process: str, value: Value) -> dict[str, Entry]:
        written = value.get("tasks") if isinstance(value, Mapping) else None
        if not isinstance(written, Mapping):
            return {}
        tasks = {}
        for name, task in written.items():
            title, place = (
                f"{name} of {process}",
                self._files.place(PROJECT_FILE, written.lines[name]),
            )
            checked = check(Task, task, f"Task {title}", place, self._problems)
            tasks[name] = Entry("task", title, checked)
        return tasks

    def _add_query_files(self) -> dict[str, str]:
        """Each queries/NAME.sql, by name."""
        entries = self._draft.entries
        own_files = {PurePosixPath(file).stem: file for file in query_files(self._files.folder)}
        for name, file in own_files.items():
            if name not in entries or entries[name].kind != "query":
                self._add("queries", name, None, self._files.place(file))
        return own_files

    def _settle(self) -> None:
        entries = self._draft.entries
        fed_in_part = {
            table.removeprefix(f"{self._draft.name}.")
            for name, entry in entries.items()
            if isinstance(model := entry.checked.model, Query | Analysis)
            if any(it.load != "all" for it in model.inputs.values())
            for table in (model.outputs if isinstance(model, Analysis) else [name])
        }
        for name, entry in entries.items():
            entry.checked = settle(
                entry.checked, entry.label, self._problems, is_fed_in_part=name in fed_in_part
            )

    def _add_stores_for_rejects(self) -> None:
        """One that is not declared takes no defaults, so that its raw text is granted to nobody."""
        entries = self._draft.entries
        for entry in [*entries.values()]:
            if not (isinstance(source := entry.checked.model, Source) and source.bad_rows):
                continue
            name, place = source.bad_rows.to, entry.checked.at("bad_rows", "to")
            implied = Entry("store", name, Checked(place, Mapping(), Store()))
            store = entries.setdefault(name, implied)
            if store.kind != "store":
                text = f"sends its bad rows to {name}, which is taken by the {store.kind}"
                self._problems.add(place, f"{entry.label} {text} at {store.checked.place}.")
                without = source.model_copy(update={"bad_rows": None})
                entry.checked = replace(entry.checked, model=without)
            elif isinstance(settings := store.checked.model, Store):
                for key in sorted(
                    _SET_BY_THE_SOURCE & store.checked.written.keys() - store.checked.inherited
                ):
                    text = f"takes bad rows, which follow their source, so it cannot have {key}."
                    self._problems.add(store.checked.at(key), f"{store.label} {text}")
                kept = settings.model_dump(exclude=_SET_BY_THE_SOURCE, exclude_unset=True)
                store.checked = replace(store.checked, model=Store.model_validate(kept))

    def _attach_sql(self, entry: Entry, own_files: dict[str, str]) -> None:
        model, written = entry.checked.model, entry.checked.written
        if entry.kind == "query" and "sql" not in entry.checked.faulty:
            self._attach_query(entry, own_files)
        if isinstance(model, Source) and model.database_url and model.sql:
            self._attach(entry, "sql", written["sql"])
        if entry.kind == "analysis" and isinstance(outputs := written.get("outputs"), Mapping):
            for store, value in outputs.items():
                self._attach(entry, store, value)
        if isinstance(checks := written.get("checks"), list):
            values = (item.get("sql") for item in checks if isinstance(item, Mapping))
            selects = (self._files.sql(v) for v in values if isinstance(v, Text) and v)
            entry.checks = [sql for sql in selects if sql]
        for task in entry.tasks.values():
            if "when" not in task.checked.faulty:
                self._attach(task, "when", task.checked.written.get("when"))

    def _attach(self, entry: Entry, key: str, value: Value) -> None:
        if isinstance(value, Text) and (sql := self._files.sql(value)):
            entry.sql[key] = sql

    def _attach_query(self, entry: Entry, own_files: dict[str, str]) -> None:
        value, place = entry.checked.written.get("sql"), entry.checked.at("sql")
        own_file = own_files.get(entry.name)
        if isinstance(value, Text):
            if own_file and own_file != named_file(value):
                text = f"{entry.label} has SQL both here and in {own_file}. Keep one."
                self._problems.add(place, text)
            self._attach(entry, "sql", value)
        elif own_file is None:
            home, wanted = self._draft.name, f"queries/{entry.name}.sql"
            near = self._problems.near(entry.name, (f"{home}.{name}" for name in own_files), home)
            self._problems.add(place, f"{entry.label} needs the key sql, or a file {wanted}.{near}")
        elif sql := self._files.sql_file(own_file, place):
            entry.sql["sql"] = sql

    def _hooks(self) -> list[str]:
        return [
            hook
            for entry in self._draft.entries.values()
            for part in (entry, *entry.tasks.values())
            for key in ("python", "dlt", "undo")
            if (hook := getattr(part.checked.model, key, None))
        ]
