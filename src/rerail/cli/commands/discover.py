"""The command that writes sources for a database's tables."""

from typing import Annotated

from typer import Argument, Option

from rerail.cli.options import AsJson
from rerail.cli.output import print_json
from rerail.cli.terminal import stderr, stdout


async def discover(
    url: Annotated[
        str,
        Argument(
            metavar="URL",
            help="Of a PostgreSQL, MySQL, MariaDB or SQLite database, or '${NAME}' for the "
            "variable that holds it.",
        ),
    ],
    schemas: Annotated[
        list[str] | None,
        Option("--schema", metavar="PATTERN", help="Only in such schemas. May be repeated."),
    ] = None,
    tables: Annotated[
        list[str] | None,
        Option("--table", metavar="PATTERN", help="Only such as 'order*'. May be repeated."),
    ] = None,
    views: Annotated[bool, Option("--views", help="List views too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a rerail.yaml with a source for each table of a database."""
    from rerail.client import Client

    found = await Client().discover(url, schemas=schemas or (), tables=tables or (), views=views)
    if as_json:
        print_json(found)
        return
    stdout.write(found.yaml)
    if found.variable and not stdout.is_tty:  # or else the comment is in sight
        stderr.say(found.notes[0], "yellow")
