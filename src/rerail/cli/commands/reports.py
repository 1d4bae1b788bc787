"""Commands that only look."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, get_args

from typer import Argument, BadParameter, Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, ExecutionId, Target, number
from rerail.cli.output import print_report
from rerail.cli.terminal import stdout
from rerail.cli.views import executions, reports


async def status(as_json: AsJson = False) -> None:
    """Show each stage's rows, last run and undo history."""
    async with connect(uses_definitions=True) as client:
        print_report(await client.status(), reports.status, as_json)


async def history(
    name: Target = None,
    since: Annotated[
        str | None,
        Option(metavar="TIME", help="From a date or time (2027-03-01T06:00), or an age (2h, 7d)."),
    ] = None,
    status: Annotated[
        str | None, Option("--status", metavar="STATUS", help="Only those with this status.")
    ] = None,
    limit: Annotated[int, Option(metavar="N", parser=number, help="At most this many.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List executions, newest first."""
    start = None if since is None else _parse_time(since)
    wanted = None if status is None else _parse_status(status)
    async with connect() as client:
        found = await client.history(name, since=start, status=wanted, limit=limit)
        print_report(found, executions.history, as_json)


async def show(execution: ExecutionId, as_json: AsJson = False) -> None:
    """Show an execution and its steps."""
    async with connect() as client:
        print_report(await client.show(execution), executions.details, as_json)


async def sql(
    text: Annotated[str, Argument(metavar="SQL", help="One SELECT. Tables are project.name.")],
    as_json: AsJson = False,
) -> None:
    """Read the data, in a read-only transaction."""
    from rerail.cli.views import rows

    async with connect() as client:
        result = await client.sql(text)
    if as_json:
        stdout.write(rows.as_json(result))
    else:
        stdout.print(rows.as_table(result))


def _parse_time(text: str) -> datetime:
    from pydantic import TypeAdapter

    from rerail.schemas.values import Duration

    try:
        with suppress(ValueError):
            return datetime.fromisoformat(text).astimezone()  # local, unless it names a zone
        return datetime.now(UTC) - timedelta(seconds=TypeAdapter(Duration).validate_python(text))
    except (ValueError, OverflowError):
        raise BadParameter(
            f"{text!r} is not a time such as 2027-03-01T06:00, or an age such as 2h or 7d.",
            param_hint="--since",
        ) from None


def _parse_status(text: str) -> Any:
    from rerail.schemas.executions import ExecutionStatus

    known = get_args(ExecutionStatus)
    if text not in known:
        raise BadParameter(f"{text!r} is not one of {', '.join(known)}.", param_hint="--status")
    return text
