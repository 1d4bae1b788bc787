"""Tells `on_problem` of an incident once, when it begins, and again when it is over."""

import asyncio
import logging
from datetime import timedelta

from rerail.coordinator.engine.alert_texts import gist, without_values
from rerail.ledger import problems
from rerail.ledger.versions import Versions
from rerail.notifications import notify
from rerail.postgres import Database, Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError
from rerail.schemas.jobs import Job
from rerail.schemas.requests import RUNS

log = logging.getLogger("rerail.coordinator")

_ATTEMPTS = 12  # over about an hour
_LONGEST_BODY = 1500


def urls_for(catalog: Catalog, job: Job, target: str | None = None) -> list[str]:
    """The project hears of a child through its root."""
    if job.action == "cleanup":
        tracks = [name for name, track in catalog.tracks.items() if track.data_strategy]
        return list(dict.fromkeys(url for name in tracks for url in _urls_of(catalog, job, name)))
    return _urls_of(catalog, job, (target or job.target or "").removeprefix("roots ").lstrip("+"))


def _urls_of(catalog: Catalog, job: Job, name: str) -> list[str]:
    own, project = catalog.watched.get(name), catalog.projects.get(name.partition(".")[0])
    urls = [*(own.on_problem if own else ())]
    if project and job.parent_id is None:
        urls += project.on_problem
    return list(dict.fromkeys(urls))


async def raise_alerts(database: Database, versions: Versions) -> None:
    _, catalog = await versions.latest()
    if not catalog.has_alerts:
        return
    async with database.transaction(on_users_tables=False) as session:
        limits = {name: it.late_after for name, it in catalog.watched.items() if it.late_after}
        for job in await problems.take_late(session, limits) if limits else ():
            if await problems.open_incident(session, job.target or "", "late"):
                await _tell(session, catalog, job, "is late", f"It is still {job.status}.")
        for job in await problems.take_ended(session):
            await _report_end(session, catalog, job)
            await _report_warnings(session, catalog, job)
    while notices := await problems.take_notices(database):
        await asyncio.gather(*(_send(database, notice) for notice in notices))


async def _report_end(session: Session, catalog: Catalog, job: Job) -> None:
    # Each failed rollback needs a person, so each is an incident of its own.
    kind = f"rollback {job.id}" if job.action == "rollback" else "failed"
    target = job.target or ""
    # Whoever asked for it by hand has been told why it was rejected.
    is_unattended = job.request is not None and job.request.requester in ("schedule", "trigger")
    if job.status == "failed" or (job.status == "rejected" and is_unattended):
        if await problems.open_incident(session, target, kind):
            await _tell(session, catalog, job, "failed", without_values(job.error or ""))
    elif job.status == "succeeded":
        kinds = [kind] if job.was_late or job.action == "rollback" else [kind, "late"]
        if await problems.close_incidents(session, target, kinds):
            await _tell(session, catalog, job, "succeeded again", "The problem is over.")


async def _report_warnings(session: Session, catalog: Catalog, job: Job) -> None:
    """Each warning is an incident, until a run of the same target succeeds without it."""
    target, found = job.target or "", await problems.warnings(session, job.id)
    texts = {f"warning {step} {gist(it)}": f"{step}: {without_values(it)}" for step, it in found}
    new = [it for kind, it in texts.items() if await problems.open_incident(session, target, kind)]
    if new:
        await _tell(session, catalog, job, "has a warning", "\n".join(new))
    if job.status == "succeeded" and job.action in RUNS:
        has_closed = await problems.close_other_warnings(session, target, [*texts])
        if has_closed and not texts:
            await _tell(session, catalog, job, "has no more warnings", "The problem is over.")


async def _tell(session: Session, catalog: Catalog, job: Job, what: str, detail: str) -> None:
    of = f" of {job.target}" if job.target else ""
    subject = job.target if job.action == "run" else f"The {job.action}{of}"
    body = f"{detail[:_LONGEST_BODY]}\nTo see it: rerail show {job.id}"
    await problems.add_notices(session, job.id, urls_for(catalog, job), f"{subject} {what}", body)


async def _send(database: Database, notice: problems.Notice) -> None:
    try:
        await notify(notice.url, notice.title, notice.body)
    except StepError as error:
        log.warning(
            "Cannot report that %s: %s", notice.title, error, extra={"execution": notice.execution}
        )
        pause = (
            timedelta(seconds=2 ** (notice.attempts - 1)) if notice.attempts <= _ATTEMPTS else None
        )
        await problems.settle_notice(database, notice.id, pause, str(error))
    else:
        await problems.settle_notice(database, notice.id, None, None)
