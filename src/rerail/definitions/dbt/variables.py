"""The `vars` of the key `dbt`, with the types that dbt's own `--vars` would give them."""

from contextlib import suppress

import yaml
from pydantic import JsonValue

from rerail.definitions.document import Text, Value


def typed(written: Value) -> JsonValue:
    if isinstance(written, dict):
        return {str(key): typed(it) for key, it in written.items()}
    if isinstance(written, list):
        return [*map(typed, written)]
    if isinstance(written, Text) and written.is_plain:
        with suppress(yaml.YAMLError, ValueError):
            if isinstance(value := yaml.safe_load(str(written)), bool | int | float | None):
                return value
    return written if written is None else str(written)
