"""What a file source would load, found with no server."""

from pathlib import Path
from threading import Event

from rerail.schemas.definitions import Source
from rerail.schemas.previews import Preview
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.dates import date_family, zero_padded
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.selection import Mode, Selector
from rerail.workers.sources.type_names import full_name


def preview_files(source: Source, folder: Path, limit: int) -> Preview:
    """As a first run would: the types come from the whole of every file."""
    never = Event()
    mode: Mode = "newest" if source.delete_missing else "all"
    batches = FileBatches(Selector(source, {}, never).select(folder, mode), source, (), never)
    declared = {name: full_name(kind) for name, kind in source.columns.items()}
    typing = TableTyping(source, declared, ())
    first: list[Batch] = []
    total = 0
    for batch in batches:
        typing.observe(batch)
        if total < limit:
            first.append(batch.slice(0, limit - total))
        total += len(batch)
    plan = typing.plan()
    dates = {column.name for column in plan.columns if date_family(column.type)}
    rows = [
        tuple(zero_padded(text) if text and name in dates else text for name, text in row.items())
        for batch in first
        for row in plan.convert(batch).to_pylist()
    ]
    return Preview(columns=plan.columns, rows=rows, total=total, files=tuple(batches.records))
