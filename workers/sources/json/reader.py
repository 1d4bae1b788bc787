"""A JSON file as batches. Python loops over columns here, and C over rows."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

import msgspec

from rerail.schemas.definitions import Source
from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.sources.arrays import cleaned
from rerail.workers.sources.batches import Batch, Keep, record_batch
from rerail.workers.sources.edges.footer import check_footer
from rerail.workers.sources.json.blocks import AnyMembers, blocks
from rerail.workers.sources.json.lines import readable_lines
from rerail.workers.sources.json.objects import Block, keys_past_limit
from rerail.workers.sources.json.records import Documents, leads_to, lists_of_objects, settings
from rerail.workers.sources.names import column_names, hashed_name
from rerail.workers.sources.places import SetAside
from rerail.workers.sources.text import TableText

_MOST_CELLS = 1 << 20  # in a batch: objects that lack most keys make far more cells than bytes


def read_json(
    chunks: Iterable[bytes],
    file: str,
    source: Source,
    keep: Keep,
    set_aside: SetAside | None = None,
) -> Iterator[Batch]:
    text = TableText(chunks, file, source)
    names: dict[str, str] = {}
    rows, block = 0, None
    for members in _blocks_of_rows(text, source, set_aside):
        block = members.block
        _name_new_keys(members, names)
        if members.repeats_a_key():
            block.check()
        kept = {key: names[key] for key in members.keys if keep(names[key])}
        step = _MOST_CELLS // max(len(names), 1)
        for first in range(0, members.length, step):
            yield _batch(members, slice(first, min(first + step, members.length)), kept, source)
        rows += members.length
    if source.skip_footer:
        _check_footer(text, names, source)
    if not rows:
        yield Batch(record_batch({}, 0), text.start.at)
    elif rows == 1 and source.format == "json" and block and not block.in_array:
        _refuse_wrapped_rows(block)


def _blocks_of_rows(
    text: TableText, source: Source, set_aside: SetAside | None
) -> Iterator[AnyMembers]:
    chunks = text.chunks
    if set_aside and source.format == "jsonl":
        chunks = readable_lines(chunks, text.start, set_aside)
    if source.records:
        documents = Documents(chunks, text.start, source.records)
        yield from blocks(documents.as_one_array(), text.start)
        documents.check()
    else:
        yield from blocks(chunks, text.start)


def _name_new_keys(members: AnyMembers, names: dict[str, str]) -> None:
    """A key keeps its name to the end of the file, even if a later one clashes with it."""
    new = [key for key in members.keys if key not in names]
    if len(names) + len(new) > MAX_COLUMNS:
        row = members.first_row_with(new[MAX_COLUMNS - len(names)])
        raise keys_past_limit(members.block.place(0, row))
    if new:
        taken = set(names.values())
        for key, name in zip(new, column_names((*names, *new))[len(names) :], strict=True):
            names[key] = hashed_name(name, key) if name in taken else name


def _batch(members: AnyMembers, rows: slice, names: dict[str, str], source: Source) -> Batch:
    columns = dict(zip(names.values(), members.columns(names, rows), strict=True))
    values = {name: cleaned(column.values, source) for name, column in columns.items()}
    return Batch(
        record_batch(values, rows.stop - rows.start),
        partial(members.block.place, rows.start),
        types={name: column.types for name, column in columns.items()},
    )


def _check_footer(text: TableText, keys: Collection[str], source: Source) -> None:
    """An object is data if it is a page, or if at least half of its keys are the rows'."""
    for place, line in text.last_lines(source.skip_footer):
        if line.strip():
            own = _members(line)
            is_row = bool(own) and (not keys or 2 * sum(key in keys for key in own) >= len(own))
            if source.records:
                is_row = any(leads_to(source.records, (key,)) for key in own)
            check_footer(place, line.decode(errors="replace").strip(), source, is_like_a_row=is_row)
            return


def _members(value: bytes) -> dict[str, msgspec.Raw]:
    """None, unless it is an object."""
    try:
        return msgspec.json.decode(value, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError):
        return {}


def _refuse_wrapped_rows(only: Block) -> None:
    if lists := lists_of_objects(only.text, only.start):
        raise only.start.error(
            f"the file is one object around a list of objects. Set {settings(lists)} if those are "
            "the rows, or `format: jsonl` to load the object as one row."
        )
