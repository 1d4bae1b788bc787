"""Shows what a command would take back: in place of doing it, or before it asks."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from rerail.cli.output import print_report
from rerail.cli.terminal import confirm, stderr
from rerail.cli.text import Line
from rerail.schemas.errors import RefusedError, RerailError


class _Refusable(Protocol):
    @property
    def refusal(self) -> str | None: ...


Preview = TypeVar("Preview", bound=_Refusable)


async def review(
    preview: Preview,
    view: Callable[[Preview], Iterable[Line]],
    *,
    question: str,
    if_declined: str,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Raises if it would be refused, or the person says no."""
    if dry_run:
        print_report(preview, view, as_json)
    if preview.refusal:
        raise RefusedError(preview.refusal)
    if not dry_run:
        stderr.print([*view(preview), []])
        if not await confirm(question):
            raise RerailError(if_declined)
