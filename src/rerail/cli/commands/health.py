"""A check for containers and supervisors."""

from contextlib import nullcontext
from enum import StrEnum, auto
from typing import Annotated

from typer import Argument

from rerail.cli.terminal import stdout
from rerail.schemas.errors import RerailError


class Kind(StrEnum):
    COORDINATOR = auto()
    WORKER = auto()


async def health(kind: Annotated[Kind, Argument(help="The service to look for.")]) -> None:
    """Exit with 0 if such a service on this host has lately reached PostgreSQL."""
    from socket import gethostname

    from rerail.embedded import running_servers
    from rerail.ledger import migrate, services
    from rerail.postgres import Database
    from rerail.settings import embedded_home, external_servers

    # It is called all day, so it does without a client: no Redis, and no definitions to parse.
    external, host = external_servers(None, None), gethostname()
    with nullcontext(external) if external else running_servers(embedded_home()) as servers:
        async with Database(servers.database_url, size=1) as database:
            await migrate.installation_id(database)  # that the tables exist, in this format
            live = await services.live(database)
    if not any(service.kind == kind and service.host == host for service in live):
        raise RerailError(f"No {kind} is alive on {host}.")
    stdout.say(f"A {kind} is alive on {host}.")
