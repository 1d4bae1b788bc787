"""Imports are most of a short command's time."""

import re

import pytest

HEAVY = {"redis", "dramatiq", "sqlglot", "pyarrow", "yaml", "fastapi", "rerail.schemas.catalog"}


def imported(rerail, *args):
    rerail.env["PYTHONPROFILEIMPORTTIME"] = "1"
    return set(re.findall(r"\| +(\S+)$", rerail(*args).stderr, re.MULTILINE))


def test_help_imports_nothing_that_only_work_needs(rerail):
    modules = imported(rerail, "--help")
    assert "typer" in modules
    assert not modules & {*HEAVY, "asyncio", "asyncpg"}


@pytest.mark.slow
def test_beside_live_services_a_run_needs_only_postgresql(served):
    served("run", "orders")
    for command in ("run", "orders"), ("rollback", "orders"), ("history",), ("show", "1"):
        modules = imported(served, *command)
        assert "asyncpg" in modules
        assert not modules & HEAVY, command


@pytest.mark.slow
def test_a_run_imports_neither_other_commands_nor_the_models_of_definitions(served):
    served("run", "orders")  # one that waits for the services to start imports more, to say why
    modules = imported(served, "run", "orders")
    assert not modules & {"rerail.cli.commands.reports", "rerail.schemas.definitions"}


def test_a_cold_run_of_a_query_imports_no_reader(rerail):
    rerail.write("rerail.yaml", "project: shop\nqueries: {one: {sql: select 1 as n}}")
    rerail("apply")
    modules = imported(rerail, "run", "one")
    assert "rerail.workers.runtime.service" in modules
    assert not modules & {"pyarrow", "sqlglot", "fastapi", "apprise", "fsspec"}
    assert not modules & {"rerail.workers.erasure", "rerail.coordinator.rollback.plan"}
