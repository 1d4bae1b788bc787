"""How one file is laid out: its syntax, its columns, and the line where its rows start."""

import re
from dataclasses import dataclass

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.sources.batches import Habits
from rerail.workers.sources.delimited.header import (
    Row,
    Sample,
    header_of_other_width,
    likely_header,
    sample_table,
)
from rerail.workers.sources.delimited.syntax import Syntax, syntax_of
from rerail.workers.sources.edges.header import check_header
from rerail.workers.sources.names import column_names
from rerail.workers.sources.places import Place

STAND_IN = "\x01"  # for a delimiter of several bytes: Arrow splits on one

_EXCEL_HINT = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    syntax: Syntax
    first_line: int  # below the header
    names: tuple[str, ...]
    unnamed: frozenset[str]  # such a column exists only if it holds values
    width: int  # fields in a row: more than there are names if rows end in a delimiter
    spaced: bool  # a space follows each delimiter
    habits: Habits
    header: bytes | None  # as written, if it is worth watching for a repeat of it
    header_line: int
    likely_header_line: int | None  # where the header may be, if rows turn out not to fit it


def find_layout(text: bytes, start: Place, source: Source) -> Layout:
    """`text` is the beginning of the file, after `skip_rows`."""
    if hint := _EXCEL_HINT.match(text):
        source = source.model_copy(update={"delimiter": source.delimiter or hint[1].decode()})
        text, start = text[hint.end() :], start.below(1)
    if source.delimiter == "\0":
        raise start.error("`delimiter` cannot be a NUL byte.")
    if source.delimiter and not source.delimiter.isascii():
        source = source.model_copy(update={"delimiter": STAND_IN})
    sample = sample_table(text, start, source)
    if source.header:
        headings, first_line, body = source.header, start.line, sample.rows
    elif sample.rows:
        header, body = sample.rows[0], sample.rows[1:]
        headings, first_line = tuple(header.cells), header.next_line
    else:
        raise _no_header(text, start)

    place = Place(start.file, sample.rows[0].record.line) if sample.rows else start
    _check_headings(headings, place)
    names = tuple(column_names(headings))
    check_header(sample, names, start, source)

    first = sample.rows[0] if sample.rows else None
    spaced = first is not None and not source.header and _is_spaced(first)
    is_guessed = source.skip_rows is None and not source.header
    likely = (
        likely_header(sample.rows) or header_of_other_width(sample.rows) if is_guessed else None
    )
    return Layout(
        syntax=syntax_of(sample.delimiter, padded=spaced or source.trim),
        first_line=first_line,
        names=names,
        unnamed=frozenset(name for name, text in zip(names, headings, strict=True) if not text),
        width=max(len(names), len(body[0].fields) if body and body[0].span <= len(names) else 0),
        spaced=spaced,
        habits=_habits(sample),
        header=first.record.text.rstrip() if first and is_guessed and len(names) > 1 else None,
        header_line=place.line,
        likely_header_line=likely.record.line if likely else None,
    )


def _check_headings(headings: tuple[str, ...], place: Place) -> None:
    if any("\0" in heading for heading in headings):
        raise place.error("the header holds a NUL byte. If the file is UTF-16, set `encoding`.")
    if sum(map(bool, headings)) > MAX_COLUMNS or len(headings) > 20 * MAX_COLUMNS:
        raise place.error(f"{len(headings):,} columns are past the limit of {MAX_COLUMNS:,}.")


def _no_header(text: bytes, start: Place) -> StepError:
    if not text.strip(b" \t\r\n,;|"):
        return start.error("there is no header row. If the file has none, set `header`.")
    return start.error(
        "the header cannot be read: its quotes do not match, or it is far too long. "
        "Check `delimiter` and `skip_rows`."
    )


def _is_spaced(header: Row) -> bool:
    later = header.fields[1 : header.span]
    return bool(later) and all(field.startswith(b" ") for field in later)


def _habits(sample: Sample) -> Habits:
    fields = sample.rows[0].fields[: sample.rows[0].span] if sample.rows else []
    return Habits(
        decimal_comma_likely=sample.delimiter == ";",
        quotes_nulls=all(field.lstrip().startswith(b'"') for field in fields),
    )
