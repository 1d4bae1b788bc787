"""Batches into a scratch table, by COPY.

The types are guessed from the first batch, and each later one is checked on its way to the
server. If one proves the guess wrong, the rest is only surveyed, and the load starts over.
"""

from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import aclosing

import pyarrow as pa

from rerail.schemas.errors import StepError
from rerail.storage.scratch import Scratch
from rerail.storage.tags import FILE, TYPES
from rerail.workers.sources.background import Background
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.copying import Chunk, chunks_of, copy_chunks
from rerail.workers.sources.inference.table import Plan, TableTyping
from rerail.workers.sources.rejections import REJECTIONS, raise_if_rejected


class Loader:
    def __init__(
        self,
        batches: Iterable[Batch],  # iterated again for each pass
        typing: TableTyping,
        scratch: Scratch,
        background: Background,
        *,
        file: int | None,  # the number of all rows' file, unless the batches carry theirs
    ) -> None:
        self._batches = batches
        self._typing = typing
        self._scratch = scratch
        self._background = background
        self._file = file
        self._guess_held = True

    async def create_empty(self) -> None:
        await self._survey(iter(self._batches))
        await self._create(self._typing.plan())

    async def load(self) -> int:
        """Create the table and fill it; the number of rows."""
        try:
            return await self._load()
        except REJECTIONS:
            await self._point_at_rejected_value()
            raise

    async def _load(self) -> int:
        unseen = iter(self._batches)
        first, guess = await self._background.run(lambda: self._first_guess(unseen))
        if guess is not None:
            rows = await self._copy(guess, self._while_guess_holds(guess, first, unseen))
            if self._guess_held:
                return rows
        await self._survey(unseen)
        plan = self._typing.plan()
        return await self._copy(plan, ((plan, batch) for batch in self._batches))

    def _first_guess(self, unseen: Iterator[Batch]) -> tuple[Batch, Plan | None]:
        first = next(unseen)
        self._typing.observe(first)
        return first, self._typing.guess()

    def _while_guess_holds(
        self, guess: Plan, first: Batch, unseen: Iterator[Batch]
    ) -> Iterator[tuple[Plan, Batch]]:
        yield guess, first
        for batch in unseen:
            self._typing.observe(batch)
            plan = self._typing.guess()
            if plan is None or not plan.continues(guess):
                self._guess_held = False
                return
            yield plan, batch

    async def _survey(self, batches: Iterator[Batch]) -> None:
        def observe_rest() -> None:
            for batch in batches:
                if self._background.abandoned.is_set():
                    return
                self._typing.observe(batch)

        await self._background.run(observe_rest)

    async def _create(self, plan: Plan) -> None:
        await self._scratch.create(plan.columns, file=self._file or 0)

    async def _copy(self, plan: Plan, batches: Iterator[tuple[Plan, Batch]]) -> int:
        """Start the table afresh, with these batches. The plan of each continues that one."""
        failure: StepError | None = None

        async def until_failure(ready: AsyncIterator[Chunk]) -> AsyncIterator[Chunk]:
            # Raising inside COPY would make asyncpg open a second connection to cancel it.
            nonlocal failure
            try:
                async for chunk in ready:
                    yield chunk
            except StepError as error:
                failure = error

        types = {it.name: it.type for it in plan.columns}
        types |= {} if self._file else {FILE: TYPES[FILE]}
        values = (self._values(plan, batch) for plan, batch in batches if not batch.loaded_before)
        await self._create(plan)
        async with (
            aclosing(self._background.iterate(chunks_of(values, [*types.values()]))) as ready,
            self._scratch.session.savepoint(),
        ):
            rows = await copy_chunks(self._scratch, [*types], until_failure(ready))
        if failure:
            raise failure
        return rows

    def _values(self, plan: Plan, batch: Batch) -> pa.RecordBatch:
        rows = plan.values(batch)
        return rows if self._file else rows.append_column(FILE, batch.rows.column(FILE))

    async def _point_at_rejected_value(self) -> None:
        await self.create_empty()
        plan = self._typing.plan()
        typed = ((b, plan.convert(b)) for b in self._batches if not b.loaded_before)
        async with aclosing(self._background.iterate(typed)) as ready:
            async for batch, rows in ready:
                await raise_if_rejected(batch, rows, self._scratch)
