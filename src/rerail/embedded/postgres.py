"""The embedded PostgreSQL."""

import os
import shutil
import struct
from collections.abc import Sequence
from pathlib import Path
from signal import SIGINT

from rerail.disk import sync
from rerail.embedded import locks
from rerail.embedded.programs import postgres_programs
from rerail.embedded.root import drop_root
from rerail.embedded.server import Process, Server

DATABASE = "rerail"  # also the name of its owner
READER = "rerail_reader"  # the only role that the loopback port admits
LOOPBACK = "127.0.0.1"
_PORT = 5432  # only names the socket
_SOCKET = f".s.PGSQL.{_PORT}"

_INITDB_OPTIONS = [
    f"--username={DATABASE}",
    "--auth-local=trust",
    "--auth-host=reject",
    "--encoding=UTF8",
    # A collation that is the same on every machine, so no system upgrade can spoil an index.
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
    "--no-data-checksums",  # with them, the first read of a loaded table copies it to the WAL
    "--no-instructions",
]

# Written to the data folder once, so that users can change them with ALTER SYSTEM.
_TUNING = {
    "max_connections": "200",
    "shared_buffers": "256MB",
    "work_mem": "32MB",
    "maintenance_work_mem": "256MB",
    "random_page_cost": "1.1",
    "max_wal_size": "4GB",
    "wal_level": "minimal",  # a table filled by the transaction that made it skips the WAL
    "max_wal_senders": "0",
    "max_logical_replication_workers": "0",
    "search_path": "public",  # "$user" would put the ledger's schema first
    "log_min_messages": "log",  # which leaves out the errors of statements: they quote rows
    "log_checkpoints": "off",
    "log_timezone": "UTC",
    "timezone": "UTC",
}

_SOCKET_FOLDER = "--unix_socket_directories=.."  # relative to the data folder, so never too long
_LOOPBACK_RULES = f"local all all trust\nhost all {READER} {LOOPBACK}/32 scram-sha-256\n"


class Postgres(Server):
    title = "PostgreSQL"
    stop_signal = SIGINT  # disconnect everybody, write a checkpoint and exit

    @property
    def url(self) -> str:
        return f"postgresql://{DATABASE}@/{DATABASE}?host={self.folder.sockets}&port={_PORT}"

    @property
    def has_port(self) -> bool:
        return (self.folder.path / _SOCKET).is_symlink()

    def start(self) -> Process:
        program, data = postgres_programs() / "postgres", self.folder.data
        prefix = drop_root(program, data)
        if not data.exists():
            # This is quicker than making another database.
            self.make_draft(prefix, f"alter database postgres rename to {DATABASE}")
            self.folder.draft.rename(data)
            sync(self.folder.path)
        self.remove_stale_files(data)
        options = [_SOCKET_FOLDER, *self._prepare_to_listen()]
        return self.spawn([*prefix, program, "-D", data.name, *options])

    def make_draft(self, prefix: Sequence[str], statements: str) -> None:
        """A new data folder, in which `statements` have run, one to a line."""
        programs, draft = postgres_programs(), self.folder.draft
        if draft.exists():
            shutil.rmtree(draft)
        tuning = [f"--set={name}={value}" for name, value in _TUNING.items()]
        self.run([*prefix, programs / "initdb", "-D", draft.name, *_INITDB_OPTIONS, *tuning])
        single_user = ["--single", "-D", draft.name, "--exit_on_error=on", "template1"]
        self.run([*prefix, programs / "postgres", *single_user], statements)

    def remove_stale_files(self, data: Path) -> None:
        """No earlier server holds our lock, but one of these could name a pid now in use again."""
        (data / "postmaster.pid").unlink(missing_ok=True)
        for leftover in self.folder.path.glob(".s.PGSQL.*"):
            leftover.unlink()

    def stop(self) -> None:
        """For one who knows that it runs, and so that its pid file is not stale."""
        pid = (self.folder.data / "postmaster.pid").read_text().split()[0]
        os.kill(int(pid), self.stop_signal)

    def answers(self) -> bool:
        login = f"user\0{DATABASE}\0\0".encode()
        startup = struct.pack("!ihh", 8 + len(login), 3, 0) + login
        terminate = struct.pack("!ci", b"X", 4)
        return self._ask(_SOCKET, startup + terminate).startswith(b"R")  # "E" while it recovers

    def _prepare_to_listen(self) -> list[str]:
        folder = self.folder
        if locks.is_free(folder.port_lock) or not folder.port_file.exists():
            return [f"--port={_PORT}", "--listen_addresses="]
        rules = folder.path / "loopback_hba.conf"
        rules.write_text(_LOOPBACK_RULES)
        # The port is part of the socket's name, which other commands know already.
        (folder.path / _SOCKET).symlink_to(f".s.PGSQL.{folder.port}")
        return [f"--port={folder.port}", f"--listen_addresses={LOOPBACK}", f"--hba_file={rules}"]
