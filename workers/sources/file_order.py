"""The order of files. Of two rows with one key, the later file's wins."""

import re
import sys

_DIGITS = re.compile(r"([0-9]+)")

NameKey = tuple[str, str]


def by_name(name: str) -> NameKey:
    """Numbers sort as numbers, so 9.csv comes before 10.csv. Packing a file does not move it."""
    pieces = _DIGITS.split(name.removesuffix(".gz"))
    # A longer number is the greater. All start with a digit, to sort among letters as digits do.
    pieces[1::2] = (f"0{len(it.lstrip('0')):04}{it.lstrip('0')}" for it in pieces[1::2])
    return "".join(pieces), name


def by_arrival(first_name: str, arrived: int | None) -> tuple[int, NameKey]:
    """What arrives now is last, and files that arrive together go by name."""
    return arrived or sys.maxsize, by_name(first_name)
