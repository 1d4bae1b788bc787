"""Tracks that send their data elsewhere: may they, and is the place free?"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rerail.coordinator.planning.resolution import stages_run_by
from rerail.definitions.drafts import Draft
from rerail.definitions.problems import Problems
from rerail.definitions.schema_names import SchemaUse, collisions, unusable_schemas
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Track
from rerail.schemas.destinations import AREAS, Area, Destination
from rerail.schemas.errors import StrategyGoneError, suggestion
from rerail.schemas.names import CONSOLE_PROJECT, is_from_console
from rerail.schemas.selects import Place


class _Claim(NamedTuple):
    table: str
    destination: Destination


class Destinations:
    def __init__(
        self, catalog: Catalog, applied: Catalog, drafts: Sequence[Draft], problems: Problems
    ) -> None:
        self._catalog = catalog
        self._applied = applied
        self._problems = problems
        self._written = {
            f"{draft.name}.{name}": entry.checked
            for draft in drafts
            for name, entry in draft.entries.items()
            if entry.kind == "track"
        }
        self._strategies = {name: it for draft in drafts for name, it in draft.strategies.items()}

    def check_names(self, declared: Collection[str]) -> None:
        """Each track names one of the `declared` strategies."""
        applied = self._applied
        renamed = {it.renamed_from: name for name, it in self._catalog.strategies.items()}
        bereft: dict[str, list[str]] = {}
        for name, track in self._catalog.tracks.items():
            strategy = track.data_strategy
            if strategy is None or strategy in declared:
                continue
            before = applied.tracks.get(applied.name_of(self._catalog.id_of(name)))
            if before is None or before.data_strategy != strategy:
                near = suggestion(strategy, declared) or " Declare it under data_strategies."
                near = self._new_name_in_console(name, before) or near
                self._report(name, "data_strategy", f"names no data strategy: {strategy}.{near}")
            # Else it was deleted by force, or no file could mend the track. Its run then fails.
            elif strategy in applied.strategies and not is_from_console(name):
                bereft.setdefault(strategy, []).append(name)
        for strategy, tracks in bereft.items():
            advice = (
                f"Give them its new name, {renamed[strategy]}, in the same apply."
                if strategy in renamed
                else f"Give them another, or first: rerail strategy delete {strategy} --force"
            )
            text = f"Data strategy {strategy} is gone, but is used by {', '.join(tracks)}."
            self._problems.add(self._at(tracks[0], "data_strategy"), f"{text} {advice}")

    def _new_name_in_console(self, name: str, before: Track | None) -> str | None:
        """A rename there has changed the applied track, but not its file."""
        console, had = self._applied.projects.get(CONSOLE_PROJECT), before and before.data_strategy
        if console and had in console.strategies and not is_from_console(name):
            return f" If that has been renamed in the console, write its new name: {had}."
        return None

    def check_schemas(self) -> None:
        for destination in self._destinations():
            for area in AREAS if destination.strategy else ():
                self._check_override(destination.track, destination.strategy or "", area)
        for use, why in unusable_schemas(self._catalog):
            if use.kind == "track" or self._is_edited(use):
                self._report_use(use, f"{why} Name another.")
        for fixed, maker in collisions(self._catalog):
            if self._is_edited(fixed):
                text = f"would write to {fixed.schema}, but {maker.name} makes {maker.shown} for"
                self._report_use(fixed, f"{text} each run. Name another schema.")
            elif self._is_edited(maker):
                text = f"would make {maker.shown} for each run, but {fixed.name} writes to"
                self._report_use(maker, f"{text} {fixed.schema}. Name another schema.")

    def _is_edited(self, use: SchemaUse) -> bool:
        """What has been applied before stays accepted. A run looks for collisions too."""
        applied = self._applied
        if use.kind == "strategy":
            strategy = self._catalog.strategies[use.name]
            before = applied.strategies.get(use.name) or applied.strategies.get(
                strategy.renamed_from or ""
            )
            return before is None or before.fixed != strategy.fixed
        name = applied.name_of(self._catalog.id_of(use.name))
        with suppress(StrategyGoneError):
            if name in applied.tracks and (was := applied.destination(name)):
                then = use._replace(destination=was)
                return (then.shown, was.connection) != (use.shown, use.destination.connection)
        return True

    def _report_use(self, use: SchemaUse, text: str) -> None:
        if use.kind == "track":
            self._report_schema(use.destination, use.area, text)
        else:
            place = self._strategies[use.name].at(use.area, "schema")
            self._problems.add(place, f"Data strategy {use.name} {text}")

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

    def _tables_written_by(self, track: str) -> list[str]:
        catalog = self._catalog
        stages = map(catalog.stages.__getitem__, stages_run_by(catalog, track))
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
