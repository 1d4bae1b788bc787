"""Finding the delimiter and the header row, from the first records of a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError
from rerail.workers.sources.delimited.syntax import Record, field_text, syntax_of
from rerail.workers.sources.inference.placeholders import is_placeholder
from rerail.workers.sources.places import Place, shown
from rerail.workers.sources.text import count_lines

_DELIMITERS = ",;\t|"
SAMPLE_RECORDS = 40
_FIGURE = re.compile(r"[-+]?\.?\d[\d.,:/ TZ+-]*")


def is_figure(text: str) -> bool:
    """Whether it looks like a number or a date, and so not like a heading."""
    return _FIGURE.fullmatch(text) is not None


def are_figures(cells: Sequence[str | None]) -> bool:
    return any(cells) and all(is_figure(cell) for cell in cells if cell)


class Row:
    def __init__(self, record: Record, fields: list[bytes]) -> None:
        self.record = record
        self.fields = fields
        self.span = len(fields)  # less any empty fields at the end
        while self.span and not fields[self.span - 1].strip():
            self.span -= 1

    @property
    def cells(self) -> list[str]:
        return [field_text(field) for field in self.fields]

    @property
    def next_line(self) -> int:
        return self.record.line + count_lines(self.record.text)


@dataclass(frozen=True)
class Sample:
    """The first rows of the table, from its header on if it has one."""

    delimiter: str
    rows: Sequence[Row]
    doubted_title: Row | None = None  # the first line above them, unless those can only be titles

    @cached_property
    def fit(self) -> int:
        """How many rows the delimiter splits as it splits the first."""
        if not self.rows or len(self.rows[0].fields) == 1:
            return 0
        first = self.rows[0]
        return sum(
            row.span <= len(first.fields) and first.span <= len(row.fields) for row in self.rows
        )


def sample_table(text: bytes, start: Place, options: FileOptions) -> Sample:
    seek_titles = options.skip_rows is None and options.header is None
    present = options.delimiter or [d for d in _DELIMITERS if d.encode() in text]
    whole = [Sample(delimiter, _rows(text, start.line, delimiter)) for delimiter in present]
    samples = [below_titles(sample) for sample in whole] if seek_titles else whole
    if options.header:
        samples = [s for s in samples if s.rows and s.rows[0].span <= len(options.header)]
    best_fit = max((sample.fit for sample in samples), default=0)
    best = [sample for sample in samples if sample.fit == best_fit]
    if best_fit:
        return best[0] if len(best) == 1 else _by_format(best, start.file, options)

    if seek_titles and not options.delimiter:
        for sample in whole:
            _refuse_possible_title(sample, start.file, options)
    delimiter = options.delimiter or _lone_column_delimiter(options)
    return Sample(delimiter, _rows(text, start.line, delimiter))


def _rows(text: bytes, line: int, delimiter: str) -> list[Row]:
    syntax = syntax_of(delimiter, padded=True)
    records = islice(syntax.records(text, line), SAMPLE_RECORDS)
    return [Row(record, syntax.fields(record.text)) for record in records]


def below_titles(sample: Sample) -> Sample:
    """Without the rows above the header that look like titles."""
    rows = sample.rows
    index = _first_full_row(rows)
    if not index:
        return sample
    titles, header, body = rows[:index], rows[index], rows[index + 1 :]
    figures = [is_figure(cell) for cell in header.cells if cell]
    split_titles = sum(title.span > 1 for title in titles)
    is_set_apart = titles[-1].next_line < header.record.line
    if is_set_apart and not split_titles:
        is_header = not any(figures[:1])
    else:  # a title may hold a delimiter, but two such rows may be a table of their own
        are_titles = split_titles <= (1 if is_set_apart else 0)
        is_header = are_titles and not any(figures) and has_column_of_figures(body)
    if not is_header:
        return sample
    has_data = any(is_figure(cell) for title in titles for cell in title.cells)
    is_certain = not has_data and _cannot_be_a_row(header, body)
    return Sample(sample.delimiter, rows[index:], None if is_certain else titles[0])


def _cannot_be_a_row(header: Row, body: Sequence[Row]) -> bool:
    """It has a word of its own where most rows have a figure. Otherwise a title may head it."""
    for place, heading in enumerate(header.cells):
        below = [cell for row in body for cell in row.cells[place : place + 1] if cell]
        is_word = heading and not (
            _is_amount(heading) or is_placeholder(heading) or heading in below
        )
        if is_word and 2 * sum(map(_is_amount, below)) > len(below):
            return True
    return False


def _is_amount(text: str) -> bool:
    return is_figure(text.strip("$€£% "))


def _first_full_row(rows: Sequence[Row]) -> int:
    """The position of the first row that is as wide as the table."""
    if all(row.span <= rows[0].span for row in rows):
        return 0
    widths = Counter(len(row.fields) for row in rows if len(row.fields) > 1)
    if not widths:
        return 0
    usual = max(widths, key=lambda width: (widths[width], width))
    span = max(row.span for row in rows if len(row.fields) == usual)
    return next(index for index, row in enumerate(rows) if row.span >= span)


def likely_header(rows: Sequence[Row]) -> Row | None:
    """A row below the first that may be the true header."""
    index = _first_full_row(rows)
    return rows[index] if index and not any(map(is_figure, rows[index].cells)) else None


def header_of_other_width(rows: Sequence[Row]) -> Row | None:
    """A row that heads most of the others, which have its width and not the first row's."""
    widths = [len(row.fields) for row in rows]
    usual = max(widths, key=widths.count, default=0)
    header = rows[widths.index(usual)] if usual > 1 and usual != widths[0] else None
    return header if header and not is_figure(header.cells[0]) else None


def has_column_of_figures(rows: Sequence[Row]) -> bool:
    return any(map(are_figures, zip(*(row.cells for row in rows), strict=False)))


def _by_format(tied: Sequence[Sample], file: str, options: FileOptions) -> Sample:
    for sample in tied:
        if sample.delimiter == "\t" and options.format == "tsv":
            return sample
    raise _unclear_delimiter(tied, file)


def _unclear_delimiter(tied: Sequence[Sample], file: str) -> StepError:
    choices = " or ".join(shown(sample.delimiter) for sample in tied)
    return Place(file, tied[0].rows[0].record.line).error(
        f"the fields could be separated by {choices}. Set `delimiter`."
    )


def _refuse_possible_title(sample: Sample, file: str, options: FileOptions) -> None:
    """One column with a delimiter in every value reads just like a title above a table."""
    body = sample.rows[_first_full_row(sample.rows) :]
    widths = {len(row.fields) for row in body}
    if len(body) > 1 and len(widths) == 1 and widths != {1} and sample.delimiter != options.decimal:
        line = body[0].record.line
        raise Place(file, line).error(
            f"from here on {shown(sample.delimiter)} splits every row, but not the lines above. "
            f"If this is the header, set `skip_rows: {line - 1}`. If the file has one column, "
            "set `decimal`, or a `delimiter` that it does not hold."
        )


def _lone_column_delimiter(options: FileOptions) -> str:
    if options.format == "tsv":
        return "\t"
    return ";" if options.decimal == "," else ","
