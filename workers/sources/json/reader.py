"""A JSON file as batches. Python loops over columns here, and C over rows."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain, repeat
from typing import Any, cast

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import Source
from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.sources.arrays import Texts, characters, cleaned, first_mismatch, without_words
from rerail.workers.sources.batches import JSON_STRING, Batch, CellTypes, Keep, record_batch
from rerail.workers.sources.edges.footer import check_footer
from rerail.workers.sources.inference.numbers import BIGINT
from rerail.workers.sources.json.blocks import blocks
from rerail.workers.sources.json.lines import readable_lines
from rerail.workers.sources.json.objects import Block, Objects, keys_past_limit
from rerail.workers.sources.json.records import Documents, leads_to, lists_of_objects, settings
from rerail.workers.sources.names import column_names, hashed_name
from rerail.workers.sources.places import Place, SetAside
from rerail.workers.sources.text import TableText

_TYPE_BY_FIRST_CHARACTER = {
    '"': JSON_STRING,
    **dict.fromkeys("{[", "jsonb"),
    **dict.fromkeys("tf", "boolean"),
    **dict.fromkeys("-0123456789", "numeric"),
}
_MOST_CELLS = 1 << 20  # in a batch: objects that lack most keys make far more cells than bytes
_STRINGS = msgspec.json.Decoder(str)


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
    for block in _blocks_of_rows(text, source, set_aside):
        objects = block.objects()
        keys = dict.fromkeys(chain.from_iterable(objects))
        _name_new_keys(keys, names, block, objects)
        _refuse_repeated_keys(block, objects)
        kept = {key: names[key] for key in keys if keep(names[key])}
        step = _MOST_CELLS // max(len(names), 1)
        for first in range(0, len(objects), step):
            yield _batch(objects[first : first + step], kept, partial(block.place, first), source)
        rows += len(objects)
    if source.skip_footer:
        _check_footer(text, names, source)
    if not rows:
        yield Batch(record_batch({}, 0), text.start.at)
    elif rows == 1 and source.format == "json" and block and not block.in_array:
        _refuse_wrapped_rows(block)


def _blocks_of_rows(text: TableText, source: Source, set_aside: SetAside | None) -> Iterator[Block]:
    chunks = text.chunks
    if set_aside and source.format == "jsonl":
        chunks = readable_lines(chunks, text.start, set_aside)
    if source.records:
        documents = Documents(chunks, text.start, source.records)
        yield from blocks(documents.as_one_array(), text.start)
        documents.check()
    else:
        yield from blocks(chunks, text.start)


def _name_new_keys(
    keys: Iterable[str], names: dict[str, str], block: Block, objects: Objects
) -> None:
    """A key keeps its name to the end of the file, even if a later one clashes with it."""
    new = [key for key in keys if key not in names]
    if len(names) + len(new) > MAX_COLUMNS:
        surplus = new[MAX_COLUMNS - len(names)]
        row = next(row for row, values in enumerate(objects) if surplus in values)
        raise keys_past_limit(block.place(0, row))
    if new:
        taken = set(names.values())
        for key, name in zip(new, column_names((*names, *new))[len(names) :], strict=True):
            names[key] = hashed_name(name, key) if name in taken else name


def _refuse_repeated_keys(block: Block, objects: Objects) -> None:
    """Of a repeated key only the last value was kept, which leaves a colon unaccounted for."""
    if msgspec.json.encode(objects).count(b":") != block.text.count(b":"):
        block.check()


def _batch(
    objects: Objects, names: dict[str, str], place: Callable[[int], Place], source: Source
) -> Batch:
    columns, types = {}, {}
    for key, name in names.items():
        values, types[name] = _column(objects, key)
        columns[name] = cleaned(values, source)
    return Batch(record_batch(columns, len(objects)), place, types=types)


def _column(objects: Objects, key: str) -> tuple[Texts, CellTypes]:
    raw: Any = map(dict.get, objects, repeat(key), repeat(b"null"))
    written = b"\0".join(raw)  # valid JSON holds no NUL
    split: Any = pc.split_pattern(pa.array([written]), "\0")
    values = without_words(split.flatten().view(pa.string()), ("null",))
    firsts = _cut(values, 0, 1).dictionary_encode()
    kinds = [_TYPE_BY_FIRST_CHARACTER[str(first)] for first in firsts.dictionary]
    if len(set(kinds)) > 1:
        types: Any = pa.array(kinds).take(firsts.indices)
        numbers = values.filter(pc.equal(types, pa.scalar("numeric")))
        types = pc.replace_substring(types, "numeric", _number_type(numbers))
        is_string = pc.equal(types, pa.scalar(JSON_STRING))
        strings = _unquoted(cast(Texts, pc.if_else(is_string, values, None)))
        return pc.coalesce(strings, values), types
    if kinds[:1] == ["numeric"]:
        return values, _number_type(values)
    if kinds == [JSON_STRING] or not kinds:
        return _unquoted(values), JSON_STRING
    return values, kinds[0]


def _number_type(numbers: Texts) -> str:
    return "bigint" if first_mismatch(numbers, BIGINT) is None else "numeric"


def _unquoted(strings: Texts) -> Texts:
    unquoted = _cut(strings, 1, -1)
    if b"\\" not in characters(strings):
        return unquoted
    is_escaped: Any = pc.match_substring(strings, "\\").fill_null(False)
    escaped = cast(list[str], strings.filter(is_escaped).to_pylist())
    texts = pa.array(_STRINGS.decode_lines("\n".join(escaped)), pa.string())
    return cast(Texts, pc.replace_with_mask(unquoted, is_escaped, texts))


def _cut(values: Texts, start: int, stop: int) -> Texts:
    """By bytes, which is quicker. A JSON value starts and ends with an ASCII character."""
    return cast(Texts, pc.binary_slice(values.view(pa.binary()), start, stop).view(pa.string()))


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
