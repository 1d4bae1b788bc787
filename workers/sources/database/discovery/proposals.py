"""The settings that keep a table equal to its original. Pure.

A cursor misses each change that does not raise it. So it is a setting only where the database
itself raises it, and otherwise a suggestion.
"""

import re
from collections.abc import Sequence

from pydantic import JsonValue

from rerail.schemas.discoveries import DiscoveredSource
from rerail.workers.sources.database.discovery.stage_names import identifier
from rerail.workers.sources.database.discovery.tables import FoundColumn, FoundTable
from rerail.workers.sources.names import column_names, is_storable

_LOOKBACK = "1h"
# Not `id` or `created_at`, which an update leaves as they are.
_NAMES_A_CHANGE = re.compile(
    r"(row_|sys_)?(last_?|(date|time)_?)?(updated?|modified|changed|edited)"
    r"(_?(at|on|date|time|datetime|timestamp|ts))?(_utc|_gmt)?|mtime"
)


def propose(
    name: str, table: FoundTable, origin: dict[str, str], *, sees_late_commits: bool
) -> DiscoveredSource:
    settings: dict[str, JsonValue] = {**origin, "table": table.written}
    notes, suggested = [], dict[str, JsonValue]()
    readable = [column for column in table.columns if column.is_readable]
    here = _names_here(readable)
    if hidden := [column.name for column in table.columns if not column.is_readable]:
        settings["exclude_columns"] = [*hidden]
        notes.append("This role may not read the excluded columns.")
    if renamed := {there: name for there, name in here.items() if there != name}:
        settings["rename_columns"] = {**renamed}
        notes.append("A table here cannot have columns with those names, so they are renamed.")
    key = next((key for key in table.keys if here.keys() >= {*key}), None)
    if key is None:
        notes.append("It has no key, so each run replaces all rows.")
    else:
        settings |= {"table_strategy": "merge", "key": [here[it] for it in key]}
        settings["delete_missing"] = True
        if cursor := _likely_cursor(readable):
            is_set = cursor.is_stamped and not cursor.is_nullable
            by_cursor = settings if is_set else suggested
            by_cursor["cursor"] = here[cursor.name]
            if not sees_late_commits:
                by_cursor["lookback"] = _LOOKBACK
            notes += _about_cursor(cursor.name, is_set=is_set, has_lookback=not sees_late_commits)
    return DiscoveredSource(name=name, settings=settings, suggested=suggested, notes=notes)


def _names_here(columns: Sequence[FoundColumn]) -> dict[str, str]:
    kept = [column.name for column in columns if is_storable(column.name)]
    others = [column.name for column in columns if not is_storable(column.name)]
    headings = (*kept, *(name.lstrip("_") for name in others))
    new = column_names(headings)[len(kept) :] if others else ()
    return dict(zip([*kept, *others], [*kept, *new], strict=True))


def _likely_cursor(columns: Sequence[FoundColumn]) -> FoundColumn | None:
    times = [column for column in columns if column.is_time]
    likely = [
        *(column for column in times if column.is_stamped),
        *(column for column in times if _NAMES_A_CHANGE.fullmatch(identifier(column.name))),
    ]
    return likely[0] if likely else None


def _about_cursor(name: str, *, is_set: bool, has_lookback: bool) -> list[str]:
    late = ", or a transaction that outlasts the lookback" * has_lookback
    if is_set:
        missed = f"The cursor would miss a row that is written with an older time{late}."
        return [f"The database sets {name} at each insert and update.", missed]
    return [
        f"A cursor would miss a write that does not set {name} to the present{late}.",
        "If there is none, this fetches only what has changed:",
    ]
