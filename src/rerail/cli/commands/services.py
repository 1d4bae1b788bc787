"""The commands that run until they are stopped."""

import signal
from typing import TYPE_CHECKING, Annotated

from typer import Option

from rerail.cli.connection import connect
from rerail.cli.options import number

if TYPE_CHECKING:
    from asyncio import Event

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


async def coordinator() -> None:
    """Turn requests into steps, and drive them to their end.

    Any number may run. SIGTERM or Ctrl-C stops it.
    """
    stop = _become_service()
    async with connect() as client:
        await client.coordinate(stop)


async def worker(
    concurrency: Annotated[
        int, Option(metavar="N", parser=number, help="How many steps to run at once.")
    ] = 4,
    queues: Annotated[
        list[str] | None,
        Option("--queue", metavar="NAME", help="A queue to serve. May be repeated."),
    ] = None,
) -> None:
    """Execute steps.

    Any number may run. SIGTERM or Ctrl-C lets the running steps end first; a second one stops it
    at once, and another worker takes them over.
    """
    stop = _become_service()
    async with connect() as client:
        await client.work(stop, concurrency=concurrency, queues=tuple(queues or ["default"]))


def _become_service() -> "Event":
    """Start logging; an event that is set when the process is told to stop."""
    import asyncio
    import logging

    from rerail.cli.logs import show_service_log

    show_service_log()
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()

    def drain() -> None:
        stop.set()
        for stop_signal in _STOP_SIGNALS:
            signal.signal(stop_signal, signal.SIG_DFL)
        logging.getLogger(__name__).info("Stopping. Signal again to stop at once.")

    for stop_signal in _STOP_SIGNALS:
        loop.add_signal_handler(stop_signal, drain)
    return stop
