"""Finds a resource's incremental cursors, and refuses those that would lose or double rows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from dlt.extract import DltResource
from dlt.extract.incremental import Incremental, IncrementalResourceWrapper
from dlt.extract.items_transform import LimitItem
from dlt.extract.pipe import Pipe

from rerail.schemas.errors import StepError
from rerail.workers.hooks.protocol import Writing

_MERGE = "give the source `table_strategy: merge` and a `key`"


class Cursor(NamedTuple):
    """What its state depends on."""

    resource: str
    path: str
    function: str  # which value counts as the last
    key: str  # by which the rows at that value are told apart


def pipes_of(resource: DltResource) -> Iterator[Pipe]:
    """Its own, and then those of the resources that feed it."""
    pipe = resource._pipe
    while pipe is not None:
        yield pipe
        pipe = pipe.parent


def checked(resource: DltResource, writing: Writing) -> list[Cursor]:
    found = []
    for pipe in pipes_of(resource):
        for step in pipe.steps:
            if problem := _problem(pipe, step, writing):
                raise StepError(f"The resource {pipe.name} {problem}.")
            if (it := _incremental(step)) and it.end_value is None:  # one with an end has no state
                function = getattr(it.last_value_func, "__name__", "a function")
                found.append(Cursor(pipe.name, it.cursor_path, function, _key(it)))
    return found


def _incremental(step: object) -> Incremental[Any] | None:
    if isinstance(step, IncrementalResourceWrapper):
        return step.incremental
    return step if isinstance(step, Incremental) else None


def _key(cursor: Incremental[Any]) -> str:
    if callable(key := cursor.primary_key):
        return "a function"
    return key if isinstance(key, str) else ", ".join(key or ["the whole row"])


def _problem(pipe: Pipe, step: object, writing: Writing) -> str | None:
    if isinstance(step, LimitItem) and (step.max_items >= 0 or step.max_time):
        return "has a limit, so rows would be left out. Remove `add_limit`"
    if not (cursor := _incremental(step)):
        return None
    if pipe.has_parent and isinstance(step, IncrementalResourceWrapper):
        return (
            "is a transformer with a cursor, which dlt moves from one parent to the next, so rows "
            "would be lost. Put the cursor on its parent, or remove it"
        )
    if cursor.end_value is not None:
        if writing["is_complete"] or writing["is_by_key"]:
            return None
        return f"has an end_value, so each run would append the same rows. Remove it, or {_MERGE}"
    if writing["is_complete"]:
        fix = "remove `delete_missing`" if writing["is_by_key"] else _MERGE
        return (
            f"is incremental by {cursor.cursor_path}, so a run would delete the rows of earlier "
            f"ones. Remove its cursor, or {fix}"
        )
    is_open = cursor.range_start == "open"
    if is_open and not cursor.is_unique_cursor():
        return (
            f"would skip later rows with the same {cursor.cursor_path} as its last one. "
            'Remove range_start="open"'
        )
    repeating = {
        "a lag": cursor.lag,
        "moved its cursor's start_value": cursor._start_value != cursor._cached_state_start_value,
        "an empty primary_key on its cursor": cursor.primary_key in ((), []) and not is_open,
        'on_cursor_value_missing="include"': cursor.on_cursor_value_missing == "include",
    }
    if not writing["is_by_key"] and (cause := next((k for k, v in repeating.items() if v), None)):
        return f"has {cause}, so rows would be appended twice. Remove that, or {_MERGE}"
    return None
