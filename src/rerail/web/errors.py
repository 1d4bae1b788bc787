"""How a failure is told over HTTP."""

from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException

from rerail.postgres import TRANSIENT_ERRORS
from rerail.schemas.base import Model
from rerail.schemas.errors import (
    ConflictError,
    FieldError,
    ForbiddenError,
    NotFoundError,
    RerailError,
    UsageError,
)
from rerail.web.access import stated_role

EXPECTED = (RerailError, *TRANSIENT_ERRORS)


class Problem(Model):
    field: str | None
    message: str


class Failure(Model):
    error: str
    problems: tuple[Problem, ...] = ()


def status_of(error: Exception) -> HTTPStatus:
    if isinstance(error, TRANSIENT_ERRORS):
        return HTTPStatus.SERVICE_UNAVAILABLE
    if isinstance(error, ForbiddenError):
        return HTTPStatus.FORBIDDEN
    if isinstance(error, NotFoundError):
        return HTTPStatus.NOT_FOUND
    if isinstance(error, UsageError) and not isinstance(error, ConflictError):
        return HTTPStatus.BAD_REQUEST
    return HTTPStatus.CONFLICT


def failure(status: int, text: str, fields: Sequence[tuple[str | None, str]] = ()) -> Response:
    problems = [
        Problem(field=field and _encodable(field), message=_encodable(message))
        for field, message in fields
    ]
    body = Failure(error=_encodable(text), problems=problems).model_dump_json()
    return Response(body, status, media_type="application/json")


def failure_of(error: Exception) -> Response:
    fields = error.fields if isinstance(error, FieldError) else ()
    return failure(status_of(error), str(error), fields)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """If the block finds the request bad, the answer names this field."""
    try:
        yield
    except UsageError as error:
        raise _BlamedError(
            failure(status_of(error), f"{field}: {error}", [(field, str(error))])
        ) from None


class _BlamedError(Exception):
    def __init__(self, response: Response) -> None:
        self.response = response


class JsonRoute(APIRoute):
    """Its failures all have one shape, whatever pages the console shows for its own."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options["openapi_extra"] = {"x-role": stated_role(endpoint) or "viewer"}
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_failures(request: Request) -> Response:
            try:
                return await handle(request)
            except RequestValidationError as invalid:
                return failure_of(FieldError([_by_field(it) for it in invalid.errors()]))
            except HTTPException as error:
                return failure(error.status_code, error.detail)
            except _BlamedError as blamed:
                return blamed.response
            except EXPECTED as error:
                return failure_of(error)

        return handle_failures


def _by_field(problem: dict[str, Any]) -> tuple[str, str]:
    """Never with the value that was sent, which may be a secret."""
    part, *path = problem["loc"]
    field = ".".join(step for step in path if isinstance(step, str))
    return field or part, problem["msg"].removeprefix("Value error, ")


def _encodable(text: str) -> str:
    """JSON can spell half a surrogate pair, and an error may quote it."""
    return text.encode(errors="replace").decode()
