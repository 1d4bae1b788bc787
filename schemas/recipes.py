"""How to compute rows again whose undo data is gone. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.records import Dataset, DatasetKey
from rerail.schemas.steps import Origin
from rerail.schemas.tables import Layout


class Original(NamedTuple):
    """A table of Rerail's own database at one position, to be copied to another."""

    dataset_id: int
    position: int


@dataclass(frozen=True, eq=False)
class Part:
    """One writer's rows in a table, or an export's file, as a past step left them."""

    origin: Origin  # that step, with its parameters
    catalog: Catalog  # at its version
    stage: str
    output: str
    contract: Contract
    inputs: Mapping[str, "Rows"]  # as it read them
    tag: int = 0  # the load that its rows count as written by


@dataclass(frozen=True, eq=False)
class Recipe:
    """A table at one position."""

    parts: tuple[Part, ...]
    layout: Layout | None = None  # None for a virtual table, which has that of its one part


@dataclass(frozen=True, eq=False)
class Shown:
    """A view as it was defined, over the rows that it then showed."""

    view: Dataset
    behind: Mapping[DatasetKey, "Rows"]


Rows = Dataset | Original | Recipe | Shown


def why_not_repeatable(catalog: Catalog, stage: str, output: str, contract: Contract) -> str | None:
    """Why the same inputs need not give the same result again. It follows the table's name."""
    kind, sql = catalog.stages[stage].kind, catalog.stages[stage].selects.get(output)
    if kind == "export" or catalog.is_view(output):  # a view's definition stays on record
        return None
    if kind == "model":
        if contract.is_volatile:
            return "is made by dbt from something that may have changed, such as the clock"
        return "is a history" if contract.history else None
    if sql is None:
        return "is loaded from outside" if kind == "source" else "is made by a Python hook"
    reasons = {
        "is a history": contract.history,
        "reads a table outside Rerail": sql.reads_unmanaged,
        "reads the clock, or something else that differs from run to run": sql.reads_clock,
        "calls a function, or reads a view, whose result may change": contract.is_volatile
        or (catalog.is_virtual(output) and sql.calls_unknown),
        "reads `start` or `end` in its SQL": contract.reads_its_window,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
