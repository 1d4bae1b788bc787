"""Fills an execution's parameters into an export's path."""

import os
import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import PurePosixPath

from rerail.schemas.branches import exports_folder
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.stages import ExportStage
from rerail.settings import VARIABLE

_TOKEN = re.compile(
    rf"{VARIABLE.pattern}|(?P<doubled>{{{{|}}}})"
    r"|\{(?P<name>[^{}:]+)(?::(?P<format>[^{}]+))?\}|(?P<stray>[{}])"
)
# With a leading dot a value could climb or hide, and with $ and braces it could read a variable.
_FIT = re.compile(r"(?!\.)[^/\\${}\x00-\x1f\x7f-\x9f]+")
_ORIGIN = re.compile(r".*://[^/]*/*")
_PARAMETER = "\0"  # stands for one, since no path or variable can hold it
_LONGEST_NAME = 255  # bytes


def path_of(catalog: Catalog, export: ExportStage, params: Mapping[str, str]) -> str:
    """A branch puts the file aside, where no variable's value can lead it elsewhere."""
    path = filled_in(export.definition.file, params)
    if catalog.branch is None:
        return path
    name = VARIABLE.sub(r"\1", PurePosixPath(path).name)
    return f"{exports_folder(catalog.branch.name, export.name)}/{name}"


def filled_in(path: str, params: Mapping[str, str]) -> str:
    """Each `${NAME}` stays as it is, so the result is safe to record."""

    def replacement(token: re.Match[str]) -> str:
        if token["stray"]:
            raise StepError(
                f"The path {path} has a stray {token[0]}. Write a parameter as {{name}} or "
                "{name:%Y-%m}, and a brace itself twice."
            )
        if not (name := token["name"]):
            return token[0][0] if token["doubled"] else token[0]
        if name not in params:
            raise StepError(
                f"The path {path} needs the parameter {name}. Give it with --param {name}=VALUE."
                + suggestion(name, params)
            )
        if token["format"]:
            return _formatted(name, params[name], token["format"])
        return _fit(name, params[name])

    if _has_parameter_in_origin(path):  # whoever asks for a run could send the rows anywhere
        raise StepError("A parameter cannot choose the bucket or the host of an export's file.")
    origin, rest = split_origin(path)
    # In its shortest form, so that a file has one name.
    return f"{origin}{PurePosixPath(_TOKEN.sub(replacement, rest))}"


def params_in(path: str) -> set[str]:
    return {token["name"] for token in _TOKEN.finditer(path) if token["name"]}


def split_origin(path: str) -> tuple[str, str]:
    """A URL up to the slash after its bucket or host, and the rest. A plain path has no origin."""
    end = origin.end() if (origin := _ORIGIN.match(path)) else 0
    # A store would take a second slash for a part of the object's name.
    return re.sub(r"(?<=[^/:])/+$", "/", path[:end]), path[end:]


def _has_parameter_in_origin(path: str) -> bool:
    """A variable may hold the start of the URL, as in `${STORE}-{region}/a.csv`."""
    marked = _TOKEN.sub(lambda token: _PARAMETER if token["name"] else token[0], path)
    url = VARIABLE.sub(lambda variable: os.environ.get(variable[1], ""), marked)
    return _PARAMETER in split_origin(url)[0]


def _formatted(name: str, value: str, format_: str) -> str:
    try:
        text = datetime.fromisoformat(value).strftime(format_)
    except ValueError:
        raise StepError(
            f"The parameter {name} is {value!r:.80}, and {{{name}:{format_}}} needs a date or a "
            "time such as 2027-03-01T06:00."
        ) from None
    # These slashes come from the definition, as in %Y/%m.
    return "/".join(_fit(name, part) for part in text.split("/"))


def _fit(name: str, value: str) -> str:
    if _FIT.fullmatch(value) and len(value.encode()) <= _LONGEST_NAME:
        return value
    raise StepError(
        f"The parameter {name} gives {value!r:.80}, which cannot be part of a path. It must have "
        f"1 to {_LONGEST_NAME} bytes, no dot first, and none of / \\ $ {{ }} or control characters."
    )
