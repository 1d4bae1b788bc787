"""The parameters of the stages that are run for a branch.

A derived stage gets those that it last had. A history never does, since it would record that run a
second time: if it reads any and is given none, it is not run.
"""

from collections.abc import Mapping, Sequence

from rerail.postgres import Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.steps import PlannedStep
from rerail.storage.last_params import last_runs


async def with_last_params(
    database: Executor,
    own: Catalog,
    steps: Sequence[PlannedStep],
    given: Mapping[str, str],
    replaces: Catalog | None = None,
) -> list[PlannedStep]:
    """`steps` are in order. A promote gives production's definitions, which it `replaces`."""
    names = [step.stage or "" for step in steps]
    in_production = await last_runs(database, database, Addresses(own.without_branch), names)
    in_branch = await last_runs(database, database, Addresses(own), names)
    last: dict[str, dict[str, str]] = {}
    runs = [*in_production.items(), *in_branch.items()]
    for name, run in sorted(runs, key=lambda it: it[1].serial):
        last[name] = last.get(name, {}) | run.params
    params: dict[str, dict[str, str]] = {}
    idle = {name for name in names if not given and _is_waiting_for_params(own, name, last)}
    for name, run in in_production.items():
        if replaces and (former := replaces.name_of(own.id_of(name))) in replaces.stages:
            # A trial's value, such as a limit on its rows, must not become production's.
            read = _read_by(replaces, former, last[name])
            last[name] = {key: it for key, it in last[name].items() if key not in read}
            last[name] |= {key: it for key, it in run.params.items() if key in read}
    for name in reversed(names):
        is_recorded = own.is_history(name) and name not in idle
        params[name] = {**({} if is_recorded else last.get(name, {})), **given}
        if own.leaves_no_table(name):
            for reader in (it for it in own.readers[name] if it in params):
                _hand_up(params[name], params[reader], own, name)

    def completed(step: PlannedStep, name: str) -> PlannedStep:
        work = step.work.model_copy(update={"lacks_params": name in idle})
        return step.model_copy(update={"params": params[name], "work": work})

    return [*map(completed, steps, names)]


def _read_by(catalog: Catalog, name: str, given: Mapping[str, str]) -> set[str]:
    stages = catalog.with_virtual_inputs(name)
    return {key for it in stages for table in it.outputs for key in it.params_read(table, given)}


def _is_waiting_for_params(own: Catalog, name: str, last: Mapping[str, Mapping[str, str]]) -> bool:
    stage, had = own.stages[name], {*last.get(name, ())}
    had -= set() if stage.selects else {*TICK_PARAMS}  # a hook is given those whatever it reads
    reads_any = any(had & stage.params_read(table, had) for table in stage.outputs)
    return own.is_history(name) and (stage.load == "window" or reads_any)


def _hand_up(
    own: dict[str, str], of_reader: Mapping[str, str], catalog: Catalog, name: str
) -> None:
    """A virtual table is made once, for all its readers."""
    stage = catalog.stages[name]
    for key, value in of_reader.items():
        is_read = any(key in stage.params_read(it, of_reader) for it in stage.outputs)
        is_passed_on = any(map(catalog.leaves_no_table, catalog.upstream[name]))
        if own.setdefault(key, value) != value and (is_read or is_passed_on):
            raise UsageError(
                f"The readers of {name} last ran with several values of {key}. "
                f"Give one: --param {key}=VALUE"
            )
