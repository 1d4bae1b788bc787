"""The reader of each format, imported only when that format is met."""

from collections.abc import Iterator

from rerail.schemas.definitions import Source
from rerail.workers.sources.batches import Batch, Keep
from rerail.workers.sources.content import Content
from rerail.workers.sources.formats import unless_binary
from rerail.workers.sources.partitions import partitions_of, with_partitions
from rerail.workers.sources.places import SetAside


def read_batches(
    content: Content, source: Source, keep: Keep, told: SetAside = lambda *_: None
) -> Iterator[Batch]:
    """At least one batch, so that a file without rows still shows its columns.

    Under `bad_rows`, a line that is no row is left out, and `told`.
    """
    batches = _by_format(content, source, keep, told if source.bad_rows else None)
    name = content.file.name
    return with_partitions(batches, name, source, keep) if partitions_of(name) else batches


def _by_format(
    content: Content, source: Source, keep: Keep, set_aside: SetAside | None
) -> Iterator[Batch]:
    name = content.file.name
    if source.format == "tsv":
        source = source.model_copy(update={"delimiter": source.delimiter or "\t"})
    source = source.model_copy(update={"format": content.format})
    match content.format:
        case "json" | "jsonl":
            from rerail.workers.sources.json.reader import read_json

            yield from read_json(
                unless_binary(content.chunks(), name), name, source, keep, set_aside
            )
        case "parquet":
            from rerail.workers.sources.parquet.reader import read_parquet

            with content.seekable(b"PAR1") as stream:
                yield from read_parquet(stream, name, source, keep)
        case "xlsx":
            from rerail.workers.sources.xlsx.reader import read_xlsx

            with content.seekable(b"PK") as stream:
                yield from read_xlsx(stream, name, source, keep, set_aside)
        case _:
            from rerail.workers.sources.delimited.reader import read_delimited

            yield from read_delimited(
                unless_binary(content.chunks(), name), name, source, keep, set_aside
            )
