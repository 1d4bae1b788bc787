"""One project's folder, checked as far as is possible without looking at the others."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from rerail.definitions.discovery import PROJECT_FILE, query_files, read_text
from rerail.definitions.document import Mapping, Text, UnreadableError, Value, read_document
from rerail.definitions.problems import MAX_STAGES, Problems
from rerail.definitions.validation import Checked, check
from rerail.schemas.base import Model
from rerail.schemas.catalog import Place
from rerail.schemas.definitions import Export, ProjectFile, Query, Retention, Source, Track
from rerail.schemas.values import check_name

_SECTIONS: dict[str, tuple[str, type[Model]]] = {
    "sources": ("source", Source),
    "queries": ("query", Query),
    "exports": ("export", Export),
    "tracks": ("track", Track),
}


@dataclass(frozen=True)
class WrittenSql:
    text: str
    place: Place
    unfolded: str | None = None


@dataclass
class Entry:
    """A named definition. It holds its name even when faulty, so its readers are not blamed."""

    kind: str
    name: str
    checked: Checked[Model]
    sql: WrittenSql | None = None

    @property
    def label(self) -> str:
        return f"{self.kind.title()} {self.name}"


@dataclass
class Draft:
    folder: Path
    name: str
    place: Place
    retention: Retention = field(default_factory=Retention)
    entries: dict[str, Entry] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # of the files read, by relative path
    sql_files: list[str] = field(default_factory=list)
    is_complete: bool = True  # False if a problem may have hidden some of its names


def read_draft(folder: Path, likely_name: str, problems: Problems) -> Draft:
    """`likely_name` stands in if the file is too broken to give the project's name."""
    return _FolderReader(folder, likely_name, problems).read()


def refuse_too_many(stages: int, place: Place, problems: Problems) -> None:
    if stages > MAX_STAGES:
        problems.add(place, f"An installation is limited to {MAX_STAGES:,} stages, not {stages:,}.")
        problems.raise_if_any()


class _FolderReader:
    def __init__(self, folder: Path, likely_name: str, problems: Problems) -> None:
        self._folder = folder
        self._problems = problems
        self._draft = Draft(folder, likely_name, self._place(PROJECT_FILE))

    def read(self) -> Draft:
        draft = self._draft
        document = self._document()
        if document is None:
            draft.is_complete = False
            return draft
        sections = {
            key: value for key in _SECTIONS if isinstance(value := document.get(key), Mapping)
        }
        stages = sum(len(section) for key, section in sections.items() if key != "tracks")
        refuse_too_many(stages, draft.place, self._problems)

        # Each entry is checked alone, so that a fault in one hides nothing about the rest.
        document.update(dict.fromkeys(sections))
        self._read_settings(document)
        written = [(s.lines[name], key, name) for key, s in sections.items() for name in s]
        for line, key, name in sorted(written):
            self._add(key, name, sections[key][name], self._place(PROJECT_FILE, line))
        self._attach_sql()
        return draft

    def _document(self) -> Mapping | None:
        place = self._draft.place
        source = self._text(PROJECT_FILE, place)
        if source is None:
            return None
        try:
            document = read_document(source, place.file, self._problems)
        except UnreadableError as error:
            self._problems.add(self._place(PROJECT_FILE, error.line), str(error))
            return None
        if isinstance(document, Mapping):
            return document
        self._problems.add(place, "The file must be a mapping that starts with `project: NAME`.")
        return None

    def _read_settings(self, document: Mapping) -> None:
        draft = self._draft
        settings = check(ProjectFile, document, "The project", draft.place, self._problems)
        draft.place = settings.at("project")
        draft.retention = settings.model or draft.retention
        if isinstance(name := document.get("project"), Text):
            draft.name = name.lower()
        # Names may be hiding under a misspelt or wrongly indented section.
        if any(isinstance(document.get(key), Mapping | list) for key in settings.faulty):
            draft.is_complete = False

    def _add(self, section: str, name: str, value: Value, place: Place) -> Entry | None:
        kind, model = _SECTIONS[section]
        try:
            check_name(name)
        except ValueError as error:
            self._problems.add(place, f"The name {name!r} {error}.")
        checked = check(model, value, f"{kind.title()} {name}", place, self._problems)
        if first := self._draft.entries.get(name):
            text = f"The name {name} is taken by the {first.kind} at {first.checked.place}."
            self._problems.add(place, text)
            return None
        entry = self._draft.entries[name] = Entry(kind, name, checked)
        return entry

    def _attach_sql(self) -> None:
        entries = self._draft.entries
        own_files = {PurePosixPath(file).stem: file for file in query_files(self._folder)}
        for name, file in own_files.items():
            if name not in entries or entries[name].kind != "query":
                self._add("queries", name, None, self._place(file))
        for entry in entries.values():
            if entry.kind == "query" and "sql" not in entry.checked.faulty:
                entry.sql = self._sql(entry, own_files)

    def _sql(self, entry: Entry, own_files: dict[str, str]) -> WrittenSql | None:
        value, place = entry.checked.written.get("sql"), entry.checked.at("sql")
        file = own_file = own_files.get(entry.name)
        if isinstance(value, Text):
            names_a_file = value.strip().endswith(".sql") and "\n" not in value.strip()
            file = str(PurePosixPath(value.strip())) if names_a_file else None
            if own_file and own_file != file:
                text = f"{entry.label} has SQL both here and in {own_file}. Keep one."
                self._problems.add(place, text)
            if file is None:
                return WrittenSql(str(value), self._place(PROJECT_FILE, value.line), value.unfolded)
            self._draft.sql_files.append(file)
        elif file is None:
            home, wanted = self._draft.name, f"queries/{entry.name}.sql"
            near = self._problems.near(entry.name, (f"{home}.{name}" for name in own_files), home)
            self._problems.add(place, f"{entry.label} needs the key sql, or a file {wanted}.{near}")
            return None
        sql = self._text(file, place)
        return None if sql is None else WrittenSql(sql, self._place(file))

    def _text(self, file: str, named_at: Place) -> str | None:
        path = self._folder / file
        try:
            self._problems.count_bytes(path.stat().st_size, self._place(file))
            return self._draft.texts.setdefault(file, read_text(path))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            self._problems.add(self._place(file, line), "Not UTF-8 text. Save the file as UTF-8.")
        except OSError as error:
            self._problems.add(named_at, f"Cannot read {file}: {error.strerror}.")
        return None

    def _place(self, file: str, line: int = 1) -> Place:
        return Place(file=f"{self._folder.name}/{file}", line=line)
