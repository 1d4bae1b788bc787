"""Loads a file of orders into PostgreSQL with DuckDB. It runs in DuckDB's environment.

It guesses the types from a sample, so the amounts of a text file become floats.
"""

import sys
from importlib.resources import files

import duckdb

url, file = sys.argv[1:]
extensions = files("duckdb_extension_postgres_scanner") / "extensions" / f"v{duckdb.__version__}"
offline = {"autoinstall_known_extensions": False, "allow_community_extensions": False}
with duckdb.connect(config=offline) as database:
    database.load_extension(str(extensions / "postgres_scanner.duckdb_extension"))
    database.execute(f"attach '{url}' as pg (type postgres)")
    database.execute(f"create or replace table pg.public.ducked as from '{file}'")
