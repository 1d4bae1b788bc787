"""Commands about definitions."""

from pathlib import Path
from typing import Annotated

from typer import Option

from rerail.cli.connection import connect
from rerail.cli.options import (
    Accept,
    AsJson,
    End,
    Every,
    Exclude,
    Folders,
    InBranch,
    Params,
    Roots,
    Start,
    Target,
    Upstream,
    name_argument,
    parse_params,
)
from rerail.cli.output import print_json, print_report
from rerail.cli.terminal import stdout
from rerail.cli.views import previews, reports
from rerail.words import count


def validate(folders: Folders = None, as_json: AsJson = False) -> None:
    """Check the definitions, without a server."""
    from rerail.definitions.discovery import require_projects
    from rerail.definitions.loader import load_catalog

    catalog = load_catalog(require_projects(folders or [Path.cwd()]))
    names = {
        "projects": list(catalog.projects),
        "stages": list(catalog.stages),
        "stores": list(catalog.stores),
        "tracks": list(catalog.tracks),
        "processes": list(catalog.processes),
        "strategies": list(catalog.strategies),
    }
    if as_json:
        print_json(names)
    else:
        nouns = ("project", "stage", "store", "track", "process", "data strategy")
        counts = zip(map(len, names.values()), nouns, strict=True)
        found = ", ".join(count(number, noun) for number, noun in counts if number)
        stdout.say(f"The definitions are valid: {found}.")


def schema() -> None:
    """Print the JSON Schema of rerail.yaml, for editors."""
    from rerail.definitions.json_schema import project_schema

    stdout.write(project_schema())


async def preview(
    name: Annotated[str, name_argument("A query, or a file or PostgreSQL source.")],
    limit: Annotated[
        int, Option(metavar="N", min=0, max=2**31 - 1, help="At most this many rows.")
    ] = 10,
    params: Params = None,
    as_json: AsJson = False,
) -> None:
    """Show the types and first rows of a source or a query, and write nothing."""
    from rerail.client import Client

    result = await Client().preview(name, limit=limit, params=parse_params(params))
    print_report(result, previews.preview, as_json)


async def apply(
    folders: Folders = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only list the changes, and the rebuilds that they force.")
    ] = False,
    accept: Accept = None,
    branch: InBranch = None,
    as_json: AsJson = False,
) -> None:
    """Check the definitions and store them as a new version.

    Also creates or upgrades Rerail's own tables.
    """
    async with connect() as client:
        result = await client.apply(
            *folders or [Path.cwd()], dry_run=dry_run, accept=accept or (), branch=branch
        )
        print_report(result, reports.dry_run if dry_run else reports.applied, as_json)


async def plan(
    name: Target = None,
    roots: Roots = None,
    exclude: Exclude = None,
    upstream: Upstream = False,
    params: Params = None,
    start: Start = None,
    end: End = None,
    every: Every = None,
    branch: InBranch = None,
    as_json: AsJson = False,
) -> None:
    """Show which steps a run would include, and what each would do."""
    values = parse_params(params)
    async with connect(uses_definitions=not branch) as client:
        result = await client.plan(
            name,
            roots=roots or (),
            exclude=exclude or (),
            upstream=upstream,
            params=values,
            start=start,
            end=end,
            every=every,
            branch=branch,
        )
        print_report(result, reports.plan, as_json)
