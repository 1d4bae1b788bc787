"""Patterns of files, and what may be shown of them: no `${NAME}`'s value, and no credentials."""

import glob
import re

from rerail.settings import VARIABLE, variable

WILDCARD = re.compile(r"[*?\[]")

_USER = re.compile(r"(?<=://)(?:[^/:]*:.*|[^/]*)@")
_QUERY = re.compile(r"\?[^/]*=.*")  # where a signed address has its signature


def with_values(pattern: str) -> str:
    """Values from the environment are taken literally."""
    return VARIABLE.sub(lambda found: glob.escape(variable(found[1])), pattern)


def concealed(found: str, pattern: str) -> str:
    """What the pattern matched, with each `${NAME}` back in place of its value."""
    written = {variable(found[1]): found[0] for found in VARIABLE.finditer(pattern)}
    if not written:
        return found
    values = "|".join(map(re.escape, sorted(written, key=len, reverse=True)))
    return re.sub(values, lambda value: written[value[0]], found)


def shown_pattern(pattern: str) -> str:
    return _QUERY.sub("", _USER.sub("", pattern)) if "://" in pattern else pattern
