"""The `date_format` option: strptime's directives, applied to a whole column at once."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.errors import StepError
from rerail.workers.sources.arrays import Texts, replaced
from rerail.workers.sources.inference import calendar

_TIME_PARTS = {
    "H": calendar.HOUR,
    "I": calendar.HOUR_OF_12,
    "M": calendar.SIXTY,
    "S": calendar.SIXTY,
    "f": calendar.FRACTION,
    "p": calendar.HALF_OF_DAY,
    "z": calendar.ZONE,
    "a": "[A-Za-z]{3,9}",
}
_SYNONYMS = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%B": "%b", "%A": "%a", "%e": "%d", "%-": "%"}
_DIRECTIVE = re.compile("%(.)")
_AS_IN_STRPTIME = 1969
# Of the converted values. Spreadsheets, and people, mean the years before 1969 by these.
OF_EITHER_CENTURY = r"^20[56]"


class DateFormat:
    def __init__(self, written: str, earliest_year: int | None = None) -> None:
        self._earliest_year = earliest_year or _AS_IN_STRPTIME
        plain = _DIRECTIVE.sub(lambda found: _SYNONYMS.get(found[0], found[0]), written)
        self._pieces = _DIRECTIVE.split(plain)  # literal text and directives, by turns
        self.letters = "".join(self._pieces[1::2])
        if not _is_complete(self.letters):
            raise StepError(
                f"`date_format: {written}` is not valid. Write it as in %d/%m/%Y %H:%M, with a "
                "year (%Y %y) and a month (%m %b), and any of %d %a %H %I %p %M %S %f %z."
            )
        self.has_time = "H" in self.letters or "I" in self.letters
        self.guesses_century = "y" in self.letters and earliest_year is None
        self.has_zone = "z" in self.letters
        # Where digits run together, only their number shows where a part ends.
        zero = "0" if re.search("%[Yymd]%[YymdH]", plain) else "0?"
        self.pattern = calendar.existing_days(self._spelled, zero=zero)
        capturing = calendar.existing_days(self._capturing, zero=zero, loose=True)
        self._extractor = f"^{capturing}(?P<rest>[ T].*|)$"

    def convert(self, values: Texts) -> Texts:
        found: Any = pc.extract_regex(values, self._extractor)
        parts = {name: pc.struct_field(found, name) for name in (*self.letters, "rest")}
        if "y" in parts:
            years = [f"{self._earliest_year + (n - self._earliest_year) % 100}" for n in range(100)]
            parts["Y"] = pa.array(years).take(parts["y"].cast(pa.int8()))
        month = parts["m" if "m" in parts else "b"]
        pieces = [parts["Y"], "-", month, "-", parts.get("d", "1"), parts["rest"]]
        if self.has_time:
            hour = parts["H" if "H" in parts else "I"]
            pieces += [" ", hour, ":", parts.get("M", "00"), ":", parts.get("S", "00")]
            pieces += [".", parts.get("f", "0"), " ", parts.get("p", ""), " ", parts.get("z", "")]
        joined = pc.binary_join_element_wise(*pieces, "")  # type: ignore[call-overload, unused-ignore]
        return replaced(joined, r"^(\d+-\w+-\d+)T", r"\1 ")

    def _spelled(self, days: dict[str, str]) -> str:
        parts = _TIME_PARTS | days
        return "".join(
            parts[piece] if index % 2 else re.escape(piece)
            for index, piece in enumerate(self._pieces)
        )

    def _capturing(self, days: dict[str, str]) -> str:
        parts = days | _TIME_PARTS
        return self._spelled({letter: f"(?P<{letter}>{part})" for letter, part in parts.items()})


def _is_complete(letters: str) -> bool:
    def count(choices: str) -> int:
        return sum(map(letters.count, choices))

    return (
        set(letters) <= {*"Yymbd", *_TIME_PARTS}
        and len(set(letters)) == len(letters)
        and count("Yy") == count("mb") == 1
        and count("I") == count("p")
        and count("HI") == (1 if count("HIMSfz") else 0)
    )
