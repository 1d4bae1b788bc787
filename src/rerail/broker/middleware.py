"""The dramatiq middleware that users add to the services."""

import os
from pkgutil import resolve_name

import dramatiq

from rerail.schemas.errors import UsageError

_SETTING = "RERAIL_MIDDLEWARE"


def users_middleware() -> list[dramatiq.Middleware]:
    return [*map(_loaded, os.environ.get(_SETTING, "").replace(",", " ").split())]


def _loaded(name: str) -> dramatiq.Middleware:
    try:
        found = resolve_name(name)
        middleware = found() if callable(found) else found
    except Exception as error:  # it is the user's code
        raise UsageError(
            f"{_SETTING} names {name}, which cannot be loaded: {type(error).__name__}: {error}. "
            "Write MODULE:NAME, with the module installed or on PYTHONPATH."
        ) from None
    if not isinstance(middleware, dramatiq.Middleware):
        raise UsageError(
            f"{_SETTING} names {name}, which is no dramatiq middleware, and does not return one."
        )
    return middleware
