"""What it takes to run as a service."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeAlias

from rerail.cli.logs import show_service_log
from rerail.client import Client
from rerail.postgres import TRANSIENT_ERRORS
from rerail.schemas.errors import RerailError
from rerail.schemas.step_settings import DEFAULT_QUEUE

Service: TypeAlias = Coroutine[Any, Any, None]

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_QUEUE_CHECK_SECONDS = 2


def become_service(*, logs_json: bool) -> asyncio.Event:
    """Start logging; an event that is set when the process is told to stop."""
    show_service_log(as_json=logs_json)
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()

    def drain() -> None:
        stop.set()
        for stop_signal in STOP_SIGNALS:
            signal.signal(stop_signal, signal.SIG_DFL)
        logging.getLogger(__name__).info("Stopping. Signal again to stop at once.")

    for stop_signal in STOP_SIGNALS:
        loop.add_signal_handler(stop_signal, drain)
    return stop


def stop_at_end_of_input(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def on_end() -> None:
        loop.remove_reader(0)
        stop.set()

    loop.add_reader(0, on_end)


async def run_together(*services: Service) -> None:
    """Until all have ended. One that fails takes the others with it."""
    try:
        async with asyncio.TaskGroup() as tasks:
            for service in services:
                tasks.create_task(service)
    except* RerailError as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise error from None


async def work_every_queue(client: Client, stop: asyncio.Event, concurrency: int) -> None:
    """A worker for each queue that needs one, now or after a later apply."""
    needed, served = {DEFAULT_QUEUE}, set[str]()
    async with asyncio.TaskGroup() as workers:
        while not stop.is_set():
            with suppress(*TRANSIENT_ERRORS):
                needed.update((await client.services()).unserved)
            for queue in sorted(needed - served):
                workers.create_task(client.work(stop, concurrency=concurrency, queues=[queue]))
            served |= needed
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _QUEUE_CHECK_SECONDS)
