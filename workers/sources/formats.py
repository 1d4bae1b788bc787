"""The format of a file."""

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.storage import StoredFile

_BY_ENDING = {
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    ".json": "json",
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
}
_UNREAD = {".xls", ".xlsb", ".ods", ".xml", ".avro", ".orc", ".zip", ".tar", ".bz2", ".xz", ".zst"}


def format_of(file: StoredFile, source: Source) -> str:
    if not source.format and file.ending in _UNREAD:
        raise StepError(
            f"{file.name}: {file.ending} files cannot be read. Save it as CSV, JSON, Parquet or "
            "xlsx, or set `format` if it is one of these."
        )
    return source.format or _BY_ENDING.get(file.ending, "csv")


def is_text(format_: str) -> bool:
    return format_ not in ("parquet", "xlsx")
