"""Keeps the secrets that dlt looks up out of logs, errors and the state."""

import os
import re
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

from rerail.schemas.errors import StepError
from rerail.workers.hooks.masking import is_credential, printed_forms

# A plain "token" or "key" in a state mostly marks a page.
_KEY_OF_A_LOGIN = re.compile(r"(?i)((access|refresh|auth|api)_?token|api_?key|secret|password)$")
_WITH_SETTINGS = ("Environment Variables", "config.toml")  # other providers hold only secrets


@contextmanager
def reporting_secrets(report: Callable[[list[str]], None]) -> Iterator[dict[str, str]]:
    """Reports each before the code that asked can print it. Gives their names, by value."""
    reported: dict[str, str] = {}

    def log(trace: ResolvedValueTrace) -> None:
        is_secret = trace.provider_name not in _WITH_SETTINGS or is_secret_hint(trace.hint)
        if is_secret and (new := {*_texts(trace.value)} - reported.keys()):
            report([*new])
            reported.update(dict.fromkeys(new, trace.key))

    for earlier in get_resolved_traces().resolved_traces:  # as by another hook's import
        log(earlier)
    traces = TraceLogContext()
    traces.log = log
    with Container().injectable_context(traces):
        yield reported


def refuse_credentials(state: Mapping[str, object], looked_up: Mapping[str, str]) -> None:
    """The state goes into the ledger, and a rollback would bring back a token that is spent."""
    named = [*os.environ.items(), *((name, value) for value, name in looked_up.items())]
    forms = {form for it in named if is_credential(*it) for form in printed_forms(it[1])}
    for key, text in _keyed_texts("", state):
        if text and (_KEY_OF_A_LOGIN.search(key) or any(form in text for form in forms)):
            raise StepError(
                f"The resource's state has a secret under {key}, which would be stored as it is. "
                "Keep it elsewhere, and only the position in the state."
            )


def _keyed_texts(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, Mapping):
        for inner, part in value.items():
            yield from _keyed_texts(str(inner), part)
    elif isinstance(value, list | tuple) and key != "unique_hashes":
        for part in value:
            yield from _keyed_texts(key, part)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
        value = auto_cast(value) if value.lstrip().startswith("{") else None  # credentials as JSON
    if isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(part)
