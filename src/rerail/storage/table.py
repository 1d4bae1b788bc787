"""A table while one step changes it. No change shows until it is published, or waits for a reader.

Every change, an undo too, is made of the same moves: take rows out into the undo table, put tagged
rows in, or replace the whole heap.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

import asyncpg

from rerail.postgres import Database, Session, column_list, quote
from rerail.schemas.errors import StepError
from rerail.schemas.executions import RowCounts
from rerail.schemas.records import Dataset, RetiredHeap
from rerail.schemas.tables import Column, Layout
from rerail.storage import datasets, heaps, indexes, tags, views
from rerail.storage.columns import converted
from rerail.storage.heaps import Relation, archive_name, heap_name, undo_name
from rerail.storage.locks import unless_in_use
from rerail.storage.survival import lost_in_change
from rerail.storage.tags import LOAD, ORIGIN, REMOVED_BY, SINCE, UNSET

SMALL = 2000  # rows. Up to here, moving them beats a new heap, and the planner needs no statistics.
MOST_HEAPS = 8  # of one dataset. Beyond that its rows are moved, so that runs add no more tables.
# Moving more rows is slow, and `keep_size` lets few such heaps stay once upkeep gets to them.
_LARGE, _MOST_LARGE_HEAPS = 100_000, 32


class Table:
    def __init__(
        self, session: Session, dataset: Dataset, serial: int, database: Database | None = None
    ) -> None:
        """With `database`, a large heap gets new columns on another connection, with no copy."""
        self.session = session
        self.before = dataset
        self.serial = serial
        self.heap = dataset.heap or 0
        self.layout = dataset.layout
        self.rows = dataset.rows
        self.undo: int | None = None  # the heap from which this step has taken rows
        self.undo_bytes = 0
        self.oldest_taken_out: int | None = None  # the lowest tag among the rows that have gone
        self.is_refilled = False  # its rows do not come from the heap that it began with
        self.is_restored = False  # they are those of a retired heap
        self.has_new_tombstones = False
        self.passed_through: list[int] = []  # heaps that it has both made and left
        self.has_view = dataset.has_view
        self.view_is_behind = dataset.view_is_behind
        self._database = database
        self._keeps_undo = dataset.kind == "table"

    @property
    def name(self) -> str:
        """What follows FROM, for its present rows."""
        return f"only {heap_name(self.heap)}"

    @property
    def has_new_heap(self) -> bool:
        return self.heap != self.before.heap

    @property
    def heap_before(self) -> int | None:
        return self.before.heap if self.has_new_heap else None

    @property
    def after(self) -> Dataset:
        return self.before.model_copy(
            update={
                "heap": self.heap,
                "layout": self.layout,
                "rows": self.rows,
                "has_view": self.has_view,
                "view_is_behind": self.view_is_behind,
            }
        )

    async def net_counts(self) -> RowCounts:
        """What the step has done in all, however often it has changed a row."""
        inserted = self.rows
        if not self.is_refilled:
            own = f"select count(*) from {self.name} where {LOAD} = {self.serial}"
            ((inserted,),) = await self.session.select(own)
        return RowCounts(inserted=inserted, deleted=self.before.rows + inserted - self.rows)

    async def has_room_for_a_heap(self) -> bool:
        most = _MOST_LARGE_HEAPS if self.rows > _LARGE else MOST_HEAPS
        return len(await heaps.of_dataset(self.session, self.before.id)) < most

    async def take_out(self, where: str = "true", using: str = "") -> int:
        """Remove the rows that match, which `where` calls `heap`. Its own leave no undo data."""
        delete = f"delete from {self.name} heap {using and f'using {using}'} where {where}"
        if self._keeps_undo and self.heap != self.serial:  # else all its rows are the step's own
            self.undo = self.heap
            columns = column_list([*self.layout.names, *ORIGIN, SINCE])
            ((count, size, oldest),) = await self.session.select(
                f"with gone as ({delete} returning heap.*), kept as ("
                f" insert into {undo_name(self.heap)} ({columns}, {REMOVED_BY})"
                f" select {columns}, {self.serial} from gone where {SINCE} <> {self.serial}"
                f") select count(*), coalesce(sum(pg_column_size(gone.*)), 0), min({LOAD})"
                " from gone"
            )
            if count:
                self.oldest_taken_out = min(oldest, self.oldest_taken_out or oldest)
            self.undo_bytes += size
        else:
            count = await self.session.execute(delete)
        self.rows -= count
        return int(count)

    async def put_in(
        self,
        relation: str,
        columns: Sequence[Column],
        where: str = "true",
        carried: Sequence[str] = (),
    ) -> int:
        """Add the rows that match, which `where` calls `arriving`, and the tags that they carry."""
        values = {LOAD: str(self.serial)} | {tag: f"arriving.{tag}" for tag in carried}
        return await self._insert(f"{relation} arriving where {where}", columns, values)

    async def put_back(self, kept: Relation, where: str = "true") -> None:
        """Add copies of stored rows, which still tell where they came from."""
        present = {column.name for column in kept.columns}
        values = {tag: f"arriving.{tag}" for tag in ORIGIN if tag in present}
        await self._insert(f"only {kept.name} arriving where {where}", kept.columns, values)

    async def _insert(
        self, source: str, columns: Sequence[Column], tag_values: Mapping[str, str]
    ) -> int:
        tag_values = {**UNSET, SINCE: str(self.serial), **tag_values}
        count = await self.session.execute(
            f"insert into {heap_name(self.heap)} ({column_list([*self.layout.names, *tag_values])})"
            f" select {converted(self.layout, columns, 'arriving', *tag_values.values())}"
            f" from {source}"
        )
        self.rows += count
        return count

    async def refill(
        self, relation: str, columns: Sequence[Column], layout: Layout, carried: Sequence[str] = ()
    ) -> None:
        """Replace all rows, in a new heap."""
        values = {LOAD: str(self.serial)} | {tag: f"arriving.{tag}" for tag in carried}
        self.adopt(layout, await self._create(self.serial, relation, columns, layout, values))

    def adopt(self, layout: Layout, rows: int) -> None:
        """Replace all rows with those of the heap that this step has filled under its serial."""
        self.oldest_taken_out = 0 if self.rows else None
        self.heap, self.layout, self.rows = self.serial, layout, rows
        self.is_refilled = True

    def restore(self, heap: RetiredHeap) -> None:
        self.heap, self.layout, self.rows = heap.id, heap.layout, heap.rows
        self.is_refilled = self.is_restored = True

    async def take_back(self) -> None:
        """Leave the rows as the step found them. It must not have changed the layout."""
        if self.has_new_heap:
            await self.session.execute(heaps.dropping(self.heap))
        else:
            columns = column_list([*self.layout.names, *ORIGIN, SINCE])
            taken = f"{undo_name(self.heap)} where {REMOVED_BY} = {self.serial}"
            await self.session.execute(
                f"delete from {self.name} where {LOAD} = {self.serial};"
                f"with back as (delete from {taken} returning *)"
                f" insert into {heap_name(self.heap)} ({columns}, {REMOVED_BY})"
                f" select {columns}, {UNSET[REMOVED_BY]} from back"
            )
        self.heap, self.rows = self.before.heap or 0, self.before.rows
        self.is_refilled, self.undo_bytes, self.oldest_taken_out = False, 0, None

    async def reshape(self, layout: Layout) -> None:
        """Change the columns or the key, keeping the rows. A column that goes stays in the heap."""
        retyped = views.retyped(self.layout.columns, layout.columns)
        present = {*self.layout.names}
        added = [it for it in layout.columns if it.name not in present]
        is_rekeyed = layout.key != self.layout.key
        loses_key = is_rekeyed and self.layout.key  # to drop its index would keep readers out
        if retyped or loses_key or (added and not await self._add_columns(added)):
            await self._refuse_loss(layout, retyped)
            await self._copy(layout)
        self.layout = layout
        if is_rekeyed:  # before any row is matched by it
            await self._create_indexes()

    async def drop_columns(self, names: Collection[str]) -> None:
        """Their values stay only in the heap that this retires, and so go with the undo data."""
        layout, is_without = self.layout, set(names).isdisjoint
        changes = {
            "columns": tuple(it for it in layout.columns if it.name not in names),
            "key": layout.key if is_without(layout.key) else (),
            "indexes": tuple(filter(is_without, layout.indexes)),
        }
        await self._copy(layout := layout.model_copy(update=changes))
        self.layout = layout
        await self._create_indexes()

    async def index(self) -> None:
        """Once its rows are written."""
        if self.is_restored or not (self.has_new_heap or self.layout != self.before.layout):
            return
        await self._create_indexes()
        if self.heap == self.serial:
            await self._create_undo_table()
        if self.has_new_heap and self.rows > SMALL:
            await self.session.execute(indexes.first_statistics(self.heap, self.layout))

    async def _add_columns(self, added: Sequence[Column]) -> bool:
        """False if it takes a new heap. ADD COLUMN keeps readers out until its commit."""
        if not (self._keeps_undo and self._database) or self.has_new_heap or self.rows <= SMALL:
            return False
        async with self._database.transaction() as session:
            (heap,) = await heaps.described(session, [heap_name(self.heap)])
            if views.retyped(heap.columns, added):  # a load that was undone has left it there
                return False
            changes = ", ".join(f"add if not exists {quote(it.name)} {it.type}" for it in added)
            statements = "".join(
                f"alter table if exists {name(self.heap)} {changes};"
                for name in (archive_name, heap_name)
            )
            try:
                return await unless_in_use(session, partial(session.execute, statements), tries=3)
            except asyncpg.TooManyColumnsError:
                return False

    async def _refuse_loss(self, layout: Layout, retyped: Sequence[str]) -> None:
        new = dict(layout.types)
        for old in (it for it in self.layout.columns if it.name in retyped):
            refusal = f"Column {old.name} cannot change from {old.type} to {new[old.name]}"
            try:
                lost = await lost_in_change(self.session, self.name, old, new[old.name])
            except asyncpg.DataError as error:
                raise StepError(f"{refusal}: {error.message}.") from None
            if lost is not None:
                raise StepError(f"{refusal}: its value {lost} would not survive.")

    async def _copy(self, layout: Layout) -> None:
        """Into a new heap, since readers go on with the present one as it is."""
        heap = await datasets.next_serial(self.session)
        values = {tag: f"arriving.{tag}" for tag in (*ORIGIN, SINCE)}
        await self._create(heap, self.name, self.layout.columns, layout, values)
        self.passed_through += [self.heap] if self.has_new_heap else []
        self.heap = heap
        await self._create_undo_table()

    async def _create(
        self,
        heap: int,
        relation: str,
        columns: Sequence[Column],
        layout: Layout,
        tag_values: Mapping[str, str],
    ) -> int:
        tag_values = {**UNSET, SINCE: str(self.serial), **tag_values}
        hidden = (f"{tag_values[tag]}::{it} as {tag}" for tag, it in tags.TYPES.items())
        values = filter(None, [*hidden, converted(layout, columns, "arriving")])
        rows = await self.session.execute(
            f"create table {heap_name(heap)} as select {', '.join(values)} from {relation} arriving"
        )
        await self.session.execute(heaps.identifying(heap_name(heap)))
        return rows

    async def _create_undo_table(self) -> None:
        if self._keeps_undo:
            # The planner takes a table that was never analysed for ten pages.
            analyse = f"analyze {undo_name(self.heap)} ({LOAD})" if self.rows > SMALL else ""
            await self.session.execute(heaps.creating_undo_table(self.heap) + analyse)

    async def _create_indexes(self) -> None:
        above = self.serial if self.is_refilled and self._keeps_undo else 0
        try:
            if statements := indexes.creation(self.heap, self.layout, above):
                await self.session.execute(statements)
        except asyncpg.UniqueViolationError as error:
            raise StepError(
                f"The table's present rows do not fit its new key: {error.detail} Rebuild it."
            ) from None
