"""The project that holds the tracks and strategies made in the console. It has no folder."""

import re
from dataclasses import dataclass
from typing import Any, Literal, Self

from rerail.definitions.discovery import PROJECT_FILE
from rerail.definitions.document import Mapping, UnreadableError, Value, read_document
from rerail.definitions.loader import load_console
from rerail.definitions.problems import Problems
from rerail.definitions.rendering import settings_of, to_yaml
from rerail.definitions.strategies import Used
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import DefinitionError, FieldError
from rerail.schemas.names import CONSOLE_PROJECT

Section = Literal["tracks", "data_strategies"]

_PLACE = re.compile(rf"{CONSOLE_PROJECT}/{re.escape(PROJECT_FILE)}:(\d+)")
_MISSING = re.compile(r"needs the key ([\w.]+)\.$")


@dataclass
class ConsoleProject:
    """As it would be written in a file. Change it, then `load` it."""

    tracks: dict[str, dict[str, Any]]
    strategies: dict[str, dict[str, Any]]

    @classmethod
    def of(cls, catalog: Catalog) -> Self:
        if (project := catalog.projects.get(CONSOLE_PROJECT)) is None:
            return cls({}, {})
        return cls(
            {name.partition(".")[2]: settings_of(it) for name, it in project.tracks.items()},
            {  # The ledger has followed each rename, so the former name is free again.
                name: settings_of(it.model_copy(update={"renamed_from": None}))
                for name, it in project.strategies.items()
            },
        )

    def load(self, applied: Catalog, used: Used, edited: tuple[Section, str]) -> Catalog:
        """Checked like a file. A problem names its field in the definition that was `edited`."""
        source = to_yaml(
            {"project": CONSOLE_PROJECT, "tracks": self.tracks, "data_strategies": self.strategies}
        )
        try:
            return load_console(source, applied, used)
        except DefinitionError as error:
            fields = _fields_by_line(source, *edited)
            raise FieldError([_by_field(it, fields) for it in error.problems]) from None


def _fields_by_line(source: str, section: Section, name: str) -> dict[int, str]:
    try:
        value = read_document(source, PROJECT_FILE, Problems())
    except UnreadableError:
        return {}
    for key in (section, name):
        value = value.get(key) if isinstance(value, Mapping) else None
    return _lines(value, ())


def _lines(value: Value, path: tuple[str, ...]) -> dict[int, str]:
    lines: dict[int, str] = {}
    if isinstance(value, Mapping):
        for key, line in value.lines.items():
            lines |= {line: ".".join((*path, key)), **_lines(value[key], (*path, key))}
    elif isinstance(value, list):
        for item in value:
            lines |= _lines(item, path)
    elif value is not None:
        lines[value.line] = ".".join(path)
    return lines


def _by_field(problem: str, fields: dict[int, str]) -> tuple[str | None, str]:
    place, _, text = problem.partition(": ")
    if not (own := _PLACE.fullmatch(place)):  # it would break something in a project's file
        return None, problem
    missing = _MISSING.search(text)
    return (missing[1] if missing else fields.get(int(own[1]))), text
