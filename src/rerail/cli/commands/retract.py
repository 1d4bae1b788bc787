"""`rerail retract`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, IdempotencyKey, InTrack, NoWait, Reason, Yes, number
from rerail.cli.progress import report
from rerail.cli.reviewing import review
from rerail.cli.text import Line, indented, line, sections, table
from rerail.words import some

if TYPE_CHECKING:
    from rerail.client.options import RetractOptions
    from rerail.schemas.retractions import RetractPreview


async def retract(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A source.")] = None,
    file: Annotated[
        str | None, Option(metavar="PATH", help="A file that NAME has loaded, as blame shows it.")
    ] = None,
    execution: Annotated[
        int | None, Option(metavar="ID", parser=number, help="What this execution loaded.")
    ] = None,
    track: InTrack = None,
    accept: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A history downstream that is to stay as recorded."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would be done.")] = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Take one file or one load out of a source, and keep all later ones.

    What is derived from it is brought up to date in the same commit.
    """
    scope: RetractOptions = {
        "file": file,
        "execution": execution,
        "track": track,
        "accept": accept or (),
    }
    async with connect(uses_definitions=True) as client:
        confirmed = await review(
            lambda: client.preview_retract(name, **scope),
            _preview,
            question="Retract?",
            if_declined="Nothing was retracted.",
            dry_run=dry_run,
            yes=yes,
            as_json=as_json,
        )
        if dry_run:
            return 0
        labels: RetractOptions = {"idempotency_key": idempotency_key, "reason": reason}
        handle = await client.retract(name, **(scope | labels | {"confirmed": confirmed}))
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


def _preview(preview: "RetractPreview") -> list[Line]:
    rows = [
        *(
            (it.source, f"loses {some([*it.files], 10) or 'the rows of that load'}")
            for it in preview.sources
        ),
        *((name, "is brought up to date") for name in preview.downstream),
        *((name, "stays as recorded") for name in preview.kept),
    ]
    if preview.refusal:
        return []
    return sections([line("In one commit:"), *indented(table(rows))], [*map(line, preview.notes)])
