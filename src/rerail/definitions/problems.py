"""Problems are collected, not raised, so that one pass reports all of them."""

import re
from collections.abc import Iterable

from rerail.schemas.errors import DefinitionError
from rerail.schemas.names import near_name
from rerail.schemas.selects import Place

MAX_BYTES = 20 * 1024 * 1024
MAX_STAGES = 50_000
_MAX_SUGGESTIONS = 50  # each one compares a name with every stage
_URL = re.compile(r"://\S*?(?=['\",.]*(?:\s|$))")  # any part of one may be a password or a token
_PASSWORD = re.compile(r"(?<=password=).*", re.IGNORECASE)  # quoting hides where it ends


class Problems:
    def __init__(self) -> None:
        self._found: set[tuple[str, int, str]] = set()
        self._bytes = 0
        self._suggestions = 0
        self.warnings: list[str] = []  # of what would be refused, if it had not been applied

    def add(self, place: Place, text: str) -> None:
        text = _PASSWORD.sub("***", _URL.sub("://***", text))
        self._found.add((place.file, place.line, text))

    def warn(self, place: Place, text: str) -> None:
        self.warnings.append(f"{place}: {text}")

    def near(self, name: str, full_names: Iterable[str], home: str) -> str:
        self._suggestions += 1
        return near_name(name, full_names, home) if self._suggestions <= _MAX_SUGGESTIONS else ""

    def count_bytes(self, size: int, place: Place) -> None:
        """Stop at once if the definitions have grown past their limit."""
        self._bytes += size
        if self._bytes > MAX_BYTES:
            self.add(place, "Definitions are limited to 20 MB, with aliases expanded.")
            self.raise_if_any()

    def raise_if_any(self) -> None:
        if self._found:
            raise DefinitionError(
                [f"{Place(file=f, line=line)}: {text}" for f, line, text in sorted(self._found)]
            )
