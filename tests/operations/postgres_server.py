"""A PostgreSQL of a test's own, set up as a hosted one is: on a port, with passwords.

with running_postgres(folder, tls=True, extra_float_digits=0) as server:
    url = server.new_database()  # its owner has a password, and is no superuser
    with server.stopped(): ...
"""

import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from signal import SIGINT, SIGQUIT

import asyncpg

from rerail.embedded.postgres import postgres_programs
from rerail.embedded.root import drop_root
from tests.conftest import execute
from tests.operations import certificates

LOOPBACK = "127.0.0.1"
_QUICK = {"fsync": "off", "shared_buffers": "32MB", "unix_socket_directories": ""}


class PostgresServer:
    def __init__(self, folder, programs):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.programs, self.data = folder, programs, folder / "data"
        self.port = free_port()
        self.authority = None  # with TLS, the certificate that signed the server's
        self._prefix = drop_root(programs / "postgres", self.data)
        self._process = None

    def admin_url(self, database="postgres"):
        return f"postgresql://admin@{LOOPBACK}:{self.port}/{database}"

    def new_database(self):
        """The URL of its owner, with no options."""
        name, password = f"test_{secrets.token_hex(6)}", secrets.token_hex(16)
        execute(
            self.admin_url(),
            f"create role {name} login createdb password '{password}'",
            f"create database {name} owner {name} strategy file_copy",
        )
        return f"postgresql://{name}:{password}@{LOOPBACK}:{self.port}/{name}"

    def start(self):
        with (self.folder / "log").open("a") as log:
            command = [*self._prefix, self.programs / "postgres", "-D", self.data]
            self._process = subprocess.Popen(
                [*command, "-h", LOOPBACK, "-p", str(self.port)], stdout=log, stderr=log
            )
        while not self._answers():
            assert self._process.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.02)

    def stop(self, *, crash=False):
        if self._process:
            self._process.send_signal(SIGQUIT if crash else SIGINT)
            self._process.wait()

    @contextmanager
    def running(self):
        try:
            self.start()
            yield self
        finally:
            self.stop(crash=True)

    @contextmanager
    def stopped(self, *, crash=False):
        self.stop(crash=crash)
        try:
            yield
        finally:
            self.start()

    def standby(self, folder, *, slot=None, **settings):
        """`with server.standby(folder) as standby:` streams from this one while the block lasts."""
        standby = PostgresServer(folder, self.programs)
        standby.run(
            *("pg_basebackup", "--dbname", self.admin_url(), "--pgdata", standby.data),
            *("--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"),
            *(("--create-slot", "--slot", slot) if slot else ()),
        )
        standby.configure(**settings)
        return standby.running()

    def configure(self, **settings):
        """They count from the next start."""
        with (self.data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())

    def run(self, program, *arguments):
        done = subprocess.run(
            [*self._prefix, self.programs / program, *arguments],
            env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

    def _answers(self):
        try:
            execute(self.admin_url(), "select")
        except (OSError, asyncpg.CannotConnectNowError):
            return False
        return True


def running_postgres(folder, *, tls=False, rules=(), **settings):
    """With `tls`, only the superuser may connect without it. `rules` lead pg_hba.conf."""
    server = PostgresServer(folder, _system_programs() if tls else postgres_programs())
    server.run("initdb", "-D", server.data, "--username=admin", "--encoding=UTF8", "--no-sync")
    rules = [
        "host all admin all trust",
        "host replication admin all trust",
        *rules,
        f"{'hostssl' if tls else 'host'} all all all scram-sha-256",
    ]
    (server.data / "pg_hba.conf").write_text("\n".join([*rules, ""]))
    if tls:
        server.authority = certificates.authority(folder)
        own = certificates.issue(server.authority, "server")
        owner = server.data.stat()
        os.chown(own.key, owner.st_uid, owner.st_gid)
        server.configure(
            ssl="on",
            ssl_cert_file=own.file,
            ssl_key_file=own.key,
            ssl_ca_file=server.authority.file,
        )
    server.configure(**_QUICK | settings)
    return server.running()


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def _system_programs():
    """The embedded PostgreSQL is built without TLS."""
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"))
    found = packaged[-1] if packaged else shutil.which("postgres")
    assert found, "No PostgreSQL is installed. Run tests/install-programs."
    return Path(found).resolve().parent
