"""Follows recipes: runs past steps' SQL, with their parameters, over the rows that they read."""

import json
from collections.abc import Iterable
from dataclasses import replace

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.recipes import Original, Part, Recipe, Rows, Shown
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import Survey
from rerail.schemas.tables import Layout
from rerail.storage import datasets, dropping
from rerail.storage.columns import converted
from rerail.storage.settings import settings_of
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, RANK
from rerail.workers.destinations.borrowing import copy_into, originals
from rerail.workers.runtime.context import Attempt
from rerail.workers.stages.rebuilding import aside, covered
from rerail.workers.stages.runner import fill
from rerail.workers.stages.select import write_select

TAGS = (LOAD, RANK)  # that the rows of a recipe carry


class Replay:
    """Within one transaction. What several recipes share is computed once."""

    def __init__(self, attempt: Attempt, session: Session) -> None:
        self._attempt = attempt
        self._session = session
        self._inputs: dict[Original | Recipe, Dataset] = {}
        self._heaps: list[int] = []

    async def rows(self, recipe: Recipe, layout: Layout) -> str:
        """A SELECT in brackets."""
        selects = []
        for part in recipe.parts:
            table = await self._computed(part)
            values = converted(layout, table.layout.columns, "heap", f"{part.tag} as {LOAD}", RANK)
            selects.append(f"select {values} from {table.name} heap")
        nothing = converted(layout, (), "heap", *(f"0 as {tag}" for tag in TAGS))
        return f"({' union all '.join(selects) or f'select {nothing} limit 0'})"

    async def input(self, read: Rows) -> Dataset:
        if isinstance(read, Dataset):
            return read
        if isinstance(read, Shown):
            behind = [
                (await self.input(rows)).model_copy(update=key._asdict())
                for key, rows in read.behind.items()
            ]
            return read.view.model_copy(update={"behind": tuple(behind)})
        if read not in self._inputs:
            made = self._copied(read) if isinstance(read, Original) else self._followed(read)
            self._inputs[read] = await made
        return self._inputs[read]

    async def clear_up(self) -> None:
        await dropping.discard(self._session, self._heaps)

    async def _copied(self, original: Original) -> Dataset:
        async with originals(self._attempt.database) as snapshot:
            return await copy_into(await self._new_table(), snapshot, original)

    async def _followed(self, recipe: Recipe) -> Dataset:
        if layout := recipe.layout:
            rows, table = await self.rows(recipe, layout), await self._new_table()
            await table.refill(rows, layout.columns, layout, TAGS)
        else:
            table = await self._computed(recipe.parts[0])
        await table.index()
        return table.after.model_copy(update={"built": True})

    async def _new_table(self) -> Table:
        self._heaps.append(serial := await datasets.next_serial(self._session))
        return Table(
            self._session, Dataset(id=0, definition_id="", name="", kind="virtual"), serial
        )

    async def _computed(self, part: Part) -> Table:
        session, origin = self._session, part.origin
        as_it_was = {"stage": part.stage, "project": part.catalog.stages[part.stage].project}
        of_origin = {key: getattr(origin, key) for key in ("work", "params", "placement")}
        claim = self._attempt.claim.model_copy(update=as_it_was | of_origin)
        attempt = replace(self._attempt, claim=claim, catalog=part.catalog)
        inputs = {
            attempt.addresses.of(name).key: await self.input(read)
            for name, read in part.inputs.items()
        }
        inputs |= {it.key: it for it in _behind(inputs.values())}
        async with settings_of(session, settings_then(part)):
            run = await aside(
                attempt, session, Survey(attempt.addresses, inputs, {}), [part.output]
            )
            if attempt.stage.kind == "model":
                await fill(run)
            else:  # an analysis may have other outputs
                sql = attempt.stage.selects[part.output]
                await write_select(run, await run.target(part.output), sql)
            target = run.targets[part.output]
            if target.is_volatile:
                raise StepError(f"{part.output} now calls a function whose result may change.")
            self._heaps.append(target.table.heap)
            if (is_covered := await covered(run, part.output, part.contract)) != "true":
                await target.table.take_out(f"({is_covered}) is not true")
        return target.table


def _behind(tables: Iterable[Dataset]) -> list[Dataset]:
    """What the views among them read, at any remove."""
    return [it for table in tables for it in (*table.behind, *_behind(table.behind))]


def settings_then(part: Part) -> dict[str, str]:
    zone = part.contract.time_zone
    return {"rerail.params": json.dumps(part.origin.params)} | ({"TimeZone": zone} if zone else {})
