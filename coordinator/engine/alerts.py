"""Tells `on_problem` of an incident once, when it begins, and again when it is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.coordinator.engine import alert_texts
from rerail.coordinator.engine.alert_delivery import deliver_notices
from rerail.ledger import problems
from rerail.ledger.problems import Incident
from rerail.ledger.versions import Versions
from rerail.postgres import Database, Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.jobs import Job
from rerail.schemas.notices import Severity
from rerail.schemas.requests import RUNS


def urls_for(catalog: Catalog, job: Job, target: str | None = None) -> list[str]:
    """The project hears of a child through its root."""
    if job.branch:
        return []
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


class Alerts:
    def __init__(self, database: Database, versions: Versions) -> None:
        self._database = database
        self._versions = versions
        self._version: int | None = None  # whose removed targets have been dealt with
        self._is_idle = False  # that version tells nobody, and nothing is left from earlier ones

    async def raise_all(self) -> None:
        version, catalog = await self._versions.latest()
        if self._is_idle and version == self._version:
            return
        async with self._database.transaction(on_users_tables=False) as session:
            if has_lock := await problems.take_lock(session):
                await _report(session, catalog)
                if version != self._version:  # no success could close their incidents
                    await problems.close_removed(session, [*map(catalog.id_of, catalog.names)])
        await deliver_notices(self._database)
        if has_lock:
            self._is_idle = not (catalog.has_alerts or await problems.any_open(self._database))
            self._version = version


async def _report(session: Session, catalog: Catalog) -> None:
    limits = {name: it.late_after for name, it in catalog.watched.items() if it.late_after}
    for job in await problems.take_late(session, limits) if limits else ():
        await _Reporter(session, catalog, job).open("late", "is late")
    for job in await problems.take_ended(session):
        reporter = _Reporter(session, catalog, job)
        await reporter.report_end()
        await reporter.report_warnings()


@dataclass
class _Reporter:
    """Opens and closes the incidents of one execution's target."""

    session: Session
    catalog: Catalog
    job: Job

    async def report_end(self) -> None:
        job = self.job
        # Only a success of the same sort mends a failure, and each rollback stands alone.
        sort = f"{job.action} {job.id}" if job.action in ("rollback", "redo") else job.action
        kind = "failed" if job.action in RUNS else sort
        # Whoever asked for it by hand has been told why it was rejected.
        is_unattended = job.request is not None and job.request.requester in ("schedule", "trigger")
        if job.status == "failed" or (job.status == "rejected" and is_unattended):
            errors = await problems.errors(self.session, job.id)
            await self.open(kind, "failed", alert_texts.places(self.catalog, errors))
        elif job.status == "succeeded":
            await self.close(kind, "succeeded again")
            if job.action in RUNS:
                await self.close("publish", "has been published")
                if not await problems.has_late_run(self.session, job.target_id):
                    await self.close("late", "is no longer late")

    async def report_warnings(self) -> None:
        """They are one incident, which is told again when a warning joins it."""
        job = self.job
        places = alert_texts.places(self.catalog, await problems.warnings(self.session, job.id))
        if places:
            await self.open("warning", "has a warning", places)
        if job.status == "succeeded" and job.action in RUNS:
            if places:
                await problems.keep_causes(self.session, self._incident("warning"), places)
            else:
                await self.close("warning", "has no more warnings")

    async def open(self, kind: str, what: str, places: Sequence[str] = ()) -> None:
        job, incident, is_warning = self.job, self._incident(kind), kind == "warning"
        urls = await problems.open_incident(
            self.session, incident, urls_for(self.catalog, job), places if is_warning else ()
        )
        texts = alert_texts.title(job, what), alert_texts.body(job, places)
        severity: Severity = "warning" if is_warning else "failure"
        await problems.add_notices(self.session, job.id, incident, urls, severity, *texts)

    async def close(self, kind: str, what: str) -> None:
        job, incident = self.job, self._incident(kind)
        if urls := await problems.close_incident(self.session, incident):
            texts = alert_texts.title(job, what), alert_texts.body(job)
            await problems.add_notices(self.session, job.id, incident, urls, "success", *texts)

    def _incident(self, kind: str) -> Incident:
        return Incident(self.job.target_id or "", kind)
