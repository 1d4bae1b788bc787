"""dlt's state, kept as a source's so that it commits and rolls back with the rows."""

from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import Any, NoReturn

from dlt.common import json
from dlt.common.pipeline import StateInjectableContext
from dlt.extract import DltResource

from rerail.schemas.errors import StepError
from rerail.workers.hooks.dlt.cursors import Cursor, pipes_of
from rerail.workers.hooks.dlt.last_values import HighestRows, is_to_come
from rerail.workers.hooks.protocol import Writing


class State:
    def __init__(self, saved: Mapping[str, Any], writing: Writing) -> None:
        if writing["is_complete"]:  # it must give all rows
            saved = {}
        self._writing = writing
        self._is_continued = bool(saved)
        self._cursors = [Cursor(*it) for it in saved.get("cursors", ())]
        self._routed_to: str | None = saved.get("routed_to")
        self._table: str | None = None  # that this run's rows go to
        self._field: str | None = None  # of its rows, that has the cursor's values
        appends = not writing["is_by_key"]
        self._highest = defaultdict[tuple[str, str], HighestRows](
            partial(HighestRows, appends=appends)
        )
        for name, path, ahead in saved.get("ahead", ()) if appends else ():
            self._highest[name, path] = HighestRows(appends=True, ahead=ahead)
        self.of_source: dict[str, Any] = json.typed_loads(saved.get("dlt", "{}"))
        self._starts = {
            (name, path): deepcopy(cursor)
            for name, kept in self._resources.items()
            for path, cursor in kept.get("incremental", {}).items()
        }
        self._was_by_key = bool(saved.get("is_by_key"))
        if writing["is_by_key"]:  # it may have appended until now
            self._forget_last_keys()

    def as_context(self) -> StateInjectableContext:
        return StateInjectableContext(state={"sources": _UnderAnyName(self.of_source)})

    def check_continues(self, resource: DltResource, cursors: list[Cursor]) -> None:
        """dlt keeps state by the names of resource and cursor, so it has none for new ones."""
        names = {pipe.name for pipe in pipes_of(resource)}
        for name, kept in self._resources.items():
            if kept and name not in names:
                change = f"The last run left its state for the resource {name}, not {resource.name}"
                self._refuse(change, f'Keep the name, as with `.with_name("{name}")`')
        # A merge can take all rows again, and does not go by the cursor's key.
        is_by_key = self._writing["is_by_key"]
        then, now = (_described(it, with_key=not is_by_key) for it in (self._cursors, cursors))
        if self._is_continued and then != now and (self._cursors or not is_by_key):
            self._refuse(
                f"The last run had {then}, and {resource.name} has {now}", "Undo that edit"
            )
        if self._cursors and self._was_by_key and not is_by_key:
            raise StepError(
                "The last run merged, and kept no record of its rows at the cursor, so they would "
                "be appended again. Undo that edit, or replace the table's rows with "
                f"`rerail rebuild {self._writing['source']}`."
            )
        self._cursors = cursors
        if [(it.resource, it.function) for it in cursors] == [(resource.name, "max")]:
            self._field = cursors[0].path

    def check_table(self, resource: DltResource, table: str) -> None:
        """That of one row. A resource may route all its rows to one table, always the same."""
        if table == self._table:
            return
        if other := self._table or self._routed_to:
            if other != table:
                raise StepError(
                    f"The resource {resource.name} sends rows to both {other} and {table}. "
                    f'Define a source for each, with `.select_tables("{other}")`.'
                )
        elif table != resource.table_name:
            self._routed_to = table
        self._table = table

    def highest_rows(self, resource: str, path: str) -> HighestRows:
        return self._highest[resource, path]

    def saved(self) -> dict[str, Any]:
        if self._writing["is_complete"]:
            return {}
        if self._writing["is_by_key"]:
            self._forget_last_keys()
        rising = (it for it in self._cursors if it.function == "max")
        ahead = [(it.resource, it.path, rows) for it in rising if (rows := self._hold_back(it))]
        try:
            # As text, since jsonb would rewrite its numbers.
            text = json.typed_dumps(self.of_source)
        except TypeError as error:
            raise StepError(f"dlt cannot store the resource's state: {error}.") from None
        return {
            "dlt": text,
            "cursors": self._cursors,
            "is_by_key": self._writing["is_by_key"],
            "routed_to": self._routed_to,
            "cursor": self._field,
            "ahead": ahead,
        }

    @property
    def _resources(self) -> dict[str, dict[str, Any]]:
        resources: dict[str, dict[str, Any]] = self.of_source.get("resources", {})
        return resources

    def _hold_back(self, cursor: Cursor) -> list[tuple[str, str | None]]:
        """From a value that may be mistaken. Gives the rows that an append must not take again."""
        kept = self._resources.get(cursor.resource, {}).get("incremental", {}).get(cursor.path)
        if not kept:
            return []
        if not self._writing["is_by_key"] and is_to_come(kept["last_value"]):
            raise StepError(
                f"A row's {cursor.path} is still to come, and as the cursor it would hide the rows "
                "until then. Leave it out with `add_filter`, or give the source "
                "`table_strategy: merge` and a `key`."
            )
        highest, last = self._highest[cursor.resource, cursor.path], kept["last_value"]
        first = {"last_value": kept["initial_value"], "unique_hashes": []}
        start = self._starts.get((cursor.resource, cursor.path), first)
        mark = highest.trusted(start["last_value"], last)
        if is_held_back := mark != last:
            is_at_start = mark == start["last_value"] and not self._writing["is_by_key"]
            hashes = start["unique_hashes"] if is_at_start else []
            kept.update(last_value=mark, unique_hashes=hashes)
        return highest.ahead_of(mark, is_held_back=is_held_back)

    def _forget_last_keys(self) -> None:
        """dlt would drop a row that changes again while its cursor value stays the last one."""
        for kept in self._resources.values():
            for cursor in kept.get("incremental", {}).values():
                cursor["unique_hashes"] = []

    def _refuse(self, change: str, fix: str) -> NoReturn:
        raise StepError(
            f"{change}, so it would start from the beginning. {fix}, or replace the table's rows "
            f"with `rerail rebuild {self._writing['source']}`."
        )


class _UnderAnyName(dict[str, Any]):
    """The states of dlt's sources. There is only one, so its name need not stay the same."""

    def __init__(self, state: dict[str, Any]) -> None:
        self._state = state

    def setdefault(self, _name: str, _default: Any = None, /) -> dict[str, Any]:
        return self._state


def _described(cursors: list[Cursor], *, with_key: bool) -> str:
    words = [
        f"the cursor {it.function}({it.path})"
        + (f" with rows told by {it.key}" if with_key else "")
        for it in cursors
    ]
    return " and ".join(words) or "no cursor"
