"""A file source, from its pattern to rows in a scratch table."""

from collections.abc import Sequence

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch
from rerail.workers.sources.background import Background
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Extraction
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.loading import Loader
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.selection import Selection


async def extract_files(
    source: Source,
    selection: Selection,
    scratch: Scratch,
    *,
    known: Sequence[Column],
    only_columns: bool = False,
) -> Extraction:
    """Fill `scratch`, inside the caller's transaction. `known` is the table's present columns."""
    if not selection.wanted:
        return Extraction(None, 0, [], selection.touched)
    parts = len(selection.wanted) > 1
    with Background() as background:
        batches = FileBatches(selection, source, known, background.abandoned, parts=parts)
        declared = await declared_types(source.columns, scratch)
        typing = TableTyping(source, declared, known)
        loader = Loader(batches, typing, scratch, background, parts=parts)
        if only_columns:
            await loader.create_empty()
            return Extraction(typing.columns(), 0, [], [])
        rows = await loader.load()
        return Extraction(typing.columns(), rows, [*batches.records.values()], selection.touched)
