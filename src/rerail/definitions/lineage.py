"""Which columns of a SELECT hold the same value. No table's columns are known, only those named."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlglot import exp

from rerail.definitions.references import fold

_ROUNDINGS = (exp.Cast, exp.Date, exp.DateTrunc, exp.TimestampTrunc, exp.DateBin)
_OF_OTHER_ROWS = (exp.AggFunc, exp.Window, exp.Query, exp.Star)


class UntraceableError(Exception):
    """The SQL hides where its columns come from."""


class Function(NamedTuple):
    """An expression of one value."""

    text: str
    only_rounds: bool  # as a cast or `date_trunc` does


class Value:
    """What a column holds. Values that a condition equates become one."""

    def __init__(self) -> None:
        self._merged_into: Value | None = None
        self.may_be_absent = False  # an outer join may give NULL in its place
        self.results: dict[Function, Value] = {}  # of the functions of it. Its root has them
        self.shifts: tuple[str, ...] = ()  # the functions that made it, roundings aside

    def again(self, *, may_be_absent: bool) -> "Value":
        """The same value, in another column."""
        same = Value()
        same._merged_into, same.may_be_absent, same.shifts = self, may_be_absent, self.shifts
        return same

    @property
    def root(self) -> "Value":
        return self._merged_into.root if self._merged_into else self

    def equate(self, other: "Value") -> None:
        if (former := self.root) is not other.root:
            former._merged_into = other.root
            for function, result in former.results.items():
                result.equate(other.root.results.setdefault(function, result))

    def is_among(self, others: Iterable["Value"]) -> bool:
        return any(self.root is other.root for other in others)


@dataclass
class Relation:
    columns: list[tuple[str, Value]] = field(default_factory=list)
    is_open: bool = True  # it may have further columns, and the order of these is unknown
    by: tuple[Value, ...] = ()  # of the changed rows behind each row, whether or not in a column
    may_be_absent: bool = False

    @property
    def values(self) -> list[Value]:
        return [value for _, value in self.columns]

    def find(self, name: str) -> Value | None:
        return next((value for column, value in self.columns if column == name), None)

    def column(self, name: str) -> Value:
        """A column that the SQL says it has."""
        if (value := self.find(name)) is None:
            value = Value().again(may_be_absent=self.may_be_absent)
            self.columns.append((name, value))
        return value

    def make_optional(self) -> None:
        """As an outer join does."""
        self.may_be_absent = True
        self.columns = [(name, value.again(may_be_absent=True)) for name, value in self.columns]

    def copy(self, outer: "Clause") -> "Relation":
        """A second reading of it, whose rows are unrelated to those of the first."""
        copies = {value.root: value for value in outer.values()}

        def copied(value: Value) -> Value:
            if (root := value.root) not in copies:
                copies[root] = Value()
                copies[root].results = {key: copied(it) for key, it in root.results.items()}
            copy = copies[root].again(may_be_absent=value.may_be_absent)
            copy.shifts = value.shifts
            return copy

        columns = [(name, copied(value)) for name, value in self.columns]
        return Relation(columns, self.is_open, tuple(map(copied, self.by)))


@dataclass
class Clause:
    """The FROM clause of one SELECT."""

    outer: "Clause | None" = None
    items: list[tuple[str, Relation]] = field(default_factory=list)
    _unplaced: Relation = field(default_factory=Relation)  # columns that any item may have

    def values(self) -> list[Value]:
        """All that a subquery can refer to."""
        return [value for relation in self._relations() for value in relation.values]

    def item(self, name: str) -> Relation:
        items = (item for clause in self._outwards() for item in clause.items)
        return next((relation for alias, relation in items if alias == name), Relation())

    def find(self, name: str) -> Value | None:
        return next(filter(None, (relation.find(name) for relation in self._relations())), None)

    def column(self, name: str) -> Value:
        if value := self.find(name):
            return value
        for clause in self._outwards():
            if candidates := [relation for _, relation in clause.items if relation.is_open]:
                return (clause._unplaced if candidates[1:] else candidates[0]).column(name)
        return Value()

    def value_of(self, node: exp.Expr) -> Value:
        node = node.unalias()
        if isinstance(node, exp.Paren):
            return self.value_of(node.this)
        if isinstance(node, exp.Column) and isinstance(node.this, exp.Identifier):
            table, name = node.args.get("table"), fold(node.this)
            return self.item(fold(table)).column(name) if table else self.column(name)
        choices = [*map(self.value_of, _choices(node))]
        if len({choice.root for choice in choices}) != 1:
            return self._result_of(node)
        return choices[0].again(may_be_absent=False) if choices[1:] else choices[0]

    def _result_of(self, node: exp.Expr) -> Value:
        """One function of one value gives the same wherever it is written."""
        if isinstance(node, exp.Column) or node.find(*_OF_OTHER_ROWS):
            return Value()
        columns = [self.value_of(it) for it in node.find_all(exp.Column)]
        if len({it.root for it in columns}) != 1:
            return Value()
        parts = [self.value_of(it) for it in node.iter_expressions() if it.find(exp.Column)]
        operand = parts[0] if len({it.root for it in parts}) == 1 else columns[0]
        blanked = node.transform(lambda it: exp.Null() if isinstance(it, exp.Column) else it)
        function = Function(blanked.sql("postgres", comments=False), isinstance(node, _ROUNDINGS))
        result = operand.root.results.setdefault(function, Value())
        return result.again(may_be_absent=operand.may_be_absent)

    def assume(self, condition: exp.Expr) -> None:
        for one, other in self._equalities(condition):
            if other:
                one.equate(other)

    def _equalities(self, condition: exp.Expr) -> set[tuple[Value, Value | None]]:
        """The pairs that are equal if it is true, both ways round. None stands for NULL."""
        match condition.unnest():
            case exp.And() as both:
                return {pair for part in both.flatten() for pair in self._equalities(part)}
            case exp.Or() as either:  # such as: a = b or (a is null and b is null)
                branches = [self._equalities(part) for part in either.flatten()]
                return {
                    (one, other)
                    for one, other in set().union(*branches)
                    if all((one, other) in b or {(one, None), (other, None)} <= b for b in branches)
                }
            case exp.Is(this=column, expression=exp.Null()) as test if not test.args.get("negate"):
                return {(self.value_of(column).root, None)}
            case exp.EQ(this=left, expression=right) | exp.NullSafeEQ(this=left, expression=right):
                pairs = list(zip(self.compared(left), self.compared(right), strict=False))
                return {*pairs, *((other, one) for one, other in pairs)}
        return set()

    def compared(self, side: exp.Expr) -> list[Value]:
        """The values on one side of a comparison."""
        return [self.value_of(_undisguised(part)).root for part in members(side)]

    def _outwards(self) -> Iterator["Clause"]:
        yield self
        if self.outer:
            yield from self.outer._outwards()

    def _relations(self) -> Iterator[Relation]:
        for clause in self._outwards():
            yield from (relation for _, relation in clause.items)
            yield clause._unplaced


def members(node: exp.Expr) -> list[exp.Expr]:
    """Those of `(a, b)`, or else the one expression."""
    while isinstance(node, exp.Paren):
        node = node.this
    return list(node.expressions) if isinstance(node, exp.Tuple) else [node]


def _choices(node: exp.Expr) -> list[exp.Expr]:
    """For an expression that gives one of its arguments, those arguments."""
    if isinstance(node, exp.Coalesce | exp.Greatest | exp.Least | exp.Min | exp.Max):
        return [node.this, *node.expressions]
    if isinstance(node, exp.Case) and node.args.get("default"):
        return [node.args["default"], *(branch.args["true"] for branch in node.args["ifs"])]
    return []


def _undisguised(node: exp.Expr) -> exp.Expr:
    """Joins cast a key to the other side's type, and give NULL a stand-in so that it matches."""
    if isinstance(node, exp.Cast) and not node.to.is_type(*exp.DataType.TEMPORAL_TYPES):
        return _undisguised(node.this)
    if isinstance(node, exp.Coalesce) and not any(e.find(exp.Column) for e in node.expressions):
        return _undisguised(node.this)
    return node
