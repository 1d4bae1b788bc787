"""The app's own table of routes, so that a new one is tested without being listed."""

import re
from dataclasses import dataclass

from fastapi.routing import iter_route_contexts

from rerail.schemas.tokens import ROLES
from rerail.web.access import READS, role_needed
from rerail.web.app import create_app

_PARAMETER = re.compile(r"\{.+?\}")


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    role: str | None

    @property
    def example(self):
        """It names nothing that exists, so a request that is let in changes nothing."""
        return _PARAMETER.sub("999", self.path)

    def matches(self, path):
        return re.fullmatch(_PARAMETER.sub("[^/]+", self.path), path)

    def admits(self, role):
        return ROLES.index(role) >= ROLES.index(self.role or "viewer")


def routes(client):
    return [
        Route(method, route.path, role_needed(route.endpoint, method))
        for route in iter_route_contexts(create_app(client, "unused").routes)
        for method in route.methods or ()
    ]


def writes(client):
    return [it for it in routes(client) if it.method not in READS]
