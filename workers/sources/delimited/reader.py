"""A CSV or TSV file as batches of text columns."""

from collections.abc import Iterable, Iterator
from itertools import chain

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.batches import Batch, Keep
from rerail.workers.sources.delimited.blocks import blocks
from rerail.workers.sources.delimited.layout import STAND_IN, find_layout
from rerail.workers.sources.delimited.parser import Parser
from rerail.workers.sources.edges.rows import Line
from rerail.workers.sources.edges.watch import Edges
from rerail.workers.sources.places import Place, SetAside, shown
from rerail.workers.sources.text import (
    TableText,
    at_least,
    count_lines,
    without_first_lines,
)

_SAMPLE_BYTES = 1 << 19


def read_delimited(
    chunks: Iterable[bytes],
    file: str,
    source: Source,
    keep: Keep,
    set_aside: SetAside | None = None,
) -> Iterator[Batch]:
    text = TableText(chunks, file, source)
    if not source.delimiter or source.delimiter.isascii():
        yield from _batches(text, text.chunks, source, keep, set_aside)
        return
    try:
        stood_in = _with_stand_in(text.chunks, source.delimiter, text.start)
        yield from _batches(text, stood_in, source, keep, set_aside)
    except StepError as error:
        raise StepError(str(error).replace(shown(STAND_IN)[1:-1], source.delimiter)) from None


def _with_stand_in(chunks: Iterable[bytes], delimiter: str, start: Place) -> Iterator[bytes]:
    for chunk in chunks:
        before, found, _ = chunk.partition(STAND_IN.encode())
        start = start.below(count_lines(before))
        if found:
            raise start.error("byte 01 cannot be read beside a `delimiter` that is not ASCII.")
        yield chunk.replace(delimiter.encode(), STAND_IN.encode())


def _batches(
    text: TableText, chunks: Iterator[bytes], source: Source, keep: Keep, set_aside: SetAside | None
) -> Iterator[Batch]:
    start = text.start
    beginning = at_least(_SAMPLE_BYTES, chunks)
    layout = find_layout(beginning, start, source)
    body = without_first_lines(chain([beginning], chunks), layout.first_line - start.line)
    parser = Parser(layout, start, source, keep, set_aside)

    def last_lines(count: int) -> list[Line]:
        return [Line(place, parser.cells(line)) for place, line in text.last_lines(count)]

    batches = parser.batches(blocks(body, layout.syntax, start.at(layout.first_line), set_aside))
    for batch in Edges(layout.names, source, last_lines).watch(batches):
        yield batch.only(keep)
