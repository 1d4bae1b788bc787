"""Runs the unit tests of the local projects, and measures the sources of their dbt projects."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from rerail.client.installation import Installation
from rerail.client.local import Local
from rerail.definitions.dbt.packing import packed
from rerail.definitions.loader import read_tests
from rerail.schemas.catalog import Catalog
from rerail.schemas.checks import TableCheck
from rerail.schemas.dbt_tests import Freshness
from rerail.schemas.errors import NotFoundError
from rerail.schemas.names import near_name
from rerail.schemas.projects import Project
from rerail.schemas.unit_tests import LinkedTest, UnitTestResult
from rerail.workers.unit_tests.runner import run_tests

if TYPE_CHECKING:
    from rerail.workers.dbt.callers import LocalCaller
    from rerail.workers.hooks.pool import Hooks


async def test(
    installation: Installation, dirs: Sequence[Path], name: str | None
) -> list[UnitTestResult]:
    local = await Local.of(installation, dirs)
    catalog, every_test = read_tests(local.folders, local.installed, local.retired)
    projects = _local_names(catalog, local)
    of_dbt = [
        it
        for it in catalog.checks.all
        if it.test and it.test.kind == "unit" and it.project in projects
    ]
    tests, of_dbt = (
        (every_test, of_dbt) if name is None else _named(name, every_test, of_dbt, catalog)
    )
    async with AsyncExitStack() as exits:
        caller, hooks = None, None
        if of_dbt or not all(it.selects for it in tests):
            from rerail.workers.hooks.pool import Hooks
            from rerail.workers.unit_tests.hooks import HookCaller

            hooks = await exits.enter_async_context(Hooks(installation.servers))
            caller = HookCaller(hooks, installation.warehouses)
        box = await exits.enter_async_context(local.sandbox(catalog))
        results = await run_tests(box, tests, every_test, caller)
        if hooks and of_dbt:
            from rerail.workers.dbt.local import run_unit_test

            for check in of_dbt:
                results.append(
                    await run_unit_test(box, _caller(hooks, catalog.projects[check.project]), check)
                )
        return results


async def freshness(
    installation: Installation, dirs: Sequence[Path], name: str | None
) -> list[Freshness]:
    from rerail.workers.dbt.local import measure
    from rerail.workers.hooks.pool import Hooks

    local = await Local.of(installation, dirs)
    catalog, _ = read_tests(local.folders, local.installed, local.retired)
    watched = [
        (project, id_)
        for project in map(catalog.projects.__getitem__, _local_names(catalog, local))
        for id_ in (project.dbt.watched_sources if project.dbt else ())
        if name is None or f"{id_.split('.', 2)[2]}.".startswith(f"{name}.")
    ]
    if name and not watched:
        raise NotFoundError(f"No source named {name} has `warn_after` or `error_after`.")
    async with Hooks(installation.servers) as hooks, local.sandbox(catalog) as box:
        return [await measure(box, _caller(hooks, it), it, id_) for it, id_ in watched]


def _local_names(catalog: Catalog, local: Local) -> list[str]:
    """The projects that were read from files, and not from what is applied."""
    folders = {it.resolve() for it in local.folders}
    return [name for name, it in catalog.projects.items() if Path(it.folder).resolve() in folders]


def _caller(hooks: "Hooks", project: Project) -> "LocalCaller":
    from rerail.workers.dbt.callers import LocalCaller

    return LocalCaller(hooks, packed(project))


def _named(
    name: str, tests: list[LinkedTest], of_dbt: list[TableCheck], catalog: Catalog
) -> tuple[list[LinkedTest], list[TableCheck]]:
    """A bare name means each test, stage or store that has it."""

    def is_among(*full_names: str) -> bool:
        return any(name in (full, full.partition(".")[2]) for full in full_names)

    own = [it for it in tests if is_among(it.name, it.stage, *it.expect)]
    of_dbt = [
        it
        for it in of_dbt
        if it.test and is_among(f"{it.project}.{it.test.name}", it.test.model or "")
    ]
    if own or of_dbt:
        return own, of_dbt
    if is_among(*catalog.names):
        raise NotFoundError(f"{name} has no tests.")
    near = near_name(name, sorted({full for it in tests for full in (it.name, it.stage)}))
    raise NotFoundError(f"There is no test or stage named {name}.{near}")
