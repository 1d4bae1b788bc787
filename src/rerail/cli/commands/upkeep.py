"""Commands that delete data, and those about data strategies and their destinations."""

from datetime import datetime
from typing import Annotated

from typer import Argument, Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, ExecutionId, InTrack, Yes, moment, name_argument
from rerail.cli.output import print_json, print_report
from rerail.cli.progress import report
from rerail.cli.terminal import can_ask, confirm, stderr, stdout
from rerail.cli.views import destinations
from rerail.schemas.errors import RerailError


async def cleanup(
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would be deleted.")] = False,
    as_of: Annotated[
        datetime | None,
        Option(metavar="TIME", parser=moment, help="Count the periods up to this time, not now."),
    ] = None,
    as_json: AsJson = False,
) -> int:
    """Delete what is due: by a data strategy, and expired undo data and history."""
    async with connect(uses_definitions=True) as client:
        if dry_run:
            print_report(await client.preview_cleanup(as_of=as_of), destinations.due, as_json)
            return 0
        return await report(client, await client.cleanup(as_of=as_of), as_json=as_json)


async def drop(
    name: Annotated[str, name_argument("The stage or store whose table goes.")],
    track: InTrack = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> int:
    """Delete a table and its undo data, for good.

    On a terminal it asks first.
    """
    if can_ask() and not yes:
        where = f" in the destination of {track}" if track else ""
        stderr.say(f"This deletes the table of {name}{where}, and cannot be rolled back.")
        if not await confirm("Drop it?"):
            raise RerailError("Nothing was dropped.")
    async with connect() as client:
        return await report(client, await client.drop(name, track=track), as_json=as_json)


async def reconcile(execution: ExecutionId, as_json: AsJson = False) -> int:
    """After a restore, go on from an execution's destination as it stands."""
    async with connect() as client:
        return await report(client, await client.reconcile(execution), as_json=as_json)


async def list_strategies(
    text: Annotated[
        str | None,
        Argument(metavar="TEXT", help="Only those with this in a name, a track or a setting."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the data strategies, and the tracks that use them."""
    async with connect(uses_definitions=True) as client:
        print_report(await client.strategies(text), destinations.strategies, as_json)


async def delete_strategy(
    name: Annotated[str, Argument(metavar="NAME", help="A data strategy.")],
    force: Annotated[
        bool, Option("--force", help="Even if tracks use it. They then fail.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Delete a data strategy. Its data stays until it is due."""
    async with connect() as client:
        tracks = await client.delete_strategy(name, force=force)
    if as_json:
        print_json({"deleted": name, "tracks": tracks})
    else:
        stdout.say(f"Deleted the data strategy {name}. Its data stays until it is due.")
        if tracks:
            stdout.say(f"These fail until they have another: {', '.join(tracks)}.", "yellow")
    stderr.say("If it is still written in a rerail.yaml, it comes back with the next apply.")
