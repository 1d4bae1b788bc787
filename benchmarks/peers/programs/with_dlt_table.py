"""Copies a MariaDB table with one of dlt's back ends. It runs in the environment `dlt-sql`."""

import sys

import dlt
from dlt.sources.sql_database import sql_table

url, upstream, table, backend, driver = sys.argv[1:]
rows = sql_table(
    upstream.replace("mysql://", f"mysql+{driver}://"),
    table,
    backend=backend,
    backend_kwargs={"conn": upstream} if backend == "connectorx" else None,
    chunk_size=100_000,
)
# It insists on a host and a password. The server asks for none, and the socket comes later.
destination = dlt.destinations.postgres(url.replace("@/", ":none@localhost/"))
pipeline = dlt.pipeline(backend, pipelines_dir="dlt", destination=destination, dataset_name=backend)
pipeline.run(rows, write_disposition="replace", loader_file_format="parquet")
