"""The peers' commands, at their fastest ordinary settings."""

import json
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from benchmarks.peers.arena import THEIRS, Arena, Command
from benchmarks.peers.environments import program

PROGRAMS = Path(__file__).with_name("programs")
DLT_PAGES = PROGRAMS / "with_dlt_pages.py"
THREADS = 4  # as many as a Rerail worker has slots


def dbos(arena: Arena, workflow: str, queries: Mapping[str, str]) -> Command:
    """Builds a table from each query, in the schema named after the workflow."""
    file = arena.write("queries.json", json.dumps(queries))
    return [program("dbos", "python"), PROGRAMS / "with_dbos.py", arena.peer_url, workflow, file]


def dbos_queue(arena: Arena, jobs: int, tables: int) -> Command:
    """Inserts each job's number into one of the tables `plant.log0` and on."""
    script = PROGRAMS / "with_dbos_queue.py"
    return [program("dbos", "python"), script, arena.peer_url, str(jobs), str(tables)]


def duckdb(arena: Arena, file: Path) -> Command:
    """Loads a file of orders into `ducked`."""
    return [program("duckdb", "python"), PROGRAMS / "with_duckdb.py", arena.peer_url, file]


def dbt(arena: Arena, models: Mapping[str, str], command: str = "run") -> Command:
    """Builds a table from each model, in the schema `dbt`. It keeps its parse between runs."""
    url = urlsplit(arena.peer_url)
    address = parse_qs(url.query)
    output = {
        "type": "postgres",
        "host": address["host"][0],
        "port": int(address["port"][0]),
        "user": url.username,
        "password": "",
        "dbname": THEIRS,
        "schema": "dbt",
        "threads": THREADS,
    }
    project = {
        "name": "bench",
        "profile": "bench",
        "flags": {"send_anonymous_usage_stats": False},
        "models": {"bench": {"+materialized": "table"}},
    }
    profiles = {"bench": {"target": "only", "outputs": {"only": output}}}
    arena.write("dbt/dbt_project.yml", json.dumps(project))
    arena.write("dbt/profiles.yml", json.dumps(profiles))
    for name, sql in models.items():
        arena.write(f"dbt/models/{name}.sql", sql)
    quiet = ["--no-write-json", "--log-level-file=none"]
    return [program("dbt", "dbt"), *quiet, command, "--project-dir=dbt", "--profiles-dir=dbt"]


def dlt_pages(arena: Arena) -> Command:
    """Loads that file's resource into `shop.issues`."""
    return [program("dlt", "python"), DLT_PAGES, arena.peer_url]


def dlt(arena: Arena, disposition: str, file: Path) -> Command:
    """Loads a file of orders into `shop.orders`."""
    return [program("dlt", "python"), PROGRAMS / "with_dlt.py", arena.peer_url, disposition, file]


def dlt_table(arena: Arena, upstream: str, table: str, backend: str) -> Command:
    """Copies a table of MariaDB into the schema named after the back end."""
    script = PROGRAMS / "with_dlt_table.py"
    return [
        program("dlt-sql", "python"),
        script,
        arena.peer_url,
        upstream,
        table,
        backend,
        "mysqlconnector",
    ]
