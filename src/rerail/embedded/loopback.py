"""A port on 127.0.0.1, for the tools that cannot use a socket. It needs a password, and reads."""

import asyncio
import secrets
import socket
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

from rerail.embedded import locks
from rerail.embedded.folder import Folder
from rerail.embedded.postgres import DATABASE, LOOPBACK, READER, Postgres
from rerail.postgres import Database, literal
from rerail.schemas.errors import RerailError

_CREATE_READER = f"""
do $$ begin
    create role {READER} login in role pg_read_all_data;
exception when duplicate_object then null;
end $$"""


@asynccontextmanager
async def loopback_port(home: Path) -> AsyncIterator[str]:
    """For one who is using the servers in `home`: open the port, and give its URL.

    The port and the password are kept for the next time, since BI tools save them.
    """
    folder = Folder.inside(home)
    with locks.holding(folder.port_lock, shared=True), ExitStack() as door:
        await asyncio.to_thread(door.enter_context, locks.holding(folder.door_lock))
        postgres = Postgres(folder)
        if not postgres.has_port:
            folder.port_file.write_text(str(_free_port(folder)))
            await asyncio.to_thread(_restart, postgres)
        password = _password(folder)
        async with Database(postgres.url, size=1) as database, database.session() as session:
            await session.execute(
                f"{_CREATE_READER}; alter role {READER} password {literal(password)}"
            )
        door.close()
        yield f"postgresql://{READER}:{password}@{LOOPBACK}:{folder.port}/{DATABASE}"


def _free_port(folder: Folder) -> int:
    with suppress(OSError, ValueError, OverflowError):  # there is no earlier one, or it is taken
        return _try_port(folder.port)
    return _try_port(0)


def _try_port(port: int) -> int:
    with socket.create_server((LOOPBACK, port)) as listener:
        return int(listener.getsockname()[1])


def _password(folder: Folder) -> str:
    with suppress(FileNotFoundError):
        if password := folder.password_file.read_text().strip():
            return password
    folder.password_file.touch(mode=0o600)
    folder.password_file.write_text(password := secrets.token_hex(16))
    return password


def _restart(postgres: Postgres) -> None:
    """PostgreSQL opens its ports only as it starts. The keeper starts one that has stopped."""
    postgres.stop()
    while not (postgres.has_port and postgres.answers()):
        if locks.is_free(postgres.folder.keeper_lock):
            raise RerailError(f"The embedded PostgreSQL cannot open a port. See {postgres.log}.")
        time.sleep(0.02)
