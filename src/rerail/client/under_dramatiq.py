"""Runs a service under the `dramatiq` command, which starts the workers itself."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn, Protocol

import dramatiq
from dramatiq.asyncio import get_event_loop_thread
from dramatiq.cli import RET_KILLED
from dramatiq.middleware import AsyncIO

from rerail.broker import Broker, users_middleware
from rerail.client.installation import Installation
from rerail.schemas.errors import RerailError, UsageError
from rerail.settings import Servers, external_servers

log = logging.getLogger("rerail")


class Service(Protocol):
    async def run(self, stop: asyncio.Event) -> None: ...


# It declares its actors. The last two are the command's --threads and --queues.
Factory = Callable[[Servers, Broker, int, Collection[str]], Service]


def set_broker(factory: Factory) -> None:
    with _exiting_on_failure(sys.exit):
        if not (servers := external_servers(None, None)):
            raise UsageError("Set RERAIL_DATABASE_URL and RERAIL_REDIS_URL.")
        lifecycle = _Lifecycle(servers, factory)
        dramatiq.set_broker(Broker(servers.redis_url, [AsyncIO(), *users_middleware(), lifecycle]))


class _Lifecycle(dramatiq.Middleware):
    def __init__(self, servers: Servers, factory: Factory) -> None:
        self._servers = servers
        self._factory = factory
        self._stop = asyncio.Event()

    def before_worker_boot(self, broker: dramatiq.Broker, worker: dramatiq.Worker) -> None:
        thread = get_event_loop_thread()
        assert thread is not None and isinstance(broker, Broker)
        queues, worker.consumer_whitelist = worker.consumer_whitelist or set(), None
        with ExitStack() as on_failure, _exiting_on_failure(sys.exit):
            on_failure.callback(thread.stop)
            service = self._factory(self._servers, broker, worker.worker_threads, queues)
            on_failure.pop_all()
        broker.worker, worker.worker_threads = worker, broker.threads
        self._loop = thread.loop
        self._running = asyncio.run_coroutine_threadsafe(self._run(service, broker), self._loop)
        threading.Thread(target=_exit_with_main_thread, args=[thread], daemon=True).start()

    def before_worker_shutdown(self, broker: dramatiq.Broker, worker: dramatiq.Worker) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._running.result()

    async def _run(self, service: Service, broker: Broker) -> None:
        installation = Installation(self._servers, [], embedded=False)
        with _exiting_on_failure(os._exit):
            async with broker, installation:
                if await installation.await_servers(broker, self._stop):
                    await service.run(self._stop)


def _exit_with_main_thread(loop_thread: threading.Thread) -> None:
    """A second signal ends only that, and the loop's thread would keep the process alive."""
    threading.main_thread().join()
    if loop_thread.is_alive():
        os._exit(RET_KILLED)


@contextmanager
def _exiting_on_failure(leave: Callable[[int], NoReturn]) -> Iterator[None]:
    """Dramatiq would log it and go on. The command stops its other processes when one ends."""
    try:
        yield
    except RerailError as error:
        log.error("%s", error)
        leave(error.exit_status)
    except Exception:
        log.exception("The service met an unexpected error")
        leave(1)
