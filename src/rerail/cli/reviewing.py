"""Shows what a command would change: in place of doing it, or before it asks."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from rerail.cli.output import print_report
from rerail.cli.terminal import can_ask, confirm, stderr
from rerail.cli.text import Line
from rerail.schemas.errors import RefusedError, RerailError

if TYPE_CHECKING:
    from rerail.schemas.confirmations import Preview

Shown = TypeVar("Shown", bound="Preview")


async def review(
    look: Callable[[], Awaitable[Shown]],
    view: Callable[[Shown], Iterable[Line]],
    *,
    question: str,
    if_declined: str,
    dry_run: bool,
    yes: bool,
    as_json: bool,
) -> tuple[int, ...] | None:
    """The basis of the preview, if one was shown. Raises on a refusal, or if the person says no."""
    if not dry_run and (yes or not can_ask()):
        return None
    preview = await look()
    if dry_run:
        print_report(preview, view, as_json)
    if preview.refusal:
        raise RefusedError(preview.refusal)
    if not dry_run:
        stderr.print([*view(preview), []])
        if not await confirm(question):
            raise RerailError(if_declined)
    return preview.basis
