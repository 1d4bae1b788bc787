"""Serves the app in the caller's event loop, beside any other services."""

import asyncio
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI

from rerail.schemas.errors import UsageError

_GRACE_SECONDS = 5


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # they belong to the caller, who sets `stop`


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one. Connections wait from now until `serve` takes them."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {reason}. Give another --host or --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def serve(
    app: FastAPI, listener: socket.socket, stop: asyncio.Event, proxies: Sequence[str] = ()
) -> None:
    """Until `stop` is set and the requests in hand have been answered."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="warning",
        access_log=False,  # someone may paste the token into a URL
        server_header=False,
        forwarded_allow_ips=list(proxies),  # anyone else could claim a new address for each guess
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = _Server(config)
    stopping = asyncio.create_task(stop.wait())
    stopping.add_done_callback(lambda _: setattr(server, "should_exit", True))
    try:
        await server.serve([listener])
    finally:
        stopping.cancel()
