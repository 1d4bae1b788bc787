"""Tracks that send their data elsewhere: may they, and is the place free?"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rerail.coordinator.planning.resolution import resolve_track
from rerail.definitions.drafts import Draft
from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Catalog, Place
from rerail.schemas.destinations import Area, Destination
from rerail.schemas.errors import UsageError, suggestion
from rerail.schemas.strategies import is_reserved


class _Claim(NamedTuple):
    table: str
    destination: Destination


class Destinations:
    def __init__(self, catalog: Catalog, drafts: Iterable[Draft], problems: Problems) -> None:
        self._catalog = catalog
        self._problems = problems
        self._written = {
            f"{draft.name}.{name}": entry.checked
            for draft in drafts
            for name, entry in draft.entries.items()
            if entry.kind == "track"
        }

    def check_names(self, declared: Collection[str], applied: Catalog) -> None:
        """Each track names one of the `declared` strategies."""
        renamed = {it.renamed_from: name for name, it in self._catalog.strategies.items()}
        bereft: dict[str, list[str]] = {}
        for name, track in self._catalog.tracks.items():
            strategy = track.data_strategy
            if strategy is None or strategy in declared:
                continue
            before = applied.tracks.get(applied.name_of(self._catalog.id_of(name)))
            if before is None or before.data_strategy != strategy:
                near = suggestion(strategy, declared) or " Declare it under data_strategies."
                self._report(name, "data_strategy", f"names no data strategy: {strategy}.{near}")
            elif strategy in applied.strategies:  # else it was deleted by force, and the run fails
                bereft.setdefault(strategy, []).append(name)
        for strategy, tracks in bereft.items():
            advice = (
                f"Give them its new name, {renamed[strategy]}, in the same apply."
                if strategy in renamed
                else f"Give them another, or first: rerail strategy delete {strategy} --force"
            )
            text = f"Data strategy {strategy} is gone, but is used by {', '.join(tracks)}."
            self._problems.add(self._at(tracks[0], "data_strategy"), f"{text} {advice}")

    def check_schemas(self) -> None:
        for destination in self._destinations():
            self._check_schema(destination, "extracted")
            if destination.strategy:
                self._check_override(destination.track, destination.strategy, "extracted")
                self._check_override(destination.track, destination.strategy, "processed")
                self._check_schema(destination, "processed")

    def check_owners(self) -> None:
        """This plans the tracks, and so needs a catalog that is otherwise sound."""
        claims: dict[str, _Claim] = {}
        for destination in self._destinations():
            for table in self._tables_written_by(destination.track):
                resource = destination.resource(table, self._catalog.area(table))
                claim = _Claim(table, destination)
                if rivalry := _rivalry(claims.setdefault(resource, claim), claim):
                    text = f"would write {table} to {resource}, {rivalry}. Use another schema."
                    self._report_schema(destination, self._catalog.area(table), text)

    def _destinations(self) -> Iterator[Destination]:
        """Those whose files the user has in hand come last, and so are blamed for a collision."""
        catalog = self._catalog
        for name in sorted(catalog.tracks, key=self._written.__contains__):
            strategy = catalog.tracks[name].data_strategy
            is_there = strategy is None or strategy in catalog.strategies
            if is_there and (destination := catalog.destination(name)):
                yield destination

    def _check_override(self, track: str, strategy: str, area: Area) -> None:
        key = f"{area}_schema"
        settings = getattr(self._catalog.strategies[strategy], area)
        if getattr(self._catalog.tracks[track], key) and not settings.schema_override:
            text = f"has {key}, but {strategy} does not have `schema_override: true` under {area}."
            self._report(track, key, text)

    def _check_schema(self, destination: Destination, area: Area) -> None:
        schema = shown = pattern = destination.schemas[area]
        if destination.has_schema_per_run(area):
            shown, pattern = f"{schema}_N", rf"{schema}_\d+"
        if is_reserved(shown):
            text = f"would write to the schema {shown}, which is reserved. Name another."
            self._report_schema(destination, area, text)
        elif destination.database == "existing" and not destination.connection:
            for project in filter(re.compile(pattern).fullmatch, self._catalog.projects):
                text = f"would write to {project}, a project's own schema. Name another."
                self._report_schema(destination, area, text)

    def _tables_written_by(self, track: str) -> list[str]:
        catalog = self._catalog
        try:
            plan = resolve_track(catalog, track)
        except UsageError:  # such as a root store that nothing writes yet: its run says so
            return []
        stages = (catalog.stages[step.stage] for step in plan.steps)
        tables = (table for stage in stages if stage.kind != "export" for table in stage.outputs)
        return [table for table in tables if not catalog.is_virtual(table)]

    def _report_schema(self, destination: Destination, area: Area, text: str) -> None:
        keys = (f"{area}_schema", "data_strategy", "replicate")
        track = self._catalog.tracks[destination.track]
        self._report(destination.track, next(key for key in keys if getattr(track, key)), text)

    def _report(self, track: str, key: str, text: str) -> None:
        bare = track.partition(".")[2]
        label = f"Track {bare}" if track in self._written else f"The applied track {track}"
        self._problems.add(self._at(track, key), f"{label} {text}")

    def _at(self, track: str, key: str) -> Place:
        if track in self._written:
            return self._written[track].at(key, "schema")
        return self._catalog.projects[track.partition(".")[0]].track_places[track]


def _rivalry(first: _Claim, second: _Claim) -> str | None:
    one, other = first.destination, second.destination
    if first.table != second.table:
        return f"where {one.track} writes {first.table}"
    if (one.strategy, one.extracted_mode) != (other.strategy, other.extracted_mode):
        return f"which {one.track} writes under another strategy"
    return None
