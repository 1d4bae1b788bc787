"""What a file source would load, found with no server."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Event

from rerail.schemas.definitions import BadRows, Source
from rerail.schemas.errors import StepError
from rerail.schemas.previews import Preview
from rerail.schemas.tables import Column
from rerail.storage.columns import require
from rerail.workers.sources.bad_rows.first_types import types_but_for_words
from rerail.workers.sources.bad_rows.misfits import sifted
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.deliveries.selection import Mode, Selector
from rerail.workers.sources.inference.dates import date_family, zero_padded
from rerail.workers.sources.inference.table import Plan, TableTyping
from rerail.workers.sources.preview.keys import KeyCheck
from rerail.workers.sources.preview.values import can_judge, has_nul, raise_if_unreadable
from rerail.workers.sources.reading import FileBatches
from rerail.workers.sources.type_names import full_name
from rerail.workers.writes.scd2.versioning import check_arriving, with_validity


def preview_files(source: Source, folder: Path, limit: int) -> Preview:
    """As a first run would: the types come from the whole of every file."""
    never = Event()
    mode: Mode = "newest" if source.reads_last_file else "all"
    selection = Selector(source, {}, never).select(folder, mode)
    batches = FileBatches(selection, source, (), never, tags=True)
    declared = {name: full_name(kind) for name, kind in source.columns.items()}
    typed = types_but_for_words(batches, source) if source.bad_rows else []
    batches.take_unread()  # they are counted below
    typing = TableTyping(source, declared, typed)
    first: list[Batch] = []
    total, bad, holds_nul = 0, 0, False
    for read in batches:
        batch = sifted(read, typing, source, tells=False).batch if source.bad_rows else read
        bad += len(read) - len(batch) + len(batches.take_unread())
        typing.observe(batch)
        if total < limit:
            first.append(batch.slice(0, limit - total))
        total += len(batch)
        holds_nul = holds_nul or has_nul(batch)
    plan = typing.plan()
    _require_named_columns(source, plan.columns)
    if source.bad_rows:  # what only the server would refuse is set aside too
        bad += len(batches.take_unread())
        _limit_bad_rows(source.bad_rows, bad, total)
    elif source.table_strategy != "layout":  # which loads no rows
        _check_rows(batches, source, plan, holds_nul=holds_nul)
    dates = {column.name for column in plan.columns if date_family(column.type)}
    rows = [
        tuple(zero_padded(text) if text and name in dates else text for name, text in row.items())
        for batch in first
        for row in plan.convert(batch).to_pylist()
    ]
    return Preview(
        columns=plan.columns, rows=rows, total=total, bad=bad, files=tuple(batches.records)
    )


def _key(source: Source) -> tuple[str, ...]:
    return () if source.table_strategy in ("append", "layout") else source.key


def _require_named_columns(source: Source, columns: Sequence[Column]) -> None:
    require("key", _key(source), columns)
    for option, name in ("latest_by", source.latest_by), ("deleted_when", source.deleted_when):
        require(option, [name] if name else [], columns)
    if source.table_strategy == "scd2":
        check_arriving(source, columns)
        require("track_columns", source.track_columns, columns)
        columns = with_validity(source, columns)
    require("indexes", [name for index in source.indexes for name in index], columns)


def _limit_bad_rows(setting: BadRows, bad: int, good: int) -> None:
    if bad and not setting.allows(bad, bad + good):
        raise StepError(
            f"{bad:,} of {bad + good:,} rows are bad, which is more than `bad_rows` allows. "
            "Preview the source without it to see the first."
        )


def _check_rows(batches: Iterable[Batch], source: Source, plan: Plan, *, holds_nul: bool) -> None:
    """As the server would. It takes a second reading, which most sources are spared."""
    keys = KeyCheck(source, plan) if _key(source) else None
    if keys or holds_nul or any(can_judge(column.type) for column in plan.columns):
        for batch in batches:
            raise_if_unreadable(batch, plan.convert(batch), plan.columns)
            if keys:
                keys.observe(batch)
    if keys:
        keys.refuse_ties()
