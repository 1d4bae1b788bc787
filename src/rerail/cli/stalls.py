"""Tells one who waits why nothing is happening."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from rerail.cli.terminal import stderr
from rerail.cli.views.services import lacks

if TYPE_CHECKING:
    from rerail.client import Client

_PATIENCE_SECONDS = 3


@contextmanager
def explaining_stalls(client: Client, execution: int) -> Iterator[None]:
    import asyncio

    explaining = asyncio.create_task(_explain(client, execution))
    try:
        yield
    finally:
        explaining.cancel()


async def _explain(client: Client, execution: int) -> None:
    """Each reason is given once."""
    import asyncio

    from rerail.postgres import TRANSIENT_ERRORS

    given: set[str] = set()
    has_begun = False
    while True:
        await asyncio.sleep(_PATIENCE_SECONDS)
        with suppress(*TRANSIENT_ERRORS):
            reasons = await _lacking_services(client)
            has_begun = has_begun or await _began(client, execution)
            if not (reasons or given or has_begun):
                reasons = [
                    f"Execution {execution} has not started a step yet. "
                    "It waits for a free slot, or for another execution: see rerail status."
                ]
            for reason in reasons:
                if reason not in given:
                    stderr.say(reason, "yellow")
            given.update(reasons)


async def _lacking_services(client: Client) -> list[str]:
    if client.is_embedded:
        return []
    services = await client.services()
    return [*lacks(services, (queue for queue in services.unserved if queue in services.ready))]


async def _began(client: Client, execution: int) -> bool:
    return any(step.status != "pending" for step in (await client.show(execution)).steps)
