"""What a person confirms is what they saw.

A preview has a *basis*: numbers that stand for what it shows. A request that sends them back as
`confirmed` is refused if its own plan, made when it has its turn, has another.
"""

from collections.abc import Collection
from hashlib import sha256

from rerail.schemas.base import Model

CHANGED = "What it would do has changed since the preview. Look again."


class Preview(Model):
    refusal: str | None = None
    basis: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()


def fingerprint(*facts: object) -> tuple[int]:
    """The basis of a plan that no ids describe. It is small enough for any reader of JSON."""
    return (int.from_bytes(sha256(repr(facts).encode()).digest()[:6]),)


def has_changed(confirmed: Collection[int] | None, basis: Collection[int]) -> bool:
    return confirmed is not None and {*confirmed} != {*basis}
