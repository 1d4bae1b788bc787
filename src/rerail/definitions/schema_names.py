"""The schemas that tracks and data strategies name, and those of them that cannot be used. Pure."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import AREAS, Area, Destination
from rerail.schemas.errors import StrategyGoneError
from rerail.schemas.strategies import is_reserved

_WITH_A_NUMBER = re.compile(r"(.*)_[1-9]\d*")


class SchemaUse(NamedTuple):
    kind: Literal["track", "strategy"]
    name: str
    area: Area
    destination: Destination

    @property
    def schema(self) -> str:
        return self.destination.schemas[self.area]

    @property
    def is_per_run(self) -> bool:
        return self.destination.has_schema_per_run(self.area)

    @property
    def shown(self) -> str:
        return f"{self.schema}_N" if self.is_per_run else self.schema


def unusable_schemas(catalog: Catalog) -> Iterator[tuple[SchemaUse, str]]:
    """Each with the end of a sentence that says why."""
    for use in _uses(catalog):
        if is_reserved(use.shown):
            yield use, f"would write to the schema {use.shown}, which is reserved."
        elif use.destination.database == "existing" and not use.destination.connection:
            for project in sorted({*catalog.projects, *catalog.own_schemas}):
                if use.schema == (_without_number(project) if use.is_per_run else project):
                    yield use, f"would write to {project}, a project's own schema."


def collisions(catalog: Catalog) -> Iterator[tuple[SchemaUse, SchemaUse]]:
    """Each fixed schema whose name a run could give to its own, with the maker of that."""
    uses = [it for it in _uses(catalog) if it.destination.database == "existing"]
    per_run = {(it.destination.connection, it.schema): it for it in uses if it.is_per_run}
    for use in (it for it in uses if not it.is_per_run):
        if maker := per_run.get((use.destination.connection, _without_number(use.schema))):
            yield use, maker


def _uses(catalog: Catalog) -> Iterator[SchemaUse]:
    """A strategy that no track uses stands for itself, unless a track may name another schema."""
    for name in catalog.tracks:
        with suppress(StrategyGoneError):
            if destination := catalog.destination(name):
                for area in AREAS if destination.strategy else AREAS[:1]:
                    yield SchemaUse("track", name, area, destination)
    in_use = {track.data_strategy for track in catalog.tracks.values()}
    for name, strategy in catalog.strategies.items():
        for area in () if name in in_use else AREAS:
            settings = getattr(strategy, area)
            if settings.schema_name and not settings.schema_override:
                schemas = {area: settings.schema_name}
                yield SchemaUse(
                    "strategy", name, area, Destination.under(strategy, name, "", schemas)
                )


def _without_number(schema: str) -> str:
    return numbered[1] if (numbered := _WITH_A_NUMBER.fullmatch(schema)) else ""
