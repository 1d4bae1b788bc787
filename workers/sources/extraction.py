"""What a source hands to the table that it fills."""

from dataclasses import dataclass

from rerail.schemas.tables import Column, LoadedFile


@dataclass(frozen=True)
class Extraction:
    columns: list[Column] | None  # None: nothing to load, and no scratch table was created
    rows: int
    files: list[LoadedFile]  # loaded now, in the order of their parts
    touched: list[LoadedFile]  # the same content as on record, but a new `modified`
