"""What new definitions would do to the tables that are there, as their next runs would decide."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from rerail.coordinator.planning.forecast import forecast, situations_in
from rerail.coordinator.planning.resolution import plan_of, reach, resolve_track, why_broken
from rerail.ledger import destinations
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Destination
from rerail.schemas.errors import DestinationError, StepError, StrategyGoneError, UsageError
from rerail.schemas.names import is_from_console
from rerail.schemas.selects import Place
from rerail.words import count

_OUT_OF_REACH = (DestinationError, StepError)  # the latter if its variable is not set here


class _Written(NamedTuple):
    """A stage's rows in one table, in one place."""

    stage: str
    table: str
    track: str | None  # None in the project's own schema


class Edits:
    def __init__(
        self, warehouses: Warehouses, before: Catalog, after: Catalog, accepted: Collection[str]
    ) -> None:
        """`accepted` are ids."""
        self.rebuilds: dict[str, str] = {}  # why, by stage, in the projects' own schemas
        self.warnings: list[str] = []
        self._warehouses = warehouses
        self._before = before
        self._after = after
        self._accepted = accepted
        self._problems = list[tuple[Place, str]]()

    async def harms(self) -> list[tuple[Place, str]]:
        """Wherever a history would lose, double or strand rows."""
        if not self._before.stages:
            return []
        edited = {name for name in self._after.stages if self._is_edited(name)}
        affected = _with_downstream(self._after, edited)
        for track, names in stages_by_place(self._after) if affected else ():
            await self._check_edits(track, [name for name in affected if name in names], edited)
        still_written = {key for key, _ in _written(self._after, self._after)}
        left: dict[str | None, list[_Written]] = defaultdict(list)
        for key, it in _written(self._before, self._after):
            if key not in still_written and self._is_unaccepted_history(it) and not self._waits(it):
                left[it.track].append(it)
        for track, histories in left.items():
            await self._check_left(track, histories)
        return self._problems

    def _is_edited(self, name: str) -> bool:
        before, after = self._before, self._after
        was = before.name_of(after.id_of(name))
        return was not in before.stages or _terms(before, was) != _terms(after, name)

    async def _check_edits(self, track: str | None, names: list[str], edited: set[str]) -> None:
        after = self._after
        place = _place(after, track)
        can_hold_histories = not (place and place.overwrites("extracted"))
        if not (names and can_hold_histories) or (track and not await self._has_run(after, track)):
            return
        try:
            async with situations_in(self._warehouses, after, place, names) as found:
                forecasts = await forecast(found, names, params=None)
        except _OUT_OF_REACH as error:
            self.warnings.append(
                f"The tables of {track} were not looked at, so a run that would harm a history "
                f"there is refused only then. {error}"
            )
            return
        for name, it in forecasts.items():
            for table, decision in it.usual.items():
                if decision.harm and (name in edited or not it.as_things_stand[table].harm):
                    self._problems.append(
                        self._about_edit(_Written(name, table, track), decision.why)
                    )
            if it.decision.restates and it.is_certain and track is None and name in edited:
                self.rebuilds[name] = it.decision.why

    def _about_edit(self, it: _Written, why: str) -> tuple[Place, str]:
        before, after = self._before, self._after
        stage = after.stages[it.stage]
        label, place = f"{stage.kind.title()} {it.stage.partition('.')[2]}", stage.place
        if store := after.stores.get(it.table):
            label += f", for {it.table}"
            if before.stores.get(before.name_of(after.id_of(it.table))) != store:
                place = after.projects[it.table.partition(".")[0]].store_places[it.table]
        return place, f"{label}{_where(it.track).rstrip(',')}: {why}"

    def _waits(self, it: _Written) -> bool:
        """Whether its track goes on writing it once that has been mended in the console."""
        before, after = self._before, self._after
        stage = after.stages.get(after.name_of(before.id_of(it.stage)))
        is_written = stage is not None and after.name_of(before.id_of(it.table)) in stage.outputs
        track = it.track or ""
        return is_written and is_from_console(track) and bool(why_broken(after, track))

    def _is_unaccepted_history(self, it: _Written) -> bool:
        before = self._before
        names = (it.stage, it.table, it.stage.partition(".")[0], it.track or it.stage)
        is_accepted = any(before.id_of(name) in self._accepted for name in names)
        return (
            not is_accepted
            and before.contract(it.stage, it.table, _place(before, it.track)).history
        )

    async def _check_left(self, track: str | None, histories: list[_Written]) -> None:
        before, names = self._before, sorted({it.stage for it in histories})
        if track and not await self._has_run(before, track):
            return
        try:
            async with situations_in(
                self._warehouses, before, _place(before, track), names
            ) as found:
                rows = [await found.own_rows(it.stage, it.table) for it in histories]
            at_stake = [count(number, "row") if number else None for number in rows]
        except _OUT_OF_REACH:
            at_stake = ["rows, which cannot be counted from here,"] * len(histories)
        for it, its_rows in zip(histories, at_stake, strict=True):
            if its_rows:
                self._problems.append(self._about_left(it, its_rows))

    def _about_left(self, it: _Written, rows: str) -> tuple[Place, str]:
        before, after = self._before, self._after
        stage, (project, _, bare) = before.stages[it.stage], it.stage.partition(".")
        label = f"{stage.kind.title()} {bare}{_where(it.track)} is a history, and"
        way_on = f"or go ahead with `rerail apply --accept {it.stage}`."
        table = after.name_of(before.id_of(it.table))
        present = after.stages.get(after.name_of(before.id_of(it.stage)))
        if present and it.track and table in present.outputs and not after.is_virtual(table):
            track = after.name_of(before.id_of(it.track))
            catalog, track = (after, track) if track in after.tracks else (before, it.track)
            place = catalog.projects[track.partition(".")[0]].track_places[track]
            text = f"the track would no longer write its {rows} there. Take the edit back, {way_on}"
            return place, f"{label} {text}"
        fate = "stay behind in"
        if table in after.writers and not after.keeps_former_histories(table):
            fate = "stay behind in" if after.is_virtual(table) else "be deleted from"
        text = (
            f"{label} it would no longer write {it.table}, so its {rows} would {fate} that table."
        )
        if present:
            return present.place, f"{text} Take the edit back, {way_on}"
        has_project = after.name_of(before.id_of(project)) in after.projects
        whom, former = ("it", bare) if has_project else ("its project", project)
        renamed = f"If {whom} has a new name, add `renamed_from: {former}`."
        return stage.place, f"{text} {renamed} Otherwise put it back, {way_on}"

    async def _has_run(self, catalog: Catalog, track: str) -> bool:
        last = await destinations.last_placement(self._warehouses.home, catalog.id_of(track))
        return last is not None


