"""The generated definitions. All tables have the same columns, so any stage can read any other."""

from dataclasses import dataclass, replace
from enum import Enum

import yaml

TRACK = "everything"
DIVISOR = "param('divisor')::int"
SQL = {
    "copy": "select id, team, n, gone, serial{mark} from {input}",
    "computed": "select id, team, n + 1 as n, gone, serial{mark} from {input}",
    "filter": "select id, team, n, gone, serial{mark} from {input} where n > 1",
    "parameter": "select id, team, n, gone, serial{mark} from {input} where n / {divisor} > 0",
    "aggregate": "select team as id, team, sum(n)::bigint as n, bool_or(gone) as gone,"
    " max(serial) as serial{mark} from {input} group by team",
    "join": "select a.id, a.team, a.n + b.n as n, a.gone, a.serial{mark}"
    " from {input} a join {joined} b on b.id = a.team",
}
SECTIONS = {"source": "sources", "query": "queries", "store": "stores", "analysis": "analyses"}


class Kind(Enum):
    DERIVED = "derived"
    HISTORY = "history"
    AMBIGUOUS = "refused until it is declared"
    UNSPECIFIED = "left to the engine"


@dataclass(frozen=True)
class Settings:
    """How a table is written."""

    strategy: str = "overwrite"
    key: tuple[str, ...] = ()
    latest_by: str | None = None
    deleted_when: str | None = None
    delete_missing: bool = False
    history: bool | None = None

    @property
    def accumulates(self):
        return self.strategy != "overwrite" and not self.delete_missing


@dataclass(frozen=True)
class Stage:
    """A source, a query, an analysis, or the store that all analyses write."""

    id: int  # survives a rename only with `renamed_from`, as its rows do
    type: str
    name: str
    settings: Settings = Settings()  # an analysis goes by those of the store
    folder: str | None = None
    sql: str = "copy"
    load: str = "all"
    input: int | None = None
    joined: int | None = None
    comment: str | None = None
    renamed_from: str | None = None

    @property
    def inputs(self):
        return [it for it in (self.input, self.joined) if it is not None]


@dataclass(frozen=True)
class Project:
    name: str
    stages: tuple[Stage, ...]  # each after its inputs
    renamed_from: str | None = None

    def __getitem__(self, id_):
        return next(it for it in self.stages if it.id == id_)

    def __contains__(self, id_):
        return any(it.id == id_ for it in self.stages)

    def of_type(self, *types):
        return [it for it in self.stages if it.type in types]

    @property
    def writers(self):
        return self.of_type("source", "query", "analysis")

    @property
    def store(self):
        return self.of_type("store")[0]

    @property
    def track(self):
        return f"{self.name}.{TRACK}"

    def full_name(self, stage):
        return f"{self.name}.{stage.name}"

    def table_of(self, stage):
        return self.store if stage.type == "analysis" else stage

    def settings(self, stage):
        return self.table_of(stage).settings

    def shape(self, stage):
        """What settles an undeclared kind, and what a history with rows cannot change unasked."""
        settings = self.settings(stage)
        return settings.strategy, settings.key, settings.delete_missing, stage.load

    def recipe(self, stage):
        """All of its definition that its rows depend on."""
        settings = replace(self.settings(stage), history=None)
        return settings, stage.folder, stage.sql, stage.load, stage.inputs

    def upstream(self, stage):
        return {it for id_ in stage.inputs for it in (id_, *self.upstream(self[id_]))}

    def with_stage(self, stage, **changes):
        edited = replace(self[stage.id], **changes)
        return replace(self, stages=tuple(edited if s.id == stage.id else s for s in self.stages))

    def with_settings(self, stage, **changes):
        table = self[self.table_of(stage).id]
        return self.with_stage(table, settings=replace(table.settings, **changes))

    def is_modelled(self):
        """The oracle knows no history that replaces some of its rows and keeps others."""
        return not any(
            self.settings(it).history and (it.load == "changed" or it.settings.delete_missing)
            for it in self.writers
        )

    def kind(self, stage, histories):
        """The manual's table of kinds. `histories` holds the ids of the inputs that are such."""
        settings = self.settings(stage)
        if settings.history is not None:
            return Kind.HISTORY if settings.history else Kind.DERIVED
        if stage.load != "new":
            is_history = settings.accumulates and stage.load == "all"
            return Kind.HISTORY if is_history else Kind.DERIVED
        read = self[stage.input]
        if (
            settings.strategy == "overwrite"
            or stage.sql in ("aggregate", "join", "parameter")
            or (read.settings.strategy == "overwrite" and read.load == "all")
        ):
            return Kind.AMBIGUOUS
        if read.id not in histories or not read.settings.accumulates:
            return Kind.UNSPECIFIED
        filters_a_merge = stage.sql == "filter" and settings.strategy == "merge"
        if read.settings.strategy == "append":
            return Kind.UNSPECIFIED if filters_a_merge else Kind.DERIVED
        if settings.strategy == "append":
            return Kind.HISTORY
        return Kind.AMBIGUOUS if filters_a_merge else Kind.UNSPECIFIED

    def as_yaml(self, *, is_brief=False):
        """If `is_brief`, only sources keep the undo data of more than their last run."""
        document = {"project": self.name, "renamed_from": self.renamed_from, "keep_runs": 1000}
        for type_, section in SECTIONS.items():
            document[section] = {it.name: self.definition(it) for it in self.of_type(type_)}
        for section in ("queries", "stores") if is_brief else ():
            for number, definition in enumerate(document[section].values()):
                definition |= {"keep_runs": number % 2, "keep_for": 0}
        roots = [it.name for it in self.of_type("source")]
        document["tracks"] = {TRACK: {"roots": roots, "on_failure": "continue"}}
        return yaml.safe_dump(_stated(document), sort_keys=False, width=1000)

    def definition(self, stage):
        keys = {"renamed_from": stage.renamed_from}
        if stage.type == "source":
            keys["file"] = f"{stage.folder}/*.csv"
        elif stage.type == "query":
            keys["sql"] = self._select(stage)
        elif stage.type == "analysis":
            keys["outputs"] = {self.store.name: self._select(stage)}
        if stage.load != "all":
            by = "team" if stage.load == "changed" else None
            keys["inputs"] = {self[stage.input].name: _stated({"load": stage.load, "by": by})}
        if stage.type != "analysis":
            settings = stage.settings
            # Each analysis has keys of its own, since two may not share one.
            key = ["writer", *settings.key] if stage.type == "store" else [*settings.key]
            keys |= {
                "table_strategy": settings.strategy,
                "key": key if settings.key else None,
                "latest_by": settings.latest_by,
                "deleted_when": settings.deleted_when,
                "delete_missing": settings.delete_missing or None,
                "history": settings.history,
            }
        return _stated(keys)

    def _select(self, stage):
        select = SQL[stage.sql].format(
            input=self[stage.input].name,
            joined=stage.joined and self[stage.joined].name,
            divisor=DIVISOR,
            # This column tells the model whose rows in the store are whose.
            mark=f", {stage.id} as writer" if stage.type == "analysis" else "",
        )
        if stage.comment:
            return f"-- {stage.comment}\n" + select.replace(" from ", "\n  from ")
        return select


def _stated(keys):
    return {key: value for key, value in keys.items() if value is not None}
