"""What a task may return or save: JSON that comes back from PostgreSQL as it went in."""

import json
import os

from rerail.schemas.errors import StepError
from rerail.workers.hooks.masking import is_credential, printed_forms
from rerail.workers.hooks.protocol import MAX_VALUE_BYTES

_MAX_DEPTH = 100
_SHORTEST_SECRET = 16  # a shorter one may be a plain word, such as the password postgres


def check_storable(value: object, subject: str) -> None:
    try:
        _check_parts(value, _MAX_DEPTH)
        text = json.dumps(value, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise StepError(f"{subject} is not JSON that can be stored: {error}.") from None
    if len(text) > MAX_VALUE_BYTES:
        raise StepError(f"{subject} is over the limit of {MAX_VALUE_BYTES >> 20} MB.")
    for name, secret in os.environ.items():
        is_secret = len(secret) >= _SHORTEST_SECRET and is_credential(name, secret)
        forms = printed_forms(secret) if is_secret else ()
        if any(len(form) >= _SHORTEST_SECRET and form in text for form in forms):
            raise StepError(
                f"{subject} holds the value of {name}, and would be stored as it is. Leave that "
                "out, or rename the variable if it is no secret."
            )


def _check_parts(value: object, depth_left: int) -> None:
    if not depth_left:
        raise ValueError(f"it is nested more than {_MAX_DEPTH} deep")
    if isinstance(value, str) and b"\0" in value.encode():  # which raises on half a surrogate pair
        raise ValueError("it holds a NUL character")
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):  # it would come back as text, and not be found
                raise TypeError(f"the key {key!r:.80} is not a string")
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for part in value:
            _check_parts(part, depth_left - 1)
