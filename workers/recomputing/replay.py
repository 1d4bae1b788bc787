"""Follows recipes: runs past steps' SQL, with their parameters, over the rows that they read."""

import json
from dataclasses import replace

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.recipes import Part, Recipe
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import Survey
from rerail.schemas.tables import Layout
from rerail.storage import datasets, dropping
from rerail.storage.columns import converted
from rerail.storage.settings import settings_of
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, RANK
from rerail.workers.runtime.context import Attempt
from rerail.workers.stages.rebuilding import aside, covered
from rerail.workers.stages.select import write_select

TAGS = (LOAD, RANK)  # that the rows of a recipe carry


class Replay:
    """Within one transaction. What several recipes share is computed once."""

    def __init__(self, attempt: Attempt, session: Session) -> None:
        self._attempt = attempt
        self._session = session
        self._inputs: dict[Recipe, Dataset] = {}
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

    async def input(self, read: Dataset | Recipe) -> Dataset:
        if isinstance(read, Dataset):
            return read
        if read not in self._inputs:
            table = await (self._whole(read, read.layout) if read.layout else self._only(read))
            await table.index()
            self._inputs[read] = table.after.model_copy(update={"built": True})
        return self._inputs[read]

    async def clear_up(self) -> None:
        await dropping.discard(self._session, self._heaps)

    async def _only(self, recipe: Recipe) -> Table:
        return await self._computed(recipe.parts[0])

    async def _whole(self, recipe: Recipe, layout: Layout) -> Table:
        own = Dataset(id=0, definition_id="", name="", kind="virtual")
        table = Table(self._session, own, await datasets.next_serial(self._session))
        await table.refill(await self.rows(recipe, layout), layout.columns, layout, TAGS)
        self._heaps.append(table.heap)
        return table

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
        async with settings_of(session, settings_then(part)):
            run = await aside(
                attempt, session, Survey(attempt.addresses, inputs, {}), [part.output]
            )
            target = await run.target(part.output)
            await write_select(run, target, attempt.stage.selects[part.output])
            if target.is_volatile:
                raise StepError(f"{part.output} now calls a function whose result may change.")
            self._heaps.append(target.table.heap)
            if (is_covered := await covered(run, part.output, part.contract)) != "true":
                await target.table.take_out(f"({is_covered}) is not true")
        return target.table


def settings_then(part: Part) -> dict[str, str]:
    zone = part.contract.time_zone
    return {"rerail.params": json.dumps(part.origin.params)} | ({"TimeZone": zone} if zone else {})
