"""The command that takes back a rollback."""

from typing import Annotated

from typer import Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, ExecutionId, IdempotencyKey, NoWait, Reason, Yes
from rerail.cli.progress import report
from rerail.cli.reviewing import review
from rerail.cli.views.reports import redo_preview


async def redo(
    execution: ExecutionId,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would come back.")] = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Take back a rollback, from undo data alone.

    On a terminal it shows what would come back, and asks first.
    """
    async with connect() as client:
        confirmed = await review(
            lambda: client.preview_redo(execution),
            redo_preview,
            question="Redo?",
            if_declined="Nothing was redone.",
            dry_run=dry_run,
            yes=yes,
            as_json=as_json,
        )
        if dry_run:
            return 0
        handle = await client.redo(
            execution, confirmed=confirmed, idempotency_key=idempotency_key, reason=reason
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)
