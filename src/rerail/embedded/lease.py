"""One command's use of the servers, from its arrival to its leaving."""

import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from threading import Thread

from rerail.embedded import locks
from rerail.embedded.folder import Folder
from rerail.embedded.postgres import Postgres
from rerail.embedded.programs import postgres_programs
from rerail.embedded.redis import Redis
from rerail.embedded.server import Server
from rerail.embedded.upgrade import upgrade_if_due
from rerail.schemas.errors import RerailError
from rerail.settings import Servers

_START_TIMEOUT = 600  # recovery after a crash may have gigabytes to replay


@contextmanager
def running_servers(home: Path) -> Iterator[Servers]:
    """Start the servers in `home` unless they are up. The last user to leave stops them."""
    postgres_programs()  # where there are none, say so before a folder is made
    with ExitStack() as stack:
        try:
            folder = Folder.inside(home)
            postgres, redis = Postgres(folder), Redis(folder)
            with locks.holding(folder.door_lock):
                membership = ExitStack()
                stack.callback(_leave, folder, [postgres, redis], membership)
                membership.enter_context(locks.holding(folder.users_lock, shared=True))
                _bring_up(folder, [postgres, redis])
        except OSError as error:
            raise RerailError(
                f"Cannot run the embedded servers in {home}: {error.strerror} ({error.filename}). "
                "Set RERAIL_HOME to a folder that you can write to."
            ) from None
        yield Servers(postgres.url, redis.url)


@asynccontextmanager
async def leased_servers(
    home: Path, meanwhile: Callable[[], object] = lambda: None
) -> AsyncIterator[Servers]:
    """The same for a running loop, which calls `meanwhile` while the servers start."""
    import asyncio  # the keeper imports this package too, and starts 20 ms sooner without it

    running = running_servers(home)
    starting = asyncio.get_running_loop().run_in_executor(None, running.__enter__)
    meanwhile()
    servers = await starting
    try:
        yield servers
    finally:
        await asyncio.to_thread(running.__exit__, None, None, None)


def _bring_up(folder: Folder, servers: Sequence[Server]) -> None:
    started = time.monotonic()
    keeper_is_ours = False
    while True:
        if locks.is_free(folder.keeper_lock):
            if keeper_is_ours:
                reason = folder.keeper_log.read_text(errors="replace").strip()
                raise RerailError(reason or "The embedded servers were killed while starting.")
            _start_keeper(folder, servers)
            keeper_is_ours, started = True, time.monotonic()  # an upgrade may have taken hours
        folder.link_sockets()
        if all(server.answers() for server in servers):
            return
        waited = time.monotonic() - started
        if waited > _START_TIMEOUT:
            raise RerailError(f"The embedded servers do not answer. See the logs in {folder.path}.")
        time.sleep(min(0.003 + waited / 50, 0.5))


def _start_keeper(folder: Folder, servers: Sequence[Server]) -> None:
    for server in servers:
        server.end_leftovers()
    upgrade_if_due(Postgres(folder))
    with locks.handing_over(folder.keeper_lock) as lock, folder.keeper_log.open("wb") as log:
        keeper = subprocess.Popen(
            [sys.executable, "-P", "-m", "rerail.embedded.keeper", folder.path],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[lock],
            start_new_session=True,  # out of reach of Ctrl-C, which the command handles itself
        )
    Thread(target=keeper.wait, daemon=True).start()  # it may end long before or after we do


def _leave(folder: Folder, servers: Sequence[Server], membership: ExitStack) -> None:
    if not folder.path.exists():  # deleted while in use; the keeper stops what is left
        membership.close()
        return
    with membership, locks.holding(folder.door_lock):
        membership.close()
        if _has_users(folder):
            return
        with locks.holding(folder.keeper_lock):  # ours once the keeper has stopped the servers
            for server in servers:
                server.end_leftovers()
            folder.remove_sockets()


def _has_users(folder: Folder) -> bool:
    # Users share the lock. The keeper takes it whole as soon as the last has let go.
    return not locks.is_free(folder.users_lock) and locks.is_free(folder.users_lock, shared=True)
