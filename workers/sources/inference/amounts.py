"""Currency and percent signs, which a declared number column reads and leaves out."""

from typing import Any

import pyarrow.compute as pc

from rerail.schemas.errors import StepError
from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts, replaced
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.places import Cell, shown

# Not any three capitals: 12 KGS and SKU 12 are no amounts.
_CODES = (
    "USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|TRY|RUB|UAH|INR|BRL|MXN|ZAR|"
    "KRW|SGD|HKD|TWD|THB|IDR|MYR|PHP|ILS|AED|SAR"
)
CURRENCY = rf"(?:[A-Z]{{0,2}}\$|[€£¥￥₹₩₽₺₪₫₴₦₱฿]|{_CODES}|kr\.?|zł|Kč|Ft)"
_SIGN = f"(?:{CURRENCY}|%)"
_SPACE = "[ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]?"
_PLUS_OR_MINUS = "[+\N{MINUS SIGN}-]"


def amount_pattern(unsigned: str) -> str:
    before, after = f"{CURRENCY}{_SPACE}", f"{_SPACE}{_SIGN}"
    signed = f"(?:{before}(?:{unsigned})|(?:{unsigned}){after})"
    negative = rf"(?:{_PLUS_OR_MINUS}(?:{unsigned})|\((?:{unsigned})\))"
    return rf"{_PLUS_OR_MINUS}?{signed}|\({signed}\)|{before}{negative}"


def without_signs(values: Texts) -> Texts:
    return replaced(values, _SIGN, "")


def in_hundredths(numbers: Texts, written: Texts) -> Texts:
    """Those that were `written` as percentages. The point is moved, so that no digit changes."""
    if b"%" not in arrays.characters(written):
        return numbers
    padded = replaced(numbers, r"^([-+]?)(\d*)\.?(\d*)$", r"\1000\2.\3")
    moved = replaced(padded, r"^([-+]?)0*(\d+)(\d\d)\.", r"\1\2.\3")
    return pc.if_else(pc.match_substring(written, "%"), moved, numbers)


class Signs:
    """A column keeps to one sign, since its numbers no longer show which they had."""

    def __init__(self, name: str, remembered: str | None) -> None:
        self._name = name
        self.sign = remembered

    def observe(self, values: Texts, batch: Batch) -> None:
        found: Any = pc.extract_regex(values, f"(?P<sign>{_SIGN})")
        signs = pc.struct_field(found, "sign")
        for sign in signs.drop_null().unique().to_pylist():
            self.sign = self.sign or sign
            if sign != self.sign:
                row = arrays.first(pc.equal(signs, sign)) or 0
                raise self._error(batch.cell(self._name, row))

    def _error(self, cell: Cell) -> StepError:
        return cell.error(
            f"has another sign than the {shown(self.sign or '')} of earlier amounts, and a number "
            f"would not show that. Mend it, or declare `columns: {{{self._name}: text}}`."
        )
