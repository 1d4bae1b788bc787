"""The `tests` of projects, checked against the stages that they name."""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from rerail.definitions.binding import Binder
from rerail.definitions.discovery import is_file
from rerail.definitions.document import Mapping, Text, Value
from rerail.definitions.drafts import Draft
from rerail.definitions.files import WrittenSql
from rerail.definitions.inline_rows import read_rows
from rerail.definitions.namespace import Lookup, Namespace, Wanted
from rerail.definitions.problems import Problems
from rerail.definitions.statements import has_order_by
from rerail.definitions.validation import check
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import RowSettings, UnitTest
from rerail.schemas.errors import suggestion
from rerail.schemas.selects import Place, Sql
from rerail.schemas.stages import Stage
from rerail.schemas.unit_tests import Fixture, LinkedTest
from rerail.schemas.values import check_name

_TESTED = Wanted("query or analysis", ("query", "analysis"))
_SYSTEM_SCHEMAS = ("pg_catalog", "information_schema")
_FORMS = "a list of rows, [] for none, or the path of a file"


def link_tests(drafts: Iterable[Draft], catalog: Catalog, problems: Problems) -> list[LinkedTest]:
    if not (drafts := [draft for draft in drafts if draft.tests]):
        return []
    namespace = Namespace([], catalog.projects.values())
    linkers = (
        _Linker(it, catalog, Lookup(it.name, namespace, problems), problems) for it in drafts
    )
    return [test for linker in linkers for test in linker.tests()]


class _Linker:
    def __init__(self, draft: Draft, catalog: Catalog, lookup: Lookup, problems: Problems) -> None:
        self._draft = draft
        self._catalog = catalog
        self._lookup = lookup
        self._problems = problems
        self._ordered = cache(self._ordered_outputs)

    def tests(self) -> list[LinkedTest]:
        written = self._draft.tests
        linked = (self._test(name, it, self._at(written, name)) for name, it in written.items())
        return [test for test in linked if test]

    def _test(self, name: str, value: Value, place: Place) -> LinkedTest | None:
        label = f"Test {name}"
        try:
            check_name(name)
        except ValueError as error:
            self._problems.add(place, f"The name {name!r} {error}.")
        keys = value if isinstance(value, Mapping) else Mapping()
        parts: dict[str, object] = {"expect": []} if "expect" in keys else {}
        if isinstance(given := keys.get("given"), Mapping):
            parts["given"] = {}
        checked = check(UnitTest, value, label, place, self._problems, parts=parts)
        if (test := checked.model) is None:
            return None
        full = self._lookup.find(test.stage, _TESTED, checked.at("stage"), f"{label} tests")
        if full is None:
            return None
        stage = self._catalog.stages[full]
        outside = _outside_tables(stage)
        inputs = (*(it for it in stage.inputs if it not in stage.view_inputs), *outside)
        given = given if isinstance(given, Mapping) else Mapping()
        expect = self._expected(keys, stage, label)
        for fixture in (it for it in expect.values() if it.settings.columns):
            text = f"{label} expects rows in the result's types, so they cannot have columns."
            self._problems.add(fixture.place, text)
        return LinkedTest(
            name=f"{self._draft.name}.{name}",
            place=place,
            stage=full,
            inputs=inputs,
            selects={out: self._rebound(stage, sql, outside) for out, sql in stage.selects.items()},
            ordered=self._ordered(full),
            given=self._by_table(given, inputs, f"{label} gives", f"{test.stage} does not read"),
            expect=expect,
            params=test.params,
        )

    def _expected(self, keys: Mapping, stage: Stage, label: str) -> dict[str, Fixture]:
        written, place, label = keys["expect"], self._at(keys, "expect"), f"{label} expects"
        if stage.kind == "analysis" and isinstance(written, Mapping) and written:
            return self._by_table(written, stage.outputs, label, f"{stage.name} does not write")
        if stage.outputs[1:]:
            example = f"expect: {{{self._as_written(stage.outputs[0])}: [...]}}"
            text = f"{label} rows of no one store, and {stage.name} writes several: `{example}`."
            self._problems.add(place, text)
        return {stage.outputs[0]: self._fixture(written, f"{label} rows", place)}

    def _by_table(
        self, written: Mapping, tables: Collection[str], label: str, otherwise: str
    ) -> dict[str, Fixture]:
        fixtures = {}
        for name, value in written.items():
            table, place = self._lookup.qualified(name), self._at(written, name)
            if table not in tables:
                known = [*map(self._as_written, tables)]
                hint = suggestion(name, known) or (f" It has {', '.join(known)}." if known else "")
                self._problems.add(place, f"{label} {name}, which {otherwise}.{hint}")
            elif table in fixtures:
                self._problems.add(place, f"{label} {table} twice. Keep one.")
            fixtures[table] = self._fixture(value, f"{label} {name}", place)
        return fixtures

    def _fixture(self, value: Value, label: str, place: Place) -> Fixture:
        folder, settings = self._draft.folder, RowSettings()
        if isinstance(value, Mapping) and value.keys() & {"rows", "file"}:
            parts: dict[str, object] = {"rows": None}
            checked = check(RowSettings, value, label, place, self._problems, parts=parts)
            settings = checked.model or settings
            if "rows" in value and (others := value.keys() - {"rows", "columns"} - checked.faulty):
                self._problems.add(place, f"{label}: rows cannot go with {min(others)}.")
            value = value.get("rows", [])
        elif isinstance(value, Text) and value:
            settings, value = RowSettings(file=str(value)), []
        if settings.file and not is_file(folder / Path(settings.file)):
            self._problems.add(place, f"{label}: the project has no file {settings.file}.")
        if not isinstance(value, list):
            self._problems.add(place, f"{label}: this must be {_FORMS}.")
            value = []
        return Fixture(place, folder, settings, read_rows(value, label, place, self._problems))

    def _rebound(self, stage: Stage, sql: Sql, outside: Collection[str]) -> Sql:
        if not outside:
            return sql
        lookup = Lookup(stage.project, self._lookup.namespace, self._problems)
        written = WrittenSql(sql.text, sql.place)
        return Binder(stage.name, lookup).bind(written, [*sql.relations.values()], outside) or sql

    def _ordered_outputs(self, stage: str) -> frozenset[str]:
        selects = self._catalog.stages[stage].selects
        return frozenset(output for output, sql in selects.items() if has_order_by(sql.text))

    def _as_written(self, table: str) -> str:
        return table.removeprefix(f"{self._draft.name}.")

    def _at(self, mapping: Mapping, key: str) -> Place:
        return Place(file=self._draft.place.file, line=mapping.lines[key])


def _outside_tables(stage: Stage) -> list[str]:
    named = {name for sql in stage.selects.values() for name in sql.outside}
    return sorted(f"{schema}.{name}" for schema, name in named if schema not in _SYSTEM_SCHEMAS)
