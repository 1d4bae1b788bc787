"""A run's parameters, as a form or a query string gives them."""

from collections.abc import Iterable

from rerail.schemas.errors import UsageError


def parse_params(pairs: Iterable[str]) -> dict[str, str]:
    params = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"Write each parameter as KEY=VALUE, not {pair}.")
        params[key.strip()] = value
    return params
