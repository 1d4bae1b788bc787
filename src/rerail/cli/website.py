"""The console and the API, as a service of the command."""

import asyncio
import os
import secrets
import socket
from contextlib import suppress

from rerail.cli.terminal import stdout
from rerail.client import Client
from rerail.postgres import TRANSIENT_ERRORS
from rerail.schemas.errors import UsageError
from rerail.settings import trusted_proxies
from rerail.web.app import create_app
from rerail.web.server import address_of, listen, serve

DEFAULT_PORT = 8420


def listener_on(host: str, port: int | None, *, or_any: bool = False) -> socket.socket:
    """With `or_any`, a free port stands in for the default one if that is taken."""
    try:
        return listen(host, DEFAULT_PORT if port is None else port)
    except UsageError:
        if or_any and port is None:
            return listen(host, 0)
        raise


async def serve_website(client: Client, listener: socket.socket, stop: asyncio.Event) -> None:
    proxies = trusted_proxies()
    with suppress(*TRANSIENT_ERRORS):  # pages say that a server is away, until it is back
        await client.ping(create=True)
    client.keep_to_applied()  # or to look at a page would apply someone's half-made edit
    given = os.environ.get("RERAIL_TOKEN", "").strip()
    token = given or secrets.token_urlsafe(24)
    app = create_app(client, token)
    stdout.say(f"Console: {address_of(listener)}")
    if not given:
        stdout.say(f"Token: {token}")
    surveying = asyncio.create_task(client.keep_surveyed())
    try:
        await serve(app, listener, stop, proxies)
    finally:
        surveying.cancel()
        await asyncio.wait([surveying])
