"""Commands that only look."""

from datetime import datetime
from functools import partial
from typing import Annotated, Any, get_args

from typer import Argument, BadParameter, Option

from rerail.cli.connection import connect
from rerail.cli.options import (
    AsJson,
    ExecutionId,
    InBranch,
    InTrack,
    Target,
    moment,
    name_argument,
    number,
)
from rerail.cli.output import print_json, print_report
from rerail.cli.terminal import stdout
from rerail.cli.views import executions, reports, verification
from rerail.cli.views import logs as logs_view


async def status(track: InTrack = None, branch: InBranch = None, as_json: AsJson = False) -> None:
    """Show each table's rows and undo data, the schedules, and what runs, waits or is held."""
    async with connect(uses_definitions=not branch) as client:
        view = partial(reports.status, is_embedded=client.is_embedded)
        print_report(await client.status(track=track, branch=branch), view, as_json)


async def history(
    name: Target = None,
    since: Annotated[
        datetime | None,
        Option(
            metavar="TIME",
            parser=moment,
            help="From a date or time (2027-03-01T06:00), or an age (2h, 7d).",
        ),
    ] = None,
    status: Annotated[
        str | None, Option("--status", metavar="STATUS", help="Only those with this status.")
    ] = None,
    limit: Annotated[int, Option(metavar="N", parser=number, help="At most this many.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List executions, newest first."""
    wanted = None if status is None else _parse_status(status)
    async with connect() as client:
        found = await client.history(name, since=since, status=wanted, limit=limit)
        print_report(found, executions.history, as_json)


async def show(execution: ExecutionId, as_json: AsJson = False) -> None:
    """Show an execution, its steps and its children."""
    async with connect() as client:
        if as_json:
            print_json(await client.show(execution))
        else:
            tree = await client.tree(execution)
            stdout.print(executions.details(tree, tree[execution]))


async def logs(execution: ExecutionId, as_json: AsJson = False) -> None:
    """Show what an execution's Python hooks printed."""
    async with connect() as client:
        print_report(await client.logs(execution), logs_view.logs, as_json)


async def diff(
    execution: Annotated[
        int | None, Argument(metavar="ID", parser=number, help="The number of an execution.")
    ] = None,
    branch: Annotated[
        str | None, Option("--branch", metavar="BRANCH", help="Compare it with production.")
    ] = None,
    markdown: Annotated[bool, Option("--markdown", help="Print it for a pull request.")] = False,
    limit: Annotated[
        int,
        Option(metavar="N", min=0, help="For each table, at most this many rows of each kind."),
    ] = 20,
    as_json: AsJson = False,
) -> None:
    """Show the rows that an execution changed, or that a branch would."""
    from rerail.cli.views import diffs
    from rerail.cli.views.markdown import as_markdown

    async with connect() as client:
        result = await client.diff(execution, branch=branch, limit=limit)
    if as_json:
        stdout.write(diffs.as_json(result))
    elif markdown:
        stdout.write(as_markdown(result))
    else:
        stdout.print(diffs.as_text(result))


async def verify(
    name: Annotated[str, name_argument("The stage whose tables to compare.")],
    track: InTrack = None,
    as_json: AsJson = False,
) -> int:
    """Compare a table with a fresh rebuild, and write nothing."""
    async with connect(uses_definitions=True) as client:
        results = await client.verify(name, track=track)
    if as_json:
        print_json([{**result.model_dump(), "matches": result.matches} for result in results])
    else:
        stdout.print(verification.verified(results))
    return 0 if all(result.matches for result in results) else 1


async def sql(
    text: Annotated[str, Argument(metavar="SQL", help="One SELECT. Tables are project.name.")],
    held: Annotated[
        bool, Option("--held", help="Also see what failed runs hold, as if it were published.")
    ] = False,
    as_of: Annotated[
        datetime | None,
        Option(metavar="TIME", parser=moment, help="As published at a time, or an age ago."),
    ] = None,
    after: Annotated[
        int | None, Option(metavar="ID", parser=number, help="As this execution published it.")
    ] = None,
    branch: InBranch = None,
    as_json: AsJson = False,
) -> None:
    """Read the data, in a read-only transaction."""
    from rerail.cli.views import rows

    async with connect() as client:
        batches = client.sql_batches(text, held=held, as_of=as_of, after=after, branch=branch)
        if as_json:
            async for part in rows.as_json(batches):
                stdout.write(part)
        else:
            async for lines in rows.as_table(batches):
                stdout.print(lines)


async def blame(
    name: Annotated[str, name_argument("The source, query or store.")],
    where: Annotated[str, Option(metavar="SQL", help="A condition on its columns.")],
    as_json: AsJson = False,
) -> None:
    """List each version of some rows, with who wrote it and who removed it."""
    from rerail.cli.views import blame as view

    async with connect() as client:
        found = await client.blame(name, where=where)
    if as_json:
        stdout.write(view.as_json(found))
    else:
        stdout.print(view.as_text(found))


def _parse_status(text: str) -> Any:
    from rerail.schemas.executions import ExecutionStatus

    known = get_args(ExecutionStatus)
    if text not in known:
        raise BadParameter(f"{text!r} is not one of {', '.join(known)}.", param_hint="--status")
    return text
