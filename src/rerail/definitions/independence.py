"""The rule of `load: changed`: each output row depends only on input rows with its `by` value.

The `by` values are followed from the changed inputs up through the SELECT. What cannot be seen
gets the benefit of the doubt.
"""

from collections.abc import Iterator, Mapping, Sequence

from sqlglot import exp

from rerail.definitions.grouping import NESTED, mixtures
from rerail.definitions.lineage import Clause, Relation, UntraceableError, Value
from rerail.definitions.references import Meanings, fold

By = tuple[Value, ...]


class BrokenRuleError(Exception):
    """`what` is a part of the SQL that mixes rows of different `by` values."""

    def __init__(self, what: str, node: exp.Expr) -> None:
        super().__init__(what)
        self.node = node


def output_columns(
    tree: exp.Expr, meanings: Meanings, by: Mapping[str, tuple[str, ...]]
) -> tuple[str, ...]:
    """Those that hold the `by` values, or none if that cannot be seen. `by` is by input."""
    output = Tracer(meanings, by).relation(tree, Clause())
    candidates = list(dict.fromkeys(by.values()))
    is_possible, impostor, absent = False, None, None
    for names in candidates:
        found = [output.find(name) for name in names]
        wrong = (
            name
            for name, value, wanted in zip(names, found, output.by, strict=False)
            if value and not value.is_among([wanted])
        )
        if name := next(wrong, None):
            impostor = impostor or name
        elif any(value and value.may_be_absent for value in found):
            absent = absent or ", ".join(names)
        elif all(found):
            return names
        elif output.is_open:
            is_possible = True
    if is_possible:
        return ()
    if absent:
        raise BrokenRuleError(f"an output column {absent} that an outer join may leave NULL", tree)
    if impostor:
        column = next((it for it in tree.find_all(exp.Alias) if _name(it) == impostor), tree)
        raise BrokenRuleError(f"an output column {impostor} that is not the input's", column)
    wanted = " or ".join(", ".join(names) for names in candidates)
    raise BrokenRuleError(f"no output column {wanted}", tree)


