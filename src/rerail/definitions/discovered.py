"""Discovered sources as YAML with comments, in which no name can be anything but text."""

import re
import textwrap
from collections.abc import Iterator

from pydantic import JsonValue

from rerail.schemas.discoveries import Discovery

_WIDTH = 90
_PLAIN = re.compile(r"[A-Za-z_][\w.]*|\d+[smhd]", re.ASCII)
_PLAIN_URL = re.compile(r"[a-z$][\w${}+:/.@?&=%-]*[\w}]", re.ASCII)
_NOT_TEXT = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"}  # to some YAML reader


def discovery_yaml(discovery: Discovery) -> str:
    return "".join(f"{line}\n" for line in _lines(discovery))


def _lines(discovery: Discovery) -> Iterator[str]:
    yield from _comment(" ".join(discovery.notes), indent=0)
    yield f"project: {_text(discovery.project)}"
    yield ""
    yield "sources:"
    for source in discovery.sources:
        yield f"  {_text(source.name)}:"
        yield from (f"    {_setting(*it)}" for it in source.settings.items())
        yield from _comment(" ".join(source.notes), indent=4)
        yield from (f"    # {_setting(*it)}" for it in source.suggested.items())
    for it in discovery.left_out:
        yield from _comment(f"{it.table} is left out: {it.reason}.", indent=2)


def _setting(key: str, value: JsonValue) -> str:
    if key in ("postgres", "database") and _PLAIN_URL.fullmatch(str(value)):
        return f"{key}: {value}"
    return f"{key}: {_value(value)}"


def _value(value: JsonValue) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_text(key)}: {_value(it)}' for key, it in value.items())}}}"
    return str(value).lower() if isinstance(value, bool) else _text(str(value))


def _text(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _NOT_TEXT:
        return text
    if text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    return '"' + _on_one_line(re.sub(r'["\\]', r"\\\g<0>", text)) + '"'


def _comment(text: str, indent: int) -> list[str]:
    start = " " * indent + "# "
    return textwrap.wrap(_on_one_line(text), _WIDTH, initial_indent=start, subsequent_indent=start)


def _on_one_line(text: str) -> str:
    """Python's escapes are YAML's too."""
    return "".join(it if it.isprintable() else it.encode("unicode_escape").decode() for it in text)
