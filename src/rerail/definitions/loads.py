"""Load configurations, and the definitions that would make an incremental run wrong."""

from collections.abc import Collection, Mapping

from sqlglot import exp

from rerail.definitions.across_windows import renamed_column
from rerail.definitions.drafts import Entry
from rerail.definitions.independence import BrokenRuleError, output_columns
from rerail.definitions.lineage import UntraceableError
from rerail.definitions.namespace import Lookup
from rerail.definitions.references import Meanings, find_references
from rerail.definitions.statements import SqlError, parse_select
from rerail.schemas.definitions import ROWLESS, Input, TableSettings
from rerail.schemas.selects import Place, Sql
from rerail.schemas.stages import AnalysisStage, QueryStage

_OWN_KEY = {"changed": "by", "window": "column"}


def check_inputs(entry: Entry, inputs: Mapping[str, Input], lookup: Lookup) -> bool:
    """Whether the `inputs` of a query or an analysis, as written, make sense together."""
    faults: list[tuple[tuple[str, ...], str]] = []
    for name, it in inputs.items():
        for load, key in _OWN_KEY.items():
            if it.load == load and not getattr(it, key):
                faults.append(((name, "load"), f"{name} has load {load}. Add `{key}: COLUMN`."))
            elif it.load != load and getattr(it, key):
                faults.append(((name, key), f"{name} has {key}, which needs `load: {load}`."))
    partial = [(name, it) for name, it in inputs.items() if it.load != "all"]
    for name, it in partial[1:]:
        first_name, first = partial[0]
        if it.load != first.load:
            text = f"{name} has load {it.load}, but {first_name} has {first.load}."
            faults.append(((name, "load"), f"{text} Use one kind besides all."))
        elif it.by and first.by and len(it.by) != len(first.by):
            text = f"{name} needs as many `by` columns as {first_name}: they match by position."
            faults.append(((name, "by"), text))
    for path, text in faults:
        lookup.report(entry.checked.at("inputs", *path), f"{entry.label}: the input {text}")
    return not faults


def check_outputs(
    stage: QueryStage | AnalysisStage, place: Place, label: str, lookup: Lookup
) -> None:
    """Whether its tables can be written from a part of the inputs."""
    for name in stage.outputs if stage.load != "all" else ():
        declared = lookup.namespace.names.get(name)
        if not declared or not isinstance(table := declared.definition, TableSettings):
            continue
        whose = "its" if name == stage.name else f"the store {name}'s"
        start = f"{label} has an input with load {stage.load}"
        if table.table_strategy in ROWLESS:
            text = f"{whose} table_strategy {table.table_strategy} keeps no rows. Use `load: all`."
            lookup.report(place, f"{start}, but {text}")
        elif stage.load == "new" and not declared.states_strategy:
            text = "table_strategy: append, merge or scd2."
            lookup.report(place, f"{start}, so state {whose} {text}")
        elif table.delete_missing and name.partition(".")[0] != stage.project:
            # In the stage's own project, the table's definition has been blamed.
            lookup.report(place, f"{start}, but {whose} delete_missing needs every row.")


def checked_sql(sql: Sql, inputs: Mapping[str, Input], label: str, lookup: Lookup) -> Sql:
    """The SQL with its `by` filled in. What is seen to give wrong rows is reported."""
    new = {name for name, it in inputs.items() if it.load == "new"}
    by = {name: it.by for name, it in inputs.items() if it.load == "changed"}
    windows = {name: it.column for name, it in inputs.items() if it.column}
    if not (new or by or windows) or isinstance(
        (statement := parse_select(sql.text)).tree, SqlError
    ):
        return sql
    tree = statement.tree
    meanings = find_references(tree, statement.tokens).in_full(lookup.home)
    try:
        if by:
            return sql.model_copy(update={"by": output_columns(tree, meanings, by)})
        if windows:
            return sql.model_copy(update={"by": renamed_column(tree, meanings, windows)})
        if joined_readings(tree, meanings, new, {}) > 1:
            text = "joins two readings of new rows, which would miss the pairs of a new row and an"
            lookup.report(sql.place, f"{label} {text} older one. Use `load: changed` or `all`.")
    except BrokenRuleError as error:
        starts = (node.meta["start"] for node in error.node.walk() if "start" in node.meta)
        columns = ", ".join(next(iter(by.values())))
        lookup.report(
            sql.place.below(sql.text.count("\n", 0, min(starts, default=0))),
            f"{label} has {error}, so it cannot be recomputed for one {columns} at a time. "
            "Change the SQL, or use `load: all`.",
        )
    except (UntraceableError, RecursionError):
        pass  # only what can be seen is refused
    return sql


def joined_readings(
    node: exp.Expr, meanings: Meanings, inputs: Collection[str], ctes: dict[int, int]
) -> int:
    """How many readings of `inputs` can go into one row. `ctes` remembers that of each."""
    meaning = meanings.get(id(node))
    own = int(isinstance(meaning, str) and meaning in inputs)
    if isinstance(meaning, exp.CTE):
        if id(meaning) not in ctes:
            ctes[id(meaning)] = 0  # for its own recursive term
            ctes[id(meaning)] = joined_readings(meaning.this, meanings, inputs, ctes)
        own = ctes[id(meaning)]
    parts = (part for part in node.iter_expressions() if not isinstance(part, exp.With))
    counts = [joined_readings(part, meanings, inputs, ctes) for part in parts]
    return max(counts) if isinstance(node, exp.Union) else own + sum(counts)
