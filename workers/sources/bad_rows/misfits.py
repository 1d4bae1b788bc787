"""Takes the rows out of a batch that have a value which its column cannot hold."""

import json
from itertools import filterfalse
from typing import NamedTuple

from rerail.schemas.definitions import Source
from rerail.storage.tags import FILE
from rerail.workers.sources.arrays import texts
from rerail.workers.sources.bad_rows.rejects import Reject
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.table import TableTyping
from rerail.workers.sources.places import shown


class Sifted(NamedTuple):
    batch: Batch
    rejects: list[Reject]


def sifted(batch: Batch, typing: TableTyping, source: Source, *, tells: bool) -> Sifted:
    """Unless it `tells` of them, the bad rows are only left out."""
    misfits = {
        row: (name, kind) for name, kind, rows in reversed([*typing.misfits(batch)]) for row in rows
    }
    if not misfits:
        return Sifted(batch, [])
    rejects: list[Reject] = []
    for row, (name, kind) in sorted(misfits.items()) if tells else ():
        value = texts(batch.rows[row : row + 1], name)[0].as_py()
        reason = f"Column {name}: {shown(value)} does not fit {kind}."
        rejects.append(reject(batch, row, reason, source))
    return Sifted(batch.take([*filterfalse(misfits.__contains__, range(len(batch)))]), rejects)


def reject(batch: Batch, row: int, reason: str, source: Source) -> Reject:
    alone = batch.rows[row : row + 1]
    cells = {name: texts(alone, name)[0].as_py() for name in alone.schema.names}
    number, place = abs(int(cells.pop(FILE))), batch.place(row)
    # The line as it was written has the excluded columns too.
    as_written = None if source.exclude_columns else place.text
    text = as_written or json.dumps(cells, ensure_ascii=False)
    return Reject(place.file, place.line, reason, text, number, [*map(cells.get, source.key)])
