"""Refuses a resource that says to write its rows otherwise than the source's definition does."""

from collections.abc import Iterator, Mapping
from typing import Any

from dlt.extract import DltResource, DltSource

from rerail.schemas.errors import StepError
from rerail.workers.hooks.protocol import Writing

_UNDO = "or change that with `apply_hints`"


def check(resource: DltResource, writing: Writing) -> None:
    for hint, fix in _contradictions(resource._hints or {}, writing):
        raise StepError(f"The resource {resource.name} has {hint}. {fix}, {_UNDO}.")


def check_contract(resource: DltResource, source: DltSource) -> None:
    """dlt's normalizer enforces it, and does not run here. A pydantic model enforces its own."""
    contract = (resource._hints or {}).get("schema_contract") or source.schema_contract or {}
    modes = [contract] if isinstance(contract, str) else map(contract.get, ("columns", "data_type"))
    if resource.validator is None and {*modes} - {None, "evolve"}:
        raise StepError(
            f"The resource {resource.name} has a schema_contract, which would not be enforced. "
            'Give it a pydantic model as its `columns`, or `schema_contract="evolve"`.'
        )


def _contradictions(hints: Mapping[str, Any], writing: Writing) -> Iterator[tuple[str, str]]:
    for name in ("write_disposition", "primary_key", "merge_key", "columns"):
        if callable(hints.get(name)):
            yield f"a function for its {name}", "Give it one value for all rows"
    columns = hints.get("columns") or {}

    def having(hint: str) -> list[str]:
        named = hints.get(hint) or []
        marked = [name for name, column in columns.items() if column.get(hint)]
        return [*dict.fromkeys([*([named] if isinstance(named, str) else named), *marked])]

    key = having("primary_key")
    yield from _of_disposition(hints.get("write_disposition") or "append", key, writing)
    if key and writing["key"] and {*key} != {*writing["key"]}:
        yield f"the primary_key {', '.join(key)}", f"Give the source `key: [{', '.join(key)}]`"
    if (groups := having("merge_key")) and {*groups} != {*writing["key"]}:
        yield (
            f"the merge_key {', '.join(groups)}, but rows are replaced only by their key",
            "Load all rows each time",
        )
    for name in having("hard_delete"):
        if name != writing["deleted_when"]:
            yield f"hard_delete on {name}", f"Give the source `deleted_when: {name}`"
    for name in having("dedup_sort"):
        if columns[name]["dedup_sort"] != "desc":
            yield f"dedup_sort asc on {name}, but the highest value wins here", "Use desc"
        elif name != writing["latest_by"]:
            yield f"dedup_sort on {name}", f"Give the source `latest_by: {name}`"


def _of_disposition(
    given: str | Mapping[str, str], key: list[str], writing: Writing
) -> Iterator[tuple[str, str]]:
    """`append` is what dlt fills in for a resource that names none, so it contradicts nothing."""
    disposition = given if isinstance(given, str) else given["disposition"]
    strategy = None if isinstance(given, str) else given.get("strategy")
    hint = f"the write_disposition {strategy or disposition}"
    if disposition == "skip" or strategy == "insert-only":
        yield hint, "No table strategy does that: use another resource"
    elif strategy == "scd2" and not (writing["strategy"] == "scd2" and writing["is_complete"]):
        yield hint, "Give the source `table_strategy: scd2` and `delete_missing: true`"
    elif disposition == "replace" and not writing["is_complete"]:
        yield hint, "Give the source `table_strategy: overwrite`, or `delete_missing: true`"
    elif disposition == "merge" and not writing["is_by_key"]:
        names = ", ".join(key) or "COLUMN"
        yield hint, f"Give the source `table_strategy: merge` and `key: [{names}]`"
