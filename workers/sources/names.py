"""Column names, from the headings that people write."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from rerail.schemas.values import MAX_NAME_BYTES
from rerail.storage.tags import TYPES

_HASHED = re.compile(r"(.+)_[0-9a-f]{6}")
_RESERVED = {"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid", *TYPES}


@lru_cache(maxsize=16)  # the files of one source mostly share a header
def column_names(headings: tuple[str, ...]) -> Sequence[str]:
    """Distinct names. Where they clash, a name depends on its heading and not on its position."""
    headings = tuple(unicodedata.normalize("NFC", heading.strip()) for heading in headings)
    plain = [
        plain_name(heading) if heading else f"column_{position}"
        for position, heading in enumerate(headings, 1)
    ]
    spellings = Counter(name for name, _ in set(zip(plain, headings, strict=True)))
    names = [
        name
        if _fits(name) and (spellings[name] == 1 or name == heading)
        else hashed_name(name, heading)
        for name, heading in zip(plain, headings, strict=True)
    ]
    return _numbered(names)


def plain_name(heading: str) -> str:
    kept = (c if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in heading.lower())
    name = "_".join("".join(kept).split())
    return f"{name}_" if name in _RESERVED else name


def is_storable(name: str) -> bool:
    """Whether a table's column can have this name as it is."""
    return _fits(name) and name not in _RESERVED and not name.startswith("_rerail_")


def hashed_name(name: str, heading: str) -> str:
    return _suffixed(name or "column", hashlib.sha256(heading.encode()).hexdigest()[:6])


def renamed_by_clash(earlier: Collection[str], names: Collection[str]) -> str | None:
    """A name that is plain in one file, and hashed in the other since two headings share it."""
    for plain, hashed in (earlier, names), (names, earlier):
        stems = Counter(it[1] for name in {*hashed} - {*plain} if (it := _HASHED.fullmatch(name)))
        for stem, count in stems.items():
            if count > 1 and stem in plain and stem not in hashed:
                return str(stem)
    return None


def _fits(name: str) -> bool:
    return 0 < len(name.encode()) <= MAX_NAME_BYTES


def _suffixed(name: str, suffix: str) -> str:
    stem = name.encode()[: MAX_NAME_BYTES - len(suffix) - 1].decode(errors="ignore")
    return f"{stem}_{suffix}"


def _numbered(names: Sequence[str]) -> tuple[str, ...]:
    """Only position tells identical headings apart."""
    distinct: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in distinct or (number > 1 and candidate in names):
            number += 1
            candidate = _suffixed(name, str(number))
        distinct[candidate] = None
    return tuple(distinct)
