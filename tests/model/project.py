"""The generated definitions. All tables have the same columns, so any stage can read any other."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

import yaml

from tests.dbt.projects import KEY

DAYS = {"extracted": 10, "processed": 30}  # for which the destination keeps its data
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
HOOK = """
def copy_{id}(ctx):
    import pyarrow as pa

    [reader] = ctx.inputs.values()
    rows = reader.read_all().select(["id", "team", "n", "gone", "serial"])
    return {{"{store}": rows.append_column("writer", pa.array([{id}] * len(rows), pa.int32()))}}
"""
DBT_FILES = {
    "models/sources.yml": "sources: [{name: shop, tables: [{name: source_1}]}]",
    "models/latest.sql": """
        {{ config(materialized='incremental', unique_key='id') }}
        select id, team, n, gone, serial from {{ source('shop', 'source_1') }}
        {% if is_incremental() %}
        where serial > (select coalesce(max(serial), 0) from {{ this }})
        {% endif %}
    """,
}
SECTIONS = {"source": "sources", "query": "queries", "store": "stores", "analysis": "analyses"}


class Traits(NamedTuple):
    """What stays the same for a whole seed."""

    has_scd2: bool = False
    has_dbt: bool = False
    is_far: bool = False  # the destination is in another database
    is_brief: bool = False  # only sources keep the undo data of more than their last run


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
        return self.strategy not in ("overwrite", "view") and not self.delete_missing


class Recipe(NamedTuple):
    """All of a stage's definition that its rows depend on."""

    settings: Settings
    folder: str | None
    sql: str
    load: str
    inputs: list


@dataclass(frozen=True)
class Stage:
    """A source, a query, an analysis, a model of dbt, or the store that all analyses write."""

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

    @property
    def is_hook(self):
        return (self.type, self.sql) == ("analysis", "copy")


