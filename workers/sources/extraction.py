"""What a source is asked for, and what it hands to the table that it fills."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column, LoadedFile
from rerail.storage.arrival import Arrival, Gain, Part
from rerail.storage.columns import in_kept_order
from rerail.storage.scratch import Scratch
from rerail.storage.tags import FILE
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.bad_rows.rejects import Rejects

STATE = "source"  # the key under which a run's state has what its source left


def cursor_of(source: Source, left: object, columns: Collection[str]) -> str | None:
    """The one of `columns` whose highest value tells where the next run starts."""
    if source.dlt and isinstance(left, Mapping) and (path := left.get("cursor")):
        name = source.rename_columns.get(path, path)
        return name if name in columns else None
    return source.cursor


@dataclass(frozen=True)
class Asked:
    scratch: Scratch  # to fill, inside the step's transaction
    known: Sequence[Column]  # the table's present columns; none at first and in a rebuild
    state: Mapping[str, JsonValue]  # what the last run left; empty when all is to be loaded
    only_columns: bool = False  # the table strategy is `layout`
    arrived: Arrived | None = None  # from a server or a hook, if the rows of those runs stay
    rejects: Rejects | None = None  # under `bad_rows`
    typed: Sequence[Column] = ()  # columns that keep their types even in a rebuild


@dataclass(frozen=True)
class Extraction:
    columns: list[Column] | None  # None: nothing to load, and no scratch table was created
    rows: int = 0
    files: list[LoadedFile] = field(default_factory=list)  # that were read, in their order
    # For the next run. It is committed, and rolled back, with the rows.
    state: Mapping[str, JsonValue] = field(default_factory=dict)
    # For `delete_missing`, when the rows are not the complete set: a table of all its keys.
    all_keys: str | None = None
    arrived: Arrived | None = None  # for the next run
    gain: Gain | None = None
    precedence: str | None = None  # these three as in an `Arrival`
    withdrawn: str | None = None
    parts: tuple[Part, ...] = ()
    withdrawn_files: Sequence[int] = ()  # by number
    params_read: Sequence[str] | None = None  # by its hook, if one was called

    def arrival(self, source: Source, asked: Asked) -> Arrival:
        return Arrival(
            asked.scratch.name,
            in_kept_order(asked.known, self.columns or ()),
            asked.scratch if self.columns else None,
            self.rows,
            declared=(*source.columns,),
            tags=(FILE,) if source.file else (),
            all_keys=self.all_keys,
            bad_keys=asked.rejects.keys.name if asked.rejects and asked.rejects.keys else None,
            gain=self.gain,
            precedence=self.precedence,
            withdrawn=self.withdrawn,
            parts=self.parts,
        )
