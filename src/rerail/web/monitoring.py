"""Health and Prometheus metrics. Both come from the servers, so every process gives the same."""

import asyncio
from http import HTTPStatus

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from rerail.web.dependencies import AppClient
from rerail.web.errors import EXPECTED, JsonRoute
from rerail.web.prometheus import Families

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
    families = Families(await client.metrics())
    # With many tables this takes long enough to hold up the services in the same process.
    text = await asyncio.to_thread(generate_latest, families)
    return Response(text, media_type=CONTENT_TYPE_LATEST)
