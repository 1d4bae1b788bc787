"""Runs several processes of one service."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from rerail.cli.serving import STOP_SIGNALS


async def launch(arguments: Sequence[str], processes: int) -> int:
    """The worst exit status. When one ends the others are drained, for a supervisor to restart."""
    # In sessions of their own, or Ctrl-C would reach them twice.
    children = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "rerail", *arguments, start_new_session=True
        )
        for _ in range(processes)
    ]
    is_stopping = False

    def stop() -> None:
        nonlocal is_stopping
        is_stopping = True
        for child in children:
            with suppress(ProcessLookupError):
                child.send_signal(signal.SIGTERM)

    for stop_signal in (*STOP_SIGNALS, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(stop_signal, stop)
    endings = [asyncio.create_task(child.wait()) for child in children]
    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    if not is_stopping:
        stop()
    return max(128 - code if code < 0 else code for code in await asyncio.gather(*endings))
