"""Why a remote file cannot be read or written, and whether another try could help."""

import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from errno import EHOSTDOWN, EHOSTUNREACH, ENETDOWN, ENETUNREACH
from http import HTTPStatus

from rerail.schemas.errors import OutOfReachError, RerailError, UnreachableError

_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)
_NO_ROUTE = (ENETDOWN, ENETUNREACH, EHOSTDOWN, EHOSTUNREACH)
# Each backend's client has classes of its own, and may not be installed.
_PASSING_KINDS = re.compile(r"Connection|Timeout|Incomplete|Payload|EOFError|error_temp")


@contextmanager
def reporting_outages(name: str, verb: str = "read") -> Iterator[None]:
    """In our own words, since a backend's hold the address. An `UnreachableError` is retried."""
    try:
        yield
    except RerailError:
        raise
    except Exception as error:
        status, causes = _status(error), [*_causes(error)]
        outage = next(filter(_is_outage, reversed(causes)), None)
        if status in _PASSING_STATUSES or (outage and not status):
            cause = f"HTTP status {status}" if status else type(outage).__name__
            raise UnreachableError(f"Cannot reach {name}: {cause}.") from None
        reason = getattr(error, "reason", None)  # urllib wraps what a socket raises
        kind = type(reason if isinstance(reason, Exception) else error).__name__
        raise OutOfReachError(
            f"Cannot {verb} {name}: {f'HTTP status {status}' if status else kind}. "
            "Check the address and the worker's credentials."
        ) from None


def is_missing(error: Exception) -> bool:
    """Whether the server has said so. Backends raise FileNotFoundError for other failures too."""
    if status := _status(error):
        return status == HTTPStatus.NOT_FOUND
    return isinstance(error, FileNotFoundError) and not any(map(_is_outage, _causes(error)))


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error itself, and those that it stands for."""
    while error:
        yield error
        reason = getattr(error, "reason", None)
        error = reason if isinstance(reason, BaseException) else error.__cause__


def _status(error: Exception) -> int | None:
    for cause in _causes(error):
        status = getattr(cause, "status", None)
        if isinstance(response := getattr(cause, "response", None), dict):  # botocore's
            status = response.get("ResponseMetadata", {}).get("HTTPStatusCode")
        if isinstance(status, int) and status >= HTTPStatus.MULTIPLE_CHOICES:
            return status
    return None


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, socket.gaierror) or getattr(error, "errno", None) in _NO_ROUTE:
        return True
    return any(_PASSING_KINDS.search(kind.__name__) for kind in type(error).__mro__)
