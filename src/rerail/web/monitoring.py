"""Health and Prometheus metrics. Both come from the servers, so every process gives the same."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping
from http import HTTPStatus

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from rerail.schemas.overview import Metrics
from rerail.web.dependencies import AppClient
from rerail.web.errors import EXPECTED, JsonRoute

router = APIRouter(route_class=JsonRoute, include_in_schema=False)

_HEALTH_SECONDS = 5


@router.get("/healthz")
async def health(client: AppClient) -> Response:
    """Anyone may ask, so the answer does not say which server is down, or where it is."""
    try:
        async with asyncio.timeout(_HEALTH_SECONDS):
            await client.ping()
    except (*EXPECTED, TimeoutError):
        return JSONResponse({"status": "unavailable"}, HTTPStatus.SERVICE_UNAVAILABLE)
    return JSONResponse({"status": "ok"})


@router.get("/metrics")
async def metrics(client: AppClient) -> Response:
    return Response(
        generate_latest(_Gauges(await client.metrics())), media_type=CONTENT_TYPE_LATEST
    )


class _Gauges(Collector):
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[GaugeMetricFamily]:
        it, live = self._metrics, self._metrics.services.live
        queues = [*it.services.unserved, *(queue for service in live for queue in service.queues)]
        kinds = [service.kind for service in live]
        ended = ("succeeded", "failed", "cancelled")
        seconds = {str(quantile): value for quantile, value in it.step_seconds.items()}
        successes = {
            s.name: s.last_success.timestamp() if s.last_success else 0 for s in it.schedules
        }

        yield _gauge(
            "queue_depth", "Steps that wait for a worker.", "queue", it.services.ready, queues
        )
        yield _gauge(
            "active_executions", "Those not ended.", "status", it.active, ("queued", "running")
        )
        yield _gauge(
            "recent_executions", "The last 1,000 ended.", "status", it.recent_executions, ended
        )
        yield _gauge("recent_steps", "The last 1,000 ended.", "status", it.recent_steps, ended)
        yield _gauge("recent_step_seconds", "How long those steps took.", "quantile", seconds)
        yield _gauge(
            "schedule_last_success_timestamp_seconds", "0 if never.", "schedule", successes
        )
        yield GaugeMetricFamily("rerail_live_workers", "Lately seen.", kinds.count("worker"))
        yield GaugeMetricFamily(
            "rerail_live_coordinators", "Lately seen.", kinds.count("coordinator")
        )
        yield GaugeMetricFamily(
            "rerail_undo_bytes", "Kept in Rerail's own database.", it.undo_bytes
        )


def _gauge(
    name: str, meaning: str, label: str, values: Mapping[str, float], always: Iterable[str] = ()
) -> GaugeMetricFamily:
    """A series in `always` is 0 rather than missing, so that an alert on it has a value."""
    gauge = GaugeMetricFamily(f"rerail_{name}", meaning, labels=[label])
    for key in sorted({*values, *always}):
        gauge.add_metric([key], values.get(key, 0))
    return gauge
