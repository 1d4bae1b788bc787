"""A real PgBouncer before a test's PostgreSQL."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from rerail.embedded.root import drop_root
from tests.operations.postgres_server import LOOPBACK, free_port

ALIAS = "pooled"  # its name for the database


@contextmanager
def running_pgbouncer(folder, url, **settings):
    """The URL that leads through it, to the same database as the same role."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "PgBouncer is not installed. Run tests/install-programs."
    server, port = urlsplit(url), free_port()
    (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
    settings = {
        "listen_addr": LOOPBACK,
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "scram-sha-256",
        "auth_file": folder / "users",
        "default_pool_size": 40,
        **settings,
    }
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n{ALIAS} = host={LOOPBACK} port={server.port} dbname={server.path[1:]}\n"
        "[pgbouncer]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items())
    )
    command = [*drop_root(program, folder / "unused"), program, folder / "pgbouncer.ini"]
    with (folder / "log").open("w") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            while not _listens(port):
                assert process.poll() is None, (folder / "log").read_text()
                time.sleep(0.01)
            yield f"postgresql://{server.username}:{server.password}@{LOOPBACK}:{port}/{ALIAS}"
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as client:
        return client.connect_ex((LOOPBACK, port)) == 0
