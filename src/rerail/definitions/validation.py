"""Check a YAML mapping against a model, and say what is wrong in the user's terms."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rerail.definitions.discovery import PROJECT_FILE
from rerail.definitions.document import Mapping, Value, line_of
from rerail.definitions.problems import Problems
from rerail.schemas.base import Model
from rerail.schemas.definitions import BadRows, Check, Defaults, Fresh, Input
from rerail.schemas.errors import suggestion
from rerail.schemas.processes import Parameter, Trigger
from rerail.schemas.schedules import Schedule
from rerail.schemas.selects import Place
from rerail.schemas.strategies import Extracted, Processed, Replicate

M = TypeVar("M", bound=Model, covariant=True)
Fault = tuple[tuple[str | int, ...], str]  # where it is, and the rest of the sentence

# The models of what sits under a key and then a name or position, as in `inputs.orders.load`.
_NESTED: dict[str | int, type[Model]] = {
    "bad_rows": BadRows,
    "checks": Check,
    "defaults": Defaults,
    "extracted": Extracted,
    "inputs": Input,
    "params": Parameter,
    "processed": Processed,
    "replicate": Replicate,
    "schedule": Schedule,
    "triggers": Trigger,
}

_SECRETS = ("database", "extracted", "notify", "on_problem", "postgres", "replicate")

# By the start of pydantic's name for the error.
_EXPECTED = {
    "bool_": "must be true or false",
    "int_": "must be a whole number",
    "string_too_short": "must not be empty",
    "too_short": "must not be empty",
    "string_": "must be text",
    "tuple_": "must be a list",
    "dict_": "must be a mapping of keys to values",
    "model_": "must be a mapping of keys to values",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "is too large",
    "value_error": "{error}",
}


@dataclass(frozen=True)
class Checked(Generic[M]):
    """What could be read of one definition."""

    place: Place
    written: Mapping
    model: M | None  # without its faulty keys; None if it cannot do without them
    faulty: frozenset[str] = frozenset()  # already reported: draw no conclusions from these keys
    inherited: frozenset[str] = frozenset()  # the keys that `defaults` gave

    def at(self, *path: str | int) -> Place:
        if not path or path[0] not in self.written:
            return self.place
        # A query that is only a .sql file has its defaults in the project's file.
        file = f"{self.place.file.partition('/')[0]}/{PROJECT_FILE}"
        return Place(file=file, line=line_of(self.written, path, self.place.line))


def check(
    model: type[M],
    value: Value,
    label: str,
    place: Place,
    problems: Problems,
    *,
    parts: dict[str, object] | None = None,
    is_partial: bool = False,
) -> Checked[M]:
    """`parts` were checked on their own, and stand in for what is written under their keys.

    A mapping that `is_partial` may lack required keys.
    """
    written = Mapping() if value is None else value
    if not isinstance(written, Mapping):
        problems.add(place, f"{label} must be a mapping of keys to values{_instead(value)}.")
        return Checked(place, Mapping(), None, frozenset(model.model_fields))
    given = {**written, **(parts or {})}
    try:
        return Checked(place, written, model.model_validate(given))
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)

    if is_partial:
        errors = [error for error in errors if error["type"] != "missing" or error["loc"][1:]]
    misspelt = {
        (*path[:-1], meant)
        for path in (error["loc"] for error in errors if error["type"] == "extra_forbidden")
        for meant in get_close_matches(str(path[-1]).lower(), _keys_beside(path, model), n=1)
    }
    faulty = frozenset(str(error["loc"][0]) for error in errors)
    for error in errors:
        path = error["loc"]
        if error["type"] == "missing" and path in misspelt:
            continue
        if error["type"] == "too_short" and error["input"]:  # its items were refused
            continue
        line = line_of(written, path, place.line)
        problems.add(Place(file=place.file, line=line), _describe(error, model, label, written))
    try:
        rest = model.model_validate({k: v for k, v in given.items() if k not in faulty})
    except ValidationError:
        rest = None
    return Checked(place, written, rest, faulty | {str(path[0]) for path in misspelt})


def _keys_beside(path: tuple[str | int, ...], model: type[Model]) -> list[str]:
    holder = Fresh if path[:1] + path[2:-1] == ("checks", "fresh") else None
    fields = (holder or (_NESTED.get(path[0], model) if path[1:] else model)).model_fields
    return sorted(field.alias or key for key, field in fields.items())


def _describe(error: ErrorDetails, model: type[Model], label: str, written: Mapping) -> str:
    kind, path = error["type"], error["loc"]
    key = ".".join(step for step in path if isinstance(step, str))
    if kind == "missing":
        return f"{label} needs the key {key}."
    if kind == "extra_forbidden":
        if error["input"] is None and any("://" in str(written.get(k)) for k in _SECRETS):
            # Between { and } a comma ends a value, so this key may be the rest of a secret.
            return f"{label} has an unknown key with no value. Quote text that holds a comma."
        if error["input"] is None and " " in str(path[-1]):
            return f"{label} has an unknown key {key}. Quote text that holds a comma."
        known = _keys_beside(path, model)
        near = suggestion(str(path[-1]).lower(), known) or f" Its keys: {', '.join(known)}."
        return f"{label} has an unknown key {key}.{near}"
    if isinstance(path[-1], int):
        key = f"each item of {key}"
    elif path[-1] == "[key]":
        key = f"each name under {path[0]}"
    expected = next((text for start, text in _EXPECTED.items() if kind.startswith(start)), None)
    text = expected.format_map(error.get("ctx", {})) if expected else f"is wrong: {error['msg']}"
    near = ""
    if kind == "literal_error" and isinstance(error["input"], str):
        near = suggestion(error["input"].lower(), error["ctx"]["expected"].split("'")[1::2])
    instead = "" if "short" in kind or text.startswith("lists") else _instead(error["input"])
    return f"{label}: {key} {text}{instead}.{near}"


def _instead(value: object) -> str:
    if isinstance(value, str):
        return f", not {value[:70]!r}"
    if value is None:
        return ", but has no value"
    if isinstance(value, list | dict):
        return ", not a list" if isinstance(value, list) else ", not a mapping"
    return ""
