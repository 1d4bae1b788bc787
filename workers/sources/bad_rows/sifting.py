"""Loads files that have proved to hold bad rows. Each batch is sifted before it is written."""

from collections.abc import Generator
from contextlib import aclosing
from dataclasses import dataclass

import pyarrow as pa

from rerail.postgres import column_list
from rerail.schemas.definitions import Source
from rerail.storage.scratch import Scratch
from rerail.storage.tags import FILE, RANK
from rerail.workers.sources.background import Background
from rerail.workers.sources.bad_rows.misfits import Sifted, reject, sifted
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.table import Plan, TableTyping
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.rejections import copy_accepted


@dataclass(frozen=True)
class Sifter:
    source: Source
    batches: FileBatches  # whose rows carry the numbers of their files
    typing: TableTyping
    scratch: Scratch
    rejects: Rejects
    background: Background

    async def load(self) -> int:
        """Create the table and fill it; the number of rows."""
        await self.background.run(self._survey)
        plan, rows = self.typing.plan(), 0
        await self.scratch.create(plan.columns)
        staging = self.scratch.another("staging")
        await staging.create(plan.columns)
        async with aclosing(self.background.iterate(self._converted(plan))) as ready:
            async for (batch, bad), converted in ready:
                await self.rejects.add(bad)
                rows += await self._write(plan, batch, converted, staging)
        await self.rejects.add(self.batches.take_unread())
        return rows

    def _survey(self) -> None:
        for batch in self.batches:
            self.batches.take_unread()
            self.typing.observe(sifted(batch, self.typing, self.source, tells=False).batch)

    def _converted(self, plan: Plan) -> Generator[tuple[Sifted, pa.RecordBatch], None, None]:
        for batch in (it for it in self.batches if not it.loaded_before):
            good, bad = sifted(batch, self.typing, self.source, tells=True)
            rows = plan.convert(good).append_column(FILE, good.rows.column(FILE))
            ranks = pa.array(range(len(good)), pa.int32()).cast(pa.string())
            yield Sifted(good, bad + self.batches.take_unread()), rows.append_column(RANK, ranks)

    async def _write(self, plan: Plan, batch: Batch, rows: pa.RecordBatch, staging: Scratch) -> int:
        reasons = await copy_accepted(rows, staging)
        reasons |= await self.rejects.remove_failing(staging.name, plan.columns)
        bad = (reject(batch, row, reason, self.source) for row, reason in sorted(reasons.items()))
        await self.rejects.add([*bad])
        names = column_list([*(column.name for column in plan.columns), FILE])
        count = await staging.session.execute(
            f"insert into {self.scratch.name} ({names}) select {names} from {staging.name}"
        )
        await staging.session.execute(f"truncate {staging.name}")
        return count
