"""The versions of some rows, as a table or as JSON."""

import json

from rerail.cli.text import Cell, Line, Span, line, table
from rerail.cli.views import rows
from rerail.cli.views.words import moment
from rerail.schemas.blame import Blame, RowVersion
from rerail.words import count


def as_text(blame: Blame) -> list[Line]:
    names = [*dict.fromkeys(name for it in reversed(blame.versions) for name in it.cells)]

    def cells(it: RowVersion) -> list[Cell]:
        values = (rows.cell(it.cells[name]) if name in it.cells else "" for name in names)
        return [str(it.execution), moment(it.at), it.file or "", str(it.removed_by or ""), *values]

    header = ["execution", "at", "file", "removed by", *names]
    body = table([*map(cells, blame.versions)], header=header) if blame.versions else ()
    summary = count(len(blame.versions), "version")
    if blame.kept_from:
        summary += f"; those that had gone by {moment(blame.kept_from)} are no longer kept"
    return [*body, line(Span(f"({summary})", "dim"))]


def as_json(blame: Blame) -> str:
    """A list. Rows are objects, as in `rerail sql`, and their values are never parsed."""

    def of(version: RowVersion) -> str:
        row = ", ".join(f"{json.dumps(name)}: {cell}" for name, cell in version.cells.items())
        return f'{{"row": {{{row}}}, {version.model_dump_json(exclude={"cells"})[1:]}'

    return rows.json_list([*map(of, blame.versions)]) + "\n"
