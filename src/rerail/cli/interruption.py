"""What Ctrl-C does to an execution that this command started."""

from __future__ import annotations

import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from rerail.cli.terminal import stderr

if TYPE_CHECKING:
    from rerail.client import Client

INTERRUPTED = 130


@asynccontextmanager
async def cancelled_by_ctrl_c(client: Client, execution: int) -> AsyncIterator[None]:
    """Nobody else would finish an embedded execution, so the block goes on until it has ended."""
    import asyncio

    from typer import Exit

    usual_handler = signal.getsignal(signal.SIGINT)
    if not client.is_embedded or usual_handler is signal.SIG_IGN:
        yield
        return
    loop, pressed = asyncio.get_running_loop(), asyncio.Event()

    def on_first_press(*_: object) -> None:
        signal.signal(signal.SIGINT, usual_handler)
        loop.call_soon_threadsafe(pressed.set)

    async def cancel() -> None:
        await pressed.wait()
        stderr.say(f"\nCancelling execution {execution}. Ctrl-C again leaves at once.", "yellow")
        await client.cancel(execution)

    cancelling = asyncio.create_task(cancel())
    signal.signal(signal.SIGINT, on_first_press)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual_handler)
        cancelling.cancel()
    if pressed.is_set():
        raise Exit(INTERRUPTED)
