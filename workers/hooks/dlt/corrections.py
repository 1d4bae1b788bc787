"""Where dlt, left to itself, would lose a row or a digit without a word."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import partial, partialmethod
from importlib import import_module

from dlt.sources.helpers.rest_client import RESTClient
from requests import Response

from rerail.workers.hooks.dlt.pages import detected_paginator, detected_selector, rows_of_page
from rerail.workers.hooks.dlt.row_filters import DictFilter, FrameFilter, HighestRowsOf


@contextmanager
def corrected(highest_of: HighestRowsOf) -> Iterator[None]:
    """They are taken back afterwards, since the process goes on to serve other hooks."""
    incremental = import_module("dlt.extract.incremental")
    with (
        _replaced(Response, "json", partialmethod(Response.json, parse_float=_exact_number)),
        _replaced(RESTClient, "extract_response", rows_of_page),
        _replaced(RESTClient, "detect_data_selector", detected_selector),
        _replaced(RESTClient, "detect_paginator", detected_paginator),
        _replaced(incremental, "JsonIncremental", partial(DictFilter, highest_of)),
        _replaced(incremental, "ArrowIncremental", partial(FrameFilter, highest_of)),
    ):
        yield


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _exact_number(text: str) -> float | Decimal:
    """A float as ever, unless that would be another number."""
    number = float(text)
    return (
        number
        if (short := repr(number)) == text or Decimal(short) == Decimal(text)
        else Decimal(text)
    )
