"""Cursor values that are text, in the order of what they mean. As text, "10" is before "9"."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from rerail.schemas.errors import StepError

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?"
    "|(nov|dec)(ember)?"
)
_DATE_WITH_YEAR_LAST = re.compile(
    rf"(?i)\d\d?[.-]\d\d?[.-]\d{{4}}\b|\d\d?/\d\d?/\d\d|([a-z]+,? )?(\d\d?[ -])?({_MONTH})[ -]\d"
)


def comparable(text: str, cursor: str) -> str:
    if meaning(text):
        return _CursorText(text)
    if _DATE_WITH_YEAR_LAST.match(text):
        raise StepError(
            f"The cursor {cursor} has dates such as {text!r}, which do not sort by time, so rows "
            "would be lost. Convert them with `add_map`, or the REST source's `processing_steps`."
        )
    return text


class _CursorText(str):
    """Compares as the time or number that it spells."""

    __hash__ = str.__hash__

    def _order(self, other: object) -> int:
        if not isinstance(other, str):
            raise TypeError(f"Text cannot be compared with {type(other).__name__}")
        first, second = meaning(self), meaning(other)
        if not (first and second and first[0] == second[0]):
            first, second = ("text", str(self)), ("text", str(other))
        return (first > second) - (first < second)

    def __lt__(self, other: str) -> bool:
        return self._order(other) < 0

    def __gt__(self, other: str) -> bool:
        return self._order(other) > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and not self._order(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def meaning(text: str) -> tuple[str, Any] | None:
    """Its kind and its value. Only values of one kind can be compared."""
    if _NUMBER.fullmatch(text):
        return "number", Decimal(text)
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        return "instant" if time.tzinfo else "local time", time
    return None
