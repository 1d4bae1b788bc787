"""Chooses the writer for an export's format."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path, PurePath
from typing import TypeAlias

from rerail.schemas.errors import StepError
from rerail.workers.exports.contents import Contents
from rerail.workers.exports.delimited import write_delimited
from rerail.workers.exports.json_lines import write_json_lines
from rerail.workers.exports.sink import gzipped, plain

Writer: TypeAlias = Callable[[Contents, Path], Awaitable[int]]  # gives the number of rows


def writer_for(file: str) -> Writer:
    """By the ending of its name. A format's libraries are imported only once it is used."""
    name = file.lower()
    encoder = gzipped if name.endswith(".gz") else plain
    match PurePath(name.removesuffix(".gz")).suffix:
        case ".csv":
            return partial(write_delimited, encoder=encoder, delimiter=",")
        case ".tsv":
            return partial(write_delimited, encoder=encoder, delimiter="\t")
        case ".jsonl" | ".ndjson":
            return partial(write_json_lines, encoder=encoder)
        case ".parquet" if encoder is plain:
            from rerail.workers.exports.parquet import write_parquet

            return write_parquet
        case ".xlsx" if encoder is plain:
            from rerail.workers.exports.xlsx import write_xlsx

            return write_xlsx
    raise StepError(
        f"Cannot write {file}: end its name in .csv, .tsv, .jsonl or .ndjson, with or without "
        ".gz, or in .parquet or .xlsx."
    )
