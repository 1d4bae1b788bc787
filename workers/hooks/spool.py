"""An analysis's inputs and outputs, as the worker handles them.

They wait in files, since a step has one connection and a hook may read and write in any order.
"""

import asyncio
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import mkdtemp
from typing import Self

import pyarrow as pa

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers.arrow.from_postgres import save_rows
from rerail.workers.arrow.restoring import with_types_restored
from rerail.workers.arrow.to_postgres import load_rows
from rerail.workers.hooks.protocol import Tables


class Spool:
    def __init__(
        self,
        home: Path,
        project: str,
        inputs: Mapping[str, Arrival],
        outputs: Mapping[str, Scratch],
    ) -> None:
        self._folder = Path(mkdtemp(dir=home))
        self._inputs = inputs
        self._outputs = outputs
        self._sent_as_text: list[Column] = []
        self.tables = Tables(
            project=project,
            inputs={name: str(self._folder / f"in{n}.csv") for n, name in enumerate(inputs)},
            outputs={name: str(self._folder / f"out{n}") for n, name in enumerate(outputs)},
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)

    async def save_inputs(self, session: Session) -> None:
        for name, rows in self._inputs.items():
            path = Path(self.tables["inputs"][name])
            schema = await save_rows(session, rows.relation, rows.columns, path)
            types = zip(rows.columns, schema.types, strict=True)
            self._sent_as_text += [column for column, type_ in types if type_ == pa.string()]

    async def load_outputs(self) -> dict[str, Arrival]:
        arrivals = {}
        for name, scratch in self._outputs.items():
            try:
                arrival = await load_rows(Path(self.tables["outputs"][name]), scratch)
            except StepError as error:
                raise StepError(f"Output {name}: {error}") from None
            arrivals[name] = await with_types_restored(arrival, self._sent_as_text)
        return arrivals
