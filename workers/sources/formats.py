"""The format of a file."""

import re
from collections.abc import Iterator

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.locations.storage import StoredFile

_BY_ENDING = {
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    ".json": "json",
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
}
_UNREAD = {".xls", ".xlsb", ".ods", ".xml", ".avro", ".orc", ".zip", ".tar", ".bz2", ".xz", ".zst"}
# How files start that are not text, and what settles each.
_SIGNATURES = {
    re.compile(rb"PAR1[\x00-\x08\x0e-\x1f]"): "Parquet. Set `format: parquet`",
    re.compile(rb"PK\x03\x04"): "a workbook or an archive. Set `format: xlsx`, or unpack it",
    re.compile(rb"\x1f\x8b\x08"): "gzip. Add .gz to its name, or unpack it",
}


def format_of(file: StoredFile, source: Source) -> str:
    if not source.format and file.ending in _UNREAD:
        raise StepError(
            f"{file.name}: {file.ending} files cannot be read. Save it as CSV, JSON, Parquet or "
            "xlsx, or set `format` if it is one of these."
        )
    return source.format or _BY_ENDING.get(file.ending, "csv")


def is_text(format_: str) -> bool:
    return format_ not in ("parquet", "xlsx")


def unless_binary(chunks: Iterator[bytes], file: str) -> Iterator[bytes]:
    """The chunks of a file that is to be read as text."""
    first = next(chunks, b"")
    for signature, advice in _SIGNATURES.items():
        if signature.match(first):
            raise StepError(f"{file} is not text, but {advice}.")
    yield first
    yield from chunks
