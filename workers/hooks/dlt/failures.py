"""Says which failures of a resource are worth another attempt, and words those of HTTP briefly."""

from collections.abc import Iterator
from http import HTTPStatus
from http.client import IncompleteRead
from socket import gaierror

import requests
from dlt.extract.exceptions import ResourceExtractionError

from rerail.schemas.errors import StepError, UnreachableError

_LOST = (
    ConnectionError,
    TimeoutError,
    IncompleteRead,
    gaierror,
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)


def explained(error: BaseException) -> BaseException:
    while isinstance(error, ResourceExtractionError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, StepError):  # it says all, even if raised below the resource's own code
        return error.with_traceback(None)
    for cause in _chain(error):
        if isinstance(cause, StepError | requests.exceptions.SSLError):
            break
        if status := _status(cause):
            return _of_status(status, str(cause))
        if isinstance(cause, requests.JSONDecodeError):
            return StepError(f"The API's answer is not JSON: {cause}")
        # SQLAlchemy marks the errors after which its connection is gone.
        if isinstance(cause, _LOST) or getattr(cause, "connection_invalidated", False):
            return UnreachableError(f"The source cannot be reached: {_first_line(cause)}")
    return error


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ if error.__suppress_context__ else error.__context__


def _status(error: BaseException) -> int | None:
    """Of an HTTP error, as requests and httpx give it, or urllib and aiohttp."""
    response = getattr(error, "response", None)
    status = getattr(response, "status_code", None) or getattr(error, "status", None)
    return status if isinstance(status, int) and status >= HTTPStatus.BAD_REQUEST else None


def _of_status(status: int, text: str) -> Exception:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return StepError(f"The API refused the login. Check the resource's credentials: {text}")
    is_passing = status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    kind = UnreachableError if is_passing or status >= 500 else StepError
    return kind(f"The API failed: {text}")


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0] or type(error).__name__
