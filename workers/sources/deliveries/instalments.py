"""Reads merged files again, so that the rows which a file gained as it grew win what they won then.

For as long as the winners are being picked, each earlier instalment goes by a number of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise

from rerail.postgres import Session
from rerail.schemas.definitions import Source
from rerail.storage import files
from rerail.storage.arrival import Part
from rerail.storage.tags import FILE
from rerail.workers.sources.deliveries.selection import Instalment, Selection, Wanted, place_of
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.files import extract_files
from rerail.workers.writes.keys import one_row_per_key

_SPARE_NUMBERS = 1 << 30


async def extract_again(
    dataset: int, source: Source, selection: Selection, asked: Asked
) -> Extraction:
    """All the rows of these files, of which the dataset may have loaded some."""
    selection = await _with_instalments(asked.scratch.session, dataset, selection)
    extraction = await extract_files(source, selection, asked)
    return await _with_winners_picked(source, selection, asked, extraction)


async def _with_instalments(session: Session, dataset: int, selection: Selection) -> Selection:
    grown = [it.number for it in selection.wanted if it.rows_before]
    if not grown:
        return selection
    growth, spare = await files.growth(session, dataset, grown), count(_SPARE_NUMBERS)
    wanted = [
        replace(it, instalments=[*_earlier(it, growth.get(it.number, ()), spare)])
        if it.rows_before
        else it
        for it in selection.wanted
    ]
    return replace(selection, wanted=wanted)


def _earlier(
    wanted: Wanted, growth: Sequence[Sequence[int]], spare: Iterator[int]
) -> Iterator[Instalment]:
    """What arrived from a row on takes the place of all that had arrived from there before."""
    standing: list[Sequence[int]] = []
    for arrival in (*growth, (wanted.rows_before, 0)):
        while standing and standing[-1][0] >= arrival[0]:
            standing.pop()
        standing.append(arrival)
    for (_, arrived), (end, _) in pairwise(standing):
        yield Instalment(end, next(spare), arrived)


async def _with_winners_picked(
    source: Source, selection: Selection, asked: Asked, extraction: Extraction
) -> Extraction:
    """Leave one row for each key, with the number of its file."""
    wanted, scratch = selection.wanted, asked.scratch
    owners = {part.number: it.number for it in wanted for part in it.instalments}
    if not (owners and extraction.columns):
        return extraction
    places = {it.number: place_of(source, it.first_name, it.arrived) for it in wanted} | {
        part.number: place_of(source, it.first_name, part.arrived)
        for it in wanted
        for part in it.instalments
    }
    ranks = {number: rank for rank, number in enumerate(sorted(places, key=places.__getitem__), 1)}
    arrival = replace(extraction.arrival(source, asked), precedence=files.looked_up(ranks, FILE))
    renumbered = [asked.rejects.scratch] if asked.rejects else []
    if source.table_strategy == "scd2":  # which keeps all rows, and takes them part by part
        earlier = (
            Part(part.number, it.number, part.arrived) for it in wanted for part in it.instalments
        )
        parts = sorted((*extraction.parts, *earlier), key=lambda part: ranks[part.number])
        extraction = replace(extraction, parts=(*parts,), precedence=arrival.precedence)
    else:
        await one_row_per_key(scratch, arrival, source.key, source.latest_by)
        renumbered.append(scratch)
    for table in renumbered:
        await scratch.session.execute(
            f"update {table.name} set {FILE} = {files.looked_up(owners, FILE)}"
            f" where {FILE} >= {_SPARE_NUMBERS}"
        )
    return replace(extraction, rows=arrival.rows)
