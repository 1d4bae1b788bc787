"""The parts of a query that compute a row from several rows, and which rows they keep apart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sqlglot import exp

from rerail.definitions.lineage import Clause, Relation, Value, members
from rerail.definitions.references import fold

NESTED = (exp.Select, exp.SetOperation, exp.With)
# Those that the parser does not know.
_AGGREGATE = re.compile(r"_agg(_|$)|^every$|(xml|array|object)agg$")
_GROUPING_SETS = (exp.Rollup, exp.Cube, exp.GroupingSets)


class Mixture(NamedTuple):
    construct: str  # as an error calls it
    lack: str  # and what it goes on to say if that mixes `by` values
    node: exp.Expr
    kept_apart: list[Value]  # rows that differ in one of these never meet


def mixtures(query: exp.Expr, clause: Clause, output: Relation) -> Iterator[Mixture]:
    limit = query.args.get("limit")
    if limit and not _is_unlimited(limit):
        yield Mixture("FETCH" if isinstance(limit, exp.Fetch) else "LIMIT", "", limit, [])
    offset = query.args.get("offset")
    if offset and offset.expression != exp.Literal.number(0):  # which only steers the planner
        yield Mixture("OFFSET", "", offset, [])
    if not isinstance(query, exp.Select):
        return

    own = list(query.walk(prune=lambda node: node is not query and _has_own_rows(node)))
    if group := query.args.get("group"):
        has_sets = group.find(*_GROUPING_SETS)
        construct = "a grouping set" if has_sets else "a GROUP BY"
        yield Mixture(construct, " without `by`", group, _in_every_group(group, clause, output))
    elif aggregate := query.args.get("having") or next(filter(_is_aggregate, own), None):
        yield Mixture("an aggregate", " over all rows", aggregate, [])
    for window in (n for n in own if isinstance(n, exp.Window) and n.arg_key != "windows"):
        keys = [clause.value_of(m) for key in _partition(window, query) for m in members(key)]
        yield Mixture("a window", " that is not partitioned by `by`", window, keys)
    if (distinct := query.args.get("distinct")) and (on := distinct.args.get("on")):
        keys = [_output(key, output) or clause.value_of(key) for key in members(on)]
        yield Mixture("a DISTINCT ON", " without `by`", on, keys)


def _has_own_rows(node: exp.Expr) -> bool:
    """An aggregate in a subquery without FROM belongs to the query around it."""
    has_no_from = isinstance(node, exp.Select) and not node.args.get("from_")
    return isinstance(node, NESTED) and not has_no_from


def _is_unlimited(limit: exp.Expr) -> bool:
    count = limit.expression
    return isinstance(count, exp.Null) or (count is not None and count.name.lower() == "all")


def _in_every_group(node: exp.Expr, clause: Clause, output: Relation) -> list[Value]:
    if isinstance(node, exp.Rollup | exp.Cube):  # each has a set that is empty
        return []
    if isinstance(node, exp.Group | exp.GroupingSets | exp.Tuple | exp.Paren):
        parts = [_in_every_group(part, clause, output) for part in node.iter_expressions()]
        values = [value for part in parts for value in part]
        if isinstance(node, exp.GroupingSets):
            return [value for value in values if all(map(value.is_among, parts))]
        return values
    # Here an input's column goes before an output column of that name.
    is_input = (name := _bare_name(node)) and clause.find(name)
    return [(None if is_input else _output(node, output)) or clause.value_of(node)]


def _output(key: exp.Expr, output: Relation) -> Value | None:
    """The output column that a number or a bare name stands for."""
    if key.is_int:
        return dict(enumerate(output.values, start=1)).get(int(key.name))
    return output.find(name) if (name := _bare_name(key)) else None


def _bare_name(node: exp.Expr) -> str | None:
    is_bare = isinstance(node, exp.Column) and not node.table and not node.is_star
    return fold(node.this) if is_bare else None


def _is_aggregate(node: exp.Expr) -> bool:
    name = node.name.lower() if isinstance(node, exp.Anonymous) else ""
    if not (
        isinstance(node, exp.AggFunc | exp.WithinGroup | exp.Filter) or _AGGREGATE.search(name)
    ):
        return False
    while isinstance(node.parent, exp.Filter | exp.WithinGroup | exp.IgnoreNulls):
        node = node.parent
    return not (isinstance(node.parent, exp.Window) and node.arg_key == "this")


def _partition(window: exp.Expr, select: exp.Select) -> list[exp.Expr]:
    """Its own, or that of the named window that it builds on."""
    for named in reversed(select.args.get("windows") or ()):
        base = window.args.get("alias")
        if isinstance(base, exp.Identifier) and fold(base) == fold(named.this):
            window = named
    return window.args.get("partition_by") or []
