"""Patterns of files, and what may be shown of them: no `${NAME}`'s value, and no credentials."""

import glob
import re
from fnmatch import fnmatchcase

from rerail.settings import VARIABLE, variable

WILDCARD = re.compile(r"[*?\[]")
ALL_BELOW = "**/*"  # what a folder stands for

_USER = re.compile(r"(?<=://)(?:[^/:]*:.*|[^/]*)@")
# Where a signed address has its signature. Outside the web, ? is a wildcard too.
_QUERY = re.compile(r"^(https?://[^?]*)\?.*|\?[^/]*=.*")


def with_values(pattern: str) -> str:
    """Values from the environment are taken literally."""
    return VARIABLE.sub(lambda found: glob.escape(variable(found[1])), pattern)


def folder_patterns(pattern: str) -> list[str]:
    """For the folders below its own that a pattern looks into."""
    parts = pattern.split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts) + (parts[-1] == "**"))]


def is_left_out(name: str, pattern: str) -> bool:
    """Writers mark with _ what is not data, as in _SUCCESS. Only a pattern's own _ matches it."""
    if "/_" not in f"/{name}":
        return False
    named = [part for part in pattern.split("/") if part.startswith("_")]
    *folders, last = name.split("/")
    marked = [it for it in (*(f for f in folders if "=" not in f), last) if it.startswith("_")]
    return not all(any(it == part or fnmatchcase(it, part) for part in named) for it in marked)


def concealed(found: str, pattern: str) -> str:
    """What the pattern matched, with each `${NAME}` back in place of its value."""
    written = {variable(found[1]): found[0] for found in VARIABLE.finditer(pattern)}
    if not written:
        return found
    values = "|".join(map(re.escape, sorted(written, key=len, reverse=True)))
    return re.sub(values, lambda value: written[value[0]], found)


def shown_pattern(pattern: str) -> str:
    return _QUERY.sub(r"\1", _USER.sub("", pattern)) if "://" in pattern else pattern
