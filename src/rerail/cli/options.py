"""Arguments and options that several commands share."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from rerail.cli.completion import names


def name_argument(description: str, metavar: str = "NAME") -> object:
    return Argument(metavar=metavar, help=description, autocompletion=names)


def _name_option(flag: str, metavar: str, description: str) -> object:
    return Option(flag, metavar=metavar, help=description, autocompletion=names)


def number(text: str) -> int:
    """From 1 up to what PostgreSQL can hold."""
    with suppress(ValueError):
        if 0 < int(text) < 2**63:
            return int(text)
    raise BadParameter(f"{text!r} is not a whole number from 1 up, or is too large.")


def moment(text: str) -> datetime:
    from pydantic import TypeAdapter

    from rerail.schemas.values import Duration

    try:
        with suppress(ValueError):
            return datetime.fromisoformat(text).astimezone()  # local, unless it names a zone
        return datetime.now(UTC) - timedelta(seconds=TypeAdapter(Duration).validate_python(text))
    except (ValueError, OverflowError):
        raise BadParameter(
            f"{text!r} is not a time such as 2027-03-01T06:00, or an age such as 2h or 7d."
        ) from None


AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]
ExecutionId = Annotated[
    int, Argument(metavar="ID", parser=number, help="The number of an execution.")
]
Folders = Annotated[
    list[Path] | None,
    Argument(metavar="DIR", help="Projects, or folders of them. Default: the current folder."),
]

Target = Annotated[str | None, name_argument("A stage, a track or a process.")]
Roots = Annotated[
    list[str] | None,
    _name_option("--root", "STAGE", "A root, in place of NAME. May be repeated."),
]
Exclude = Annotated[
    list[str] | None,
    _name_option("--exclude", "STAGE", "A stage or pattern to leave out. May be repeated."),
]
Accept = Annotated[
    list[str] | None,
    _name_option(
        "--accept", "NAME", "Go ahead with what is refused for this history. May be repeated."
    ),
]
Upstream = Annotated[bool, Option("--upstream", help="Add everything that it needs.")]
InTrack = Annotated[
    str | None,
    _name_option("--track", "TRACK", "Mean the table in this track's destination."),
]
InBranch = Annotated[
    str | None, Option("--branch", metavar="BRANCH", help="In this branch, beside production.")
]
Params = Annotated[
    list[str] | None,
    Option("--param", metavar="KEY=VALUE", help="A parameter. May be repeated."),
]

Start = Annotated[
    str | None, Option("--from", metavar="TIME", help="Where a backfill starts. Or a number.")
]
End = Annotated[
    str | None, Option("--to", metavar="TIME", help="Where it ends. That itself is left out.")
]
Every = Annotated[
    str | None,
    Option(metavar="DURATION", help="The length of a batch, such as 6h or 1mo. Default: 1d."),
]

NoWait = Annotated[bool, Option("--no-wait", help="Print the execution's number and return.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]
IdempotencyKey = Annotated[
    str | None, Option(metavar="KEY", help="Requests with one key give one execution.")
]
Reason = Annotated[str | None, Option(metavar="TEXT", help="Why, for the history.")]


def parse_params(pairs: list[str] | None) -> dict[str, str]:
    params: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not (key and equals):
            raise BadParameter(f"{pair!r} is not KEY=VALUE.", param_hint="--param")
        if key in params:
            raise BadParameter(f"{key!r} is given twice.", param_hint="--param")
        params[key] = value
    return params
