"""Renders one of dbt's tests, and makes it on the tables that a check sees."""

from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal

from rerail.postgres import Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.checks import TableCheck
from rerail.schemas.dbt_tests import DbtTest
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Place
from rerail.storage.arrival import column_types
from rerail.words import count
from rerail.workers import side_effects
from rerail.workers.checks.findings import ROW_WIDTH, ROWS_SHOWN, Finding, failing_rows
from rerail.workers.dbt.renderer import Renderer
from rerail.workers.dbt.sight import Sight
from rerail.workers.runtime.context import Attempt
from rerail.workers.volatility import calls_volatile_function

_ALREADY_OVER = datetime.fromtimestamp(0, UTC)  # so the result is not relied on again


async def examine_test(
    attempt: Attempt, session: Session, check: TableCheck, tables: Mapping[str, Dataset]
) -> Finding:
    assert check.test
    sight = sight_for(session, attempt.catalog, check, tables)
    renderer = Renderer(attempt, sight, check.test.unique_id)
    with renderer.masking():
        if check.test.kind == "data":
            found = await _data_test(attempt, renderer, check.test)
        elif (rows := await differences(renderer)) is None:
            found = Finding()
        else:
            shown = tuple(row[:ROW_WIDTH] for row in rows[:ROWS_SHOWN])
            found = Finding(
                "failed: the model gives other rows than it expects.", shown, failures=1
            )
    return found._replace(holds_until=_ALREADY_OVER) if sight.is_volatile else found


def sight_for(
    session: Session, catalog: Catalog, check: TableCheck, tables: Mapping[str, Dataset]
) -> Sight:
    test, project = check.test, catalog.projects[check.project].dbt
    assert test and project
    inputs = {name: it for name, it in tables.items() if name != test.model}
    this = tables.get(test.model or "") if test.gives_this else None
    place = Place(file=test.file, line=test.line)
    return Sight(session, catalog, project, place, inputs, test.model, this)


async def differences(renderer: Renderer) -> list[str] | None:
    """Those of a unit test, or None if it passes."""
    sight = renderer.sight
    text = await renderer.call("unit_tests:model_sql")
    sql = sight.bound(sight.bind(text, renderer.files))
    with sql.blamed(is_whole_statement=True):
        await sight.session.describe(sql.text)
    with sql.blamed():
        await sight.session.execute(f"create temporary view result as {sql.text}")
    types = await column_types(sight.session, "pg_temp.result")
    await sight.session.execute("drop view pg_temp.result")
    rows: list[str] | None = await renderer.call("unit_tests:differences", sql=text, types=types)
    return rows


async def _data_test(attempt: Attempt, renderer: Renderer, test: DbtTest) -> Finding:
    sight, session = renderer.sight, renderer.sight.session
    rendered = await renderer.select()
    sql, total = sight.bound(rendered), test.fail_calc
    with sql.blamed(is_whole_statement=True):
        await session.describe(sql.text)
    with sql.blamed():
        await session.execute(
            f"create temporary view result as select {total} as failures,"
            f" {total} {test.warn_if} as should_warn, {total} {test.error_if} as should_error"
            f" from ({sql.text}) dbt_internal_test"
        )
        sight.is_volatile |= rendered.reads_clock or rendered.reads_unmanaged
        sight.is_volatile |= await calls_volatile_function(session)
        async with side_effects.forbidden(attempt, session):
            verdicts = await session.select("table pg_temp.result")
        await session.execute("drop view pg_temp.result")
    if len(verdicts) != 1 or not _is_whole_number(verdicts[0][0]):
        raise StepError(f"Its fail_calc must give one whole number, which {total} does not.")
    failures, should_warn, should_error = int(verdicts[0][0]), *verdicts[0][1:]
    fails = test.severity == "error" and should_error
    if not (fails or should_warn):
        return Finding()
    with sql.blamed():
        async with side_effects.forbidden(attempt, session):
            _, rows = await failing_rows(session, sql.text)
    problem = (
        f"for {count(failures, 'row')}" if total == "count(*)" else f"with {total} = {failures:,}"
    )
    return Finding(f"failed {problem}.", rows, failures=failures, only_warns=not fails)


def _is_whole_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and value % 1 == 0
