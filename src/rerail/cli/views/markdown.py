"""A diff for a pull request. No name or value in it is read as Markdown or as HTML."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rerail.cli.text import Cell, line
from rerail.cli.views import diffs
from rerail.cli.views.reports import definition_name
from rerail.schemas.diffs import DefinitionDiff, Diff, TableDiff

_LONGEST_CELL = 200  # characters
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#@$!:]|(?<=www)\.")


def as_markdown(diff: Diff) -> str:
    title = f"Branch {diff.branch}" if diff.branch else f"Execution {diff.execution}"
    blocks = [f"## {_text(title)}", *map(_text, diff.notes)]
    if diff.definitions:
        changed = ((it.change, it.kind, definition_name(it)) for it in diff.definitions)
        blocks += ["### Definitions", _table(("change", "kind", "name"), changed)]
        blocks += (_patch(it) for it in diff.definitions if it.patch)
    for table in diff.tables:
        blocks += _changed_table(table)
    others = [*map(diffs.unknown_table, diff.unknown), *map(diffs.written_file, diff.files)]
    blocks += (_text("".join(span.text for span in spans)) for spans in others)
    if not (diff.tables or others):
        blocks.append("No table and no file differs.")
    return "\n\n".join(blocks) + "\n"


def _patch(definition: DefinitionDiff) -> str:
    patch = definition.patch or ""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", patch))])
    return f"{_text(definition.name)}\n\n{fence}diff\n{patch}\n{fence}"


def _changed_table(table: TableDiff) -> Iterator[str]:
    yield f"### {_text(table.table)}"
    yield _text(diffs.summary(table).capitalize()) + "."
    if table.columns:
        yield "\n".join(f"- {_text(diffs.column_change(it))}" for it in table.columns)
    names, body = diffs.samples(table)
    if body:
        yield _table(("", *names), body)
    if more := diffs.left_out(table):
        yield _text(more.capitalize()) + "."


def _table(header: Sequence[str], body: Iterable[Sequence[Cell]]) -> str:
    def row(cells: Sequence[Cell]) -> str:
        texts = ("".join(span.text for span in line(cell)) for cell in cells)
        cut = (it if len(it) <= _LONGEST_CELL else f"{it[:_LONGEST_CELL]}…" for it in texts)
        return f"| {' | '.join(map(_text, cut))} |"

    return "\n".join([row(header), "|" + " --- |" * len(header), *map(row, body)])


def _text(text: str) -> str:
    """As entities, since a backslash does not stop a mention or a link."""
    flat = " ".join(text.splitlines())
    return _MARKUP.sub(lambda found: _escaped(found[0], flat, found.start()), flat)


def _escaped(mark: str, text: str, at: int) -> str:
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    is_harmless = (mark == "_" and before.isalnum() and after.isalnum()) or (
        mark == ":" and not (after == "/" or after.isalpha())
    )
    return mark if is_harmless else f"&#{ord(mark)};" + "&#8203;" * (mark == "@")
