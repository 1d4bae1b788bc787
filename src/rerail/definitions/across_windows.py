"""The rule of `load: window`: a row depends only on input rows that give its value of the column.

That value is a function of the window's column, such as its day. Whether a window holds all the
rows that give one is left to each run. What is not seen to keep the rule breaks it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlglot import exp

from rerail.definitions.independence import BrokenRuleError, By, Tracer
from rerail.definitions.lineage import Clause, Relation, UntraceableError, Value
from rerail.definitions.references import Meanings


def across_windows(tree: exp.Expr, meanings: Meanings, columns: Mapping[str, str]) -> str | None:
    """What the SQL does that breaks the rule. `columns` are those of its windows, by input."""
    name = min(columns.values())
    try:
        output = _WindowTracer(meanings, columns).relation(tree, Clause())
    except BrokenRuleError as error:
        return f"has {error}".replace("`by`", name)
    except (UntraceableError, RecursionError):
        return "is too involved to be followed"
    found = _window_column(output, _renamed(output, columns.values()) or columns.values())
    if output.by and not found:
        return f"has no output column {name} (write `as {name}` after the one that places its rows)"
    if output.by and found and not found.is_among(_functions_of(output.by)):
        return f"has no output column {name} that is the same for all the input rows behind a row"
    return None


def renamed_column(
    tree: exp.Expr, meanings: Meanings, columns: Mapping[str, str]
) -> tuple[str, ...]:
    """The output column that stands for the window's under another name, if one is seen to."""
    try:
        output = _WindowTracer(meanings, columns).relation(tree, Clause())
    except BrokenRuleError:
        return ()
    return _renamed(output, columns.values())


def _renamed(output: Relation, names: Collection[str]) -> tuple[str, ...]:
    """Where none has its name, the only one that holds it as it is or rounded."""
    if output.is_open or _window_column(output, names):
        return ()
    rounded = [it for it in _functions_of(output.by) if not it.shifts]
    found = tuple(name for name, value in output.columns if value.is_among(rounded))
    return found if len(found) == 1 and all(found) else ()


class _WindowTracer(Tracer):
    """Here `by` holds functions of the window's column, in each of which a row's inputs agree."""

    unequal_join = "a join of windowed rows that does not equate their `by`"

    def __init__(self, meanings: Meanings, columns: Mapping[str, str]) -> None:
        super().__init__(meanings, {name: (column,) for name, column in columns.items()})
        self._names = {*columns.values()}

    def among(self, by: By, values: Sequence[Value], outer: Clause) -> By:
        known = [*values, *_functions_of(outer.values())]
        return tuple(it for it in _functions_of(by) if it.is_among(known))

    def shared(self, left: By, right: By) -> By:
        """A day may meet its own hours, but not the day before."""
        others = {(it.root, it.shifts) for it in _functions_of(right)}
        return tuple(it for it in _functions_of(left) if (it.root, it.shifts) in others)

    def stacked(self, left: Relation, right: Relation, outer: Clause) -> Relation:
        if not (left.by or right.by):
            return left
        result = Relation(is_open=left.is_open or right.is_open)
        for position, (name, one) in enumerate(left.columns):
            if not result.is_open:
                other = next(iter(right.values[position:]), None)
            else:  # the order is unknown, and a run refuses rows that lie outside its window
                other = _window_column(right, self._names) if name in self._names else None
            found = [
                next((it for it in _functions_of(side.by) if value and it.is_among([value])), None)
                for side, value in ((left, one), (right, other))
                if side.by
            ]
            result.columns.append((name, stacked := Value()))
            if all(found):
                stacked.shifts = max(it.shifts for it in found if it)
                result.by += (stacked,)
        if not result.by:
            raise BrokenRuleError("a UNION, INTERSECT or EXCEPT without `by`", exp.Null())
        return result


def _window_column(relation: Relation, names: Collection[str]) -> Value | None:
    return next((value for name, value in relation.columns if name in names), None)


def _functions_of(values: Iterable[Value]) -> list[Value]:
    """These, and all that the SQL computes from one of them alone."""
    found = {it.root: it for it in values}
    waiting = [*found.values()]
    for value in waiting:
        for function, result in value.root.results.items():
            if result.root not in found:
                reached = found[result.root] = result.again(may_be_absent=False)
                reached.shifts = value.shifts + (() if function.only_rounds else (function.text,))
                waiting.append(reached)
    return waiting
