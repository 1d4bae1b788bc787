"""The figures for monitoring, as Prometheus reads them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import get_args

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
    SummaryMetricFamily,
)

from rerail.schemas.metrics import Durations, Metrics
from rerail.schemas.requests import Action

_ENDINGS = ("succeeded", "failed", "cancelled")


@dataclass
class Families:
    metrics: Metrics

    def collect(self) -> Iterator[Metric]:
        yield from _totals(self.metrics)
        yield from _present(self.metrics)
        yield from _recent(self.metrics)
        yield from _tables(self.metrics)


def _totals(it: Metrics) -> Iterator[Metric]:
    executions = {
        action: it.executions.get(action, {}) for action in (*get_args(Action), *it.executions)
    }
    yield _endings("executions", "Executions that have ended.", "action", executions)
    runs = {name: run.ended for name, run in it.runs.items()}
    yield _endings("runs", "Runs of a track or a process that have ended.", "name", runs)
    steps = CounterMetricFamily("rerail_steps", "Steps of ended executions.", labels=["status"])
    for status, count in _or_zero(it.steps, (*_ENDINGS, "skipped")):
        steps.add_metric([status], count)
    yield steps
    yield CounterMetricFamily("rerail_warnings", "Warnings that steps have given.", it.warnings)

    name = "rerail_run_duration_seconds"
    durations = HistogramMetricFamily(name, "From a run's start to its end.", labels=["name"])
    for target, run in sorted(it.runs.items()):
        durations.add_metric([target], _buckets(run.durations), run.durations.seconds)
    yield durations
    yield HistogramMetricFamily(
        "rerail_step_duration_seconds",
        "From a step's first attempt to its end.",
        _buckets(it.step_durations),
        it.step_durations.seconds,
    )


def _present(it: Metrics) -> Iterator[Metric]:
    live = it.services.live
    queues = [*it.services.unserved, *(queue for service in live for queue in service.queues)]
    kinds = [service.kind for service in live]
    yield _gauge("queue_depth", "Steps that wait for a worker.", "queue", it.services.ready, queues)
    yield _gauge(
        "active_executions", "Those not ended.", "status", it.active, ("queued", "running")
    )
    successes = {each.name: _timestamp(each.last_success) for each in it.schedules}
    yield _gauge("schedule_last_success_timestamp_seconds", "0 if never.", "schedule", successes)
    for name, meaning, value in (
        ("held_runs", "Runs that have ended with unpublished work.", it.held),
        ("undelivered_notices", "Alerts that are being tried again.", it.undelivered_notices),
        ("live_workers", "Lately seen.", kinds.count("worker")),
        ("live_coordinators", "Lately seen.", kinds.count("coordinator")),
        ("undo_bytes", "Kept in Rerail's own database.", it.undo_bytes),
    ):
        yield GaugeMetricFamily(f"rerail_{name}", meaning, value)


def _recent(it: Metrics) -> Iterator[Metric]:
    meaning = "The last 1,000 ended."
    yield _gauge("recent_executions", meaning, "status", it.recent_executions, _ENDINGS)
    yield _gauge("recent_steps", meaning, "status", it.recent_steps, _ENDINGS)
    summary = SummaryMetricFamily(
        "rerail_recent_step_seconds",
        "How long steps took. The quantiles are of the last 1,000.",
        max(it.step_durations.up_to.values()),
        it.step_durations.seconds,
    )
    for quantile, seconds in it.step_seconds.items():
        summary.add_sample(summary.name, {"quantile": str(quantile)}, seconds)
    yield summary


def _tables(it: Metrics) -> Iterator[Metric]:
    rows = {name: table.rows for name, table in it.tables.items()}
    yield _gauge("table_rows", "Rows that readers see.", "table", rows)
    warnings = {name: table.warnings for name, table in it.tables.items()}
    yield _gauge("table_warnings", "Warnings that still hold.", "table", warnings)
    times = {name: _timestamp(table.refreshed_at) for name, table in it.tables.items()}
    meaning = "When a run last brought it up to date, or found it so."
    yield _gauge("table_last_success_timestamp_seconds", meaning, "table", times)
    times = {name: _timestamp(table.changed_at) for name, table in it.tables.items()}
    meaning = "When a run or a rollback last changed it."
    yield _gauge("table_last_change_timestamp_seconds", meaning, "table", times)


def _endings(
    name: str, meaning: str, label: str, counts: Mapping[str, Mapping[str, int]]
) -> Metric:
    counter = CounterMetricFamily(f"rerail_{name}", meaning, labels=[label, "status"])
    for key, by_status in sorted(counts.items()):
        for status, count in _or_zero(by_status, (*_ENDINGS, "rejected")):
            counter.add_metric([key, status], count)
    return counter


def _gauge(
    name: str, meaning: str, label: str, values: Mapping[str, float], always: Iterable[str] = ()
) -> Metric:
    gauge = GaugeMetricFamily(f"rerail_{name}", meaning, labels=[label])
    for key, value in _or_zero(values, always):
        gauge.add_metric([key], value)
    return gauge


def _or_zero(values: Mapping[str, float], always: Iterable[str]) -> list[tuple[str, float]]:
    """Prometheus sees no increase in a series that appears with its first event."""
    return [(key, values.get(key, 0)) for key in sorted({*values, *always})]


def _buckets(durations: Durations) -> list[tuple[str, float]]:
    return [("+Inf" if bound == inf else str(bound), n) for bound, n in durations.up_to.items()]


def _timestamp(time: datetime | None) -> float:
    return time.timestamp() if time else 0
