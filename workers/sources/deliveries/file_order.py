"""The order of files. Of two rows with one key, the later file's wins."""

import re

_DIGITS = re.compile(r"([0-9]+)")
_ENDING = re.compile(r"(\.[a-z]+)?(\.gz)?$", re.IGNORECASE)

NameKey = tuple[str, str]


def by_name(name: str) -> NameKey:
    """As people sort: orders.csv, orders-9.csv, orders-10.csv. Endings only break a tie."""
    return by_whole_name(_ENDING.sub("", name))[0], name.removesuffix(".gz")


def by_whole_name(name: str) -> NameKey:
    """Here orders-9.csv comes before orders.csv, as it does in a listing."""
    pieces = _DIGITS.split(name)
    # A longer number is the greater. All start with a digit, to sort among letters as digits do.
    pieces[1::2] = (f"0{len(it.lstrip('0')):04}{it.lstrip('0')}" for it in pieces[1::2])
    return "".join(pieces), name
