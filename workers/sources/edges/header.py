"""A first row that would be taken for the header, or for data, and is not."""

import re
from collections.abc import Sequence

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.delimited.header import (
    Row,
    Sample,
    has_column_of_figures,
    is_figure,
    likely_header,
)
from rerail.workers.sources.names import plain_name
from rerail.workers.sources.places import Place

_DIGITS = re.compile(r"\d+")
_YEAR = re.compile(r"(19|20)\d\d")


def check_header(sample: Sample, names: Sequence[str], start: Place, source: Source) -> None:
    if not sample.rows or source.skip_rows is not None:
        return
    cells, line = sample.rows[0].cells, sample.rows[0].record.line
    if source.header and [plain_name(cell) for cell in cells] == list(names):
        raise start.at(line).error(
            f"this row repeats the names in `header`. Remove `header`, or set `skip_rows: {line}`."
        )
    if source.header:
        return
    if title := sample.doubted_title:
        raise _possible_title(start.at(title.record.line), line)
    if data := _data_among(cells, sample.rows[1].cells if len(sample.rows) > 1 else []):
        raise start.at(line).error(
            f"{start.quote(data)} looks like data, not a column's name. Give the names in "
            f"`header`, or set `skip_rows: {line - 1}` if this is the header."
        )
    likely = likely_header(sample.rows)
    if likely and likely.span <= len(cells) and _may_be_title(sample.rows, likely):
        raise _possible_title(start.at(line), likely.record.line)
    if fuller := _fuller_row(sample.rows):
        raise _possible_title(start.at(line), fuller.record.line)


def _possible_title(place: Place, header_line: int) -> StepError:
    return place.error(
        f"this may be a title. Set `skip_rows: {header_line - 1}` if the header is on "
        f"{place.unit} {header_line}, or `skip_rows: {place.line - 1}` if this is the header."
    )


def repeated_header_error(place: Place, header_line: int) -> StepError:
    return place.error(
        f"the header is repeated here, as when files are joined. Remove this {place.unit}, "
        f"or set `skip_rows: {header_line - 1}` if it is data."
    )


def _may_be_title(rows: Sequence[Row], header: Row) -> bool:
    """Of the first row: it is far shorter than a later one, or that one stands over figures."""
    return 2 * rows[0].span <= header.span or has_column_of_figures(rows[rows.index(header) + 1 :])


def _fuller_row(rows: Sequence[Row]) -> Row | None:
    """One that could be the header, and has twice as many values as the first has names.

    Below a blank line, one more value will do.
    """
    headings = rows[0].cells
    named = [place for place, heading in enumerate(headings) if heading]
    if not named:
        return None
    # A frame's index has no name, so the columns before the first name do not count.
    filled = [sum(map(bool, row.cells[named[0] : len(headings)])) for row in rows]
    fullest = rows[filled.index(max(filled))]
    is_set_apart = len(rows) > 1 and rows[0].next_line < rows[1].record.line
    enough = len(named) + 1 if is_set_apart else 2 * len(named)
    return fullest if max(filled) >= enough and not is_figure(fullest.cells[0]) else None


def _data_among(headings: Sequence[str], below: Sequence[str]) -> str | None:
    """A figure may head a column, as a year does, but not the first, nor one of its own kind."""
    if is_figure(headings[0]):
        return headings[0]
    for heading, value in zip(headings, below, strict=False):
        is_data = is_figure(heading) and not _YEAR.fullmatch(heading)
        if is_data and _DIGITS.sub("0", heading) == _DIGITS.sub("0", value):
            return heading
    return None
