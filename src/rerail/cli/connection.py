"""How a command gets its client."""

from __future__ import annotations

import gc
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from rerail.cli.terminal import stderr

if TYPE_CHECKING:
    from rerail.client import Client


@asynccontextmanager
async def connect(*, uses_definitions: bool = False, runs: bool = False) -> AsyncIterator[Client]:
    """A command that `runs` stages on the embedded servers is its own coordinator and worker."""
    from rerail.settings import embedded_home, external_servers

    async with AsyncExitStack() as exits:
        if not external_servers():
            from rerail.embedded import leased_servers

            # The client would start them too, but only once it has been imported.
            meanwhile = _import_services if runs else _client_class
            await exits.enter_async_context(leased_servers(embedded_home(), meanwhile))
        client = await exits.enter_async_context(_client_class()())
        if uses_definitions:
            for folder in await client.unapplied():
                stderr.say(
                    f"The files in {folder} differ from what was applied. "
                    "To use them: rerail apply",
                    "yellow",
                )
        yield client


def _import_services() -> None:
    for module in "rerail.client", "rerail.coordinator.actors", "rerail.workers.actors":
        import_module(module)


def _client_class() -> type[Client]:
    from rerail.client import Client

    gc.freeze()  # modules are never garbage, and a collection would walk them all
    return Client
