"""A file source, from the files that are selected to rows in a scratch table."""

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.definitions import Source
from rerail.storage.files import looked_up
from rerail.storage.tags import FILE
from rerail.workers.sources.background import Background
from rerail.workers.sources.choice import Header
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.loading import Loader
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.selection import Selection


class Memory(Model):
    """What the next run has to know of the files before it."""

    notations: dict[str, str] = Field(default_factory=dict)
    header: Header | None = None  # of the last one


async def extract_files(source: Source, selection: Selection, asked: Asked) -> Extraction:
    """Fill the scratch table, inside the caller's transaction."""
    if not selection.wanted:
        return Extraction(None, state=asked.state)
    memory, known = Memory.model_validate(asked.state), asked.known
    first, *others = selection.wanted
    only_file = None if others or first.is_consulted else first.number
    with Background() as background:
        batches = FileBatches(
            selection, source, known, background.abandoned, memory.header, tags=not only_file
        )
        declared = await declared_types(source.columns, asked.scratch)
        typing = TableTyping(source, declared, known, memory.notations)
        loader = Loader(batches, typing, asked.scratch, background, file=only_file)
        if asked.only_columns:
            await loader.create_empty()
            return Extraction(typing.columns())
        rows, plan = await loader.load(), typing.plan()
    memory = Memory(notations=plan.notations, header=batches.header)
    state = memory.model_dump(mode="json", exclude_defaults=True)
    records = [*batches.records.values()]
    return Extraction(plan.columns, rows, records, state, precedence=_precedence(selection))


def _precedence(selection: Selection) -> str:
    numbers = [it.number for it in selection.wanted]
    if numbers == sorted(numbers):
        return FILE
    return looked_up({number: place for place, number in enumerate(numbers, 1)}, FILE)
