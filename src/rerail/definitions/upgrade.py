"""Gives a catalog of format 1 its contracts, each of the kind that loses nothing."""

import json
from collections.abc import Collection

from rerail.definitions.contracts import with_contracts
from rerail.definitions.kinds import Kind
from rerail.definitions.loader import relinked
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.stages import Stage

_GONE = ("fingerprint", "other_schemas", "checks", "check_inputs")


def upgrade_catalog(text: str, histories: Collection[str], volatile: Collection[str]) -> Catalog:
    """The stages in `histories` have run as such, and those in `volatile` call users' functions."""
    catalog = relinked(Catalog.model_validate(json.loads(text, object_hook=_in_format_2)))

    def settle(stage: Stage, table: str, contract: Contract, kind: Kind) -> bool:
        shape, settings = contract.shape, catalog.table(table)
        if kind.history or shape.load not in ("new", "window"):
            return kind.history
        # These never had to equal their rebuilds, so only those that are sure to are derived.
        sql = stage.selects.get(table)
        has_other_inputs = len(stage.inputs) > len(shape.inputs)
        varies = contract.is_volatile or stage.name in volatile or not sql or sql.params != ()
        is_merged_by_arrival = (
            shape.strategy == "merge"
            and shape.load == "new"
            and kind.follows != "updates"
            and not (settings and settings.latest_by and kind.follows == "inserts")
        )
        misses_deletes = kind.follows == "updates" and any(map(deletes, shape.inputs))
        return bool(
            stage.name in histories
            or has_other_inputs
            or varies
            or is_merged_by_arrival
            or misses_deletes
        )

    def deletes(table: str) -> bool:
        settings = catalog.table(table)
        return bool(settings and (settings.deleted_when or settings.delete_missing))

    return with_contracts(catalog, settle)


def _in_format_2(found: dict[str, object]) -> dict[str, object]:
    """Only stages and their SQL have a place, so no name of a user's is mistaken for these keys."""
    is_own = isinstance(place := found.get("place"), dict) and "line" in place
    if not is_own:
        return found
    # What only its checks read was an input too.
    inputs, of_checks = found.get("inputs"), found.get("check_inputs")
    if isinstance(inputs, dict) and isinstance(of_checks, list):
        found["inputs"] = {name: it for name, it in inputs.items() if name not in of_checks}
    return {key: value for key, value in found.items() if key not in _GONE}
