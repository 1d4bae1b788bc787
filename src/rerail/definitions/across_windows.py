"""Finds SQL that ranks or limits the rows of several windows together.

No choice of windows holds such a group whole. Groups of GROUP BY are left to each run, which can
see whether its window cuts one.
"""

from collections.abc import Mapping

from sqlglot import exp

from rerail.definitions.grouping import is_unlimited, partition
from rerail.definitions.loads import joined_readings
from rerail.definitions.references import Meanings, fold


def across_windows(tree: exp.Expr, meanings: Meanings, columns: Mapping[str, str]) -> str | None:
    """What it has that does so. `columns` are those of its windows, by input."""

    def reads_windows(query: exp.Expr) -> bool:
        return joined_readings(query, meanings, columns, {}) > 0

    names = _made_from(tree, {*columns.values()})
    for window in tree.find_all(exp.Window):
        select = window.find_ancestor(exp.Select)
        if window.arg_key == "windows" or not (select and reads_windows(select)):
            continue
        if not any(_mentions(key, names) for key in partition(window, select)):
            return f"has an OVER that is not partitioned by {min(columns.values())}"
    limit = tree.args.get("limit")
    return "has a LIMIT" if limit and not is_unlimited(limit) else None


def _made_from(tree: exp.Expr, names: set[str]) -> set[str]:
    """With the aliases of the expressions that mention one, at any remove."""
    aliases = [
        it for it in tree.find_all(exp.Alias) if isinstance(it.args["alias"], exp.Identifier)
    ]
    while more := {fold(it.args["alias"]) for it in aliases if _mentions(it.this, names)} - names:
        names = names | more
    return names


def _mentions(node: exp.Expr, names: set[str]) -> bool:
    return any(not it.is_star and fold(it.this) in names for it in node.find_all(exp.Column))
