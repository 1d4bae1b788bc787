"""The servers that are measured: the embedded ones, or a PostgreSQL that is installed.

BENCH_POSTGRES=/usr/lib/postgresql/15/bin python -m benchmarks peers
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rerail.embedded import running_servers
from rerail.embedded.programs import postgres_programs
from rerail.embedded.root import drop_root
from rerail.settings import Servers

INSTALLED = os.environ.get("BENCH_POSTGRES")
# All else is as it comes, so it has JIT, and writes enough WAL for a standby.
_SETTINGS = "-c shared_buffers=1GB -c max_wal_size=4GB -c listen_addresses= -c search_path=public"


def postgres_program(name: str) -> str:
    return str(Path(INSTALLED or postgres_programs()) / name)


@contextmanager
def running(root: Path) -> Iterator[Servers]:
    with running_servers(root / ".rerail") as embedded:
        if not INSTALLED:
            yield embedded
            return
        with _installed_postgres(root / "postgres") as url:
            yield Servers(url, embedded.redis_url)


@contextmanager
def _installed_postgres(data: Path) -> Iterator[str]:
    prefix = drop_root(Path(postgres_program("postgres")), data)

    def call(program: str, *arguments: str | Path) -> None:
        command = [*prefix, postgres_program(program), *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=data.parent)

    is_new = not data.exists()
    if is_new:
        call("initdb", "-D", data, "-Urerail", "--auth=trust", "--locale=C.UTF-8")
    call("pg_ctl", "start", "-D", data, "-l", data / "log", "-o", f"-k {data} {_SETTINGS}")
    try:
        if is_new:
            call("createdb", "-h", data, "-Urerail", "rerail")
        yield f"postgresql://rerail@/rerail?host={data}&port=5432"
    finally:
        call("pg_ctl", "stop", "-D", data)
