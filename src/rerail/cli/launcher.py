"""Runs several processes of one service."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import suppress

from rerail.cli.serving import STOP_SIGNALS


async def launch(arguments: Sequence[str], processes: int) -> int:
    """The worst exit status. When one ends the others are drained, for a supervisor to restart.

    Each drains when its standard input closes. That also happens if this process is killed, and it
    does not count as a second signal where a supervisor has signalled them all.
    """
    command = [sys.executable, "-P", "-m", "rerail", *arguments, "--until-end-of-input"]
    children = [
        await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.PIPE)
        for _ in range(processes)
    ]
    was_signalled = False

    def drain() -> None:
        for child in children:
            assert child.stdin is not None
            child.stdin.close()

    def on_signal() -> None:
        nonlocal was_signalled
        drain()
        for child in children if was_signalled else ():
            with suppress(ProcessLookupError):
                child.kill()
        was_signalled = True

    for stop_signal in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(stop_signal, on_signal)
    endings = [asyncio.create_task(child.wait()) for child in children]
    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    drain()
    return max(128 - code if code < 0 else code for code in await asyncio.gather(*endings))
