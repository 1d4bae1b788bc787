"""From the bytes that the server sends for a column to the text that PostgreSQL reads."""

from collections.abc import Callable
from typing import cast

import pyarrow as pa
import pyarrow.compute as pc

from rerail.workers.sources.arrays import Texts, characters

Conversion = Callable[[pa.BinaryArray], Texts]


class NotTextError(ValueError):
    """Its text says what a value holds."""


def plain(values: pa.BinaryArray) -> Texts:
    """For numbers and times, which are ASCII."""
    return cast(Texts, values.view(pa.string()))


def checked(values: pa.BinaryArray) -> Texts:
    try:
        texts = cast(Texts, values.cast(pa.string()))
    except pa.ArrowInvalid:
        raise NotTextError("bytes that are no text in its character set") from None
    if b"\0" in characters(texts):
        raise NotTextError("a NUL, which PostgreSQL cannot store in text")
    return texts


def in_utc(values: pa.BinaryArray) -> Texts:
    return _joined(plain(values), "+00")


def as_real(values: pa.BinaryArray) -> Texts:
    """The shortest text of the same FLOAT: 0.1 for 0.10000000149011612."""
    return cast(Texts, plain(values).cast(pa.float64()).cast(pa.float32()).cast(pa.string()))


def as_hex(values: pa.BinaryArray) -> Texts:
    return pa.array([None if it is None else it.hex() for it in values.to_pylist()], pa.string())


def as_bytea(values: pa.BinaryArray) -> Texts:
    return _joined(r"\x", as_hex(values))


def _joined(*parts: Texts | str) -> Texts:
    join: Callable[..., Texts] = pc.binary_join_element_wise
    return join(*parts, "")
