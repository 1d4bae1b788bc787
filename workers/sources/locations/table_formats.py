"""Tables whose log says which of their Parquet files count, and which are out of date."""

import glob
from collections.abc import Sequence
from pathlib import PurePosixPath

from rerail.schemas.errors import StepError
from rerail.workers.sources.locations.storage import StoredFile

_LOGS = {
    "Delta Lake": "_delta_log/*.json",
    "Hudi": ".hoodie/hoodie.properties",
    "Iceberg": "metadata/*.metadata.json",
}


def refuse_table_formats(name: str, files: Sequence[StoredFile]) -> None:
    """One file stands for all, since each look costs a request to an object store."""
    part = next((it for it in files if it.location.endswith(".parquet")), None)
    if part is None:
        return
    folders = [it for it in PurePosixPath(part.location).parents if "=" not in it.name]
    # Iceberg's parts are in data/, and Delta's may be in a folder with a random name.
    for folder in folders[:2]:
        for table_format, log in _LOGS.items():
            if part.storage_has(f"{glob.escape(str(folder))}/{log}"):
                raise StepError(
                    f"{name} is part of a table in {table_format}'s format, whose files also hold "
                    "rows that it has deleted. Read it in a `python` source, with its own library."
                )
