"""Who is there to do the work, and what is scheduled."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, line, table
from rerail.cli.views.words import moment
from rerail.words import count

if TYPE_CHECKING:
    from rerail.schemas.reports import ScheduleStatus
    from rerail.schemas.services import Service, Services


def services(services: Services, *, is_embedded: bool) -> list[Line]:
    """On the embedded servers each command brings its own services, so none is ever lacking."""
    header = ("service", "host", "pid", "since", "serves")
    rows = [_service(service) for service in services.live]
    lacking = [] if is_embedded else services.lacks(services.unserved)
    return [
        *(table(rows, header=header, right={2}) if rows else []),
        *(line(Span(text, "yellow")) for text in lacking),
    ]


def schedules(schedules: Sequence[ScheduleStatus]) -> list[Line]:
    header = ("schedule", "next tick", "last success", "recent ticks")
    return [*table([*map(_schedule, schedules)], header=header)] if schedules else []


def _service(service: Service) -> tuple[Cell, ...]:
    serves = f"{', '.join(service.queues)}: {count(service.slots, 'slot')}" if service.slots else ""
    return service.kind, service.host, str(service.pid), moment(service.started_at), serves


def _schedule(schedule: ScheduleStatus) -> tuple[Cell, ...]:
    notes = (
        f"{len(times)} {outcome}, last at {moment(times[0])}"
        for outcome in ("missed", "skipped", "waiting")
        if (times := [tick.at for tick in schedule.ticks if tick.outcome == outcome])
    )
    return (
        schedule.name,
        Span("paused", "yellow") if schedule.is_paused else moment(schedule.next_tick) or "none",
        moment(schedule.last_success) or Span("never", "dim"),
        Span("; ".join(notes), "yellow"),
    )