@dataclass(frozen=True)
class Project:
    name: str
    stages: tuple[Stage, ...]  # each after its inputs
    renamed_from: str | None = None
    id: int = 0

    def __getitem__(self, id_):
        return next(it for it in self.stages if it.id == id_)

    def __contains__(self, id_):
        return any(it.id == id_ for it in self.stages)

    def of_type(self, *types):
        return [it for it in self.stages if it.type in types]

    @property
    def writers(self):
        return self.of_type("source", "query", "analysis", "model")

    @property
    def tables(self):
        return self.of_type("source", "query", "store", "model")

    @property
    def store(self):
        return self.of_type("store")[0]

    @property
    def exported(self):
        return self.of_type("query")[0]

    @property
    def exported_file(self):
        return f"out/{self.id}.jsonl"

    def qualified(self, name):
        return f"{self.name}.{name}"

    def full_name(self, stage):
        return self.qualified(stage.name)

    def view(self, table):
        return f"marts.{table.name}" if table.type == "model" else self.full_name(table)

    def table_of(self, stage):
        return self.store if stage.type == "analysis" else stage

    def settings(self, stage):
        return self.table_of(stage).settings

    def shape(self, stage):
        """What settles an undeclared kind, and what a history with rows cannot change unasked."""
        settings = self.settings(stage)
        return settings.strategy, settings.key, settings.delete_missing, stage.load

    def recipe(self, stage):
        settings = replace(self.settings(stage), history=None)
        return Recipe(settings, stage.folder, stage.sql, stage.load, stage.inputs)

    def upstream(self, stage):
        return {it for id_ in stage.inputs for it in (id_, *self.upstream(self[id_]))}

    def downstream(self, id_):
        return [it for it in self.writers if id_ in self.upstream(it)]

    def needs_dbt(self, stage):
        return any(self[it].type == "model" for it in (stage.id, *self.upstream(stage)))

    def with_stage(self, stage, **changes):
        edited = replace(self[stage.id], **changes)
        return replace(self, stages=tuple(edited if s.id == stage.id else s for s in self.stages))

    def with_settings(self, stage, **changes):
        table = self[self.table_of(stage).id]
        return self.with_stage(table, settings=replace(table.settings, **changes))

    def is_modelled(self):
        return all(map(self._is_modelled, self.writers))

    def _is_modelled(self, stage):
        settings = self.settings(stage)
        if stage.type == "model":  # dbt knows its source by this name
            return self.full_name(self[stage.input]) == "shop.source_1"
        if stage.load != "all" and self[stage.input].settings.strategy == "view":
            return False
        if settings.strategy in ("view", "scd2"):
            return settings.history is None and stage.load == "all" and stage.sql != "parameter"
        # The oracle knows no history that replaces some of its rows and keeps others.
        return not (settings.history and (stage.load == "changed" or settings.delete_missing))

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
        is_plain = read.settings.strategy in ("append", "merge") and read.type != "model"
        if read.id not in histories or not read.settings.accumulates or not is_plain:
            return Kind.UNSPECIFIED
        filters_a_merge = stage.sql == "filter" and settings.strategy == "merge"
        if read.settings.strategy == "append":
            return Kind.UNSPECIFIED if filters_a_merge else Kind.DERIVED
        if settings.strategy == "append":
            return Kind.HISTORY
        return Kind.AMBIGUOUS if filters_a_merge else Kind.UNSPECIFIED

    def outlives_its_input(self, stage):
        """Where data expires, that makes it a history."""
        return stage.load == "new" and self.settings(stage).history is None

    def as_yaml(self, traits):
        document = {"project": self.name, "renamed_from": self.renamed_from, "keep_runs": 1000}
        for type_, section in SECTIONS.items():
            document[section] = {it.name: self.definition(it) for it in self.of_type(type_)}
        for section in ("queries", "stores") if traits.is_brief else ():
            for number, definition in enumerate(document[section].values()):
                definition |= {"keep_runs": number % 2, "keep_for": 0}
        document["queries"]["fuse"] = {"sql": "select 1 / param('fuse')::int as n"}
        document["exports"] = {"export": {"input": self.exported.name, "file": self.exported_file}}
        document |= {"tracks": self._tracks(), "processes": self._processes()}
        document["data_strategies"] = {f"expiring_{self.id}": self._strategy(traits)}
        text = yaml.dump(_stated(document), Dumper=yaml.CSafeDumper, sort_keys=False, width=1000)
        return text + KEY * traits.has_dbt

    @property
    def hooks(self):
        analyses = self.of_type("analysis")
        return "".join(HOOK.format(id=it.id, store=self.store.name) for it in analyses)

    def _tracks(self):
        def sources():
            return {"roots": [it.name for it in self.of_type("source")]}

        only_home = ["export", *(it.name for it in self.writers if self.needs_dbt(it))]
        return {
            "everything": sources() | {"on_failure": "continue"},
            "holding": sources(),
            "away": sources() | {"data_strategy": f"expiring_{self.id}", "exclude": only_home},
            "readers": {"roots": [it.name for it in self.writers if it.inputs]},
        }

    def _processes(self):
        """Each runs every stage once in a place, by children and grandchildren."""
        first, *others = self.of_type("source")
        return {
            "others": {"tasks": {it.name: {"stage": it.name} for it in others}},
            "loading": {"tasks": {"first": {"stage": first.name}, "rest": {"process": "others"}}},
            "nightly": {
                "tasks": {
                    "load": {"process": "loading"},
                    "read": {"track": "readers", "after": ["load"]},
                    "fuse": {"stage": "fuse", "after": ["read"]},
                }
            },
            "everywhere": {
                "tasks": {
                    "there": {"track": "away"},
                    "here": {"process": "nightly", "after": ["there"]},
                }
            },
        }

    def _strategy(self, traits):
        connection = {"connection": "${FAR}"} if traits.is_far else {}
        extracted = {"schema": f"raw_{self.id}", "delete_after_days": DAYS["extracted"]}
        processed = {"schema": f"out_{self.id}", "delete_after_days": DAYS["processed"]}
        return {"extracted": extracted | connection, "processed": processed}

    def definition(self, stage):
        if stage.type == "model":
            return {}
        keys = {"renamed_from": stage.renamed_from}
        if stage.type == "source":
            keys["file"] = f"{stage.folder}/*.csv"
        elif stage.type == "query":
            keys["sql"] = self._select(stage)
        elif stage.is_hook:
            keys |= {"python": f"jobs:copy_{stage.id}", "outputs": [self.store.name]}
        elif stage.type == "analysis":
            keys["outputs"] = {self.store.name: self._select(stage)}
        if stage.load != "all" or stage.is_hook:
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
