"""Makes a unit test as dbt's materialization does, but without its temporary table."""

from collections import Counter
from json import dumps
from typing import Any

from dbt.context.providers import generate_runtime_model_context
from dbt.parser.unit_tests import UnitTestManifestLoader
from dbt.task.test import TestRunner, json_rows_from_table

from rerail.dbt.workshop import Workshop


def model_sql(workshop: Workshop, unique_id: str) -> str:
    """The tested model's, with the given rows in place of its inputs."""
    node, manifest = _loaded(workshop, unique_id)
    # So that an error names the model's file and line.
    workshop.node(node.tested_node_unique_id)
    return str(workshop.compile(node, manifest=manifest).compiled_code)


def differences(
    workshop: Workshop, unique_id: str, sql: str, types: dict[str, str]
) -> list[str] | None:
    """The rows that are missing or unexpected, or None if it passes. `types` are those of `sql`."""
    node, manifest = _loaded(workshop, unique_id)
    macros, adapter = (
        generate_runtime_model_context(node, workshop.config, manifest),
        workshop.adapter,
    )
    rows, expected_sql = node.config.expected_rows, node.config.expected_sql
    quoted = {name.lower(): adapter.quote(name) for name in types}
    by_lower = {name.lower(): type_ for name, type_ in types.items()}
    expected_sql = expected_sql or macros["get_expected_sql"](rows, by_lower, quoted)
    compared = [quoted[name.lower()] for name in (rows[0] if rows else types)]
    _, both = adapter.execute(macros["get_unit_test_sql"](sql, expected_sql, compared), fetch=True)
    runner: Any = TestRunner(workshop.config, adapter, node, 1, 1)
    actual, expected = (
        runner._get_unit_test_agate_table(both, it) for it in ("actual", "expected")
    )
    if not runner._get_daff_diff(expected, actual).hasDifference():
        return None
    got, wanted = (Counter(map(dumps, json_rows_from_table(it))) for it in (actual, expected))
    return [
        *(f"missing     {row}" for row in (wanted - got).elements()),
        *(f"unexpected  {row}" for row in (got - wanted).elements()),
    ]


def _loaded(workshop: Workshop, unique_id: str) -> tuple[Any, Any]:
    """Its node, in a manifest that has an ephemeral model for each input."""
    manifest = UnitTestManifestLoader(workshop.manifest, workshop.config, {unique_id}).load()
    return manifest.nodes[unique_id], manifest
