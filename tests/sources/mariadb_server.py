"""A MariaDB on a loopback port, whose defaults would spoil a careless reader's values.

`app` is an empty database: `app.sql("create table ...")` fills it, and `${APP_URL}` reads it.
"""

import getpass
import os
import secrets
import shutil
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from tests.operations import certificates
from tests.operations.postgres_server import LOOPBACK, free_port

_QUICK = [
    "--innodb-buffer-pool-size=32M",
    "--innodb-log-file-size=16M",
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-file-per-table=off",
    "--skip-name-resolve",
]
_AWKWARD = [
    "--character-set-server=latin1",
    "--default-time-zone=+05:45",
    "--sql-mode=NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH,EMPTY_STRING_IS_NULL",
    "--transaction-isolation=READ-UNCOMMITTED",
]
_AWKWARD_ONCE_UP = "set global sql_select_limit = 2, global max_join_size = 1"
_PLAIN_SESSION = (
    "set names utf8mb4, sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00',"
    " sql_select_limit = 18446744073709551615, sql_big_selects = on"
)


class MariaDB:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.socket = folder / "socket"
        self.authority = certificates.authority(folder)
        own = certificates.issue(self.authority, "server")
        self._tls = [f"--ssl-cert={own.file}", f"--ssl-key={own.key}"]
        self._tls.append(f"--ssl-ca={self.authority.file}")
        self._options = [f"--datadir={folder / 'data'}", f"--user={getpass.getuser()}", *_QUICK]
        self._options.append(f"--tmpdir={folder}")  # a server that starts empties it
        self._process = None
        install = [_program("mariadb-install-db"), "--no-defaults", *self._options]
        install += ["--auth-root-authentication-method=normal", "--skip-test-db"]
        subprocess.run(install, check=True, capture_output=True)

    def start(self, *, tls=True):
        command = [_program("mariadbd"), "--no-defaults", *self._options, *_AWKWARD]
        command += [f"--bind-address={LOOPBACK}", f"--port={self.port}", f"--socket={self.socket}"]
        with (self.folder / "log").open("a") as log:
            command += self._tls if tls else ["--skip-ssl"]
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        while self._run(_AWKWARD_ONCE_UP, "mysql").returncode:
            assert self._process.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.05)

    def stop(self):
        self._process.terminate()
        self._process.wait()

    @contextmanager
    def restarted(self, **options):
        self.stop()
        self.start(**options)
        try:
            yield
        finally:
            self.stop()
            self.start()

    @contextmanager
    def set_global(self, **settings):
        """Each value is SQL."""
        (before,) = self.sql(f"select {', '.join(f'@@global.{name}' for name in settings)}")
        self.sql("".join(f"set global {name} = {it};" for name, it in settings.items()))
        try:
            yield
        finally:
            for name, it in zip(settings, before, strict=True):
                self.sql(f"set global {name} = {it if it.isdigit() else repr(it)}")

    def sql(self, statements, database="mysql"):
        """As root, in UTC, and allowed to store bad dates. Gives the rows, as text."""
        done = self._run(statements, database)
        assert done.returncode == 0, done.stderr[-2000:]
        return [tuple(line.split("\t")) for line in done.stdout.splitlines()]

    def _run(self, statements, database):
        client = [_program("mariadb"), "--no-defaults", f"--socket={self.socket}", "--user=root"]
        client += ["--batch", "--skip-column-names", "--max-allowed-packet=1G"]
        return subprocess.run(
            [*client, f"--init-command={_PLAIN_SESSION}", database],
            input=statements,
            capture_output=True,
            text=True,
        )


@dataclass
class App:
    server: MariaDB
    name: str  # of the database, and of a user who may only read it
    password: str

    @property
    def url(self):
        return f"mysql://{self.name}:{self.password}@{LOOPBACK}:{self.server.port}/{self.name}"

    def sql(self, statements):
        return self.server.sql(statements, self.name)


@pytest.fixture
def app(mariadb, monkeypatch):
    name, password = f"app_{secrets.token_hex(6)}", secrets.token_hex(16)
    mariadb.sql(
        f"create database {name} character set utf8mb4;"
        f"create user {name} identified by '{password}'; grant select on {name}.* to {name}"
    )
    app = App(mariadb, name, password)
    monkeypatch.setenv("APP_URL", app.url)
    return app


def _program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    assert found, "MariaDB is not installed. Run tests/install-programs."
    return found
