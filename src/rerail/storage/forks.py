"""Starts a branch's table as a copy of production's, with all that its next run goes by.

The rows keep their tags. Serials come from one sequence, so a reader's position in the original
tells the same rows in the copy.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic import JsonValue

from rerail.postgres import Session
from rerail.queries import Queries
from rerail.schemas.contracts import Contract
from rerail.schemas.executions import RowCounts
from rerail.schemas.records import Dataset, Load, Writer
from rerail.storage import datasets, runs
from rerail.storage.preparing import prepare_view
from rerail.storage.rows import rows_tagged
from rerail.storage.table import Table
from rerail.storage.tags import ORIGIN

_sql = Queries("storage", "branches")


class Fork(NamedTuple):
    dataset: Dataset
    loads: Mapping[str, int]  # a serial for each writer's id


async def copy(table: Table, original: Dataset, writers: list[str]) -> Fork:
    """It is published at once, since it shows nothing that production does not."""
    session, layout = table.session, original.layout
    rows = f"({rows_tagged(original.as_stored, 'true', tags=ORIGIN)})"
    await table.refill(rows, layout.columns, layout, ORIGIN)
    await table.index()
    await prepare_view(table)
    serials = [table.serial, *[await datasets.next_serial(session) for _ in writers[1:]]]
    positions = dict.fromkeys(("position", "published_position"), serials[-1])
    fork = table.after.model_copy(update={**positions, "built": True, "published_heap": table.heap})
    await runs.save(session, fork)
    await session.fetch(_sql.copy_records, original.id, fork.id, original.position)
    await session.fetch(_sql.copy_window_bounds, original.id, fork.id)
    return Fork(fork, dict(zip(writers, serials, strict=True)))


async def record(
    session: Session,
    fork: Fork,
    writer: Writer,
    contract: Contract,
    state: Mapping[str, JsonValue],
    reads: Mapping[int, int],
) -> None:
    """A writer's last load in production."""
    load = Load(
        id=fork.loads[writer.stage_id],
        dataset_id=fork.dataset.id,
        write=contract.shape.write,
        contract=contract,
        counts=RowCounts(inserted=fork.dataset.rows),
        changed=True,
    )
    await record_first(session, writer, load, state, reads)


async def record_first(
    session: Session,
    writer: Writer,
    load: Load,
    state: Mapping[str, JsonValue] = {},
    reads: Mapping[int, int] = {},
    *,
    execution: int = 0,
) -> None:
    """The load that a table starts from. Its run belongs to no step, and is never undone."""
    await session.fetch(_sql.add_fork_run, *writer, state, reads, load, execution)
