"""Runs tests one after another, each in a part of one transaction that is then taken back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Query, describe_error
from rerail.schemas.errors import StepError
from rerail.schemas.unit_tests import Difference, LinkedTest, UnitTestResult
from rerail.storage.arrival import Arrival
from rerail.workers.sandbox import Sandbox
from rerail.workers.unit_tests.comparison import compare, expected_shape
from rerail.workers.unit_tests.fitting import Fitting
from rerail.workers.unit_tests.rows import read, types_in
from rerail.workers.unit_tests.shapes import Shape, shapes_of
from rerail.workers.user_sql import BoundSql

if TYPE_CHECKING:
    from rerail.workers.unit_tests.hooks import HookCaller

_TYPE_NAMES = Query("select id, format_type(id, null) from unnest($1::oid[]) id")
# Whatever a statement reads stays locked, even behind a view or in a function. Views come first.
_LOCKED_TABLES = Query("""
    select relation::regclass::text from pg_locks join pg_class on oid = relation
    where pid = pg_backend_pid() and relkind in ('r', 'p', 'v', 'm', 'f') and relpersistence <> 't'
      and relnamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
      and not exists (  -- an extension's own, such as PostGIS's reference systems
          select from pg_depend where (classid, objid, deptype) = (pg_class.tableoid, relation, 'e')
      )
    order by relkind desc, 1
""")


class _Result(NamedTuple):
    relation: str
    types: Mapping[str, str]  # empty for a hook that gave no row
    blamed: AbstractContextManager[None]


async def run_tests(
    box: Sandbox,
    tests: Sequence[LinkedTest],
    among: Sequence[LinkedTest],
    caller: HookCaller | None,
) -> list[UnitTestResult]:
    """The tests that they are `among` may name columns of which nothing else is known.

    `caller` is needed for Python analyses.
    """
    inputs = {name for test in tests for name in test.given}
    shapes = await shapes_of(box, inputs)
    suggested = {n: types_in(it.given[n] for it in among if n in it.given) for n in inputs}
    locked = {name for (name,) in await box.session.fetch(_LOCKED_TABLES)}
    runner = _Runner(box, shapes, suggested, locked, caller)
    return [await runner.run(test) for test in tests]


class _Runner:
    def __init__(
        self,
        box: Sandbox,
        shapes: dict[str, Shape],
        suggested: dict[str, dict[str, str]],
        locked: set[str],
        caller: HookCaller | None,
    ) -> None:
        self._box = box
        self._shapes = shapes
        self._suggested = suggested
        self._locked_before = locked
        self._caller = caller
        self._fitting = Fitting(box.session)
        self._type_names: dict[int, str] = {}

    async def run(self, test: LinkedTest) -> UnitTestResult:
        differences: list[Difference] = []
        printed: list[str] = []
        error = None
        try:
            async with self._box.attempt():
                differences = await self._differences(test, printed)
        except TRANSIENT_ERRORS:
            raise
        except StepError as failure:
            error = str(failure)
        except asyncpg.PostgresError as failure:
            error = f"{test.place}: {describe_error(failure)}"
        return UnitTestResult(
            name=test.name,
            stage=test.stage,
            place=str(test.place),
            passed=not (error or differences),
            error=error,
            differences=differences,
            printed=printed,
        )

    async def _differences(self, test: LinkedTest, printed: list[str]) -> list[Difference]:
        inputs = {name: await self._given(test, name) for name in test.inputs}
        if test.selects:
            await self._box.before_users_sql(test.params)
            results = {name: await self._selected(test, name, inputs) for name in test.expect}
        else:
            assert self._caller
            arrivals = await self._caller.call(self._box, test, inputs, printed)
            results = {
                name: _Result(it.relation, {c.name: c.type for c in it.columns}, nullcontext())
                for name, it in arrivals.items()
            }
        found = [await self._compared(test, name, results[name]) for name in test.expect]
        await self._refuse_real_rows(test)
        return [difference for difference in found if difference]

    async def _given(self, test: LinkedTest, name: str) -> Arrival:
        if (fixture := test.given.get(name)) is None:
            raise StepError(
                f"{test.place}: {test.stage} reads {name}, and the test does not give that. "
                "Add it to `given`, as [] if it has no rows."
            )
        shape = self._shapes[name].declaring(fixture.settings.columns)
        await self._fitting.check_types(shape, fixture.place)
        rows = await read(fixture, shape, name)
        await self._fitting.check(rows)
        suggested = {} if shape.is_complete else self._suggested[name]
        known = {column: it or suggested.get(column) for column, it in shape.types.items()}
        return rows.as_input(known | {c: it for c, it in suggested.items() if c not in known})

    async def _selected(self, test: LinkedTest, table: str, inputs: dict[str, Arrival]) -> _Result:
        sql = BoundSql(test.selects[table], {name: it.relation for name, it in inputs.items()})
        try:
            described = await self._box.describe(sql)
        except StepError as error:
            raise StepError(f"{error}{self._unknown_inputs(test, error)}") from None
        if unnamed := {id_ for _, id_ in described} - self._type_names.keys():
            self._type_names |= dict(
                map(tuple, await self._box.session.fetch(_TYPE_NAMES, unnamed))
            )
        types = {name: self._type_names[id_] for name, id_ in described}
        return _Result(f"({sql.text})", types, sql.blamed())

    def _unknown_inputs(self, test: LinkedTest, error: StepError) -> str:
        """A sentence for an error that more knowledge of columns or types may settle."""
        unknown = [name for name in test.inputs if not self._shapes[name].is_complete]
        if not unknown or isinstance(error.__context__, asyncpg.PostgresSyntaxError | None):
            return ""
        return (
            f"\nNot all columns of {', '.join(unknown)} are known here. To add one or to set its "
            "type, give `{rows: [...], columns: {NAME: TYPE}}`."
        )

    async def _compared(self, test: LinkedTest, table: str, result: _Result) -> Difference | None:
        fixture, types, relation = test.expect[table], result.types, result.relation
        shape = expected_shape(types) if types else Shape()
        rows = await read(fixture, shape, "The result")
        await self._fitting.check(rows)
        if not types:
            types = {column.name: column.type for column in rows.columns}
            relation = f"({Shape(types).no_rows})"
        with result.blamed:
            is_ordered = table in test.ordered
            return await compare(
                self._box.session, table, relation, types, rows, is_ordered=is_ordered
            )

    async def _refuse_real_rows(self, test: LinkedTest) -> None:
        for (name,) in await self._box.session.fetch(_LOCKED_TABLES):
            if name not in self._locked_before:
                raise StepError(
                    f"{test.place}: {test.stage} reads the real {name}, through a function or in "
                    "SQL that Rerail cannot parse, so the test cannot give its rows."
                )
