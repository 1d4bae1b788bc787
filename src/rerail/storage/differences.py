"""Reads what some loads did to a table, from the rows that are kept for undo.

Every row that a standing load wrote is in exactly one place: the present heap, a retired heap, or
among the rows that standing loads took out. It carries the load that wrote it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rerail.postgres import Session, quote
from rerail.schemas.diffs import ColumnChange, Excerpt, TableDiff, Updates
from rerail.schemas.executions import RowCounts
from rerail.schemas.records import Dataset, Load
from rerail.schemas.rows import Rows
from rerail.schemas.tables import Column, Layout
from rerail.storage import changes, heaps
from rerail.storage.changes import Change
from rerail.storage.columns import as_text, converted, json_cells
from rerail.storage.heaps import heap_name
from rerail.storage.rows import rows_tagged
from rerail.storage.tags import LOAD, REMOVED_BY, SINCE


class _Side(NamedTuple):
    select: str
    layout: Layout


class _Place(NamedTuple):
    relation: str
    columns: Sequence[Column]
    removed_by: str  # an expression; 0 for rows that are still in the table

    def select(self, layout: Layout, where: str) -> str:
        """Rows in the types that they once had. A column is retyped only if it can go back."""
        columns = converted(layout, self.columns, "place")
        return f"select {columns} from {self.relation} place where {where}"


async def difference(
    session: Session, dataset: Dataset, stretch: Sequence[Change], excerpt: Excerpt
) -> TableDiff:
    """The net effect of standing loads that followed one another."""
    first, after = stretch[0], stretch[-1].layout
    is_created = first.follows is None
    before = after if is_created else first.load.layout_before or first.layout
    # A merge has proved the earlier rows unique by its key, even if that key is new.
    is_merged = all(change.load.write == "merge" for change in stretch)
    is_keyed = before.key == after.key or (is_merged and set(after.key) <= set(before.names))
    key = after.key if is_keyed else ()

    places = await _places(session, dataset, first.load)
    ours = f"({', '.join(str(change.load.id) for change in stretch)})"
    removed = " union all ".join(
        place.select(before, f"{place.removed_by} in {ours} and {LOAD} not in {ours}")
        for place in places
    )
    written = " union all ".join(
        place.select(after, f"{LOAD} in {ours} and {place.removed_by} not in {ours}")
        for place in places
    )
    sides = _Side(removed, before), _Side(written, after)
    return await _compared(session, dataset.view, *sides, key, excerpt, is_created=is_created)


async def between(session: Session, old: Dataset, new: Dataset, excerpt: Excerpt) -> TableDiff:
    """Of one table at two positions. Undone loads and undos leave no simpler trace."""
    is_one_heap = old.heap == new.heap and not (old.layout.view or new.layout.view)
    removed = f"{REMOVED_BY} <= {new.position}" if is_one_heap else "true"
    written = f"{SINCE} > {old.position}" if is_one_heap else "true"

    def side(table: Dataset, where: str, other: Dataset) -> _Side:
        if table.built:
            return _Side(rows_tagged(table, where), table.layout)
        return _Side(f"select {converted(other.layout, (), '')} where false", other.layout)

    before, after = side(old, removed, new), side(new, written, old)
    key = after.layout.key if before.layout.key == after.layout.key else ()
    return await _compared(session, new.view, before, after, key, excerpt, is_created=not old.built)


async def _compared(
    session: Session,
    table: str,
    old: _Side,
    new: _Side,
    key: Sequence[str],
    excerpt: Excerpt,
    *,
    is_created: bool,
) -> TableDiff:
    (removed, before), (written, after) = old, new
    found = await session.select(
        f"""
        with pairs as materialized ({_pairs(removed, before, written, after, key)})
        select kind, total, is_sample, {json_cells(before, "(before)")} as before,
               {json_cells(after, "(after)")} as after
        from (select kind, count(*) as total from pairs group by kind) kinds
        left join lateral (
            select before, after, true as is_sample from pairs where kind = kinds.kind
            order by {_identity(key)} limit {excerpt.limit} offset {excerpt.offset}
        ) samples on true
        """
    )

    def rows(kind: str, side: str, layout: Layout) -> Rows:
        return Rows(
            columns=layout.names,
            numeric=[as_text(column) == "::text" for column in layout.columns],
            cells=[row[side] for row in found if row["kind"] == kind and row["is_sample"]],
        )

    return TableDiff(
        table=table,
        created=is_created,
        key=key,
        columns=column_changes(before, after),
        counts=RowCounts(**{row["kind"]: row["total"] for row in found}),
        inserted=rows("inserted", "after", after),
        updated=Updates(
            before=rows("updated", "before", before), after=rows("updated", "after", after)
        ),
        deleted=rows("deleted", "before", before),
    )


async def _places(session: Session, dataset: Dataset, since: Load) -> list[_Place]:
    kept = await changes.kept_since(session, since)
    removers = {heap_name(dataset.heap or 0): "0"}
    removers |= {heap_name(heap): str(load) for heap, load in kept.retired.items()}
    is_standing = f"{REMOVED_BY} = any(array{kept.removers}::bigint[])"
    return [
        *(
            _Place(f"only {name}", columns, removers[name])
            for name, columns in await heaps.described(session, removers)
        ),
        *(
            _Place(f"(select * from {name} where {is_standing})", columns, REMOVED_BY)
            for name, columns in await heaps.removed_rows(session, kept.undo_heaps)
        ),
    ]


def _pairs(removed: str, before: Layout, written: str, after: Layout, key: Sequence[str]) -> str:
    """The rows that differ, matched by key; or else by content, the nth copy with the nth."""
    names = dict.fromkeys([*after.names, *before.names])
    retyped = {change.name for change in column_changes(before, after)}

    def side(rows: str, layout: Layout) -> str:
        present = set(layout.names)
        texts = (f"{quote(name)}::text" if name in present else "null" for name in names)
        content = f'array[{", ".join(texts)}]::text[]::text collate "C"'
        by_key = [quote(name) + ("::text" if name in retyped else "") for name in key]
        identity = by_key or [content, f"row_number() over (partition by {content})"]
        # The row travels as one value, since two wide ones would not fit in a select list.
        return f"select {', '.join(identity)}, {content}, _rerail_row from ({rows}) _rerail_row"

    identity = _identity(key)
    return f"""
        select {identity}, before, after,
               case when old_content is null then 'inserted'
                    when new_content is null then 'deleted' else 'updated' end as kind
        from ({side(removed, before)}) removed ({identity}, old_content, before)
        full join ({side(written, after)}) written ({identity}, new_content, after)
            using ({identity})
        where old_content is distinct from new_content
    """


def _identity(key: Sequence[str]) -> str:
    return ", ".join(f"key_{n}" for n in range(len(key))) or "content, copy"


def column_changes(before: Layout, after: Layout) -> list[ColumnChange]:
    old, new = dict(before.types), dict(after.types)
    return [
        ColumnChange(name=name, before=old.get(name), after=new.get(name))
        for name in old | new
        if old.get(name) != new.get(name)
    ]
