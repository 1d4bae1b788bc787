"""A table while one step changes it.

Every change is made of the same moves: take rows out into the undo table, put tagged rows in, or
replace the whole heap. An undo is made of them too, but keeps nothing.
"""

from collections.abc import Sequence
from functools import partial

import asyncpg

from rerail.postgres import Session, column_list, quote
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset, RetiredHeap
from rerail.schemas.tables import Column, Layout
from rerail.storage import datasets, indexes, views
from rerail.storage.columns import converted
from rerail.storage.locks import politely
from rerail.storage.naming import LOAD, REMOVED_BY, heap_name, undo_name

SMALL = 2000  # rows. Up to here, moving them beats a new heap, and the planner needs no statistics.
_TRIES_BEFORE_MOVING_ROWS = 3


class Table:
    def __init__(
        self, session: Session, dataset: Dataset, tick: int, *, keeps_undo: bool = True
    ) -> None:
        self.session = session
        self.before = dataset
        self.tick = tick
        self.heap = dataset.heap or 0
        self.layout = dataset.layout
        self.rows = dataset.rows
        self.published = dataset.published
        self.undo: int | None = None  # where this step has put rows
        self.undo_bytes = 0
        self.oldest_taken_out: int | None = None  # the lowest tag among the rows that have gone
        self._keeps_undo = keeps_undo and dataset.kind == "table"
        self.is_refilled = False  # its rows do not come from the heap that it began with
        self._restored: RetiredHeap | None = None
        self._dropped_columns: list[str] = []

    @property
    def name(self) -> str:
        return heap_name(self.heap)

    @property
    def after(self) -> Dataset:
        return self.before.model_copy(
            update={
                "heap": self.heap,
                "layout": self.layout,
                "rows": self.rows,
                "published": self.published,
                "undo": self.undo or self._reusable_undo,
            }
        )

    async def take_out(self, where: str = "true", using: str = "") -> int:
        """Remove the rows that match, which `where` calls `heap`."""
        delete = f"delete from {self.name} heap {using and f'using {using}'} where {where}"
        if self._keeps_undo:
            columns = column_list([*self.layout.names, LOAD])
            ((count, size, oldest),) = await self.session.select(
                f"with gone as ({delete} returning heap.*), kept as ("
                f" insert into {await self._undo_table()} ({columns}, {REMOVED_BY})"
                f" select {columns}, {self.tick} from gone"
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

    async def put_in(self, relation: str, columns: Sequence[Column], where: str = "true") -> int:
        """Add the rows that match, which `where` calls `arriving`."""
        return await self._insert("", columns, str(self.tick), f"{relation} arriving where {where}")

    async def put_back(self, statement: str, columns: Sequence[Column]) -> None:
        """Add the rows that a statement returns, with the tags that they have."""
        await self._insert(f"with arriving as ({statement})", columns, LOAD, "arriving")

    async def _insert(self, prefix: str, columns: Sequence[Column], tag: str, source: str) -> int:
        count = await self.session.execute(
            f"{prefix} insert into {self.name} ({column_list([*self.layout.names, LOAD])})"
            f" select {converted(self.layout, columns, 'arriving', tag)} from {source}"
        )
        self.rows += count
        return count

    async def refill(
        self, relation: str, columns: Sequence[Column], layout: Layout, *, tagged: bool = False
    ) -> None:
        """Replace all rows, in a new heap."""
        tag = f"arriving.{LOAD}" if tagged else f"{self.tick}::bigint as {LOAD}"
        rows = await self.session.execute(
            f"create table {heap_name(self.tick)} as"
            f" select {converted(layout, columns, 'arriving', tag)} from {relation} arriving"
        )
        self.adopt(self.tick, layout, rows)

    def adopt(self, heap: int, layout: Layout, rows: int) -> None:
        """Replace all rows with those of a heap that this step has filled."""
        self.oldest_taken_out = 0 if self.rows else None
        self.heap, self.layout, self.rows = heap, layout, rows
        self.is_refilled = True

    async def take_back(self) -> None:
        """Leave the rows as the step found them. It must not have changed the layout."""
        if self.heap != self.before.heap:
            await self.session.execute(f"drop table {self.name}")
        else:
            kept, columns = undo_name(self.undo or 0), column_list([*self.layout.names, LOAD])
            await self.session.execute(
                f"delete from {self.name} where {LOAD} = {self.tick};"
                f"with back as (delete from {kept} where {REMOVED_BY} = {self.tick} returning *)"
                f" insert into {self.name} ({columns}) select {columns} from back"
            )
        self.heap, self.rows = self.before.heap or 0, self.before.rows
        self.is_refilled, self.undo_bytes, self.oldest_taken_out = False, 0, None

    def restore(self, heap: RetiredHeap) -> None:
        self.adopt(heap.id, heap.layout, heap.rows)
        self._restored = heap

    async def drop_indexes(self, layout: Layout) -> None:
        """Of the indexes that `layout` lacks, a unique one could refuse its rows."""
        if layout != self.layout and (drops := indexes.removal(self.heap, self.layout, layout)):
            await self._alter(drops)

    async def reshape(self, layout: Layout) -> None:
        """Change the columns, keeping the rows."""
        await self.drop_indexes(layout)
        old, new = dict(self.layout.types), dict(layout.types)
        retyped = [name for name, type_ in new.items() if old.get(name, type_) != type_]
        added = [f"add {quote(name)} {new[name]}" for name in new if name not in old]
        if retyped or (added and not await self._add_columns(added)):
            await self._retype(layout, retyped)
        else:
            self._dropped_columns += [name for name in old if name not in new]
        is_rekeyed = layout.key != self.layout.key
        self.layout = layout
        if is_rekeyed:  # before any row is matched by it
            await self._index()

    async def publish(self) -> None:
        """Show the result. This comes last, since it may lock readers out until the commit."""
        is_new = self.heap != self.before.heap
        if not self._restored and (is_new or self.layout != self.before.layout):
            await self._index()
        if self._needs_view:
            # Readers that stay in the way hold up only a change of columns.
            can_move_rows = self.published and is_new and self.layout == self.before.layout
            tries = _TRIES_BEFORE_MOVING_ROWS if can_move_rows else None
            if not await politely(self.session, self._point_view, tries=tries):
                await self._move_rows_back()
                return
            self.published = True
        if self._restored:
            await datasets.forget_heap(self.session, self.heap)
        if is_new and self.before.heap:
            is_undo = self.is_refilled and self._keeps_undo and self.before.built
            size = await datasets.retire_heap(
                self.session, self.before.id, self._retiring, self.tick if is_undo else None
            )
            self.undo_bytes += size if is_undo else 0

    @property
    def _retiring(self) -> RetiredHeap:
        old = self.before
        return RetiredHeap(id=old.heap, layout=old.layout, rows=old.rows, in_view=old.published)

    @property
    def _needs_view(self) -> bool:
        if self.before.kind != "table":
            return False
        if not self.published or self.layout.types != self.before.layout.types:
            return True
        return self.heap != self.before.heap and not (self._restored and self._restored.in_view)

    async def _point_view(self) -> None:
        session, old = self.session, self.before
        retired = []
        if self.published:
            retired = [
                h for h in await datasets.heaps_in_view(session, old.id) if h.id != self.heap
            ]
            retired += [self._retiring] if self.heap != old.heap else []
        select = views.definition(old.id, self.heap, self.layout, retired)
        if self.published:
            await views.replace(session, old.view, old.layout, self.layout, select)
        else:
            await views.create(session, old.view, select)
            await datasets.hide_heaps(session, old.id)
        if self._dropped_columns:
            drops = ", ".join(f"drop {quote(name)}" for name in self._dropped_columns)
            await session.execute(f"alter table {self.name} {drops}")

    async def _move_rows_back(self) -> None:
        """Replace the rows within the heap that the view shows, which needs no lock."""
        spare, old = self.heap, self.before
        self.heap, self.rows = old.heap or 0, old.rows
        await self.take_out()
        await self.put_back(f"table {heap_name(spare)}", self.layout.columns)
        await datasets.forget_heap(self.session, spare)
        await self.session.execute(f"drop table {heap_name(spare)}")

    async def _add_columns(self, additions: Sequence[str]) -> bool:
        """False if it takes a new heap, since dropped columns still count towards the limit."""
        try:
            await self._alter(f"alter table {self.name} {', '.join(additions)}")
        except asyncpg.TooManyColumnsError:
            return False
        return True

    async def _alter(self, statements: str) -> None:
        # The view first, as readers lock them; in the other order each would wait for the other.
        lock = views.locking(self.before.view) if self.published else ""
        await politely(self.session, partial(self.session.execute, lock + statements))

    async def _retype(self, layout: Layout, retyped: Sequence[str]) -> None:
        """Into a new heap, since ALTER COLUMN TYPE would show older snapshots no rows."""
        old, new = dict(self.layout.types), dict(layout.types)
        for name in retyped:
            value = f"{quote(name)}::text"
            refusal = f"Column {name} cannot change from {old[name]} to {new[name]}"
            try:
                lost = await self.session.select(
                    f"select {value} from {self.name}"
                    f" where {value}::{new[name]}::text::{old[name]}::text <> {value} limit 1"
                )
            except asyncpg.DataError as error:
                raise StepError(f"{refusal}: {error.message}.") from None
            if lost:
                raise StepError(f"{refusal}: its value {lost[0][0]} would not survive.")
        heap = await datasets.next_tick(self.session)
        await self.session.execute(
            f"create table {heap_name(heap)} as"
            f" select {converted(layout, self.layout.columns, 'heap', LOAD)}"
            f" from {self.name} heap"
        )
        self.heap = heap

    async def _index(self) -> None:
        above = self.tick if self.is_refilled and self._keeps_undo else 0
        statements = indexes.creation(self.heap, self.layout, above)
        if self.rows > SMALL and self.heap != self.before.heap:
            statements += indexes.first_statistics(self.heap, self.layout)
        try:
            if statements:
                await self.session.execute(statements)
        except asyncpg.UniqueViolationError as error:
            raise StepError(
                f"The table's present rows do not fit its new key: {error.detail} Rebuild it."
            ) from None

    @property
    def _reusable_undo(self) -> int | None:
        return self.before.undo if self.layout.types == self.before.layout.types else None

    async def _undo_table(self) -> str:
        self.undo = self.undo or self._reusable_undo
        if self.undo is None:
            self.undo = self.tick
            await self.session.execute(
                f"create table {undo_name(self.undo)} as"
                f" select {column_list([*self.layout.names, LOAD])}, 0::bigint as {REMOVED_BY}"
                f" from {self.name} with no data;"
                f"create index on {undo_name(self.undo)} ({REMOVED_BY})"
            )
        return undo_name(self.undo)
