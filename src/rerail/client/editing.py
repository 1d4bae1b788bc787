"""Tracks and strategies made without a file. They reach only what files have declared."""

import json
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from rerail.client.installation import Installation
from rerail.client.strategies import strategy_version
from rerail.client.strategy_edits import StrategyEdit
from rerail.client.tracks import track_version
from rerail.coordinator.planning.resolution import full_name, why_broken
from rerail.definitions.console import ConsoleProject
from rerail.definitions.rendering import settings_of, to_yaml
from rerail.definitions.strategies import Used, with_strategies_renamed
from rerail.ledger import destinations
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import CHANGED, has_changed
from rerail.schemas.edits import check_version
from rerail.schemas.errors import ConflictError, FieldError, NotFoundError, suggestion
from rerail.schemas.names import CONSOLE_PROJECT, is_from_console
from rerail.schemas.reports import StrategyPreview
from rerail.schemas.schedules import Schedule
from rerail.schemas.strategies import DataStrategy
from rerail.schemas.values import check_name, check_storable

_CONNECTIONS = ("extracted.connection", "replicate.connection")


async def save_track(
    installation: Installation, name: str, track: Mapping[str, object], version: str | None
) -> str:
    used, written = await destinations.used_strategies(installation.database), _plain(track)
    bare = name.removeprefix(f"{CONSOLE_PROJECT}.")
    full = f"{CONSOLE_PROJECT}.{bare}"

    def revised(catalog: Catalog) -> Catalog:
        project = ConsoleProject.of(catalog)
        if bare not in project.tracks:
            _refuse_if_in_a_file(catalog, bare)
        check_version(f"track {full}", version, track_version(catalog, full))
        _check(bare, written, catalog)
        project.tracks[bare] = written | {
            key: [_qualified(catalog, it) for it in names]
            for key in ("roots", "exclude")
            if isinstance(names := written.get(key), list)
        }
        after = project.load(catalog, used, ("tracks", bare))
        if why := why_broken(after, full):
            raise FieldError([(None, why)])
        _refuse_time_past(after.schedules.get(full), catalog.schedules.get(full))
        return after

    await installation.versions.revise(revised)
    return full


async def delete_track(installation: Installation, name: str, version: str | None) -> None:
    used = await destinations.used_strategies(installation.database)

    def revised(catalog: Catalog) -> Catalog:
        project, bare = ConsoleProject.of(catalog), name.removeprefix(f"{CONSOLE_PROJECT}.")
        if project.tracks.pop(bare, None) is None:
            _refuse_if_in_a_file(catalog, bare)
            raise NotFoundError(f"There is no track {name}.{suggestion(name, catalog.tracks)}")
        full = f"{CONSOLE_PROJECT}.{bare}"
        check_version(f"track {full}", version, track_version(catalog, full))
        return project.load(catalog, used, ("tracks", bare))

    await installation.versions.revise(revised)


async def save_strategy(
    installation: Installation,
    name: str,
    strategy: Mapping[str, object],
    version: str | None,
    confirmed: Collection[int] | None,
) -> str:
    used = await destinations.used_strategies(installation.database)
    async with installation.versions.revision() as revision:
        edit = _strategy_edit(revision.before, used, name, strategy, version)
        if confirmed is not None:
            basis = edit.basis(await edit.newly_due(revision.session))
            if has_changed(confirmed, basis):
                raise ConflictError(CHANGED)
        await revision.store(edit.after)
    return name


async def preview_strategy(
    installation: Installation, name: str, strategy: Mapping[str, object], version: str | None
) -> StrategyPreview:
    used = await destinations.used_strategies(installation.database)
    _, catalog = await installation.catalog()
    return await _strategy_edit(catalog, used, name, strategy, version).preview(
        installation.warehouses
    )


def _strategy_edit(
    catalog: Catalog, used: Used, name: str, strategy: Mapping[str, object], version: str | None
) -> StrategyEdit:
    written = _plain(strategy)
    if written.get("renamed_from") in (name, None, ""):
        written.pop("renamed_from", None)
    former = str(written.get("renamed_from", name))
    project, before = ConsoleProject.of(catalog), catalog.strategies.get(former)
    check_version(f"data strategy {former}", version, strategy_version(catalog, former))
    _check(name, written, catalog, also=before.extracted.connection if before else None)
    if former != name and name in catalog.strategies:
        raise FieldError([("name", f"There is already a data strategy {name}.")])
    if former != name and before is None:
        raise FieldError([("renamed_from", f"There is no data strategy {former}.")])
    if before and project.strategies.pop(former, None) is None:
        raise read_only(former)
    project.strategies[name] = _over_fixed_settings(written, before) if before else written
    applied = catalog
    if former != name:  # The tracks of files follow too, so that they run until these are edited.
        applied = catalog.with_projects(
            with_strategies_renamed(it, {former: name}) for it in catalog.projects.values()
        )
        project.tracks = ConsoleProject.of(applied).tracks
    after = project.load(applied, used, ("data_strategies", name))
    if before:
        _refuse_other_edits(before, after.strategies[name])
    return StrategyEdit(catalog, after, former, name, is_used=former in used)


