"""Rows from another database straight into COPY."""

import re
from collections.abc import Sequence
from contextlib import aclosing, nullcontext

from rerail.storage.scratch import Scratch
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.database.upstream import F, Fetched, Upstream
from rerail.workers.sources.lossless import filling, refusal
from rerail.workers.sources.rejections import REJECTIONS


async def transfer(
    upstream: Upstream[F],
    fetched: Sequence[Fetched],
    rows: str,
    into: Scratch,
    rejects: Rejects | None = None,
) -> int:
    """Create the scratch table and fill it. `rows` is what follows FROM."""
    columns = [each.column for each in fetched]
    converted = [it.column.name for it in fetched if not it.is_exact or (rejects and it.advice)]
    form = "text" if converted else upstream.exact_format
    try:
        async with (
            into.reading_portable_text() if form == "text" else nullcontext(),
            filling(into, columns, converted, rejects),
            aclosing(upstream.chunks(fetched, rows, form)) as chunks,
        ):
            return await into.copy([column.name for column in columns], chunks, form)
    except REJECTIONS as error:
        place = re.search(r"\bcolumn (.+?): ", getattr(error, "context", None) or "")
        name = place[1] if place else None
        advice = next((it.advice for it in fetched if it.column.name == name), None)
        raise refusal(name, error, advice) from None
