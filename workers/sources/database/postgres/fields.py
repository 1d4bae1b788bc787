"""The columns of a result, with their type modifiers.

The server sends the modifiers with every result, and asyncpg does not show them. The only other
way to learn them is to create a view, which a read-only transaction cannot. So we listen in.
"""

import asyncio
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

_HEADER = struct.Struct("!ci")  # a message's kind and length
_FIELD = struct.Struct("!6xI2xi2x")  # what follows a field's name


class Field(NamedTuple):
    name: str
    type_id: int  # of the base type, for a domain
    modifier: int


class _Listener(asyncio.Protocol):
    def __init__(self, driver: asyncio.Protocol) -> None:
        self.heard = bytearray()
        self._driver = driver

    def data_received(self, data: bytes) -> None:
        self.heard += data
        self._driver.data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._driver.connection_lost(error)

    def pause_writing(self) -> None:
        self._driver.pause_writing()

    def resume_writing(self) -> None:
        self._driver.resume_writing()


@contextmanager
def overheard(connection: Any) -> Iterator[bytearray]:
    """All that the server sends to an asyncpg connection during the block."""
    transport, driver = connection._transport, connection._protocol
    listener = _Listener(driver)
    transport.set_protocol(listener)
    try:
        yield listener.heard
    finally:
        if not transport.is_closing():
            transport.set_protocol(driver)


def row_description(messages: bytearray) -> list[Field]:
    """The fields of the first RowDescription message."""
    position = 0
    while (header := _HEADER.unpack_from(messages, position))[0] != b"T":
        position += 1 + header[1]
    (count,) = struct.unpack_from("!h", messages, position + _HEADER.size)
    position += _HEADER.size + 2
    fields = []
    for _ in range(count):
        end = messages.index(0, position)
        fields.append(
            Field(messages[position:end].decode(), *_FIELD.unpack_from(messages, end + 1))
        )
        position = end + 1 + _FIELD.size
    return fields
