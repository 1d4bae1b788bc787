"""Keeps a cursor, which fetches the rows at its edge again, from bringing back expired ones."""

from collections.abc import Sequence

from rerail.postgres import Session, column_list
from rerail.schemas.records import Dataset, Load
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted
from rerail.storage.heaps import DATA_SCHEMA, heap_name
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, tagged

_DIGESTS = f"{DATA_SCHEMA}.expired_rows"


async def remember(session: Session, dataset: Dataset, loads: Sequence[int]) -> None:
    await session.execute(
        f"insert into {_DIGESTS} (dataset_id, load_id, digest)"
        f" select {dataset.id}, heap.{LOAD}, {_digest(column_list(dataset.layout.names, 'heap'))}"
        f" from only {heap_name(dataset.heap or 0)} heap where {tagged(loads)}"
        " on conflict do nothing"
    )


async def forget(session: Session, dataset: Dataset) -> None:
    await session.execute(f"delete from {_DIGESTS} where dataset_id = {dataset.id}")


async def take_back(session: Session, load: Load) -> None:
    """Of a held load that is discarded, so that its rows are fetched again."""
    await session.execute(
        f"delete from {_DIGESTS} where dataset_id = {load.dataset_id} and load_id = {load.id}"
    )


async def leave_out(table: Table, arrival: Arrival) -> None:
    """Those that have not arrived this time are behind the cursor, and so are forgotten."""
    digest = _digest(converted(table.layout, arrival.columns, "heap"))
    known = f"{_DIGESTS} known where dataset_id = {table.before.id}"
    if await table.session.select(f"select from {known} limit 1"):
        await table.session.execute(
            f"with arrived as materialized (select {digest} as digest from {arrival.relation} heap)"
            f" delete from {known} and not exists (select from arrived where digest = known.digest)"
        )
        await arrival.discard(
            table.session, f"exists (select from {known} and known.digest = {digest})"
        )


def _digest(values: str) -> str:
    """Without the NULLs, so that a new column leaves it as it is."""
    text = "jsonb_strip_nulls(to_jsonb(it.*))::text"
    return f"(select sha256(convert_to({text}, 'utf8')) from (select {values}) it)"
