"""The client, as a route's parameter. It asks in the caller's name, and within their role."""

from typing import Annotated

from fastapi import Depends, Request

from rerail.client import Client
from rerail.web.access import caller


async def _client(request: Request) -> Client:
    client: Client = request.app.state.client
    return client.acting_for(asking) if (asking := caller.get()) else client


AppClient = Annotated[Client, Depends(_client)]
