"""Tells one who waits why nothing is happening."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from rerail.cli.terminal import stderr
from rerail.cli.views.publishing import waits

if TYPE_CHECKING:
    from rerail.client import Client
    from rerail.schemas.executions import Execution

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
    reasons: list[str] = []
    while True:
        await asyncio.sleep(_PATIENCE_SECONDS)
        with suppress(*TRANSIENT_ERRORS):
            tree = await client.tree(execution)
            # One whose obstacle has only just gone is not short of a slot.
            was_explained = bool(reasons)
            reasons = [*await _lacking_services(client), *waits(tree)]
            if not (reasons or was_explained) and _is_yet_to_begin(tree[execution]):
                reasons = [
                    f"Execution {execution} has not started a step yet. "
                    "The workers or its pool may be busy: see rerail status."
                ]
            for reason in reasons:
                if reason not in given:
                    stderr.say(reason, "yellow")
            given.update(reasons)


async def _lacking_services(client: Client) -> list[str]:
    if client.is_embedded:
        return []
    return (await client.services()).obstacles


def _is_yet_to_begin(execution: Execution) -> bool:
    """Of one that only publishes, no step is ever shown."""
    return {step.status for step in execution.steps} == {"pending"}
