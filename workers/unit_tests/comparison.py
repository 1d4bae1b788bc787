"""Compares a result with the rows that a test expects. PostgreSQL tells which values are equal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rerail.postgres import Session, quote
from rerail.schemas.tables import Column
from rerail.schemas.unit_tests import Difference, TextRow
from rerail.storage.columns import without_size
from rerail.workers.unit_tests.rows import Rows
from rerail.workers.unit_tests.shapes import Shape

# An expected 6.5 then differs from 6, and is not refused. Without its size, `character` is of one.
_WIDER = {
    **dict.fromkeys(["smallint", "integer", "bigint"], "numeric"),
    "json": "jsonb",
    "character": "bpchar",
    "bit": "bit varying",
}
_WITHOUT_ORDER = {"xml", "jsonpath", "point", "line", "lseg", "box", "path", "polygon", "circle"}


class _Row(NamedTuple):
    rank: int  # the same for rows that are equal
    texts: TextRow


def expected_shape(result: Mapping[str, str]) -> Shape:
    """The result's types without their sizes, so that reading an expected value rounds nothing."""
    return Shape({name: _widened(type_) for name, type_ in result.items()}, is_complete=True)


async def compare(
    session: Session,
    table: str,
    result: str,
    types: Mapping[str, str],
    expected: Rows,
    *,
    is_ordered: bool,
) -> Difference | None:
    """`result` is what follows FROM, and has the `types`."""
    names = [it.name for it in expected.columns] if expected.texts else [*types]
    got, wanted = await _ranked(session, result, types, expected, names)
    missing, unexpected = _without(wanted, got), _without(got, wanted)
    only_order = not (missing or unexpected)
    if only_order:
        moved = [pair for pair in zip(wanted, got, strict=True) if pair[0].rank != pair[1].rank]
        if not (is_ordered and moved):
            return None
        missing, unexpected = ([pair[side].texts for pair in moved] for side in (0, 1))
    return Difference(
        table=table,
        columns=[Column(name=name, type=types[name]) for name in names],
        missing=missing,
        unexpected=unexpected,
        only_order=only_order,
    )


async def _ranked(
    session: Session, result: str, types: Mapping[str, str], expected: Rows, names: Sequence[str]
) -> tuple[list[_Row], list[_Row]]:
    """The rows of both sides, each in its own order."""
    wide = [_widened(types[name]) for name in names]

    def side(values: Sequence[str]) -> str:
        texts = ", ".join(f"{value}::text" for value in values)
        keys = (
            f", {_comparable(*pair)} as k{n}"
            for n, pair in enumerate(zip(values, wide, strict=True))
        )
        return f"array[{texts}]::text[] as texts{''.join(keys)}"

    # Or a column that the test leaves out would not be computed, and could not fail.
    result = f"(with whole as materialized (select * from {result} result) table whole)"
    sides = (
        "select true as is_result, row_number() over () as place,"
        f" {side([f'result.{quote(name)}' for name in names])} from {result} result"
    )
    if expected.texts:
        values = [f"c{at}::{type_}" for at, type_ in enumerate(wide)]
        sides += f" union all select false, place, {side(values)} from {expected.relation}"
    order = ", ".join([*(f"k{n}" for n in range(len(names))), "true::int"])
    rows = await session.select(
        f"select is_result, dense_rank() over (order by {order}), texts"
        f" from ({sides}) sides order by place"
    )
    got, wanted = (
        [_Row(rank, tuple(texts)) for is_result, rank, texts in rows if is_result == which]
        for which in (True, False)
    )
    return got, wanted


def _without(rows: Sequence[_Row], others: Sequence[_Row]) -> list[TextRow]:
    """Each of the others takes away one equal row."""
    left, rest = Counter(row.rank for row in others), []
    for row in rows:
        left[row.rank] -= 1
        if left[row.rank] < 0:
            rest.append(row.texts)
    return rest


def _widened(type_: str) -> str:
    element = without_size(type_.partition(" collate ")[0]).removesuffix("[]")
    return _WIDER.get(element, element) + "[]" * ("[]" in type_)


def _comparable(value: str, type_: str) -> str:
    is_text = type_.removesuffix("[]") in _WITHOUT_ORDER
    return f"{value}::{type_}{'::text' if is_text else ''}"
