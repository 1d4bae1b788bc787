"""Prints a report for a person, or as JSON for a program."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rerail.cli.terminal import stdout
from rerail.cli.text import Line

Report = TypeVar("Report")


def print_report(report: Report, view: Callable[[Report], Iterable[Line]], as_json: bool) -> None:
    if as_json:
        print_json(report)
    else:
        stdout.print(view(report))


def print_json(report: object) -> None:
    """Models, or plain data that holds them. It is ASCII, and so safe on any terminal."""
    import json

    from pydantic_core import to_jsonable_python

    stdout.write(json.dumps(to_jsonable_python(report), indent=2) + "\n")
