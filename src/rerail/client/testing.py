"""Runs the unit tests of the local projects."""

from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from rerail.client.installation import Installation
from rerail.client.local import Local
from rerail.definitions.loader import read_tests
from rerail.schemas.catalog import Catalog, near_name
from rerail.schemas.errors import NotFoundError
from rerail.schemas.unit_tests import LinkedTest, UnitTestResult
from rerail.workers.unit_tests.runner import run_tests


async def test(
    installation: Installation, dirs: Sequence[Path], name: str | None
) -> list[UnitTestResult]:
    local = await Local.of(installation, dirs)
    catalog, every_test = read_tests(local.folders, local.installed, local.retired)
    tests = every_test if name is None else _named(name, every_test, catalog)
    async with AsyncExitStack() as exits:
        caller = None
        if not all(it.selects for it in tests):
            from rerail.workers.hooks.pool import Hooks
            from rerail.workers.unit_tests.hooks import HookCaller

            hooks = await exits.enter_async_context(Hooks(installation.servers))
            caller = HookCaller(hooks, installation.warehouses)
        box = await exits.enter_async_context(local.sandbox(catalog))
        return await run_tests(box, tests, every_test, caller)


def _named(name: str, tests: list[LinkedTest], catalog: Catalog) -> list[LinkedTest]:
    """A bare name means each test, stage or store that has it."""

    def is_among(*full_names: str) -> bool:
        return any(name in (full, full.partition(".")[2]) for full in full_names)

    if found := [it for it in tests if is_among(it.name, it.stage, *it.expect)]:
        return found
    if is_among(*catalog.names):
        raise NotFoundError(f"{name} has no tests.")
    near = near_name(name, sorted({full for it in tests for full in (it.name, it.stage)}))
    raise NotFoundError(f"There is no test or stage named {name}.{near}")
