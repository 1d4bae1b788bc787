"""A file source, from its pattern to rows in a scratch table."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column, LoadedFile
from rerail.workers.sources.background import Background
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Extraction
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.loading import Loader
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.selection import Mode, Selector
from rerail.workers.tables.scratch import Scratch


async def extract_files(
    source: Source,
    folder: Path,
    scratch: Scratch,
    *,
    known: Sequence[Column],
    loaded: Mapping[str, LoadedFile],
    mode: Mode,
    parts: bool,
) -> Extraction:
    """Fill `scratch`, inside the caller's transaction.

    `known` is the table's present columns, and `loaded` the latest record of each path. With
    `parts`, the rows of several files carry the position of their file.
    """
    with Background() as background:
        selector = Selector(source, loaded, background.abandoned)
        selection = await background.run(lambda: selector.select(folder, mode))
        if not selection.wanted:
            return Extraction(None, 0, [], selection.touched)

        parts = parts and len(selection.wanted) > 1
        batches = FileBatches(selection, source, known, background.abandoned, parts=parts)
        declared = await declared_types(source.columns, scratch)
        typing = TableTyping(source, declared, known)
        loader = Loader(batches, typing, scratch, background, parts=parts)
        if mode == "columns":
            await loader.create_empty()
            return Extraction(typing.columns(), 0, [], [])
        rows = await loader.load()
        return Extraction(typing.columns(), rows, [*batches.records.values()], selection.touched)
