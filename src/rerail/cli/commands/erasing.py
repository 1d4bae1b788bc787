"""The command that erases rows."""

from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, IdempotencyKey, NoWait, Reason, Yes, name_argument
from rerail.cli.output import print_report
from rerail.cli.progress import report
from rerail.cli.terminal import can_ask, confirm, stderr
from rerail.cli.text import Line, paragraph
from rerail.schemas.errors import RerailError
from rerail.words import count, some

if TYPE_CHECKING:
    from rerail.schemas.erasures import ErasurePreview


async def erase(
    name: Annotated[str, name_argument("The source, query or store that has the rows.")],
    match: Annotated[
        list[str], Option(metavar="COLUMN=VALUE", help="The rows that have this value.")
    ],
    dry_run: Annotated[bool, Option("--dry-run", help="Only show what would be erased.")] = False,
    yes: Yes = False,
    no_wait: NoWait = False,
    idempotency_key: IdempotencyKey = None,
    reason: Reason = None,
    as_json: AsJson = False,
) -> int:
    """Remove rows for good: from a table, its past, and all that is derived from it.

    They are dropped if they arrive again. On a terminal it shows what would go, and asks first.
    """
    column, equals, value = match[0].partition("=")
    if match[1:] or not equals:
        raise BadParameter("Give it once, as COLUMN=VALUE.", param_hint="--match")
    async with connect(uses_definitions=True) as client:
        if dry_run or (can_ask() and not yes):
            preview = await client.preview_erase(name, match={column: value})
            if dry_run:
                print_report(preview, _shown, as_json)
                return 0
            stderr.print([*_shown(preview), []])
            if not await confirm("Erase them? It cannot be rolled back."):
                raise RerailError("Nothing was erased.")
        handle = await client.erase(
            name, match={column: value}, idempotency_key=idempotency_key, reason=reason
        )
        return await report(client, handle, no_wait=no_wait, as_json=as_json)


def _shown(preview: "ErasurePreview") -> list[Line]:
    sentences = [
        *(f"Would erase {count(rows, 'row')} from {it}." for it, rows in preview.tables.items()),
        f"Would erase {count(preview.kept_rows, 'row')} from undo data.",
    ]
    if preview.recomputed:
        names = some([*preview.recomputed], 20)
        sentences.append(f"Would compute these again, and delete their undo data: {names}.")
    return [line for text in (*sentences, *preview.notes) for line in paragraph(text)]
