"""Tracebacks as their author would want them: short file names, and none of Rerail's frames."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException

from rerail.schemas.errors import StepError, UnreachableError

_MACHINERY = ("rerail", "rerail.coordinator", "rerail.schemas", "rerail.workers")
_LIBRARIES_MACHINERY = ("asyncio", "dlt", "importlib")
_DUMPED_FRAME = re.compile(r'^  File "(.+)", line (\d+) in (.+)$', re.MULTILINE)


def of_exception(error: BaseException, code: Path) -> str:
    report = TracebackException.from_exception(error)
    _prune(report)
    if (
        isinstance(error, StepError | UnreachableError) and not report.stack
    ):  # Rerail's own complaint
        return str(error)
    return "".join(report.format()).replace(f"{code}{os.sep}", "").rstrip()


def of_dump(dump: str, code: Path, sources: Mapping[str, str]) -> str:
    """The stack that faulthandler wrote; nothing, if none of the project's code was in it."""

    def summary(path: str, number: str, function: str) -> FrameSummary:
        name = path.removeprefix(f"{code}{os.sep}")
        # The files are gone by now. The line of any other file is read from the disk.
        lines = dict(enumerate(sources.get(name, "").split("\n"), start=1))
        return FrameSummary(name, int(number), function, line=lines.get(int(number)) or None)

    stack = _own(summary(*found) for found in reversed(_DUMPED_FRAME.findall(dump)))
    if not any(frame.filename in sources for frame in stack):
        return ""
    return "".join(["Traceback (most recent call last):\n", *stack.format()])


def _prune(report: TracebackException) -> None:
    report.stack = _own(report.stack)
    for linked in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if linked:
            _prune(linked)


def _own(frames: Iterable[FrameSummary]) -> StackSummary:
    return StackSummary.from_list([f for f in frames if not f.filename.startswith(_hidden())])


@cache
def _hidden() -> tuple[str, ...]:
    specs = filter(None, map(find_spec, _MACHINERY + _LIBRARIES_MACHINERY))
    return ("<frozen ", *(f"{Path(spec.origin).parent}{os.sep}" for spec in specs if spec.origin))
