"""Gathers what is computed window by window, so that it is written as one load."""

from rerail.postgres import column_list
from rerail.schemas.tables import Column, Layout
from rerail.storage.arrival import Arrival, Part
from rerail.storage.columns import combined, converted
from rerail.storage.scratch import Scratch
from rerail.storage.table import Table
from rerail.storage.tags import FILE, RANK
from rerail.workers.incremental.extent import Extent
from rerail.workers.writes.screening import keep_within
from rerail.workers.writes.writing import Writing


class Gathering:
    def __init__(self, table: Table, how: Writing) -> None:
        self._table = table
        # Of the rows that agree in these, a later part's win. A window's column settles that too.
        self._alike = [*how.key, *filter(None, [how.settings.latest_by])]
        if not how.key or how.slice:
            self._alike = []
        self._by_columns: dict[tuple[Column, ...], Scratch] = {}  # a hook's may vary
        self._parts = 0
        # With no time in the rows, each tick gives versions of its own, as each file does.
        self._keeps_ticks_apart = how.is_versioned and not (how.settings.latest_by or how.slice)

    async def add(self, arrival: Arrival, part: Extent) -> None:
        session, columns = self._table.session, arrival.columns
        if not columns:
            return
        if columns not in self._by_columns:
            use = f"gathered_{len(self._by_columns)}"
            self._by_columns[columns] = Scratch(session, self._table.serial, use=use)
            await self._by_columns[columns].create(columns)
        name, names = self._by_columns[columns].name, column_list(it.name for it in columns)
        self._parts += 1
        await session.execute(
            f"insert into {name} ({RANK}, {names})"
            f" select {self._parts}, {names} from {arrival.relation} arriving"
        )
        if part.slice:
            added = Arrival(f"(select * from {name} where {RANK} = {self._parts})", columns)
            await keep_within(session, added, part.slice)

    @property
    def arrival(self) -> Arrival:
        layout = Layout()
        for columns in self._by_columns:
            layout = Layout(columns=combined(layout.columns, columns))
        selects = (
            f"select {converted(layout, columns, 'part', RANK)} from {scratch.name} part"
            for columns, scratch in self._by_columns.items()
        )
        rows = f"({' union all '.join(selects) or 'select limit 0'}) part"
        names = column_list(layout.names)
        if self._keeps_ticks_apart and layout.columns:
            parts = tuple(Part(number, 0, None) for number in range(1, self._parts + 1))
            rows = f"(select {names}, {RANK}::integer as {FILE} from {rows})"
            return Arrival(rows, layout.columns, tags=(FILE,), precedence=FILE, parts=parts)
        if self._alike and {*self._alike} <= {*layout.names}:
            last = f"max({RANK}) over (partition by {column_list(self._alike)}) as _rerail_last"
            rows = f"(select *, {last} from {rows}) part where {RANK} = _rerail_last"
        return Arrival(f"(select {names} from {rows})", layout.columns)
