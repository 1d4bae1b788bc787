"""Makes a changeset visible: one commit moves the published position of all its tables."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Database, Executor, Session
from rerail.queries import Queries
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.steps import Claim
from rerail.storage import reshaping, runs
from rerail.storage.comments import comment
from rerail.storage.grants import regrant
from rerail.storage.runs import FencedError
from rerail.storage.upkeep import drop_withdrawn_view

_sql = Queries("storage", "publishing")


class Publication(NamedTuple):
    changesets: Sequence[str]
    execution: int  # whose work it is
    claim: Claim | None = None  # that must still hold its step
    keeps_columns: bool = False  # of a view, if a user's view needs them
    guard: Callable[[Session], Awaitable[None]] | None = None  # may raise, in the commit itself


class Published(NamedTuple):
    at: datetime | None  # None if there was nothing to publish
    notes: Sequence[str] = ()


async def publish(database: Database, what: Publication) -> Published:
    """It may be done any number of times. Raises ReadersInTheWayError, with nothing changed."""
    if not what.guard:
        at, unfinished = await _move_positions(database, what, with_views=False)
        if not unfinished:
            return Published(at)
    async with database.transaction() as session:
        if what.guard:
            await what.guard(session)
        at, unfinished = await _move_positions(session, what, with_views=True)
        unbuilt = [it for it in unfinished if not it.built]
        # Views that go must not keep the tables that they read.
        await reshaping.catch_up(session, [it for it in unbuilt if it.layout.view and it.has_view])
        withdrawn = await _withdraw_unused(session, unbuilt)
        staying = [it for it in unfinished if it.id not in withdrawn and it.has_view]
        for dataset in staying:
            await regrant(session, dataset.view, dataset.granted, dataset.grants)
        behind = [it for it in staying if it.view_is_behind]
        kept = await reshaping.catch_up(session, behind, keeps_columns=what.keeps_columns)
        for dataset in staying:
            await comment(session, dataset.view, dataset.commented, dataset.comments)
        if kept:
            await session.fetch(_sql.leave_behind, list(kept))
    for dataset_id in withdrawn:
        await drop_withdrawn_view(database, dataset_id)
    return Published(at, [*kept.values()])


async def publish_within(session: Session, what: Publication) -> datetime | None:
    """As a part of the transaction that has written the tables. Their views must be ready."""
    at, _ = await _move_positions(session, what, with_views=True)
    return at


async def refuse_undone_originals(home: Executor, warehouse: Executor, what: Publication) -> None:
    """Only Rerail's own database knows what has become of the inputs that were copied from it."""
    if reads := await warehouse.fetch(_sql.copied_reads, what.changesets):
        _refuse(await home.fetchval(_sql.undone_original, *zip(*reads, strict=True)))


async def _move_positions(
    database: Executor, what: Publication, *, with_views: bool
) -> tuple[datetime | None, list[Dataset]]:
    """The tables whose views or grants have to change. Unless `with_views`, those stop it."""
    run = runs.identity(what.claim) if what.claim else {}
    is_own_step = what.claim is not None and what.claim.work.kind == "publish"
    (row,) = await database.fetch(
        _sql.publish, what.changesets, what.execution, run, is_own_step, with_views
    )
    if row["is_fenced"]:
        raise FencedError
    _refuse(row["undone_input"])
    return row["at"], [Dataset(**it) for it in row["unfinished"]]


def _refuse(undone_input: str | None) -> None:
    if undone_input:
        raise StepError(
            f"It read rows of {undone_input} that have since been rolled back, dropped or erased, "
            "so nothing is published. Ask for a new run."
        )


async def _withdraw_unused(session: Session, unbuilt: Sequence[Dataset]) -> set[int]:
    """The others stay, empty, for those who have come to rely on them."""
    ids = [dataset.id for dataset in unbuilt]
    return {id_ for (id_,) in await session.fetch(_sql.withdraw_unused, ids)} if ids else set()
