"""Where dlt, left to itself, would lose a row or a digit without a word."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import partialmethod
from importlib import import_module
from typing import Any

from dlt.sources.helpers.rest_client import RESTClient
from requests import Response

from rerail.schemas.errors import StepError
from rerail.workers.hooks.dlt.row_filters import DictFilter, FrameFilter

_extract_response = RESTClient.extract_response


@contextmanager
def corrected() -> Iterator[None]:
    """They are taken back afterwards, since the process goes on to serve other hooks."""
    incremental = import_module("dlt.extract.incremental")
    with (
        _replaced(Response, "json", partialmethod(Response.json, parse_float=_exact_number)),
        _replaced(RESTClient, "extract_response", _rows_of_page),
        _replaced(incremental, "JsonIncremental", DictFilter),
        _replaced(incremental, "ArrowIncremental", FrameFilter),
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


def _rows_of_page(client: RESTClient, response: Response, data_selector: str) -> list[Any]:
    """dlt takes an error for a page with no rows, and so for the last one."""
    response.raise_for_status()  # a response hook of the user's replaces dlt's own check
    rows: list[Any] = _extract_response(client, response, data_selector)
    body = None if rows else response.json()
    if isinstance(body, dict) and (error := body.get("error") or body.get("errors")):
        raise StepError(
            f"The API gave an error instead of rows: {json.dumps(error, default=str)}. If that is "
            "how its pages end, ignore it in `response_actions`."
        )
    return rows
