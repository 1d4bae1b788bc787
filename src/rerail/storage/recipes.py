"""Finds how to compute a table or a file as it was: by which steps' SQL, from which rows."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rerail.ledger import rollbacks
from rerail.ledger.versions import Versions
from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.errors import StepError
from rerail.schemas.recipes import Original, Part, Recipe, Rows, Shown, why_not_repeatable
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile, Run
from rerail.schemas.steps import Origin
from rerail.schemas.tables import Layout
from rerail.storage import datasets, past
from rerail.storage.retention import Activity

_sql = Queries("storage", "recipes")

ORIGINAL = _sql.original  # for a connection that is no `Session`


class NoRecipeError(StepError):
    """Its text is a clause that says why."""


class Restoration(NamedTuple):
    recipe: Recipe  # with no parts, if no rows are to come back
    leaving: list[str] | None  # the writers whose rows go, unless all do
    is_built: bool  # some load of the table still stands


class _Read(NamedTuple):
    table: Dataset  # as it is now
    is_copied: bool  # from Rerail's own database
    position: int
    is_kept: bool
    is_back: bool


class _Maker(NamedTuple):
    step: int
    stage_id: str
    contract: Contract
    tag: int

    @classmethod
    def of(cls, row: Record) -> "_Maker":
        return cls(row[0], row[1], Contract(**row[2]), row[3])


class Recipes:
    """For one group of runs that is undone. Each method raises NoRecipeError."""

    def __init__(
        self,
        ledger: Executor,
        records: Executor,
        versions: Versions,
        runs: Sequence[Run],
        undone_first: Collection[int] = (),
        activity: Activity | None = None,
    ) -> None:
        """A plan gives the steps that will be undone by then, and counts what is due as gone."""
        self._ledger = ledger
        self._records = records
        self._versions = versions
        self._runs = runs
        self._undone_first = [*undone_first]
        self._undone = [*undone_first, *(run.step_id for run in runs)]
        self._activity = activity or (None, [])
        self._found: dict[tuple[int, int], Recipe] = {}  # by dataset and position

    async def of_table(self, table: Dataset) -> Restoration:
        """As it was before the runs."""
        loads = sorted(
            ((it, run) for run in self._runs for it in run.loads if it.dataset_id == table.id),
            key=lambda pair: pair[0].id,
        )
        oldest, first_run = loads[0]
        await _refuse_if_deleted(self._records, table, oldest.id)
        around = await datasets.surroundings(self._records, oldest, self._undone)
        layout = table.layout if around.has_later else around.layout or table.layout
        if layout.view:  # its SELECT is all that there is to it
            return Restoration(Recipe((), layout), None, not around.is_only)
        makers = await self._makers(table, None, self._undone)
        writers = {name for load, run in loads for name in (run.stage_id or "", *load.swept)}
        # Other writers' rows are still there, unless a load has taken every row or made a new key.
        others = {it.stage_id for it in makers} - writers
        takes_all = layout.key != table.layout.key or any(load.is_whole for load, _ in loads)
        if others and not takes_all:
            makers = [it for it in makers if it.stage_id in writers]
        if not makers and oldest.contract:  # whether it may go back is the same for a first run
            first = _Maker(first_run.step_id, first_run.stage_id or "", oldest.contract, 0)
            await self._origin_of(first, table.definition_id)
        parts = [await self._part(it, table.definition_id) for it in makers]
        leaving = sorted(writers) if others and not takes_all else None
        return Restoration(_recipe(table, parts, layout), leaving, not around.is_only)

    async def of_file(self, file: ExportedFile) -> Part | None:
        """The one that this replaced. None if there was none."""
        if file.earlier_sha256 is None:
            return None
        return await self.of_content(file, file.earlier_sha256)

    async def of_content(self, file: ExportedFile, digest: str) -> Part:
        """The file with this digest, which is the last at that path once the runs are undone."""
        row = await self._records.fetchrow(
            _sql.last_export, file.project_id, file.path, self._undone
        )
        if row is None or row[4] != digest:
            raise NoRecipeError(f"no export wrote the {file.path} that it replaced")
        return await self._part(_Maker.of(row), row[1])

    async def _makers(
        self, table: Dataset, position: int | None, undone: Collection[int] = ()
    ) -> list[_Maker]:
        rows = await self._records.fetch(_sql.makers, table.id, position, [*undone])
        return [*map(_Maker.of, rows)]

    async def _origin_of(self, maker: _Maker, table_id: str) -> tuple[Origin, Catalog]:
        origin = (await rollbacks.origins(self._ledger, [maker.step])).get(maker.step)
        if origin is None:
            raise NoRecipeError(
                f"the run that made {table_id} has been pruned by keep_history, or was lost when "
                "Rerail's database was restored"
            )
        catalog = await self._versions.catalog(origin.version_id)
        stage, table = catalog.name_of(maker.stage_id), catalog.name_of(table_id)
        if why := why_not_repeatable(catalog, stage, table, maker.contract):
            raise NoRecipeError(f"{table} {why}")
        if maker.contract.shape.load == "window" and maker.contract.loaded is None:
            raise NoRecipeError(f"the windows that {table} covered are not on record")
        return origin, catalog

    async def _part(self, maker: _Maker, table_id: str) -> Part:
        origin, catalog = await self._origin_of(maker, table_id)
        reads = {}
        for is_copied, positions in await self._records.fetch(_sql.reads, maker.step):
            where = self._ledger if is_copied else self._records
            for row in await where.fetch(
                _sql.as_read, positions, self._undone_first, *self._activity
            ):
                table = Dataset(**row["input"])
                reads[table.key] = _Read(table, is_copied, *row[1:])
        stage = catalog.name_of(maker.stage_id)
        inputs = await self._inputs(origin, catalog, stage, reads)
        output = catalog.name_of(table_id)
        return Part(origin, catalog, stage, output, maker.contract, inputs, maker.tag)

    async def _inputs(
        self, origin: Origin, catalog: Catalog, stage: str, reads: dict[DatasetKey, _Read]
    ) -> dict[str, Rows]:
        addresses, inputs = Addresses(catalog, origin.placement), dict[str, Rows]()
        for name in catalog.stages[stage].inputs:
            if catalog.is_virtual(name):
                inputs[name] = await self._virtual(origin, catalog, name, reads)
            elif read := reads.get(addresses.of(name).key) or reads.get(
                addresses.at_home(name).key
            ):
                inputs[name] = await self._as_read(read, reads)
            else:
                raise NoRecipeError(f"what {stage} read of {name} is not on record")
        return inputs

    async def _virtual(
        self, origin: Origin, catalog: Catalog, name: str, reads: dict[DatasetKey, _Read]
    ) -> Recipe:
        """Its reader has recorded what it was made from."""
        writer, *others = catalog.writers[name]
        contract = catalog.stages[writer].contracts[name]
        why = why_not_repeatable(catalog, writer, name, contract)
        if why or others or contract.shape.load != "all":
            raise NoRecipeError(f"{name} is virtual, and {why or 'is not made in one piece'}")
        inputs = await self._inputs(origin, catalog, writer, reads)
        return Recipe((Part(origin, catalog, writer, name, contract, inputs),))

    async def _as_read(self, read: _Read, reads: dict[DatasetKey, _Read]) -> Rows:
        table, is_copied, position, is_kept, is_back = read
        await _refuse_if_deleted(self._ledger if is_copied else self._records, table, position)
        if is_copied and (is_kept or is_back):
            return Original(table.id, table.position if is_back else position)
        if is_copied:
            raise NoRecipeError(f"the rows that it copied from {table.name} are gone too")
        then = await past.at_position(self._records, table.id, position)
        if then.layout.view:
            return await self._shown(then, reads)
        if is_back or is_kept:
            return table if is_back else then
        if (table.id, position) not in self._found:
            try:
                makers = await self._makers(table, position)
                parts = [await self._part(it, table.definition_id) for it in makers]
            except NoRecipeError as error:
                gone = f"the rows that it read of {table.name} are gone too"
                raise NoRecipeError(f"{gone}, and {error}") from None
            self._found[table.id, position] = _recipe(table, parts, then.layout)
        return self._found[table.id, position]

    async def _shown(self, view: Dataset, reads: dict[DatasetKey, _Read]) -> Shown:
        """Its reader has recorded the tables behind it too."""
        if view.is_volatile:
            raise NoRecipeError(f"the view {view.name} reads something that may have changed")
        if not reads.keys() >= {*view.view_inputs}:
            raise NoRecipeError(f"what the view {view.name} showed is not on record")
        return Shown(view, {it: await self._as_read(reads[it], reads) for it in view.view_inputs})


def _recipe(table: Dataset, parts: Sequence[Part], layout: Layout) -> Recipe:
    if parts and not layout.columns:
        raise NoRecipeError(f"the earlier columns of {table.name} went with an erase")
    return Recipe(tuple(parts), layout)


async def _refuse_if_deleted(database: Executor, table: Dataset, position: int) -> None:
    if await database.fetchval(_sql.is_deleted_since, table.id, position):
        raise NoRecipeError(f"{table.name} has since been dropped, or its rows have expired")


async def note_restated(session: Session, recipe: Recipe) -> None:
    """Each load now has the rows of earlier ones too, which a reader that lags has to know."""
    await session.fetch(_sql.note_restated, [part.tag for part in recipe.parts])


async def note_rewritten(
    session: Session, file: Part, digest: str, replacer: int | None = None
) -> None:
    """After an erase the file comes out different, and a later undo must still know it."""
    await session.fetch(_sql.note_rewritten, file.origin.id, replacer, digest)
