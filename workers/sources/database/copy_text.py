"""Reads COPY's text format back, for the few rows of a preview."""

import re

_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r"}


def decoded(lines: bytes) -> list[tuple[str | None, ...]]:
    return [tuple(map(_value, line.split("\t"))) for line in lines.decode().split("\n")[:-1]]


def _value(field: str) -> str | None:
    return None if field == r"\N" else _ESCAPE.sub(lambda it: _CONTROLS.get(it[1], it[1]), field)
