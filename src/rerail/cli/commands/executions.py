"""Commands that start an execution, or wait for one."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from rerail.cli.connection import connect
from rerail.cli.options import (
    AsJson,
    Exclude,
    ExecutionId,
    IdempotencyKey,
    NoWait,
    Params,
    Reason,
    Roots,
    Target,
    Upstream,
    number,
    parse_params,
)
from rerail.cli.output import print_json, print_report
from rerail.cli.progress import follow
from rerail.cli.terminal import can_ask, confirm, stderr, stdout
from rerail.cli.views import reports
from rerail.schemas.errors import RefusedError, RerailError

if TYPE_CHECKING:
    from rerail.client import Client, Handle
    from rerail.schemas.reports import RollbackPreview


async def run(
    name: Target = None,
    roots: Roots = None,
    exclude: Exclude = None,
    upstream: Upstream = False,
    params: Params = None,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Run a stage or a track, loading what is new."""
    values = parse_params(params)
    async with connect(uses_definitions=True) as client:
        handle = await client.run(
            name,
            roots=roots or (),
            exclude=exclude or (),
            upstream=upstream,
            params=values,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await _report(client, handle, no_wait=no_wait, as_json=as_json)


async def rebuild(
    name: Target = None,
    roots: Roots = None,
    exclude: Exclude = None,
    upstream: Upstream = False,
    full: Annotated[
        bool, Option("--full", help="Also rebuild sources, and stages that collect snapshots.")
    ] = False,
    params: Params = None,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Build a stage or a track again from nothing."""
    values = parse_params(params)
    async with connect(uses_definitions=True) as client:
        handle = await client.rebuild(
            name,
            roots=roots or (),
            exclude=exclude or (),
            upstream=upstream,
            full=full,
            params=values,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await _report(client, handle, no_wait=no_wait, as_json=as_json)


async def rollback(
    name: Target = None,
    execution: Annotated[
        int | None,
        Option(metavar="ID", parser=number, help="Undo this execution, in place of NAME."),
    ] = None,
    cascade: Annotated[
        bool, Option("--cascade", help="Also undo later runs that are in the way or read its data.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would be undone.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Undo the latest run of a stage or a track.

    Repeat it to go further back. On a terminal it shows what it would undo, and asks first.
    """
    async with connect() as client:
        confirmed = None
        if dry_run or (can_ask() and not yes):
            preview = await client.preview_rollback(name, execution=execution, cascade=cascade)
            if dry_run:
                print_report(preview, reports.rollback_preview, as_json)
            if preview.refusal:
                raise RefusedError(preview.refusal)
            if dry_run:
                return 0
            confirmed = await _ask(preview)
        handle = await client.rollback(
            name,
            execution=execution,
            cascade=cascade,
            confirmed=confirmed,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await _report(client, handle, no_wait=no_wait, as_json=as_json)


async def wait(execution: ExecutionId, as_json: AsJson = False) -> int:
    """Follow an execution until it ends."""
    async with connect() as client:
        return (await follow(client.handle(execution), as_json=as_json)).exit_status


async def _ask(preview: "RollbackPreview") -> tuple[int, ...]:
    """The steps that the person agreed to undo."""
    stderr.print([*reports.rollback_preview(preview), []])
    if not await confirm("Roll back?"):
        raise RerailError("Nothing was rolled back.")
    return tuple(step.step for step in preview.steps)


async def _report(client: "Client", handle: "Handle", *, no_wait: bool, as_json: bool) -> int:
    # An execution that has already ended, as a rejected one has, is reported in full.
    if not no_wait or (execution := await client.show(handle.id)).has_ended:
        return (await follow(handle, as_json=as_json)).exit_status
    if as_json:
        print_json(execution)
    else:
        stdout.say(f"Execution {handle.id} is under way. To follow it: rerail wait {handle.id}")
    return 0
