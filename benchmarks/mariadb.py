"""The installed MariaDB, on a loopback port, with a database `app`."""

import getpass
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which


@contextmanager
def running_mariadb(folder: Path) -> Iterator[tuple[str, Callable[[str], None]]]:
    """Gives the URL of a reader, and a function that runs SQL as root."""
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    options = ["--no-defaults", f"--datadir={folder / 'data'}", f"--tmpdir={folder}"]
    options += [f"--user={getpass.getuser()}", "--skip-name-resolve"]
    install = ["mariadb-install-db", *options, "--auth-root-authentication-method=normal"]
    subprocess.run([*install, "--skip-test-db"], check=True, capture_output=True)
    own_socket = f"--socket={folder / 'socket'}"
    client = ["mariadb", "--no-defaults", own_socket, "--user=root", "--execute"]

    def execute(sql: str) -> None:
        subprocess.run([*client, f"create database if not exists app; use app; {sql}"], check=True)

    server = [which("mariadbd") or "/usr/sbin/mariadbd", *options, own_socket, f"--port={port}"]
    server += ["--bind-address=127.0.0.1", "--innodb-buffer-pool-size=512M"]
    with subprocess.Popen(server, stderr=subprocess.DEVNULL) as process:
        try:
            while subprocess.run([*client, "do 0"], capture_output=True, check=False).returncode:
                assert process.poll() is None, "MariaDB did not start"
                time.sleep(0.1)
            execute("create user reader; grant select on app.* to reader")
            yield f"mysql://reader@127.0.0.1:{port}/app", execute
        finally:
            process.terminate()
