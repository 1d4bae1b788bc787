"""Commands that start, stop or wait for an execution."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

from typer import Option

from rerail.cli.connection import connect
from rerail.cli.options import (
    AsJson,
    End,
    Every,
    Exclude,
    ExecutionId,
    IdempotencyKey,
    InBranch,
    InTrack,
    NoWait,
    Params,
    Reason,
    Roots,
    Start,
    Target,
    Upstream,
    Yes,
    moment,
    number,
    parse_params,
)
from rerail.cli.output import print_json
from rerail.cli.progress import follow, leave, report
from rerail.cli.reviewing import review
from rerail.cli.terminal import stderr, stdout
from rerail.cli.views import reports
from rerail.cli.views.publishing import left_to_do

if TYPE_CHECKING:
    from rerail.client.options import RollbackOptions


async def run(
    name: Target = None,
    roots: Roots = None,
    exclude: Exclude = None,
    upstream: Upstream = False,
    track: InTrack = None,
    branch: InBranch = None,
    params: Params = None,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Run a stage, a track or a process, loading what is new.

    With --branch it tries the local files there, and builds only what they change.
    """
    values = parse_params(params)
    async with connect(uses_definitions=not branch, runs=True) as client:
        handle = await client.run(
            name,
            roots=roots or (),
            exclude=exclude or (),
            upstream=upstream,
            track=track,
            branch=branch,
            params=values,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def rebuild(
    name: Target = None,
    roots: Roots = None,
    exclude: Exclude = None,
    upstream: Upstream = False,
    track: InTrack = None,
    branch: InBranch = None,
    full: Annotated[bool, Option("--full", help="Also rebuild the histories.")] = False,
    params: Params = None,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Build a stage, a track or a process again from nothing."""
    values = parse_params(params)
    async with connect(uses_definitions=not branch, runs=True) as client:
        handle = await client.rebuild(
            name,
            roots=roots or (),
            exclude=exclude or (),
            upstream=upstream,
            track=track,
            branch=branch,
            full=full,
            params=values,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def backfill(
    name: Target = None,
    start: Start = None,
    end: End = None,
    every: Every = None,
    roots: Roots = None,
    exclude: Exclude = None,
    upstream: Upstream = False,
    track: InTrack = None,
    params: Params = None,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Load a range of windows into a stage or a track, batch by batch."""
    values = parse_params(params)
    async with connect(uses_definitions=True, runs=True) as client:
        handle = await client.backfill(
            name,
            start,
            end,
            every=every,
            roots=roots or (),
            exclude=exclude or (),
            upstream=upstream,
            track=track,
            params=values,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def rollback(
    name: Target = None,
    execution: Annotated[
        int | None,
        Option(metavar="ID", parser=number, help="Undo this execution, in place of NAME."),
    ] = None,
    track: InTrack = None,
    branch: InBranch = None,
    children: Annotated[
        bool, Option("--children", help="Also undo its child processes, to any depth.")
    ] = False,
    to: Annotated[
        datetime | None,
        Option(metavar="TIME", parser=moment, help="Undo every run of NAME after this time."),
    ] = None,
    cascade: Annotated[
        bool, Option("--cascade", help="Also undo later runs that are in the way or read its data.")
    ] = False,
    pause: Annotated[
        bool, Option("--pause", help="First pause the schedules that would load its data again.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would be undone.")] = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Undo the latest run of a stage, a track or a process.

    Repeat it to go further back. On a terminal it shows what it would undo, and asks first.
    """
    scope: RollbackOptions = {
        "execution": execution,
        "track": track,
        "branch": branch,
        "children": children,
        "to": to,
        "cascade": cascade,
        "pause": pause,
    }
    async with connect() as client:
        confirmed = await review(
            lambda: client.preview_rollback(name, **scope),
            reports.rollback_preview,
            question="Roll back?",
            if_declined="Nothing was rolled back.",
            dry_run=dry_run,
            yes=yes,
            as_json=as_json,
        )
        if dry_run:
            return 0
        labels: RollbackOptions = {"idempotency_key": idempotency_key, "reason": reason}
        handle = await client.rollback(name, **(scope | labels | {"confirmed": confirmed}))
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def cancel(execution: ExecutionId, no_wait: NoWait = False, as_json: AsJson = False) -> int:
    """Stop an execution, and wait for it to undo what it has to."""
    async with connect() as client:
        found = await client.show(execution)
        if found.has_ended:
            stderr.say(f"Execution {execution} had already ended: {found.status}.")
            if as_json:
                print_json(found)
            return 0
        handle = await client.cancel(execution)
        if no_wait:
            leave(await client.show(execution), "is being cancelled", as_json)
            return 0
        ended = await follow(client, handle, as_json=as_json)
        if ended.status != "cancelled":
            stderr.say(f"Execution {execution} ended before it could be cancelled.")
        undo = ended.compensation
        return (await client.show(undo)).exit_status if undo else 0


async def resume(
    execution: ExecutionId,
    skip: Annotated[
        str | None,
        Option(metavar="STEP", help="A rollback's failed step, mended by hand. Needs --reason."),
    ] = None,
    reason: Reason = None,
    no_wait: NoWait = False,
    as_json: AsJson = False,
) -> int:
    """Continue a failed execution or rollback from where it stopped."""
    async with connect(uses_definitions=True) as client:
        handle = await client.resume(execution, skip=skip, reason=reason)
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def publish(
    execution: ExecutionId,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Publish what a failed execution holds, without the steps that failed."""
    async with connect() as client:
        handle = await client.publish(execution, idempotency_key=idempotency_key, reason=reason)
        exit_status = await report(client, handle, no_wait=no_wait, as_json=as_json)
        if not (exit_status or no_wait or as_json):
            stdout.print(left_to_do(await client.show(execution)))
        return exit_status


async def wait(execution: ExecutionId, as_json: AsJson = False) -> int:
    """Follow an execution until it ends."""
    async with connect() as client:
        return (await follow(client, client.handle(execution), as_json=as_json)).exit_status
