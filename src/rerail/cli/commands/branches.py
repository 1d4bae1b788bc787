"""The commands that promote, list and delete branches."""

from typing import Annotated

from typer import Argument, Option

from rerail.cli.connection import connect
from rerail.cli.options import (
    Accept,
    AsJson,
    IdempotencyKey,
    NoWait,
    Params,
    Reason,
    Yes,
    parse_params,
)
from rerail.cli.output import print_report
from rerail.cli.progress import report
from rerail.cli.reviewing import review
from rerail.cli.terminal import can_ask, confirm
from rerail.cli.views import branches as view
from rerail.schemas.errors import RerailError

BranchName = Annotated[str, Argument(metavar="BRANCH", help="The name of a branch.")]


async def promote(
    branch: BranchName,
    accept: Accept = None,
    params: Params = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would change.")] = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Make a branch's definitions and tables production's.

    On a terminal it shows what would change, and asks first.
    """
    values = parse_params(params)
    async with connect() as client:
        confirmed = await review(
            lambda: client.preview_promote(branch, accept=accept or ()),
            view.promotion,
            question="Promote?",
            if_declined="Nothing was promoted.",
            dry_run=dry_run,
            yes=yes,
            as_json=as_json,
        )
        if dry_run:
            return 0
        handle = await client.promote(
            branch,
            accept=accept or (),
            params=values,
            confirmed=confirmed,
            idempotency_key=idempotency_key,
            reason=reason,
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


async def list_branches(as_json: AsJson = False) -> None:
    """List the branches, and when each expires."""
    async with connect() as client:
        print_report(await client.branches(), view.branches, as_json)


async def delete_branch(branch: BranchName, yes: Yes = False, as_json: AsJson = False) -> int:
    """Delete a branch, with its tables and exports.

    On a terminal it asks first.
    """
    if can_ask() and not yes and not await confirm(f"Delete the branch {branch}?"):
        raise RerailError("Nothing was deleted.")
    async with connect() as client:
        return await report(client, await client.delete_branch(branch), as_json=as_json)
