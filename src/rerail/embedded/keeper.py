"""The servers' parent process: it starts them, restarts them, and stops them when nobody is left.

It is a process of its own so that no command owns the servers: any may leave first or be killed.
"""

import fcntl
import signal
import sys
from pathlib import Path
from threading import Event, Thread

from rerail.embedded.folder import Folder
from rerail.embedded.postgres import Postgres
from rerail.embedded.redis import Redis
from rerail.embedded.server import Process, Server
from rerail.schemas.errors import RerailError

_CHECK_INTERVAL = 0.2

# Stopped or killed from outside. A server that ends in any other way would only do so again.
_RESTART_AFTER = (0, -signal.SIGKILL)


def keep(folder: Folder) -> None:
    deserted = Event()
    Thread(target=_watch_users, args=(folder, deserted), daemon=True).start()
    servers: list[Server] = [Postgres(folder), Redis(folder)]
    running: dict[Server, Process] = {}
    try:
        for server in servers:
            running[server] = server.start()
        while not deserted.wait(_CHECK_INTERVAL):
            for server, process in running.items():
                if process.poll() in _RESTART_AFTER:
                    server.end_leftovers()
                    running[server] = server.start()
                elif process.returncode is not None:
                    raise server.failure(process.returncode)
    finally:
        for server, process in running.items():
            process.send_signal(server.stop_signal)
        for process in running.values():
            process.wait()
        folder.unlink_sockets()


def _watch_users(folder: Folder, deserted: Event) -> None:
    # The lock is never given back: a command that arrives now waits until this process is gone.
    with folder.users_lock.open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        deserted.set()
        Event().wait()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The embedded servers were told to stop."))
    try:
        keep(Folder(Path(sys.argv[1])))
    except RerailError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot run the embedded servers: {error}")
