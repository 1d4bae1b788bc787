"""The rows that `records` points at, within one JSON document or within each of several."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rerail.schemas.errors import StepError
from rerail.schemas.values import KeyPath
from rerail.workers.sources.json.scanner import DocumentError, Scanner
from rerail.workers.sources.places import Place, shown

Keys = tuple[str, ...]  # that lead from the top of a document to a value

_PIECE_BYTES = 1 << 20
_MOST_SEARCHED = 1000  # members of a document's objects, for the lists that an error may name
_MOST_NAMED = 5
_PLAIN_IN_YAML = re.compile(r"(?!(?i:true|false|null|yes|no|on|off)$)[A-Za-z_][\w.-]*")


def leads_to(records: KeyPath, keys: Keys) -> bool:
    """Whether the rows are at these keys, or below them. A dot may also be part of a key."""
    if isinstance(records, str):
        return f"{records}.".startswith(".".join([*keys, ""]))
    return records[: len(keys)] == keys


class Documents:
    def __init__(self, chunks: Iterator[bytes], start: Place, records: KeyPath) -> None:
        self._scanner = Scanner(chunks, start)
        self._records = records
        self._line = start.line  # that the array has reached
        self._comma = b""  # before the next list's rows
        self._closing = b"]"
        self._error: DocumentError | None = None
        # Of the present document.
        self._met: set[Keys] = set()
        self._found: Keys | None = None
        self._searched = 0
        self.lists: dict[Keys, bool] = {}  # its other ones, and whether each starts with an object

    def as_one_array(self) -> Iterator[bytes]:
        """All their rows, each on the line that it has in the file. Call `check` after the last."""
        text = bytearray(b"[")
        try:
            for piece in self._documents():
                text += piece
                if len(text) >= _PIECE_BYTES:
                    yield bytes(text)
                    text.clear()
        except DocumentError as error:
            self._error = error
        except RecursionError:
            self._error = DocumentError(self._scanner.place, "the JSON is nested too deeply.")
        yield bytes(text) + self._closing

    def check(self) -> None:
        """A broken row also upsets what is around it, so the rows' own errors come first."""
        if self._error:
            raise self._error.place.error(self._error.problem)

    def _documents(self) -> Iterator[bytes]:
        scanner = self._scanner
        is_array = scanner.peek() == b"["
        start = scanner.place
        for _ in scanner.elements() if is_array else scanner.values():
            scanner.peek()
            start, self._met, self._found = scanner.place, set(), None
            self._searched, self.lists = 0, {}
            yield from self._value(())
            if self._found is None:
                break
        if self._found is None:
            raise DocumentError(start, self._missing(is_array=is_array))
        if scanner.peek():
            raise DocumentError(scanner.place, "more follows the end of the array.")

    def _value(self, keys: Keys) -> Iterator[bytes]:
        scanner, is_on_the_way = self._scanner, leads_to(self._records, keys)
        mark = scanner.peek()
        self._searched += 1
        if is_on_the_way:
            self._refuse_repeated(keys)
        if mark == b"[" and self._records in (keys, ".".join(keys)):
            yield from self._rows(keys)
        elif mark == b"{" and (is_on_the_way or self._searched <= _MOST_SEARCHED):
            for key in scanner.members():
                yield from self._value((*keys, key))
        else:
            if mark == b"[" and keys and len(self.lists) < _MOST_SEARCHED:
                self.lists[keys] = scanner.starts_with_object()
            scanner.skip()

    def _refuse_repeated(self, keys: Keys) -> None:
        if keys in self._met:
            problem = f"the object has the key {shown(keys[-1])} twice. Keep one."
            raise DocumentError(self._scanner.place, problem)
        self._met.add(keys)

    def _rows(self, keys: Keys) -> Iterator[bytes]:
        scanner = self._scanner
        if self._found:
            either = " or ".join(f"`records: {_written(it)}`" for it in (self._found, keys))
            raise DocumentError(scanner.place, f"`records` fits two lists. Set {either}.")
        self._found = keys
        scanner.expect(b"[")
        if scanner.peek() not in (b"]", b""):
            yield self._comma + b"\n" * (scanner.place.line - self._line)
            yield from scanner.rest_of_list()
            self._line, self._comma = scanner.place.line, b","
            if not scanner.peek():
                self._closing = b""
        scanner.expect(b"]")

    def _missing(self, *, is_array: bool) -> str:
        problem = f"there is no list at {_written(self._records)}, which `records` names."
        if self.lists:
            return f"{problem} For another, set {settings(self.lists)}."
        if is_array:
            return f"{problem} If the array holds the rows, take `records` out."
        return f"{problem} Nor is there another."


def lists_of_objects(document: bytes, start: Place) -> list[Keys]:
    """Within an object, which need not be complete."""
    documents = Documents(iter([document]), start, ())
    with suppress(StepError):
        for _ in documents.as_one_array():
            pass
    return [keys for keys, has_objects in documents.lists.items() if has_objects]


def settings(lists: Iterable[Keys]) -> str:
    """Those that would load one of these lists, the outermost first."""
    paths = [".".join(keys) or keys for keys in sorted(lists, key=len)[:_MOST_NAMED]]
    return " or ".join(f"`records: {_written(path)}`" for path in paths)


def _written(records: KeyPath) -> str:
    if isinstance(records, str) and _PLAIN_IN_YAML.fullmatch(records):
        return records
    return json.dumps(records, ensure_ascii=False)
