"""The columns of a block whose objects are flat and differ only in their values, as most do.

The first object shows what is written between the values. If the same is written in all the
others, and each value is valid, then the block is valid, and nothing has to parse it.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.sources import arrays
from rerail.workers.sources.inference.plain import are_numbers
from rerail.workers.sources.json.columns import NUMBER, STRING, Cells, Column, Kinds, Values
from rerail.workers.sources.json.objects import Block
from rerail.workers.sources.json.outline import Offsets, string_edges

_PARTS = {b"space": rb"[ \t\r\n]*+", b"string": rb'"(?:[^"\\]++|\\.)*+"'}
_OPENING = re.compile(rb"%(space)b,?%(space)b\{" % _PARTS)
# A key and a value that is not nested, and all that follows up to the next key.
_MEMBER = re.compile(
    rb"(?P<label>%(space)b(?P<key>%(string)b):(?P<padding>%(space)b))(?:%(string)b|[\w.+-]++)"
    rb"(?P<after>%(space)b,|(?P<closing>%(space)b\})%(space)b,?%(space)b\{)" % _PARTS
)
_NUMBER = r"-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?"
_KEY = msgspec.json.Decoder(str)


class _Layout(NamedTuple):
    keys: list[str]
    leads: list[bytes]  # for each key, all from the value before to its own, such as `, "id": `
    paddings: list[int]  # how many bytes lie between each key's colon and its value
    first_value: int  # the offset of the block's first
    closing: bytes  # from an object's last value to its end


class UniformMembers(NamedTuple):
    """It offers what `Members` does, for objects that all have each key once."""

    block: Block
    length: int  # in objects
    by_key: dict[str, Column]

    @property
    def keys(self) -> Collection[str]:
        return self.by_key.keys()

    def first_row_with(self, _key: str) -> int:
        return 0

    def repeats_a_key(self) -> bool:
        return False

    def columns(self, keys: Collection[str], rows: slice) -> list[Column]:
        return [self.by_key[key].part(rows) for key in keys]


def uniform_members(block: Block) -> UniformMembers | None:
    """None if the block is not uniform, or not valid."""
    try:
        layout = _first_layout(block)
        if layout and (cells := _cells(block.text, layout)):
            columns = dict(zip(layout.keys, cells.columns(), strict=True))
            return UniformMembers(block, cells.kinds.shape[1], columns)
    except msgspec.DecodeError:  # a wrong escape
        pass
    return None


def _first_layout(block: Block) -> _Layout | None:
    """That of the first object, if it is flat and a second one follows it."""
    found = _OPENING.match(block.text)
    if not found or (b"," in found[0]) != (block.in_array and not block.is_first):
        return None
    members: list[re.Match[bytes]] = []
    while not (members and members[-1]["closing"]):
        if len(members) == MAX_COLUMNS or not (found := _MEMBER.match(block.text, found.end())):
            return None
        members.append(found)
    keys = [_KEY.decode(member["key"]) for member in members]
    if len(set(keys)) < len(keys) or (b"," in found["after"]) != block.in_array:
        return None
    # The first key follows the last value of the object before.
    leads = [members[number - 1]["after"] + it["label"] for number, it in enumerate(members)]
    paddings = [len(member["padding"]) for member in members]
    return _Layout(keys, leads, paddings, members[0].end("label"), found["closing"])


def _cells(text: bytes, layout: _Layout) -> Cells | None:
    is_edge = string_edges(text)
    if not (spans := _value_spans(text, is_edge, layout)):
        return None
    starts, stops = spans
    values = Values(text, starts, stops)
    if not (
        _are_whole_strings(is_edge, starts, stops, values.kinds)
        and _are_whole_words(text, starts, stops, values.kinds)
    ):
        return None
    by_row = np.arange(len(starts)).reshape(-1, len(layout.keys))
    cells = values.cells(by_row.T.copy())
    return cells if _are_valid(cells) else None


def _value_spans(
    text: bytes, is_edge: NDArray[np.bool_], layout: _Layout
) -> tuple[Offsets, Offsets] | None:
    """The starts and stops of whatever stands between the leads, if those are all in place."""
    width = len(layout.keys)
    key_ends = np.flatnonzero(is_edge[:-1] & (np.frombuffer(text, np.uint8)[1:] == ord(":")))
    rows, surplus = divmod(len(key_ends), width)
    if surplus or not text.endswith(layout.closing):
        return None
    starts = key_ends + np.tile(np.add(layout.paddings, len(b'":')), rows)
    lead_starts = starts - np.tile([*map(len, layout.leads)], rows)
    stops = np.append(lead_starts[1:], len(text) - len(layout.closing))
    if starts[0] != layout.first_value or not (starts < stops).all():
        return None
    for number, lead in enumerate(layout.leads):
        first = number or width  # no value comes before the block's first, so it has no lead
        if not _stands_at(text, lead, lead_starts[first::width]):
            return None
    return starts, stops


def _are_whole_strings(
    is_edge: NDArray[np.bool_], starts: Offsets, stops: Offsets, kinds: Kinds
) -> bool:
    """Each string ends where its span does, and no other quotes are left but the keys'."""
    is_string = kinds == STRING
    is_closed = is_edge.take(stops - 1) & (stops - starts > 1)
    quotes = 2 * (len(kinds) + np.count_nonzero(is_string))
    return bool((is_closed == is_string).all() and np.count_nonzero(is_edge) == quotes)


def _are_whole_words(text: bytes, starts: Offsets, stops: Offsets, kinds: Kinds) -> bool:
    """Whatever is neither a string nor a number is null, true or false."""
    others = np.flatnonzero((kinds != STRING) & (kinds != NUMBER))
    starts, stops = starts.take(others), stops.take(others)
    firsts = np.frombuffer(text, np.uint8).take(starts)
    starts_by_word = {
        word: starts[(firsts == word[0]) & (stops - starts == len(word))]
        for word in (b"null", b"true", b"false")
    }
    return sum(map(len, starts_by_word.values())) == len(others) and all(
        _stands_at(text, word, offsets) for word, offsets in starts_by_word.items()
    )


def _are_valid(cells: Cells) -> bool:
    """As to numbers, and to control characters, which a string must escape."""
    if np.frombuffer(arrays.characters(cells.texts), np.uint8).min(initial=0xFF) < ord(" "):
        return False
    numbers = cells.texts.filter(pa.array(cells.kinds.ravel() == NUMBER))
    return are_numbers(numbers) or arrays.first_mismatch(numbers, _NUMBER) is None


def _stands_at(text: bytes, part: bytes, offsets: Offsets) -> bool:
    # A view, not a copy: item n is the bytes from offset n on, as many as the part has.
    from_each_byte = np.ndarray(len(text) - len(part) + 1, f"V{len(part)}", text, strides=1)
    return from_each_byte[offsets].tobytes() == part * len(offsets)
