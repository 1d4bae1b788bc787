"""Full names of definitions: their patterns, and the one that a mistyped name may mean."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase

CONSOLE_PROJECT = "console"  # holds what is made in the web console, and has no folder or schema


def is_from_console(full_name: str) -> bool:
    return full_name.startswith(f"{CONSOLE_PROJECT}.")


def is_pattern(exclusion: str) -> bool:
    return any(wildcard in exclusion for wildcard in "*?[")


def matching(exclusion: str, names: Collection[str]) -> list[str]:
    """Those of `names` that an exclusion, a full name or a pattern, stands for."""
    if is_pattern(exclusion):
        return [name for name in names if fnmatchcase(name, exclusion)]
    return [exclusion] if exclusion in names else []


def near_name(name: str, full_names: Iterable[str], home: str | None = None) -> str:
    """Like `suggestion`, but a shared project does not make two names alike.

    The answer is spelled as the project `home` would write it.
    """
    project, _, bare = name.lower().rpartition(".")
    preferred = f"{project or home}."
    by_bare_name: dict[str, str] = {}
    for full in full_names:
        other = full.partition(".")[2]
        if other not in by_bare_name or full.startswith(preferred):
            by_bare_name[other] = full
    for other in get_close_matches(bare, by_bare_name, n=1):
        return f" Did you mean {by_bare_name[other].removeprefix(f'{home}.')}?"
    return ""