class Tracer:
    """Follows the `by` values. Its public methods say where rows of several may meet."""

    unequal_join = "a join of changed rows that does not equate their `by`"

    def __init__(self, meanings: Meanings, by: Mapping[str, tuple[str, ...]]) -> None:
        self._meanings = meanings
        self._by = by
        self._ctes: dict[int, Relation] = {}

    def relation(self, query: exp.Expr, outer: Clause) -> Relation:
        for cte in query.ctes if isinstance(query, exp.Query) else ():
            self._define(cte, outer)
        clause = Clause(outer)
        if isinstance(query, exp.Select):
            result = self._select(query, clause)
        elif isinstance(query, exp.SetOperation):
            left, right = (self.relation(side, outer) for side in (query.left, query.right))
            result = self.stacked(left, right, outer)
        elif isinstance(query, exp.Subquery):
            result = self.relation(query.this, outer)
        else:
            result = Relation()
        # A subquery that is tied to its outer row sees the rows of one `by` value only.
        for construct, lack, node, kept_apart in (
            mixtures(query, clause, result) if result.by else ()
        ):
            result.by = self.among(result.by, kept_apart, outer)
            if not result.by:
                raise BrokenRuleError(construct + lack, node)
        return result

    def among(self, by: By, values: Sequence[Value], outer: Clause) -> By:
        """What is left of `by` where rows meet that agree in these values and in the outer row."""
        known = [*values, *outer.values()]
        return by if all(value.is_among(known) for value in by) else ()

    def shared(self, left: By, right: By) -> By:
        """What is left of it in a join."""
        is_equated = all(one.root is other.root for one, other in zip(left, right, strict=True))
        return left if is_equated else ()

    def stacked(self, left: Relation, right: Relation, outer: Clause) -> Relation:
        return _stacked(left, right, outer)

    def _define(self, cte: exp.CTE, outer: Clause) -> None:
        if isinstance(cte.this, exp.Union) and cte.parent and cte.parent.args.get("recursive"):
            self._ctes[id(cte)] = _renamed(self.relation(cte.this.left, outer), cte)
        self._ctes[id(cte)] = _renamed(self.relation(cte.this, outer), cte)

    def _select(self, select: exp.Select, clause: Clause) -> Relation:
        items = list(from_items(select))
        joined: list[tuple[exp.Expr, Relation]] = []
        for item, join in items:
            relation = self._item(item, clause)
            alias = _alias(item)
            # Which item has a bare name's column shows only where it is also written in full.
            for column in select.find_all(exp.Column) if relation.is_open else ():
                if column.table and fold(column.args["table"]) == alias and not column.is_star:
                    relation.column(fold(column.this))
            _join(clause, item, relation, join)
            joined.append((item, relation))

        where = select.args.get("where")
        conditions = [join.args.get("on") for _, join in items if join] + [where and where.this]
        for condition in filter(None, conditions):
            clause.assume(condition)
        derived = {id(item) for item, _ in items if derived_table(item)}
        joined += [(it, self._subquery(it, clause)) for it in _subqueries(select, derived)]
        return _projected(select, clause, self._common_by(joined))

    def _common_by(self, joined: list[tuple[exp.Expr, Relation]]) -> By:
        common: By = ()
        for node, relation in (it for it in joined if it[1].by):
            common = self.shared(common, relation.by) if common else relation.by
            if not common:
                raise BrokenRuleError(self.unequal_join, node)
        return common

    def _item(self, item: exp.Expr, clause: Clause) -> Relation:
        meaning = self._meanings.get(id(item))
        relation = Relation()
        if isinstance(meaning, exp.CTE):
            relation = self._ctes.get(id(meaning), relation).copy(clause.outer or Clause())
        elif meaning and meaning in self._by:
            relation.by = tuple(map(relation.column, self._by[meaning]))
        elif query := derived_table(item):
            visible = clause if isinstance(item, exp.Lateral) else clause.outer
            relation = self.relation(query, visible or Clause())
        return _renamed(relation, item)

    def _subquery(self, subquery: exp.Expr, clause: Clause) -> Relation:
        relation = self.relation(subquery, clause)
        if (left := _filtered_by(subquery)) and not relation.is_open:
            for one, other in zip(clause.compared(left), relation.values, strict=False):
                one.equate(other)
        if relation.by and not self.among(relation.by, (), clause):
            raise BrokenRuleError("a subquery that is not tied to its outer row by `by`", subquery)
        return relation


def from_items(node: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Join | None]]:
    """Each table, function or subquery, with the join that brings it in."""
    if source := node.args.get("from_"):
        yield from _unwrapped(source.this, None)
    for join in node.args.get("joins") or ():
        yield from _unwrapped(join.this, join)


def _unwrapped(item: exp.Expr, join: exp.Join | None) -> Iterator[tuple[exp.Expr, exp.Join | None]]:
    if isinstance(item, exp.Subquery) and not derived_table(item):  # joins in parentheses
        if item.alias:
            raise UntraceableError
        yield from _unwrapped(item.this, join)
    else:
        yield item, join
    yield from from_items(item)


def derived_table(item: exp.Expr) -> exp.Expr | None:
    inner = item.this if isinstance(item, exp.Lateral) else item
    if not isinstance(inner, exp.Subquery):
        return None
    is_join = isinstance(inner.unnest(), exp.Table) or inner.this.args.get("joins")
    return inner if isinstance(inner.this, exp.Select) or not is_join else None


def _subqueries(select: exp.Select, derived: set[int]) -> Iterator[exp.Expr]:
    """Those in its expressions."""

    def is_apart(node: exp.Expr) -> bool:
        return node is not select and (id(node) in derived or isinstance(node, NESTED))

    for node in select.walk(prune=is_apart):
        if node is not select and isinstance(node, exp.Select | exp.SetOperation):
            yield node


def _filtered_by(subquery: exp.Expr) -> exp.Expr | None:
    """The `a` of `where a in (subquery)`, which is as good as a join."""
    test = subquery.parent
    while isinstance(test, exp.Subquery | exp.Any):
        test = test.parent
    if not isinstance(test, exp.In | exp.EQ):
        return None
    above = test.parent
    while isinstance(above, exp.And | exp.Paren):
        above = above.parent
    return test.this if isinstance(above, exp.Where | exp.Join) else None


