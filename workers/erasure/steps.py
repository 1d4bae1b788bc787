"""The steps of an erase. Each may be done twice."""

from typing import NamedTuple

from rerail.ledger import erasure_keys, erasures, executions
from rerail.ledger.erasures import ErasedSet
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.erasures import Erased
from rerail.schemas.executions import Output, RowCounts, StepResult
from rerail.schemas.steps import Erase, Purge
from rerail.storage import (
    datasets,
    dropping,
    erased_rows,
    erasing,
    past,
    retention,
    runs,
    tombstones,
)
from rerail.storage.erasing import Search
from rerail.storage.purge import purge_past, purge_table
from rerail.storage.sites import records_at
from rerail.words import count
from rerail.workers.erasure.doubts import Doubts
from rerail.workers.erasure.files import purge_files
from rerail.workers.forgetting import forget_texts
from rerail.workers.runtime.context import Attempt


class Tally(NamedTuple):
    tables: list[Output]
    kept_rows: int  # in undo data, and in copies that were made for a run


async def erase(attempt: Attempt, work: Erase) -> StepResult:
    warehouses, table_id = attempt.warehouses, attempt.claim.stage_id or ""
    # On record first: once the rows have gone, nothing tells which keys they had.
    found = await _find(warehouses, table_id, work, dry_run=False)
    await erasures.record(attempt.database, table_id, found)
    erased = await erasures.of_table(attempt.database, table_id)
    await _forget_tombstones(warehouses, Search(table_id, erased, work.renames), work)
    tally = await _go_through(warehouses, table_id, work, erased, dry_run=False)
    activity = await executions.active_ids(attempt.database)
    for site in work.sites:
        async with warehouses.at(site) as warehouse:
            await forget_texts(attempt, warehouse, f"rows of {attempt.claim.stage} were erased")
            async with warehouse.transaction() as session:  # upkeep may not have got to them
                while ended := await retention.take_ended_virtual(session, activity):
                    await dropping.discard(session, [*filter(None, ended)])
    notes = [f"{count(tally.kept_rows, 'row')} went from undo data."] if tally.kept_rows else []
    return StepResult(changed=True, outputs=tally.tables, notes=notes)


async def rehearse_erasure(warehouses: Warehouses, table_id: str, work: Erase) -> Tally:
    key = await erasure_keys.key_of(warehouses.home, work.digests.key_id)
    erased = erasures.as_sets(await _find(warehouses, table_id, work, dry_run=True), key)
    return await _go_through(warehouses, table_id, work, erased, dry_run=True)


async def _find(
    warehouses: Warehouses, table_id: str, work: Erase, *, dry_run: bool
) -> set[Erased]:
    """The value, and each key that has had it in any copy of the table."""
    digests, is_text = work.digests, erased_rows.is_text(work.column)
    value = Erased(
        columns=[work.column.name],
        are_text=[is_text],
        known_columns=work.known_columns,
        key_id=digests.key_id,
        exact=digests.exact if is_text else digests.loose,
        loose=digests.loose,
    )
    secret = await erasure_keys.key_of(warehouses.home, digests.key_id)
    search = Search(table_id, erasures.as_sets([value], secret), work.renames)
    found, doubts = {value}, Doubts(work, search)
    for site in work.sites:
        async with records_at(warehouses, site) as warehouse:
            for dataset in await erasing.copies(warehouse, [table_id]):
                async with warehouse.transaction(may_idle=True) as session:
                    if dry_run or await erasing.hold(session, dataset):
                        key = work.key or dataset.layout.given_key
                        found |= await erasing.keys_with(session, dataset, search, key)
                        await doubts.look_at(session, dataset)
    await doubts.refuse(warehouses.home)
    return found


async def _forget_tombstones(warehouses: Warehouses, search: Search, work: Erase) -> None:
    """One copy may have only the tombstone of a key, and another the row that tells it."""
    key, digests = await erasure_keys.key_of(warehouses.home, work.digests.key_id), work.digests
    is_text = erased_rows.is_text(work.column)
    keyed = {*filter(None, [digests.exact_tombstone if is_text else digests.loose_tombstone])}
    for site in work.sites:
        async with warehouses.at(site) as warehouse:
            for dataset in await erasing.copies(warehouse, [search.table_id]):
                async with warehouse.transaction() as session:
                    if await erasing.hold(session, dataset):
                        keyed.update(
                            map(key.digest, await erasing.tombstones_of(session, dataset, search))
                        )
    for site in work.sites:
        async with warehouses.at(site) as warehouse:
            await tombstones.forget_keys(warehouse, search.table_id, key, keyed)


async def _go_through(
    warehouses: Warehouses, table_id: str, work: Erase, erased: list[ErasedSet], *, dry_run: bool
) -> Tally:
    tables, kept_rows, search = [], 0, Search(table_id, erased, work.renames)
    deal_with = erasing.count if dry_run else erasing.erase
    for site in work.sites:
        async with warehouses.at(site) as warehouse:
            for dataset in await erasing.copies(warehouse, [table_id, *work.rejects]):
                are_rejects = dataset.definition_id != table_id
                async with warehouse.transaction() as session:
                    if not (dry_run or await erasing.hold(session, dataset)):
                        continue
                    found = await deal_with(session, dataset, search)
                    if work.cursor and not (dry_run or are_rejects):
                        await erasing.lower_cursor(session, dataset, search, work.cursor)
                if dataset.kind == "table":
                    rows, location = (
                        RowCounts(deleted=found.present),
                        dataset.location(warehouse.name),
                    )
                    tables.append(Output(write="erase", rows=rows, location=location))
                kept_rows += found.kept if dataset.kind == "table" else sum(found)
    return Tally(tables, kept_rows)


async def purge(attempt: Attempt, work: Purge) -> StepResult:
    notes, warnings = list[str](), list[str]()
    for key in work.datasets:
        async with attempt.warehouse.transaction(may_idle=True) as session:
            await runs.hold_fence(session, attempt.claim)
            if await datasets.by_key(session, key) is None:
                continue
            dataset, serial = await datasets.lock(session, key)
            if dataset.heap and work.deletes_tables:
                await purge_table(session, dataset, serial, expires=True)
            else:
                await purge_past(session, dataset)
            if key in work.shaped_by_rows:
                await past.forget_layouts(session, dataset.id)
        if dataset.kind == "file":
            result = await purge_files(attempt, dataset, work.earlier_files)
            notes += result.notes
            warnings += result.warnings
    return StepResult(notes=notes, warnings=warnings)
