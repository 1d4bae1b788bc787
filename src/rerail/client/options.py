"""The keyword arguments that several methods of `Client` share."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import TypedDict

Moment = str | date | int  # a bound of a window
Length = str | timedelta | int


class CommonOptions(TypedDict, total=False):
    track: str | None
    idempotency_key: str | None
    reason: str | None


class ConfirmedOptions(TypedDict, total=False):
    confirmed: Sequence[int] | None  # the `basis` of the preview that a person saw
    idempotency_key: str | None
    reason: str | None


class RunOptions(CommonOptions, total=False):
    branch: str | None
    roots: Sequence[str]
    exclude: Sequence[str]
    upstream: bool
    params: Mapping[str, str] | None


class RollbackOptions(ConfirmedOptions, total=False):
    track: str | None
    execution: int | None
    branch: str | None
    children: bool
    cascade: bool
    pause: bool
    to: datetime | None


class RetractOptions(ConfirmedOptions, total=False):
    track: str | None
    file: str | None
    execution: int | None
    accept: Sequence[str]
