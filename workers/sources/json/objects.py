"""A block of JSON objects: checked in bulk, and parsed one by one only to find a line."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NoReturn

import msgspec
import numpy as np

from rerail.schemas.errors import StepError
from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.sources.json.outline import Outline
from rerail.workers.sources.places import Place, shown
from rerail.workers.sources.text import count_lines

_LONG_BYTES = 4 << 20
_GAP = re.compile(r"[ \t\r\n]*(,?)[ \t\r\n]*")
_SURROGATE = re.compile("[\\ud800-\\udfff]")
_DUMP = json.JSONEncoder(ensure_ascii=False).encode
_CHECKED_BYTES = 1 << 20


class _Key:
    """A type that msgspec does not know, so that it asks about each key."""


def keys_past_limit(place: Place) -> StepError:
    return place.error(f"the keys are past the limit of {MAX_COLUMNS:,} columns.")


class _Pairs(list[tuple[str, Any]]):
    """An object, with any repeated keys."""


def _refuse_constant(word: str) -> NoReturn:
    raise ValueError(f"{word} is not valid JSON. Write null, or put it in quotes.")


_ONE = json.JSONDecoder(
    object_pairs_hook=_Pairs, parse_int=str, parse_float=str, parse_constant=_refuse_constant
)


@dataclass(frozen=True)
class Block:
    start: Place
    text: bytes
    in_array: bool
    is_first: bool  # in an array, every other block starts with a comma

    def up_to(self, length: int) -> "Block":
        return Block(self.start, self.text[:length], self.in_array, self.is_first)

    def check_syntax(self, outline: Outline) -> None:
        """Raises unless the text is valid, and all its outermost values are objects."""
        try:
            if len(self.text) > _LONG_BYTES and len(outline.quotes) > 2 * MAX_COLUMNS:
                self._limit_keys()
            count = self._count(msgspec.Raw)
        except (msgspec.DecodeError, RecursionError) as error:
            self.check()
            raise self.start.error(f"from here on, {error}.") from None
        closings = np.frombuffer(self.text, np.uint8).take(outline.ends)
        if np.count_nonzero(closings == ord("}")) < count:
            self.check()

    def place(self, first: int, row: int) -> Place:
        """Of a row in the batch that starts at object `first`."""
        places, rest = self._found
        places += islice(rest, max(first + row + 1 - len(places), 0))
        return places[first + row]

    @cached_property
    def _found(self) -> tuple[list[Place], Iterator[Place]]:
        """The places that have been needed so far, and those after them."""
        return [], self._places()

    def check(self) -> None:
        """Raises at the first fault."""
        for _ in self._places():
            pass

    def check_beginning(self) -> None:
        """For an object that has not ended yet: is it long, or is it broken?"""
        text = self.text[:_CHECKED_BYTES].lstrip(b", \t\r\n")
        with suppress(RecursionError):
            try:
                msgspec.json.decode(text[: text.rfind(b"\n") + 1], type=msgspec.Raw)
            except msgspec.DecodeError as error:
                if "truncated" not in str(error):
                    self.check()

    def _count(self, row: Any, hook: Callable[[type, Any], Any] | None = None) -> int:
        """Of the outermost values, by decoding each as this type."""
        decoder = msgspec.json.Decoder(list[row] if self.in_array else row, dec_hook=hook)
        if not self.in_array:
            return len(decoder.decode_lines(self.text))
        if self.is_first:
            return len(decoder.decode(b"[%b]" % self.text))
        return len(decoder.decode(b"[{}%b]" % self.text)) - 1

    def _limit_keys(self) -> None:
        """While they are parsed: millions of them would take gigabytes."""
        keys = set()

        def count(_: type, key: str) -> _Key:
            keys.add(key)
            if len(keys) > MAX_COLUMNS:
                raise keys_past_limit(self.start)
            return _Key()

        self._count(dict[_Key, msgspec.Raw], count)

    def _places(self) -> Iterator[Place]:
        text, place, position = self.text.decode(errors="replace"), self.start, 0
        needs_comma = self.in_array and not self.is_first
        while (gap := _GAP.match(text, position)) and gap.end() < len(text):
            at_comma = place.below(count_lines(text[position : gap.start(1)].encode()))
            place = place.below(count_lines(gap[0].encode()))
            if self.in_array and text[gap.end()] == "]":
                raise place.error(
                    "a comma is left before the end of the array."
                    if gap[1]
                    else "more follows the end of the array. A file holds one array of objects."
                )
            if needs_comma and not gap[1]:
                raise place.error("a comma is missing.")
            if gap[1] and not needs_comma:
                raise at_comma.error("a comma is out of place.")
            position = _object_end(text, gap.end(), place)
            yield place.holding(text[gap.end() : position].encode())
            place = place.at(place.line + count_lines(text[gap.end() : position].encode()))
            needs_comma = self.in_array


def _object_end(text: str, start: int, place: Place) -> int:
    try:
        value, end = _ONE.raw_decode(text, start)
    except json.JSONDecodeError as error:
        if not text[error.pos :].strip():
            raise place.error("the object is never closed. Is the file complete?") from None
        line = place.line + count_lines(text[start : error.pos].encode())
        near = place.quote(text[error.pos : error.pos + 80].splitlines()[0] or "\n")
        within = f", in the object from line {place.line}" if line > place.line else ""
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise place.at(line).error(f"not valid JSON{within}. {cause} at {near}.") from None
    except ValueError as error:
        raise place.error(str(error)) from None
    except RecursionError:
        raise place.error("the JSON is nested too deeply.") from None
    if not isinstance(value, _Pairs):
        raise place.error(f'{place.quote(text[start:end])} is not an object, such as {{"id": 1}}.')
    if "\\u" in text[start:end] and (half := _SURROGATE.search(_DUMP(value))):
        raise place.error(f"\\u{ord(half[0]):x} is half of a character. Was a text cut short?")
    for key, count in Counter(key for key, _ in value).items():
        if count > 1:
            raise place.error(f"the object has the key {shown(key)} {count} times. Keep one.")
    return end
