"""How a command gets its client."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from rerail.cli.terminal import stderr

if TYPE_CHECKING:
    from rerail.client import Client


@asynccontextmanager
async def connect(*, uses_definitions: bool = False) -> AsyncIterator[Client]:
    from rerail.client import Client

    async with Client() as client:
        if uses_definitions:
            for folder in await client.unapplied():
                stderr.say(
                    f"The files in {folder} differ from what was applied. "
                    "To use them: rerail apply",
                    "yellow",
                )
        yield client
