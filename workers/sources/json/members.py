"""The columns of any block of objects, found from its outline."""

from collections.abc import Collection
from functools import cached_property

import msgspec
import numpy as np

from rerail.workers.sources.json.columns import Column, Spans, Values
from rerail.workers.sources.json.objects import Block
from rerail.workers.sources.json.outline import Offsets, Outline

_SPACE = ord(" ")  # outside its strings, JSON has nothing but white space up to this character
_KEYS = msgspec.json.Decoder(list[str])


class Members:
    """The keys and values of all the block's objects, as one sequence."""

    def __init__(self, block: Block, outline: Outline) -> None:
        """Raises unless the block is valid."""
        block.check_syntax(outline)
        self.block = block
        self.length = len(outline.ends)  # in objects
        self._characters = np.frombuffer(block.text, np.uint8)

        # A key is a string that a colon follows.
        after_strings = self._past_spaces(outline.quotes[1::2] + 1, 1)
        is_key = self._characters.take(after_strings) == ord(":")
        key_starts, key_stops = outline.quotes.reshape(-1, 2).compress(is_key, axis=0).T
        self.keys, self._key_numbers = self._numbered_keys(key_starts + 1, key_stops)
        keys_before_end = key_starts.searchsorted(outline.ends)
        sizes = np.diff(keys_before_end, prepend=0)
        self._rows = np.repeat(np.arange(self.length), sizes)

        # A value reaches from its colon to the comma before the next key, or to its object's end.
        starts = self._past_spaces(after_strings.compress(is_key) + 1, 1)
        following = np.roll(key_starts, -1)
        following[keys_before_end[sizes > 0] - 1] = outline.ends[sizes > 0]
        lasts = self._past_spaces(following - 1, -1)
        lasts = self._past_spaces(lasts - (self._characters.take(lasts) == ord(",")), -1)
        self._values = Values(block.text, starts, lasts + 1)

    def first_row_with(self, key: str) -> int:
        return int(self._rows[(self._key_numbers == self.keys[key]).argmax()])

    def repeats_a_key(self) -> bool:
        cells = self._rows * len(self.keys) + self._key_numbers
        is_ascending = (np.diff(cells) > 0).all()  # as is usual, which saves the sort
        return not (is_ascending or np.diff(np.sort(cells)).all())

    def columns(self, keys: Collection[str], rows: slice) -> list[Column]:
        start, stop = self._rows.searchsorted([rows.start, rows.stop])
        # The members with other keys go to one more column, which is dropped.
        column_of_key = np.full(len(self.keys), len(keys))
        column_of_key[[self.keys[key] for key in keys]] = range(len(keys))
        columns = column_of_key.take(self._key_numbers[start:stop])
        members = np.full((len(keys) + 1, rows.stop - rows.start), -1)
        members[columns, self._rows[start:stop] - rows.start] = np.arange(start, stop)
        return self._values.cells(members[:-1]).columns()

    def _numbered_keys(self, starts: Offsets, stops: Offsets) -> tuple[dict[str, int], Offsets]:
        """The keys as they first come, and each member's. Escapes give a key several spellings."""
        written = Spans(self.block.text, starts, stops).take(np.arange(len(starts)))
        spellings = written.dictionary_encode()
        quoted = ",".join(f'"{spelling}"' for spelling in spellings.dictionary.to_pylist())
        keys: dict[str, int] = {}
        numbers = [keys.setdefault(key, len(keys)) for key in _KEYS.decode(f"[{quoted}]")]
        return keys, np.array(numbers, np.intp).take(spellings.indices.to_numpy())

    def _past_spaces(self, offsets: Offsets, step: int) -> Offsets:
        """From each offset, that of the nearest character that is no space, in one direction."""
        is_space = self._characters.take(offsets) <= _SPACE
        if not is_space.any():
            return offsets
        offsets = offsets + step * is_space  # most spaces come alone
        if (is_space := self._characters.take(offsets) <= _SPACE).any():
            edges = self._beside_spaces
            offsets[is_space] = edges[edges.searchsorted(offsets[is_space]) - (step < 0)]
        return offsets

    @cached_property
    def _beside_spaces(self) -> Offsets:
        """The offsets of the characters just before and just after each run of spaces."""
        is_space = self._characters <= _SPACE
        return np.flatnonzero(~is_space & (np.roll(is_space, 1) | np.roll(is_space, -1)))