def _terms(catalog: Catalog, stage: str) -> dict[str, object]:
    """By table. Where data expires, it matters whether a derived table says that it is one."""
    return {
        catalog.id_of(table): (contract, (it := catalog.table(table)) and it.history is False)
        for table, contract in catalog.stages[stage].contracts.items()
    }


def _with_downstream(catalog: Catalog, names: set[str]) -> list[str]:
    """In dependency order."""
    reached = {*names, *reach(names, catalog.readers.__getitem__)}
    steps = plan_of(catalog, dict.fromkeys(reached, "")).steps
    return [step.stage for step in steps if step.stage in reached]


def stages_by_place(catalog: Catalog) -> Iterator[tuple[str | None, Collection[str]]]:
    """The projects' own schemas, and each track with a destination."""
    yield None, catalog.stages
    for track in catalog.tracks:
        with suppress(StrategyGoneError, UsageError):  # such a track cannot run
            if catalog.destination(track):
                yield track, {step.stage for step in resolve_track(catalog, track).steps}


def _written(catalog: Catalog, latest: Catalog) -> Iterator[tuple[object, _Written]]:
    """Each under a key that is the same in another catalog if the same rows are meant."""
    renamed = {it.renamed_from: name for name, it in latest.strategies.items() if it.renamed_from}
    for track, names in stages_by_place(catalog):
        place = _place(catalog, track)
        # Each strategy of a track keeps a database of its own.
        database = (
            place and place.database == "keep" and renamed.get(place.strategy or "", place.strategy)
        )
        for name in names:
            for table in (it for it in catalog.stages[name].outputs if not catalog.is_virtual(it)):
                key = (
                    catalog.id_of(name),
                    catalog.resource(table, place),
                    database,
                    not catalog.table(table),
                )
                yield key, _Written(name, table, track)


def _place(catalog: Catalog, track: str | None) -> Destination | None:
    return catalog.destination(track) if track else None


def _where(track: str | None) -> str:
    return f", in the destination of {track}," if track else ""
