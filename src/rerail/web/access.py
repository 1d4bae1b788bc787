"""Roles, for pages and the API alike. A route states the least that it needs, with `@needs`."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from fastapi import Request

from rerail.schemas.errors import ForbiddenError
from rerail.schemas.requests import Action
from rerail.schemas.tokens import Caller, Role

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])

READS = ("GET", "HEAD")

caller: ContextVar[Caller | None] = ContextVar("caller", default=None)  # set by the guard
_stated: dict[object, Role | None] = {}


def needs(role: Role | None) -> Callable[[Endpoint], Endpoint]:
    """None is for signing in and out. A request's action may need more, which the client checks."""

    def state(endpoint: Endpoint) -> Endpoint:
        _stated[endpoint] = role
        return endpoint

    return state


def stated_role(endpoint: object) -> Role | None:
    return _stated.get(endpoint)


def role_needed(endpoint: object, method: str) -> Role | None:
    """The guard has already turned away whoever may not read."""
    if endpoint not in _stated and method not in READS:
        raise ForbiddenError("This route states no role, so nobody may write through it.")
    return stated_role(endpoint)


async def check_role(request: Request) -> None:
    """Runs before every route."""
    if role := role_needed(request.scope["endpoint"], request.method):
        if not (asking := caller.get()):
            raise ForbiddenError("Sign in first.")
        asking.require(role)


def may(need: Role | Action) -> bool:
    """For a template to ask, before it shows a control."""
    asking = caller.get()
    return asking is not None and asking.may(need)
