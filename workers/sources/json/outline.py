"""Where the outermost values of JSON text end, and where the strings directly within them are."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.intp]

QUOTE = ord('"')
_SQUARE_TO_CURLY = 0x20  # the one bit in which [ and ] differ from { and }
_WINDOW_BYTES = 1 << 18  # an offset takes eight bytes, so a long row is outlined in parts


def without_escapes(text: bytes) -> bytes:
    """Of the same length, and each quote that is left opens or closes a string."""
    return text.replace(b"\\\\", b"..").replace(b'\\"', b"..") if b"\\" in text else text


def string_edges(text: bytes) -> NDArray[np.bool_]:
    """For each byte, whether it is a quote that opens or closes a string."""
    characters = np.frombuffer(text, np.uint8)
    is_quote: NDArray[np.bool_] = characters == QUOTE
    if b"\\" in text:
        is_backslash = characters == ord("\\")
        follows_backslash = is_quote[1:] & is_backslash[:-1]
        if (follows_backslash[1:] & is_backslash[:-2]).any():  # that may itself be escaped
            return np.equal(np.frombuffer(without_escapes(text), np.uint8), QUOTE)
        is_quote[1:] ^= follows_backslash
    return is_quote


class Outline(NamedTuple):
    ends: Offsets  # the brackets that close outermost values
    quotes: Offsets  # directly within those values; they open and close strings in turn

    @classmethod
    def of(cls, text: bytes) -> Self:
        """The text starts outside any string. It need not be valid, nor complete."""
        characters, is_edge = np.frombuffer(text, np.uint8), string_edges(text)
        ends, quotes = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        depth, was_in_string = 0, False
        for start in range(0, len(text), _WINDOW_BYTES):
            window = slice(start, start + _WINDOW_BYTES)
            curly = characters[window] | _SQUARE_TO_CURLY
            offsets = np.flatnonzero(is_edge[window] | (curly == ord("{")) | (curly == ord("}")))
            if not len(offsets):
                continue
            marks = curly.take(offsets)
            is_quote = marks == QUOTE
            in_string = np.logical_xor.accumulate(is_quote) ^ was_in_string
            steps = np.subtract(marks == ord("{"), marks == ord("}"), dtype=np.int8) * ~in_string
            depths = steps.cumsum(dtype=np.int32) + depth
            ends.append(offsets.compress((steps != 0) & (depths == 0)) + start)
            quotes.append(offsets.compress(is_quote & (depths == 1)) + start)
            depth, was_in_string = depths[-1], in_string[-1]
        all_ends, all_quotes = np.concatenate(ends), np.concatenate(quotes)
        return cls(all_ends, all_quotes[: all_quotes.searchsorted(all_ends.max(initial=0))])

    @property
    def length(self) -> int:
        """Of the text up to the end of its last whole value."""
        return int(self.ends.max(initial=-1)) + 1
