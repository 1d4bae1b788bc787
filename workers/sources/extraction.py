"""What a source is asked for, and what it hands to the table that it fills."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from rerail.schemas.tables import Column, LoadedFile
from rerail.storage.arrival import Gain
from rerail.storage.scratch import Scratch
from rerail.workers.sources.arrived import Arrived


@dataclass(frozen=True)
class Asked:
    scratch: Scratch  # to fill, inside the step's transaction
    known: Sequence[Column]  # the table's present columns; none at first and in a rebuild
    state: Mapping[str, JsonValue]  # what the last run left; empty when all is to be loaded
    only_columns: bool = False  # the table strategy is `layout`
    arrived: Arrived | None = None  # from a server or a hook, if the rows of those runs stay


@dataclass(frozen=True)
class Extraction:
    columns: list[Column] | None  # None: nothing to load, and no scratch table was created
    rows: int = 0
    # Loaded now, in the order of their parts.
    files: list[LoadedFile] = field(default_factory=list)
    # The same content as on record, but a new `modified`.
    touched: list[LoadedFile] = field(default_factory=list)
    # For the next run. It is committed, and rolled back, with the rows.
    state: Mapping[str, JsonValue] = field(default_factory=dict)
    # For `delete_missing`, when the rows are not the complete set: a table of all its keys.
    all_keys: str | None = None
    arrived: Arrived | None = None  # for the next run
    gain: Gain | None = None
