"""What is known of erased rows: keyed digests of their values, and never the values. Pure."""

import re
from hashlib import sha256
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated, NamedTuple

from pydantic import Field

from rerail.schemas.base import Model

NUMBER = r"^[+-]?([0-9]{1,200}[.]?|[0-9]{0,200}[.][0-9]{1,200})$"  # PostgreSQL reads it too
BEYOND_REACH = (
    "Source files and servers, what was copied from exports, WAL, dead tuples and backups are "
    "beyond an erase."
)

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]

_TO_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


class Digests(Model):
    """Of `COLUMN=VALUE`. Whoever makes them need not know the column's type."""

    column: str = Field(min_length=1)
    key_id: Digest
    exact: Digest
    loose: Digest


class Erased(Model):
    """A value, or the key of a row that had it."""

    columns: tuple[str, ...]
    are_text: tuple[bool, ...]  # as they were typed when it was erased
    is_key: bool = False
    key_id: str
    exact: str  # of text as it is, and of any other value in its loose form
    loose: str


class ErasurePreview(Model):
    target: str
    tables: dict[str, int]  # the rows that each copy of it, and of its rejects, would lose
    kept_rows: int  # in undo data, and in copies that were made for a run
    recomputed: tuple[str, ...]
    histories: tuple[str, ...]  # downstream, which need an erase of their own
    notes: tuple[str, ...]


class ErasureKey(NamedTuple):
    secret: bytes

    def __repr__(self) -> str:
        return f"ErasureKey({self.id})"

    @property
    def id(self) -> str:
        return sha256(b"id" + self.secret).hexdigest()

    def digests(self, column: str, value: str) -> Digests:
        exact, loose = (sha256(self.secret + it.encode()) for it in (value, loose_form(value)))
        return Digests(
            column=column, key_id=self.id, exact=exact.hexdigest(), loose=loose.hexdigest()
        )


def loose_form(text: str) -> str:
    """What is left of a text once it is read as a number, a UUID or the like."""
    text = text.strip(" ").translate(_TO_LOWER)
    if not re.fullmatch(NUMBER, text):
        return text
    whole, _, fraction = text.lstrip("+-").partition(".")
    digits = f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
    return f"-{digits}" if text[0] == "-" and digits != "0" else digits


def erasure_turn(table_id: str) -> str:
    """A resource that runs in destinations share, and that an erase takes alone."""
    return f"the erasure of {table_id}"
