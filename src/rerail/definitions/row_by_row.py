"""The rule of `load: new`: each output row is made from one new row, and from no other table.

Only then do the runs add up to the rebuild. What is not seen to keep the rule breaks it.
"""

import re
from collections.abc import Collection

from sqlglot import exp

from rerail.definitions.grouping import NESTED, mixtures
from rerail.definitions.independence import (
    BrokenRuleError,
    derived_table,
    from_items,
    is_optional,
    output_columns,
)
from rerail.definitions.lineage import Clause, Relation, UntraceableError
from rerail.definitions.references import Meanings

# Those that may give no row, and so filter as a WHERE does.
_RETURNS_SETS = re.compile(
    r"unnest|generate_\w+|regexp_matches|\w+_to_table|\w+_recordset|ts_\w+|aclexplode"
    r"|jsonb?_(array_elements|each|object_keys|path_query)\w*"
)


def obstacle(tree: exp.Expr, meanings: Meanings, new: Collection[str]) -> str | None:
    """What the SQL does that breaks the rule, as the rest of a sentence about it."""
    if other := next(
        (it for it in meanings.values() if isinstance(it, str) and it not in new), None
    ):
        return f"joins its new rows to all of {other}"
    try:
        _Walk(meanings).query(tree)
    except BrokenRuleError as error:
        return f"has {error}"
    except (UntraceableError, RecursionError):
        return "is too involved to be followed"
    return None


def keeps_each_key(
    tree: exp.Expr, meanings: Meanings, called: Collection[str], name: str, key: tuple[str, ...]
) -> bool:
    """Whether SQL that keeps the rule gives one row for each of its input's, under the same key."""
    if tree.find(exp.Where, exp.Join, exp.Lateral, exp.SetOperation):
        return False
    try:
        passed = output_columns(tree, meanings, {name: key})
    except (BrokenRuleError, UntraceableError):
        return False
    return passed == key and not any(map(_RETURNS_SETS.fullmatch, called))


class _Walk:
    def __init__(self, meanings: Meanings) -> None:
        self._meanings = meanings
        self._within: set[int] = set()  # the WITH queries that are being followed

    def query(self, query: exp.Expr) -> None:
        for mixture in mixtures(query, Clause(), Relation()):
            raise BrokenRuleError(mixture.construct, mixture.node)
        if isinstance(query, exp.Subquery):
            self.query(query.this)
        elif isinstance(query, exp.Union) and not query.args.get("distinct"):
            self.query(query.left)
            self.query(query.right)
        elif isinstance(query, exp.SetOperation):
            raise BrokenRuleError(query.key.upper(), query)
        elif query.args.get("distinct"):
            raise BrokenRuleError("DISTINCT", query)
        else:
            self._select(query)

    def _select(self, select: exp.Expr) -> None:
        items = list(from_items(select))
        carriers = [item for item, _ in items if self._reads_a_table(item, but=("joins",))]
        if not carriers:
            raise BrokenRuleError("a SELECT that reads no new rows", select)
        carrier = carriers[0]
        in_expressions = (
            node
            for node in select.walk(prune=lambda it: it is not select and isinstance(it, NESTED))
            if isinstance(node, exp.Select | exp.SetOperation) and node is not select
            if not _is_within(node, carrier)
        )
        if carriers[1:] or any(map(self._reads_a_table, in_expressions)):
            raise BrokenRuleError("a second reading of its new rows", select)
        if is_optional(carrier) or any(
            join and join.side in ("RIGHT", "FULL") for _, join in items
        ):
            raise BrokenRuleError("an outer join to its new rows", carrier)
        self._item(carrier)

    def _item(self, item: exp.Expr) -> None:
        meaning = self._meanings.get(id(item))
        if isinstance(meaning, exp.CTE):
            if id(meaning) in self._within:
                raise BrokenRuleError("a recursive WITH", item)
            self._within.add(id(meaning))
            self.query(meaning.this)
            self._within.remove(id(meaning))
        elif query := derived_table(item):
            self.query(query)
        elif meaning is None:
            raise BrokenRuleError("a subquery that reads its new rows", item)

    def _reads_a_table(self, node: exp.Expr, but: Collection[str] = ()) -> bool:
        pending, followed = [node], set()
        while pending:
            start = pending.pop()
            for it in start.walk(prune=lambda it: it.parent is node and it.arg_key in but):
                meaning = self._meanings.get(id(it))
                if isinstance(meaning, str):
                    return True
                if meaning is not None and id(meaning) not in followed:
                    followed.add(id(meaning))
                    pending.append(meaning.this)
        return False


def _is_within(node: exp.Expr, item: exp.Expr) -> bool:
    """Whether it is the query of a derived table."""
    inner = derived_table(item)
    return inner is not None and inner.unnest() is node
