"""Stages, with their inputs and outputs found and their SQL bound."""

from collections.abc import Iterable, Mapping

from rerail.definitions.binding import Binder
from rerail.definitions.drafts import Entry
from rerail.definitions.foreign_sql import swallows_line
from rerail.definitions.loads import check_inputs, check_outputs, checked_sql
from rerail.definitions.namespace import Lookup
from rerail.definitions.statements import SWALLOWED_LINE
from rerail.definitions.views import without_view_inputs
from rerail.schemas.base import Model
from rerail.schemas.definitions import Analysis, Export, Input, Query, Source
from rerail.schemas.selects import Place, Sql
from rerail.schemas.stages import AnalysisStage, ExportStage, QueryStage, SourceStage, Stage
from rerail.schemas.step_settings import StepSettings


class StageLinker:
    def __init__(self, lookup: Lookup, applied: Mapping[str, Stage] = {}) -> None:
        self._lookup = lookup
        self._applied = applied

    def link(self, name: str, entry: Entry, definition: Model) -> Stage | None:
        if isinstance(definition, StepSettings) and definition.pool:
            pool = self._lookup.pool(definition.pool, entry.checked.at("pool"), entry.label)
            definition = definition.model_copy(update={"pool": pool})
        if entry.stage:
            return entry.stage.model_copy(update={"definition": definition})
        stage = self._stage(name, entry, definition)
        if isinstance(stage, QueryStage | AnalysisStage):
            check_outputs(stage, entry.checked.at("inputs"), entry.label, self._lookup)
        return stage

    def relink(self, stage: Stage) -> Stage:
        """A stage that was applied before, now that other projects have changed around it."""
        if stage.kind == "model":  # its inputs are found anew
            return without_view_inputs(stage)
        name, place, label = stage.name, stage.place, f"The applied {stage.kind} {stage.name}"
        if stage.definition.pool:
            self._lookup.pool(stage.definition.pool, place, label)
        for read in stage.inputs.keys() - {*stage.view_inputs}:
            self._lookup.input(read, place, label)
        if isinstance(stage, SourceStage | ExportStage):
            return without_view_inputs(stage)
        binder = Binder(label, self._lookup)
        listed = {self._lookup.qualified(n): load for n, load in stage.definition.inputs.items()}
        if isinstance(stage, QueryStage):
            return _query(
                name, place, stage.definition, binder.rebind(stage.sql, [*listed]), listed
            )
        for store in stage.outputs:
            self._lookup.output(store, place, label)
        check_outputs(stage, place, label, self._lookup)
        sql = {store: binder.rebind(select, [*listed]) for store, select in stage.sql.items()}
        return _analysis(name, place, stage.definition, sql, listed)

    def _stage(self, name: str, entry: Entry, definition: Model) -> Stage | None:
        place = entry.checked.place
        match definition:
            case Source():
                return self._source(name, entry, definition)
            case Query():
                listed, sql = self._bind(name, entry, definition)
                return _query(name, place, definition, sql["sql"], listed) if sql else None
            case Analysis():
                listed, sql = self._bind(name, entry, definition)
                stores = self._stores(entry, definition)
                outputs = {full: definition.outputs[written] for full, written in stores.items()}
                sql = {full: sql[written] for full, written in stores.items() if written in sql}
                definition = definition.model_copy(update={"outputs": outputs})
                return _analysis(name, place, definition, sql, listed)
            case Export():
                return self._export(name, entry, definition)
        raise AssertionError(definition)

    def _source(self, name: str, entry: Entry, source: Source) -> SourceStage:
        # The SQL is for the other server, so its names are not those of stages.
        written = entry.sql.get("sql")
        if written and source.database:  # in another dialect
            if written.unfolded and swallows_line(written.text, written.unfolded):
                self._lookup.report(written.place, f"{entry.label}: the SQL {SWALLOWED_LINE}.")
            source = source.model_copy(update={"sql": written.text.strip()})
        elif written and (select := Binder(entry.label, self._lookup).parse(written)):
            source = source.model_copy(update={"sql": select.text.strip()})
        return SourceStage(name=name, place=entry.checked.place, definition=source)

    def _bind(
        self, name: str, entry: Entry, definition: Query | Analysis
    ) -> tuple[dict[str, Input], dict[str, Sql]]:
        """What it lists under `inputs`, and those of its SELECTs that could be bound."""
        checked = entry.checked
        listed = {
            full: load
            for read, load in definition.inputs.items()
            if (full := self._lookup.input(read, checked.at("inputs", read), entry.label))
        }
        names = list(listed) if "inputs" in {*checked.written, *checked.faulty} else None
        binder = Binder(entry.label, self._lookup)
        was = self._applied.get(name)
        has_same_inputs = isinstance(was, QueryStage) and was.definition.inputs == definition.inputs
        applied = was.selects[name] if was and has_same_inputs else None
        bound = {
            key: binder.reuse(applied, written) or binder.bind(written, names)
            for key, written in entry.sql.items()
        }
        loads = listed if check_inputs(entry, definition.inputs, self._lookup) else {}
        return listed, {
            key: checked_sql(sql, loads, entry.label, self._lookup)
            for key, sql in bound.items()
            if sql
        }

    def _stores(self, entry: Entry, analysis: Analysis) -> dict[str, str]:
        """The full name of each output, and how it is written."""
        stores: dict[str, str] = {}
        for store, sql in analysis.outputs.items():
            place, label = entry.checked.at("outputs", store), entry.label
            if analysis.python and sql is not None:
                text = f"{label} has both python and SQL for {store}. Keep one."
                self._lookup.report(place, text)
            elif sql is None and not (analysis.python or "python" in entry.checked.faulty):
                text = f"{label} needs the key python, or SQL: `outputs: {{{store}: select ...}}`."
                self._lookup.report(place, text)
            full = self._lookup.output(store, place, label)
            if full and stores.setdefault(full, store) != store:
                self._lookup.report(place, f"{label} writes {full} twice. Keep one.")
        return stores

    def _export(self, name: str, entry: Entry, export: Export) -> ExportStage | None:
        read = self._lookup.input(export.input, entry.checked.at("input"), entry.label)
        if read is None:
            return None
        export = export.model_copy(update={"input": read})
        return ExportStage(
            name=name, place=entry.checked.place, inputs={read: Input()}, definition=export
        )


def _query(name: str, place: Place, query: Query, sql: Sql, listed: dict[str, Input]) -> QueryStage:
    inputs = _inputs([sql], listed)
    return QueryStage(name=name, place=place, inputs=inputs, definition=query, sql=sql)


def _analysis(
    name: str, place: Place, analysis: Analysis, sql: dict[str, Sql], listed: dict[str, Input]
) -> AnalysisStage:
    inputs = _inputs(sql.values(), listed)
    return AnalysisStage(name=name, place=place, inputs=inputs, definition=analysis, sql=sql)


def _inputs(selects: Iterable[Sql], listed: dict[str, Input]) -> dict[str, Input]:
    read = {name for sql in selects for name in sql.relations.values()}
    return {name: listed.get(name, Input()) for name in sorted({*read, *listed})}
