"""What a source would load or a query would give, found without writing it."""

from rerail.schemas.base import Model
from rerail.schemas.tables import Column


class Preview(Model):
    columns: tuple[Column, ...]
    rows: tuple[tuple[str | None, ...], ...]  # the first ones, as text
    total: int | None = None  # unknown where counting would mean fetching every row
    bad: int = 0  # more rows, which `bad_rows` would set aside as unreadable or of the wrong type
    files: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # where a run of the query would read other rows
