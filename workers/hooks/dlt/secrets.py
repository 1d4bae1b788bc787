"""Tells the worker each secret that dlt looks up, before the code that asked can print it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from dlt.common.configuration.container import Container
from dlt.common.configuration.specs.base_configuration import is_secret_hint
from dlt.common.configuration.utils import (
    ResolvedValueTrace,
    TraceLogContext,
    auto_cast,
    get_resolved_traces,
)

_WITH_SETTINGS = ("Environment Variables", "config.toml")  # other providers hold only secrets


@contextmanager
def reporting_secrets(report: Callable[[list[str]], None]) -> Iterator[None]:
    reported: set[str] = set()

    def log(trace: ResolvedValueTrace) -> None:
        is_secret = trace.provider_name not in _WITH_SETTINGS or is_secret_hint(trace.hint)
        if is_secret and (new := {*_texts(trace.value)} - reported):
            report([*new])
            reported.update(new)

    for earlier in get_resolved_traces().resolved_traces:  # as by another hook's import
        log(earlier)
    traces = TraceLogContext()
    traces.log = log
    with Container().injectable_context(traces):
        yield


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
        value = auto_cast(value) if value.lstrip().startswith("{") else None  # credentials as JSON
    if isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)
