"""Each peer's own Python environment, installed once and kept between runs."""

import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(os.environ.get("BENCH_PEERS_DIR") or Path(__file__).parents[2] / ".peers").absolute()
PINS = {
    "dbos": ["dbos==3.9.0"],
    "dbt": ["dbt-core==1.11.17", "dbt-postgres==1.11.0"],
    "dlt": ["dlt[postgres,parquet]==1.31.0", "adbc-driver-postgresql==1.13.0", "pyarrow==27.0.0"],
    "duckdb": ["duckdb==1.5.5", "duckdb-extension-postgres-scanner==1.5.5"],
}
PINS["dlt-sql"] = [
    *PINS["dlt"],
    "connectorx==0.4.6",
    "mysql-connector-python==26.10.0",
    "numpy==2.4.6",
    "sqlalchemy==2.1.10",
]
# `dbt --version`, `dlt init` and `dbos init` go online whatever is set, so nothing here calls them.
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    "RUNTIME__DLTHUB_TELEMETRY": "false",
    "OTEL_SDK_DISABLED": "true",
}


def program(peer: str, name: str) -> Path:
    """One of the programs in a peer's environment, such as its `python`."""
    folder, pins = FOLDER / peer, "\n".join(PINS[peer])
    installed = folder / "installed.txt"
    if not installed.exists() or installed.read_text() != pins:
        print(f"  installing {peer} in {folder}", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        pip = [folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", "--compile"]
        subprocess.run([*pip, *PINS[peer]], check=True)
        installed.write_text(pins)
    return folder / "bin" / name
