"""What is known of erased rows: keyed digests of their values, and never the values. Pure."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from hashlib import sha256
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated, Literal, NamedTuple
from uuid import UUID

from pydantic import Field

from rerail.schemas.base import Model

# PostgreSQL reads these patterns too, and can cast every text in small letters that fits one.
NUMBER = r"^[+-]?([0-9]{1,200}[.]?|[0-9]{0,200}[.][0-9]{1,200})$"
UUID_TEXT = r"^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$"
_DAY = (
    r"([12][0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)"
    r"|(0[13578]|1[02])-31)|([12][0-9](0[48]|[2468][048]|[13579][26])|2000)-02-29)"
)
_CLOCK = r"[t ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6})?)?"
LOCAL_TIME = rf"^{_DAY}({_CLOCK})?$"
ZONED_TIME = rf"^{_DAY}{_CLOCK}(z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)$"
IDLE_ZEROS = r"( 00:00:00)?[.]0+$|0+$"  # at the end of a time that has six decimals
BEYOND_REACH = (
    "Source files and servers, what was copied from exports, WAL, dead tuples and backups are "
    "beyond an erase."
)

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Spelling = Literal["number", "time", "uuid"]  # the kinds of value whose spellings are known

_QUOTED_IN_A_ROW = r'(?a)\A\Z|[\s"\\(),]'
_TO_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


class Digests(Model):
    """Of `COLUMN=VALUE`. Whoever makes them need not know the column's type."""

    column: str = Field(min_length=1)
    key_id: Digest
    exact: Digest
    loose: Digest
    reads_as: Spelling | None = None
    # Of the digest that its tombstone has if the column is the key: as text, and in another type.
    exact_tombstone: Digest | None = None
    loose_tombstone: Digest | None = None


class Erased(Model):
    """A value, or the key of a row that had it."""

    columns: tuple[str, ...]
    are_text: tuple[bool, ...]  # as they were typed when it was erased
    is_key: bool = False
    known_columns: tuple[str, ...] = ()  # of a value: those that the table had when it was erased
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

    def digest(self, data: bytes) -> str:
        return sha256(self.secret + data).hexdigest()

    def digests(self, column: str, value: str) -> Digests:
        reads_as, form = _loose_form(value)
        typed = _epoch(form) if reads_as == "time" else form
        return Digests(
            column=column,
            key_id=self.id,
            exact=self.digest(value.encode()),
            loose=self.digest(form.encode()),
            reads_as=reads_as,
            exact_tombstone=self.digest(_tombstone(column, value)),
            loose_tombstone=self.digest(_tombstone(column, typed)),
        )


def _tombstone(column: str, value: str) -> bytes:
    """The digest of a row of these two, as PostgreSQL writes that."""
    fields = (
        '"' + re.sub(r'["\\]', r"\g<0>\g<0>", it) + '"' if re.search(_QUOTED_IN_A_ROW, it) else it
        for it in (column, value)
    )
    return sha256(f"({','.join(fields)})".encode()).digest()


def _epoch(time: str) -> str:
    since = datetime.fromisoformat(time).replace(tzinfo=UTC) - datetime.fromtimestamp(0, UTC)
    return f"{Decimal(since // timedelta(microseconds=1)).scaleb(-6).normalize():f}"


def _loose_form(text: str) -> tuple[Spelling | None, str]:
    """One text for all spellings of a number, a time or a UUID. Any other loses only its case."""
    text = text.strip(" ").translate(_TO_LOWER)
    if re.fullmatch(NUMBER, text):
        whole, _, fraction = text.lstrip("+-").partition(".")
        digits = f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")
        return "number", f"-{digits}" if text[0] == "-" and digits != "0" else digits
    if re.fullmatch(UUID_TEXT, text):
        return "uuid", str(UUID(text))
    if re.fullmatch(LOCAL_TIME, text) or re.fullmatch(ZONED_TIME, text):
        time = datetime.fromisoformat(text.upper())
        time = time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
        return "time", re.sub(IDLE_ZEROS, "", time.isoformat(" ", "microseconds"))
    return None, text


def erasure_turn(table_id: str) -> str:
    """A resource that runs in destinations share, and that an erase takes alone."""
    return f"the erasure of {table_id}"
