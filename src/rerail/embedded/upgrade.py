"""Brings a data folder of an earlier major version of PostgreSQL to the present one.

pg_upgrade copies it to a draft, keeping the object and transaction ids that Rerail has recorded.
The draft takes its place only once both servers have given the same rows, and the old one is kept.
"""

import hashlib
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from subprocess import PIPE

from rerail.disk import sync
from rerail.embedded.postgres import DATABASE, Postgres
from rerail.embedded.programs import POSTGRES_BUILDS, POSTGRES_VERSION, postgres_programs
from rerail.embedded.root import drop_root
from rerail.schemas.errors import RerailError

log = logging.getLogger("rerail")

_PORT = 50432  # only names the socket, which is not the one that clients know
_ROOM_FOR_LOCKS = "--max_locks_per_transaction=1024"  # a dump locks every table of a database
_SETTINGS_FILES = ("postgresql.conf", "postgresql.auto.conf", "pg_hba.conf", "pg_ident.conf")
_ID_OF_POSTGRES = "select oid from pg_database where datname = 'postgres'"
_UNUSED_ID = "select greatest(max(oid)::bigint + 1, 16384) from pg_database"


def upgrade_if_due(postgres: Postgres) -> None:
    """For one who knows that no server runs, and that no other command can start one."""
    data = postgres.folder.data
    checked = data.with_suffix(".checked")
    if data.exists() and (version := _version(data)) != POSTGRES_VERSION:
        if version not in POSTGRES_BUILDS:
            raise RerailError(
                f"{data} is of PostgreSQL {version}, which this release of Rerail does not have. "
                "Open it with the release that made it, or with one that has both versions."
            )
        log.warning("Upgrading %s from PostgreSQL %s to %s.", data, version, POSTGRES_VERSION)
        if checked.exists():  # an earlier release may have written to the data since
            shutil.rmtree(checked)
        _Upgrade(postgres, version).checked_copy().rename(checked)
        sync(data.parent)
        kept = data.rename(_unused(data.with_name(f"data-{version}")))
        log.warning("The rows are all there. The old data stays in %s until you delete it.", kept)
    if checked.exists() and not data.exists():
        checked.rename(data)
        sync(data.parent)


class _Upgrade:
    def __init__(self, postgres: Postgres, version: int) -> None:
        self._postgres, self._folder = postgres, postgres.folder
        self._old, self._new = postgres_programs(version), postgres_programs()
        self._prefix = drop_root(self._new / "postgres", self._folder.data)
        self._login = [f"--username={DATABASE}", f"--host={self._folder.sockets}", f"-p{_PORT}"]

    def checked_copy(self) -> Path:
        folder = self._folder
        folder.link_sockets()
        try:
            self._copy_and_compare()
        except RerailError as error:
            self._postgres.end_leftovers()
            raise RerailError(
                f"The upgrade failed, and {folder.data} is as it was. {error}"
            ) from None
        (folder.path / "delete_old_cluster.sh").unlink(missing_ok=True)  # it names `data`
        return folder.draft

    def _copy_and_compare(self) -> None:
        folder = self._folder
        with self._running(self._old, folder.data):  # which also recovers it from a crash
            expected = self._digest()
            users_own, unused = self._ask(_ID_OF_POSTGRES), self._ask(_UNUSED_ID)
        # pg_upgrade needs a database named postgres, but Rerail's has taken that one's object id.
        renumbering = f"drop database postgres\ncreate database postgres oid {users_own or unused}"
        self._postgres.make_draft(self._prefix, renumbering)
        # pg_upgrade puts these paths in shell commands, so they go by the folder's plain name.
        self._run(
            self._new / "pg_upgrade",
            f"--old-bindir={self._old}",
            f"--old-datadir={folder.sockets / folder.data.name}",
            f"--new-datadir={folder.sockets / folder.draft.name}",
            f"--old-options={_ROOM_FOR_LOCKS}",
            f"--socketdir={folder.sockets}",
            f"--username={DATABASE}",
        )
        for name in _SETTINGS_FILES:
            shutil.copyfile(folder.data / name, folder.draft / name)
            sync(folder.draft / name)
        with self._running(self._new, folder.draft):
            if not users_own:
                self._ask("drop database postgres")
            if self._digest() != expected:
                raise RerailError("The copy has other rows or roles than the original.")

    @contextmanager
    def _running(self, programs: Path, data: Path) -> Iterator[None]:
        self._postgres.remove_stale_files(data)
        options = f"-p {_PORT} --listen_addresses= --unix_socket_directories=.. {_ROOM_FOR_LOCKS}"
        control = (programs / "pg_ctl", "--silent", "--timeout=86400", "-D", data.name)
        self._run(*control, "start", f"--options={options}")
        yield
        self._run(*control, "stop")

    def _digest(self) -> bytes:
        """Of the roles, and of every row and sequence in every database."""
        digest = hashlib.sha256()
        for part in ("--roles-only", "--data-only"):
            for line in self._output("pg_dumpall", part, "--restrict-key=rerail"):
                if not line.startswith(b"-- Dumped from database version"):
                    digest.update(line)
        return digest.digest()

    def _ask(self, statement: str) -> str:
        return b"".join(self._output("psql", "-XAtc", statement, "template1")).decode().strip()

    def _output(self, client: str, *arguments: str) -> Iterator[bytes]:
        command: list[str | Path] = [self._new / client, *self._login, *arguments]
        with self._postgres.spawn(command, stdout=PIPE) as process:
            yield from process.stdout or ()
        if process.returncode:
            raise self._postgres.failure(process.returncode)

    def _run(self, *command: str | Path) -> None:
        self._postgres.run([*self._prefix, *command])


def _version(data: Path) -> int:
    try:
        return int((data / "PG_VERSION").read_text())
    except (FileNotFoundError, ValueError):  # PostgreSQL will say what is wrong with it
        return POSTGRES_VERSION


def _unused(path: Path) -> Path:
    names = (path.with_suffix(f".{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
