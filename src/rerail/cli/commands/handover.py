"""The commands that take over plain tables, and hand tables back as plain ones."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, IdempotencyKey, NoWait, Reason, Yes, name_argument
from rerail.cli.progress import report
from rerail.cli.reviewing import review
from rerail.cli.text import Line, line

if TYPE_CHECKING:
    from rerail.schemas.handover import HandoverPreview

DryRun = Annotated[bool, Option("--dry-run", help="Only show which tables it would be.")]


async def adopt(
    name: Annotated[
        str | None, name_argument("A project, a track or a stage. By default, all.")
    ] = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Take over existing tables, such as dbt's, without rebuilding them.

    On a terminal it shows which, and asks first.
    """
    async with connect() as client:
        confirmed = await review(
            lambda: client.preview_adopt(name),
            partial(_lines, "adopt"),
            question="Adopt? This cannot be rolled back.",
            if_declined="Nothing was adopted.",
            dry_run=dry_run,
            yes=yes,
            as_json=as_json,
        )
        if dry_run:
            return 0
        handle = await client.adopt(
            name, confirmed=confirmed, idempotency_key=idempotency_key, reason=reason
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def eject(
    project: Annotated[str, Argument(metavar="PROJECT", help="The project that leaves Rerail.")],
    dry_run: DryRun = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Hand a project's tables back as plain ones, and retire it.

    On a terminal it shows which, and asks first.
    """
    async with connect() as client:
        confirmed = await review(
            lambda: client.preview_eject(project),
            partial(_lines, "eject"),
            question="Eject? This cannot be rolled back.",
            if_declined="Nothing was ejected.",
            dry_run=dry_run,
            yes=yes,
            as_json=as_json,
        )
        if dry_run:
            return 0
        handle = await client.eject(
            project, confirmed=confirmed, idempotency_key=idempotency_key, reason=reason
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


def _lines(verb: str, preview: HandoverPreview) -> list[Line]:
    tables = (f"Would {verb} {view}." for view in preview.tables.values())
    return [] if preview.refusal else [*map(line, (*tables, *preview.notes))]
