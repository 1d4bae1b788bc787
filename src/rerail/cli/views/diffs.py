"""The rows that an execution or a branch changed, as tables or as JSON."""

import json
from collections.abc import Iterator

from rerail.cli.text import Cell, Line, Span, indented, line, paragraph, sections, table
from rerail.cli.views import rows
from rerail.cli.views.reports import changed_definitions
from rerail.cli.views.words import changes
from rerail.schemas.diffs import ColumnChange, Diff, TableDiff, UnknownDiff, WrittenFile
from rerail.schemas.rows import Rows
from rerail.words import count


def as_text(diff: Diff) -> list[Line]:
    parts = [
        changed_definitions(diff.definitions),
        *map(_table, diff.tables),
        map(unknown_table, diff.unknown),
        map(written_file, diff.files),
        *map(paragraph, diff.notes),
    ]
    nothing = f"Execution {diff.execution} changed no table and no file."
    if diff.branch:
        nothing = f"The branch {diff.branch} does not differ from production."
    return sections(*parts) or [line(nothing)]


def as_json(diff: Diff) -> str:
    """Rows are objects, as in `rerail sql`, and their values are never parsed."""

    def of(changed: TableDiff) -> str:
        before, after = rows.objects(changed.updated.before), rows.objects(changed.updated.after)
        pairs = zip(before, after, strict=True)
        samples = {
            "inserted": rows.objects(changed.inserted),
            "updated": [f'{{"before": {old}, "after": {new}}}' for old, new in pairs],
            "deleted": rows.objects(changed.deleted),
        }
        return _with_lists(changed.model_dump(mode="json", exclude=set(samples)), samples)

    tables = {"tables": [of(changed) for changed in diff.tables]}
    return _with_lists(diff.model_dump(mode="json", exclude=set(tables)), tables) + "\n"


def _with_lists(fields: dict[str, object], lists: dict[str, list[str]]) -> str:
    members = [f'"{name}": {json.dumps(value)}' for name, value in fields.items()]
    members += [f'"{name}": {rows.json_list(items)}' for name, items in lists.items()]
    return "{" + ", ".join(members) + "}"


def _titled(name: str, summary: str) -> Line:
    return line(Span(name, "bold"), f": {summary}")


def unknown_table(unknown: UnknownDiff) -> Line:
    return _titled(unknown.table, unknown.explanation)


def written_file(file: WrittenFile) -> Line:
    since = ", since rolled back" if file.undone else ""
    return _titled(file.export, f"wrote {count(file.rows, 'row')} to {file.path}{since}")


def _table(diff: TableDiff) -> Iterator[Line]:
    yield _titled(diff.table, summary(diff))
    yield from indented(line(column_change(it)) for it in diff.columns)
    names, body = samples(diff)
    if body:
        sides = (diff.inserted, diff.updated.after, diff.updated.before, diff.deleted)
        numbers = {names.index(s.columns[n]) + 1 for s in sides for n in rows.number_columns(s)}
        yield from indented(table(body, header=["", *names], right=numbers))
    if more := left_out(diff):
        yield line("  ", Span(f"{more}; --limit shows more", "dim"))


def summary(diff: TableDiff) -> str:
    return "created, " * diff.created + changes(diff.counts)


def left_out(diff: TableDiff) -> str | None:
    shown = {"inserted": diff.inserted, "updated": diff.updated.after, "deleted": diff.deleted}
    more = {verb: total - len(shown[verb].cells) for verb, total in diff.counts}
    return f"and {changes(more.items())}" if any(more.values()) else None


def column_change(change: ColumnChange) -> str:
    if change.before and change.after:
        return f"column {change.name} changed from {change.before} to {change.after}"
    verb = "added" if change.after else "removed"
    return f"column {change.name} ({change.after or change.before}) {verb}"


def samples(diff: TableDiff) -> tuple[list[str], list[list[Cell]]]:
    """The names of the columns, and rows that start with a sign."""
    sides = (diff.inserted, diff.updated.after, diff.updated.before, diff.deleted)
    names = list(dict.fromkeys(name for side in sides for name in side.columns))

    def cells(side: Rows) -> Iterator[list[Cell]]:
        for values in side.cells:
            by_name = dict(zip(side.columns, values, strict=True))
            yield [rows.cell(by_name[name]) if name in by_name else "" for name in names]

    body: list[list[Cell]] = [[Span("+", "green"), *row] for row in cells(diff.inserted)]
    for old, new in zip(cells(diff.updated.before), cells(diff.updated.after), strict=True):
        body.append([Span("~", "yellow"), *map(_transition, old, new)])
    body += [[Span("-", "red"), *row] for row in cells(diff.deleted)]
    return names, body


def _transition(old: Cell, new: Cell) -> Cell:
    if old == new:
        return new
    return Span(" -> ".join(span.text for span in line(old, new)).strip(), "yellow")
