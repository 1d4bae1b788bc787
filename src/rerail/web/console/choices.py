"""What a form may offer. Data strategies are found by asking the rules that `apply` uses."""

from functools import cache
from itertools import product
from typing import get_args
from zoneinfo import available_timezones

from rerail.definitions.combinations import strategy_faults
from rerail.schemas.definitions import TableStrategy
from rerail.schemas.strategies import (
    DatabaseChoice,
    DataStrategy,
    Extracted,
    ExtractedMode,
    Processed,
    ProcessedMode,
    SourceWrite,
    source_write,
)


def writes(strategy: DataStrategy) -> dict[TableStrategy, SourceWrite]:
    of_sources = (it for it in get_args(TableStrategy) if it != "view")
    return {it: source_write(strategy.extracted_mode, it) for it in of_sources}


@cache
def combinations() -> list[dict[str, object]]:
    """Each has the form's fields as keys."""
    found: list[dict[str, object]] = []
    for database, extracted, processed in product(
        get_args(DatabaseChoice), (*get_args(ExtractedMode), None), get_args(ProcessedMode)
    ):
        strategy = DataStrategy(
            extracted=Extracted(database=database, mode=extracted),
            processed=Processed(mode=processed),
        )
        if _is_valid(strategy) and strategy.extracted_mode == extracted:
            expiring = strategy.model_copy(update={"delete_database_after_days": 1})
            found.append(
                {
                    "database": database,
                    "extracted_mode": extracted,
                    "processed_mode": processed,
                    "database_expires": _is_valid(expiring),
                    "writes": writes(strategy),
                }
            )
    return found


@cache
def time_zones() -> list[str]:
    """A browser's own list lacks UTC, and has some cities only under their former names."""
    of_places = (it for it in available_timezones() if "/" in it and not it.startswith("Etc/"))
    return ["UTC", *sorted(of_places)]


def _is_valid(strategy: DataStrategy) -> bool:
    return not any(strategy_faults(strategy))
