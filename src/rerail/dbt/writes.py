"""What dbt's materializations would work out before they write. Each function serves a call."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from dbt import tracking
from dbt.clients.jinja import get_rendered
from dbt.contracts.graph.nodes import BatchContext
from dbt.materializations.incremental.microbatch import MicrobatchBuilder

from rerail.dbt.workshop import Workshop
from rerail.schemas.dbt_writes import DEST, SOURCE, listed, strategy_of


def rules(workshop: Workshop, unique_id: str, is_first: bool) -> dict[str, Any]:
    """The fields of `WriteRules`."""
    node = workshop.node(unique_id)
    context, config = workshop.context(node), node.config
    found = {
        "header": config.get("sql_header") or "",
        "pre_hooks": _hooks(config.pre_hook, order=(False, True)),
        "post_hooks": _hooks(config.post_hook, order=(True, False)),
    }
    if _has_contract(node) and config.materialized != "view":
        found["contract"] = context["get_table_columns_and_constraints"]()
    if config.materialized == "snapshot":
        found["snapshot"] = _snapshot(context)
    if config.materialized == "incremental":
        found["increment"] = _increment(context)
        if config.incremental_strategy == "microbatch":
            found["batches"] = [*_batches(workshop, node, is_first)]
    return found


def select(workshop: Workshop, unique_id: str, is_first: bool, batch: list[str] | None) -> str:
    """Of the rows that are to be written. A snapshot's later ones tell what has changed."""
    node = workshop.node(unique_id)
    node.config._extra.pop("sql_header", None)  # the step has run it, and a query must not
    node = workshop.compile(_in_batch(node, batch))
    sql = str(node.compiled_code)
    if node.config.materialized == "snapshot":
        return _of_snapshot(workshop, workshop.context(node), sql, is_first)
    if _has_contract(node):
        workshop.context(node)["get_assert_columns_equivalent"](sql)
    return sql


def hook(workshop: Workshop, unique_id: str, text: str, batch: list[str] | None) -> str:
    node = _in_batch(workshop.node(unique_id), batch)
    return str(get_rendered(text, workshop.context(node), node))


def _in_batch(node: Any, batch: list[str] | None) -> Any:
    if batch:
        start, end = map(datetime.fromisoformat, batch)
        node.config["__dbt_internal_microbatch_event_time_start"] = start
        node.config["__dbt_internal_microbatch_event_time_end"] = end
        batch_id = MicrobatchBuilder.batch_id(start, node.config.batch_size)
        node.batch = BatchContext(id=batch_id, event_time_start=start, event_time_end=end)
    return node


def _has_contract(node: Any) -> bool:
    return bool(node.resource_type == "model" and node.config.contract.enforced)


def _hooks(hooks: list[Any], order: tuple[bool, bool]) -> list[str]:
    """dbt runs some within its transaction, and the others before or after."""
    return [it.sql for is_within in order for it in hooks if it.transaction == is_within]


def _increment(context: dict[str, Any]) -> dict[str, Any]:
    config = context["config"]
    key = config.get("unique_key")
    strategy = strategy_of(config.get("incremental_strategy"), key)
    predicates = listed(config.get("predicates") or config.get("incremental_predicates"))
    if is_merge := strategy in ("merge", "microbatch"):
        equals = context["equals"] if isinstance(key, str) else "{} = {}".format
        predicates += [equals(f"{SOURCE}.{it}", f"{DEST}.{it}") for it in listed(key)]
    validated = context["incremental_validate_on_schema_change"]
    return {
        "strategy": "merge" if is_merge else strategy,
        "key": listed(key),
        "predicates": predicates,
        "update_columns": listed(config.get("merge_update_columns")),
        "exclude_columns": listed(config.get("merge_exclude_columns")),
        "on_schema_change": validated(config.get("on_schema_change")),
    }


def _batches(workshop: Workshop, node: Any, is_first: bool) -> Iterator[list[str]]:
    user: Any = tracking.active_user
    workshop.notes.is_volatile = True
    builder = MicrobatchBuilder(node, not is_first, None, None, user.run_started_at)
    end = builder.build_end_time()
    for batch in builder.build_batches(builder.build_start_time(end), end):
        yield [it.isoformat() for it in batch]


def _meta_columns(context: dict[str, Any]) -> Any:
    own = context["config"].get("snapshot_table_column_names")
    return own or context["get_snapshot_table_column_names"]()


def _snapshot(context: dict[str, Any]) -> dict[str, Any]:
    config, columns = context["config"], _meta_columns(context)
    numbered = (f"dbt_unique_key_{it + 1}" for it in range(len(listed(config.get("unique_key")))))
    return {
        "scd_id": columns["dbt_scd_id"],
        "valid_to": columns["dbt_valid_to"],
        "valid_to_current": config.get("dbt_valid_to_current") or None,
        "helper_columns": ["dbt_change_type", "dbt_unique_key", *numbered],
    }


def _of_snapshot(workshop: Workshop, context: dict[str, Any], sql: str, is_first: bool) -> str:
    model, this = context["model"], context["this"].incorporate(type="table")
    choose = context["strategy_dispatch"](context["config"].get("strategy"))
    strategy = choose(model, "snapshotted_data", "source_data", model["config"], not is_first)
    if is_first:
        return str(context["build_snapshot_table"](strategy, sql))
    columns = _meta_columns(context)
    workshop.adapter.assert_valid_snapshot_target_given_strategy(this, columns, strategy)
    return str(context["snapshot_staging_table"](strategy, sql, this))
