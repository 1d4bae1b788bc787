"""The rows of a REST answer. dlt takes whatever it does not understand for a page with none."""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from dlt.common.jsonpath import compile_path, find_values
from dlt.sources.helpers.rest_client import RESTClient
from dlt.sources.helpers.rest_client.paginators import BasePaginator, SinglePagePaginator
from jsonpath_ng import Child, Fields
from requests import Response

from rerail.schemas.errors import StepError

_extract_response = RESTClient.extract_response
_detect_data_selector = RESTClient.detect_data_selector
_detect_paginator = RESTClient.detect_paginator

_IF_MEANT = "If that is how its pages end, ignore it in `response_actions`."


def detected_selector(client: RESTClient, response: Response) -> str:
    """dlt would take a list of errors for the rows."""
    selector: str = _detect_data_selector(client, response)
    if selector == "errors" and (errors := response.json()["errors"]):
        raise _error("instead of", errors, "If those are the rows, set `data_selector`.")
    return selector


def detected_paginator(client: RESTClient, response: Response, rows: list[Any]) -> BasePaginator:
    """Where it finds no link to a next page, dlt would stop after the first."""
    paginator = _detect_paginator(client, response, rows)
    if isinstance(paginator, SinglePagePaginator) and rows not in ([], [response.json()]):
        raise StepError(
            "The API's answer does not tell whether more pages follow. Set the `paginator`, "
            'such as "header_link" or "offset", or "single_page" if there is only one.'
        )
    return paginator


def rows_of_page(client: RESTClient, response: Response, data_selector: str) -> list[Any]:
    response.raise_for_status()  # a response hook of the user's replaces dlt's own check
    rows: list[Any] = _extract_response(client, response, data_selector)
    if rows and b'"errors"' not in response.content:  # most pages need not be parsed again
        return rows
    body = response.json()
    fields = body if isinstance(body, dict) else {}
    errors = fields.get("errors")
    if not rows:
        if error := fields.get("error") or errors:
            raise _error("instead of", error, _IF_MEANT)
        _refuse_missed_rows(data_selector, body)
    elif errors and isinstance(errors, list) and rows not in ([body], errors):
        advice = "Rows or values may be missing. To load them as they are, take the errors out"
        raise _error("beside its", errors, f"{advice} in a hook under `response_actions`.")
    return rows


def _error(where: str, error: object, advice: str) -> StepError:
    return StepError(
        f"The API gave an error {where} rows: {json.dumps(error, default=str)}. {advice}"
    )


def _refuse_missed_rows(selector: str, body: object) -> None:
    """Some APIs leave an empty list out, so a key is only missed where something else has rows."""
    step = compile_path(selector)
    while isinstance(step, Child) and not step.left.find(body):
        step = step.left
    holders = [body]
    if isinstance(step, Child):
        holders, step = find_values(step.left, body), step.right
    if not isinstance(step, Fields) or any(step.find(it) for it in holders):
        return
    for holder in holders:
        keys = [key for key in holder if holder[key]] if isinstance(holder, dict) else []
        if found := get_close_matches(step.fields[0], keys, 1, 0.8) or [*_lists(holder, "")]:
            raise StepError(
                f"The `data_selector` {selector} finds nothing: where it looks for "
                f"{step.fields[0]}, the answer has {', '.join(found)}. Mend it. {_IF_MEANT}"
            )


def _lists(value: object, path: str) -> Iterator[str]:
    """The paths to those that hold objects."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _lists(part, f"{path}.{key}")
    elif isinstance(value, list) and any(isinstance(it, dict) for it in value):
        yield path.removeprefix(".") or "a list"