def as_yaml(catalog: Catalog, name: str) -> str:
    """A strategy's name has no project, so it goes before a track's bare name."""
    if strategy := catalog.strategies.get(name):
        settings = settings_of(strategy.model_copy(update={"renamed_from": None}))
        return to_yaml({"data_strategies": {name: settings}})
    name = full_name(catalog, name)
    if name not in catalog.tracks:
        raise NotFoundError(f"{name} is not a track or a data strategy.")
    return to_yaml({"tracks": {name.partition(".")[2]: settings_of(catalog.tracks[name])}})


def connections(catalog: Catalog) -> list[str]:
    found = set()
    for project in catalog.projects.values():
        if project.name != CONSOLE_PROJECT:
            found |= {it.extracted.connection for it in project.strategies.values()}
            found |= {it.replicate.connection for it in project.tracks.values() if it.replicate}
    return sorted(filter(None, found))


def read_only(name: str) -> ConflictError:
    return ConflictError(f"{name} is declared in a project's file. Change it there.")


def _refuse_if_in_a_file(catalog: Catalog, name: str) -> None:
    """Also by its bare name, which commands could no longer use if the console had it too."""
    for full in (name, *(f"{project}.{name}" for project in catalog.projects)):
        if full in catalog.names and not is_from_console(full):
            raise read_only(full)


def _refuse_time_past(schedule: Schedule | None, before: Schedule | None) -> None:
    """One that is left as it was may have fired."""
    if schedule and schedule.at:
        is_edited = not before or (before.at, before.timezone) != (schedule.at, schedule.timezone)
        if is_edited and not any(schedule.ticks_after(datetime.now(UTC))):
            raise FieldError([("schedule.at", "That time has passed, so the track would not run.")])


def _qualified(catalog: Catalog, written: object) -> object:
    """A bare name means the one project that has it, as it does in a command."""
    if not isinstance(written, str):
        return written
    bare = written.removeprefix("+")
    found = [full for it in catalog.projects if (full := f"{it}.{bare}") in catalog.names]
    return written.removesuffix(bare) + found[0] if len(found) == 1 else written


def _check(name: str, written: object, catalog: Catalog, also: str | None = None) -> None:
    """What a file may hold, and a request may not. `also` is a connection that it already has."""
    problems: list[tuple[str | None, str]] = []
    try:
        check_name(name)
    except ValueError as error:
        problems.append(("name", f"The name {error}."))
    for field, text in _texts(written, ()):
        if field in _CONNECTIONS:
            if text not in (*connections(catalog), also):
                problems.append((field, "Use a connection that a project's file declares."))
        elif field == "on_problem":
            problems.append((field, "Only a project's file can name notification URLs."))
        elif "${" in text:
            problems.append((field, "Only a project's file can read ${NAME}."))
        try:
            check_storable(text)
        except ValueError as error:
            problems.append((field, f"Text {error}."))
    if problems:
        raise FieldError(problems)


def _texts(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Every key and value that the loader would read as text, with its field."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield ".".join(path), key
            yield from _texts(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, path)
    elif value is not None:
        yield ".".join(path), str(value)


def _plain(definition: Mapping[str, object]) -> dict[str, Any]:
    """With lists for tuples, and text for times."""
    plain: dict[str, Any] = json.loads(json.dumps(dict(definition), default=str))
    return plain


def _over_fixed_settings(written: dict[str, Any], before: DataStrategy) -> dict[str, Any]:
    """An edit need not repeat what cannot change. A period that it leaves out is removed."""
    merged = dict(written)
    for area in ("extracted", "processed"):
        fixed = settings_of(getattr(before, area).model_copy(update={"delete_after_days": None}))
        if isinstance(given := written.get(area, {}), dict):
            merged[area] = fixed | given
    return merged


def _refuse_other_edits(before: DataStrategy, after: DataStrategy) -> None:
    if changed := [key for key, was in before.fixed.items() if after.fixed[key] != was]:
        text = "A strategy of this name exists, and only its name and deletion periods can change."
        raise FieldError([(key, text) for key in changed])