def is_optional(item: exp.Expr) -> bool:
    """Whether an outer join brings it in, or the parentheses that it is in."""
    join = item.find_ancestor(exp.Join, exp.Select)
    return isinstance(join, exp.Join) and (join.side in ("LEFT", "FULL") or is_optional(join))


def _join(left: Clause, item: exp.Expr, right: Relation, join: exp.Join | None) -> None:
    side = join.side if join else ""
    shared = {name: left.column(name) for name in _shared_columns(join, left, right)}
    for name, value in shared.items():
        value.equate(right.column(name))
    if is_optional(item):
        right.make_optional()
    for _, relation in left.items if side in ("RIGHT", "FULL") else ():
        relation.make_optional()
    # A bare name of USING takes its value from whichever side has one.
    merged = [
        (name, value.again(may_be_absent=side == "LEFT" and value.may_be_absent))
        for name, value in shared.items()
    ]
    left.items[:0] = [("", Relation(merged, is_open=False))] if merged else []
    left.items.append((_alias(item), right))


def _shared_columns(join: exp.Join | None, left: Clause, right: Relation) -> list[str]:
    """Those that USING or NATURAL equates."""
    if join and join.method == "NATURAL":
        sides = [right, *(relation for _, relation in left.items)]
        names = dict.fromkeys(name for side in sides for name, _ in side.columns)
        return [name for name in names if right.is_open or right.find(name)]
    return [_name(name) for name in (join and join.args.get("using")) or ()]


def _projected(select: exp.Select, clause: Clause, by: By) -> Relation:
    result = Relation(is_open=False, by=by)
    for node in select.expressions:
        if not node.is_star or isinstance(node, exp.Subquery):
            result.columns.append((_name(node), clause.value_of(node)))
            continue
        if table := node.args.get("table"):
            relations = [clause.item(fold(table))]
        else:
            relations = [it for _, it in clause.items] if isinstance(node, exp.Star) else []
        result.columns += [column for relation in relations for column in relation.columns]
        # USING and NATURAL reorder the columns of a join.
        result.is_open |= len(relations) != 1 or relations[0].is_open
    return result


def _stacked(left: Relation, right: Relation, outer: Clause) -> Relation:
    """A UNION, INTERSECT or EXCEPT: a `by` value stays if both sides have it in one column."""
    if not right.by:
        return left
    if left.is_open or right.is_open:  # their columns cannot be matched up
        return left if left.by else Relation(by=right.by)
    pairs = list(zip(left.values, right.values, strict=False))
    by = []
    for position, value in enumerate(right.by):
        # Beside rows of `all` inputs alone, any column of the left side will do.
        wanted = [left.by[position]] if left.by else left.values
        kept = [one for one, other in pairs if one.is_among(wanted) and other.is_among([value])]
        if value.is_among(outer.values()) and (not left.by or value.is_among(wanted)):
            kept = [value]
        by.append(kept[0] if kept else Value())
    columns = [
        (name, one.again(may_be_absent=one.may_be_absent or other.may_be_absent))
        for (name, one), other in zip(left.columns, right.values, strict=False)
    ]
    return Relation(columns, is_open=False, by=tuple(by))


def _renamed(relation: Relation, node: exp.Expr) -> Relation:
    """After the column names of `as t (a, b)`."""
    alias = node.args.get("alias")
    names = [_name(column) for column in alias.columns] if isinstance(alias, exp.TableAlias) else []
    if names and not relation.is_open:
        renamed = list(zip(names, relation.values, strict=False))
        return Relation(renamed + relation.columns[len(names) :], is_open=False, by=relation.by)
    if names and relation.by:
        raise UntraceableError
    return relation


def _alias(item: exp.Expr) -> str:
    name = (item.args.get("alias") or item).this
    return fold(name) if isinstance(name, exp.Identifier) else ""


def _name(node: exp.Expr) -> str:
    """Of an output column, as PostgreSQL would name it; empty if it makes one up."""
    while isinstance(node, exp.Paren | exp.Cast | exp.Column | exp.ColumnDef):
        node = node.this
    name = node.args["alias"] if isinstance(node, exp.Alias) else node
    return fold(name) if isinstance(name, exp.Identifier) else ""
