"""Every operation that starts only what was applied. None takes SQL or code."""

from fastapi import APIRouter, Security
from fastapi.security import HTTPBearer

from rerail.web.api import branches, executions, pipeline, strategies, tracks
from rerail.web.errors import Failure

router = APIRouter(
    prefix="/api",
    dependencies=[Security(HTTPBearer(auto_error=False))],  # for OpenAPI; the guard checks it
    responses={"4XX": {"model": Failure}, 503: {"model": Failure}},
    generate_unique_id_function=lambda route: route.name,
)
for part in (executions, branches, pipeline, tracks, strategies):
    router.include_router(part.router)
