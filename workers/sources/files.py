"""A file source, from the files that are selected to rows in a scratch table."""

from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.arrival import Part
from rerail.storage.files import looked_up
from rerail.storage.tags import FILE
from rerail.workers.sources.background import Background
from rerail.workers.sources.bad_rows.first_types import types_but_for_words
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.bad_rows.sifting import Sifter
from rerail.workers.sources.choice import Header
from rerail.workers.sources.declared import bases_of_domains, declared_types
from rerail.workers.sources.deliveries.selection import Selection
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.loading import Loader
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.rejections import REJECTIONS


class Memory(Model):
    """What the next run has to know of the files before it."""

    notations: dict[str, str] = Field(default_factory=dict)
    header: Header | None = None  # of the last one


async def extract_files(source: Source, selection: Selection, asked: Asked) -> Extraction:
    """Fill the scratch table, inside the caller's transaction."""
    if not selection.wanted:
        return Extraction(None, state=asked.state)
    with Background() as background:
        reading = _Reading(source, selection, asked, background)
        if asked.rejects is None:
            return await reading.straight()
        await asked.rejects.start()
        clean = await reading.if_clean(asked.rejects)
        if typed := await reading.first_types(clean):
            return await replace(reading, asked=replace(asked, typed=typed)).sifting(asked.rejects)
        return clean or await reading.sifting(asked.rejects)


@dataclass(frozen=True)
class _Reading:
    source: Source
    selection: Selection
    asked: Asked
    background: Background

    async def straight(self) -> Extraction:
        first, *others = self.selection.wanted
        only_file = None if others or first.is_consulted or first.instalments else first.number
        batches, typing = self._batches(tags=not only_file), await self._typing()
        loader = Loader(batches, typing, self.asked.scratch, self.background, file=only_file)
        if self.asked.only_columns:
            await loader.create_empty()
            return Extraction(typing.columns())
        return self._extraction(await loader.load(), batches, typing)

    async def if_clean(self, rejects: Rejects) -> Extraction | None:
        """Most files have no bad row, and pay nothing for the setting."""
        with suppress(StepError, *REJECTIONS):
            strict = self.source.model_copy(update={"bad_rows": None})
            extraction = await replace(self, source=strict).straight()
            if not await rejects.has_failing(self.asked.scratch.name, extraction.columns or ()):
                return extraction
        return None

    async def first_types(self, clean: Extraction | None) -> list[Column]:
        asked = self.asked
        if asked.known or asked.typed or asked.only_columns:
            return []
        typed = [it for it in clean.columns or () if it.type != "text"] if clean else []
        batches = self._batches(tags=False)
        return await self.background.run(lambda: types_but_for_words(batches, self.source, typed))

    async def sifting(self, rejects: Rejects) -> Extraction:
        batches, typing = self._batches(tags=True), await self._typing()
        sifter = Sifter(self.source, batches, typing, self.asked.scratch, rejects, self.background)
        return self._extraction(await sifter.load(), batches, typing)

    @property
    def _memory(self) -> Memory:
        return Memory.model_validate(self.asked.state)

    def _batches(self, *, tags: bool) -> FileBatches:
        known, abandoned = self.asked.known, self.background.abandoned
        return FileBatches(
            self.selection, self.source, known, abandoned, self._memory.header, tags=tags
        )

    async def _typing(self) -> TableTyping:
        asked = self.asked
        declared = await declared_types(self.source.columns, asked.scratch)
        known = asked.known or asked.typed
        bases = await bases_of_domains(
            [*declared.values(), *(it.type for it in known)], asked.scratch
        )
        return TableTyping(self.source, declared, known, self._memory.notations, bases)

    def _extraction(self, rows: int, batches: FileBatches, typing: TableTyping) -> Extraction:
        plan = typing.plan()
        memory = Memory(notations=plan.notations, header=batches.header)
        return Extraction(
            plan.columns,
            rows,
            [*batches.records.values()],
            memory.model_dump(mode="json", exclude_defaults=True),
            precedence=_precedence(self.selection),
            parts=tuple(Part(it.number, it.number, it.arrived) for it in self.selection.wanted),
            withdrawn_files=[record.number for record in self.selection.withdrawn.values()],
        )


def _precedence(selection: Selection) -> str:
    numbers = [it.number for it in selection.wanted]
    if numbers == sorted(numbers):
        return FILE
    return looked_up({number: place for place, number in enumerate(numbers, 1)}, FILE)
