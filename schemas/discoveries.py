"""The sources that `discover` proposes for a database."""

from pydantic import JsonValue

from rerail.schemas.base import Model


class DiscoveredSource(Model):
    name: str
    settings: dict[str, JsonValue]  # as in rerail.yaml
    suggested: dict[str, JsonValue]  # more of them, which are right only if the last note holds
    notes: tuple[str, ...]


class LeftOut(Model):
    table: str
    reason: str


class Discovery(Model):
    project: str
    sources: tuple[DiscoveredSource, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    variable: str | None  # to be set to the URL, which has a password
    yaml: str = ""  # all of the above, as a rerail.yaml
