"""Brings arriving rows into a table's versions, batch by batch. Only their keys are touched."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rerail.postgres import column_list, quote
from rerail.schemas.errors import StepError
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import VALID_FROM, VALID_TO
from rerail.storage import datasets
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted
from rerail.storage.files import looked_up
from rerail.storage.table import Table
from rerail.storage.tags import FILE
from rerail.storage.tombstones import Tombstones
from rerail.workers.writes.bad_keys import BadKeys
from rerail.workers.writes.keys import key_text, same_key
from rerail.workers.writes.merge import looking_up
from rerail.workers.writes.scd2.arriving import IS_OLD, PLACE, SINCE, Batch
from rerail.workers.writes.scd2.timeline import AT, IS_SIGHTING, IS_VERSION, ORDER, Timeline
from rerail.workers.writes.scd2.versioning import Versioning
from rerail.workers.writes.writing import Writing


async def apply(
    table: Table, arrival: Arrival, how: Writing, sightings: Tombstones | None
) -> RowCounts:
    """The table has its layout already, and the rows are in a scratch table."""
    if not (arrival.rows or table.rows):
        return RowCounts()
    session, versioning = table.session, Versioning(how.settings, table.layout.columns)
    batches = [*_batches(table, arrival, how, versioning)]
    if len(batches) > 1:
        await session.execute(f"create index on {arrival.relation} ({FILE})")
    await session.execute(
        "set local default_statistics_target = 10;"
        f"analyze {arrival.relation} ({column_list([*how.key, FILE])})"
    )
    writer, before = _Writer(table, versioning, sightings, set()), table.rows
    updated = deleted = 0
    for batch in batches:
        counts = await writer.write(batch, arrival.rows // len(batches))
        updated, deleted = updated + counts.updated, deleted + counts.deleted
    await session.execute("".join(f"drop table {name};" for name in writer.temporary) or "select")
    return RowCounts(inserted=table.rows - before + deleted, updated=updated, deleted=deleted)


def _batches(
    table: Table, arrival: Arrival, how: Writing, versioning: Versioning
) -> Iterator[Batch]:
    """All rows are one batch, unless each file is a complete set or has a time of its own."""
    settings, parts = how.settings, arrival.parts
    is_complete = settings.delete_missing and arrival.is_complete

    def batch(where: str, time: str, file: str, order: str) -> Batch:
        at = f"given.{quote(settings.latest_by)}" if settings.latest_by else time
        more = f"{file} as {FILE}", f"{at} as {AT}", f"1 + {order} as {ORDER}"
        values = converted(table.layout, arrival.columns, "given", *more)
        rows = f"(select {values} from {arrival.relation} given where {where})"
        all_keys = (arrival.all_keys or rows) if is_complete else None
        bad = f"(select key, place from {arrival.bad_keys} given where {where})"
        bad_keys = BadKeys(table, settings.key, bad) if all_keys and arrival.bad_keys else None
        return Batch(versioning, table, how.own_rows, rows, time, all_keys, bad_keys)

    if not parts or (settings.latest_by and not is_complete):
        file = looked_up({it.number: it.file for it in parts}, FILE) if parts else FILE
        yield batch("true", "now()", file, arrival.precedence or "0")
        return
    earlier = Counter[int | None]()  # the files of one run are a microsecond apart
    for number, file_number, arrived in parts:
        time = f"({datasets.time_of_load(arrived)} + interval '{earlier[arrived]} microseconds')"
        earlier[arrived] += 1
        yield batch(f"given.{FILE} = {number}", time, str(file_number), "0")


@dataclass(frozen=True)
class _Writer:
    table: Table
    versioning: Versioning
    sightings: Tombstones | None
    temporary: set[str]  # each batch fills the same ones, since a new table takes a lock

    async def write(self, batch: Batch, rows: int) -> RowCounts:
        table = self.table
        if not (table.before.built or table.rows or await table.session.select(batch.obstacles)):
            await table.put_in(batch.as_first_versions, table.layout.columns, carried=[FILE])
            return RowCounts()
        async with looking_up(table, rows):
            keys, count = await self._fill("keys", batch.changed_keys)
        if batch.bad_keys:
            await batch.bad_keys.refuse_doubt(batch.missing_keys)
        if batch.all_keys:
            count += await table.session.execute(f"insert into {keys} {batch.missing_keys}")
        if not count:
            return RowCounts()
        await self._analyse(keys)
        async with looking_up(table, count):
            stored, _ = await self._fill("stored", batch.stored(keys))
        await self._analyse(stored)
        timeline = Timeline(self.versioning, stored, self.sightings)
        events = batch.events(timeline, keys)
        if self.sightings and not batch.is_present and table.before.built:
            events += f" union all {timeline.seen(keys, SINCE)}"
        folded, _ = await self._fill("folded", timeline.folded(events))
        await self._analyse(folded)
        await self._refuse_later_values(stored, folded)
        await self._note_sightings(folded)
        return await self._replace(stored, f"(select * from {folded} where {IS_VERSION})")

    async def _refuse_later_values(self, stored: str, folded: str) -> None:
        """A stored version has only the untracked values of its last row, and no earlier one's."""
        versioning, settings = self.versioning, self.versioning.settings
        if versioning.tracks_all or not settings.latest_by or settings.untracked_values == "later":
            return
        for (key,) in await self.table.session.select(
            f"select {key_text(settings.key, 'heap')} from {folded} arriving"
            f" join {stored} heap on {same_key(settings.key)} and heap.{VALID_FROM} <= {AT}"
            f" and {AT} < {versioning.last_seen('heap')}"
            f" where {IS_VERSION} and {ORDER} = 0 order by 1 limit 1"
        ):
            raise StepError(
                f"A late row cuts a version of the key ({', '.join(settings.key)}) = ({key}) "
                "short, whose untracked columns have since been overwritten. Load it together with "
                "the earlier rows of that key, as by putting archived files back. Or set "
                "`untracked_values: later` to leave the later values in that version."
            )

    async def _replace(self, stored: str, versions: str) -> RowCounts:
        """Only the versions that differ."""
        table, is_same = self.table, same_key(self.table.layout.key)
        is_equal = f"{is_same} and {self.versioning.are_equal('heap', 'arriving', VALID_TO)}"
        ((updated, deleted),) = await table.session.select(
            f"select count(arriving.{VALID_FROM}), count(*) - count(arriving.{VALID_FROM})"
            f" from {stored} heap left join {versions} arriving on {is_same}"
            f" where {IS_OLD} and ({is_equal}) is not true"
        )
        outdated = (
            f"select {PLACE} from {stored} heap"
            f" where not exists (select from {versions} arriving where {is_equal})"
        )
        await table.take_out(f"heap.ctid = any(array({outdated}))")
        is_new = f"not exists (select from {stored} heap where {is_equal})"
        await table.put_in(versions, table.layout.columns, is_new, [FILE])
        return RowCounts(updated=updated, deleted=deleted)

    async def _note_sightings(self, folded: str) -> None:
        if self.sightings is None:
            return
        settings = self.versioning.settings
        values = [*map(quote, settings.key), f"coalesce({FILE}, 0) as {FILE}"]
        values += [f"{AT} as {quote(settings.latest_by)}"] if settings.latest_by else []
        rows = f"(select {', '.join(values)} from {folded} where {IS_SIGHTING})"
        await self.sightings.add(rows, "true")

    async def _fill(self, use: str, select: str) -> tuple[str, int]:
        """A temporary table, and the number of its rows."""
        session, name = self.table.session, f"pg_temp.{use}_{self.table.serial}"
        if name in self.temporary:
            await session.execute(f"truncate {name}")
            return name, await session.execute(f"insert into {name} {select}")
        self.temporary.add(name)
        return name, await session.execute(f"create table {name} as {select}")

    async def _analyse(self, name: str) -> None:
        key = column_list(self.versioning.settings.key)
        await self.table.session.execute(f"analyze {name} ({key})")
