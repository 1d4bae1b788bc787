"""The parameters of stages' last runs, for an execution that runs them again unasked."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from rerail.ledger import rollbacks
from rerail.postgres import Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.stages import Stage
from rerail.storage import surveys

_PARAMETER = re.compile(r"(?<!\$)\{")  # in an export's path, where `${` begins a variable


class LastRun(NamedTuple):
    serial: int  # of its load, so a later run has a higher one
    params: dict[str, str]


async def last_runs(
    home: Executor, records: Executor, addresses: Addresses, names: Collection[str]
) -> dict[str, LastRun]:
    """By stage, of those that have run and whose executions are still kept."""
    stages = [addresses.catalog.stages[name] for name in names]
    survey = await surveys.survey(records, addresses, stages)
    lasts = {name: it.own for (name, _), it in survey.standings.items() if it.own}
    origins = await rollbacks.origins(home, [it.step_id for it in lasts.values()])
    return {
        name: LastRun(it.id, origins[it.step_id].params)
        for name, it in lasts.items()
        if it.step_id in origins
    }


async def mislabelled_exports(
    home: Executor, records: Executor, addresses: Addresses, params: Mapping[str, Mapping[str, str]]
) -> set[str]:
    """Of the stages that would run with `params`, the exports whose path would belie their rows.

    `out/{region}.csv` was last written for the north, and its input has since run for the south.
    """
    catalog = addresses.catalog
    upstream = {
        name: derived_upstream(catalog, name)
        for name in params
        if _has_parameter_in_path(catalog.stages[name])
    }
    if not upstream:
        return set()
    at_rest = {name for names in upstream.values() for name in names} - params.keys()
    lasts = await last_runs(home, records, addresses, at_rest)
    of_stage = {name: it.params for name, it in lasts.items()} | {**params}
    return {
        export
        for export, names in upstream.items()
        for name in names
        for stage in catalog.with_virtual_inputs(name)
        if _reads_other_values(stage, of_stage.get(name, {}), params[export])
    }


def _has_parameter_in_path(stage: Stage) -> bool:
    path = stage.definition.file if stage.kind == "export" else ""
    return bool(_PARAMETER.search(path.replace("{{", "")))


def derived_upstream(catalog: Catalog, export: str) -> set[str]:
    """A history has the rows of all its runs, so what it last read says nothing of them."""
    found = catalog.upstream_of([export], lambda it: not catalog.is_history(it))
    return {it for it in found if not catalog.leaves_no_table(it)}


def _reads_other_values(stage: Stage, own: Mapping[str, str], wanted: Mapping[str, str]) -> bool:
    read = {name for table in stage.outputs for name in stage.params_read(table, own)}
    return any(own[name] != wanted[name] for name in read & own.keys() & wanted.keys())
