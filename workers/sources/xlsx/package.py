"""A look inside a workbook before calamine opens it.

Calamine holds a sheet as a full rectangle of cells, each with a copy of its text, so a few
kilobytes can ask for more memory than there is. This measures that first, in a stream.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.sources.batches import BATCH_BYTES
from rerail.workers.sources.limits import MAX_ROW_BYTES, row_past_limit
from rerail.workers.sources.places import Place

_MAX_BYTES = 1 << 30  # of XML, and of the text in a sheet's cells
_MAX_CELLS = 30_000_000
_MAX_INDEX_BYTES = 16 << 20  # of each part that is neither a sheet nor its text
_PARTS_READ_WHOLE = ("workbook.xml", "workbook.xml.rels", "styles.xml")

_ROW_END = re.compile(rb"</(?:\w+:)?(?:row|si)>")
_CELL = rb"<(?:\w+:)?c\b"
_FILLED_CELL = re.compile(_CELL + rb"""(?:[^>]*?\sr=["']([A-Z]+)(\d+))?[^>]*+(?<!/)>(?!</)""")
_SHARED_INDEX = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
_UNSAVED_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ADVICE = "Save it as CSV, which has no such limit."


@dataclass
class Sheet:
    name: str
    start: Place
    # By column, the first row with a formula whose result was not saved. Both count from 0.
    unsaved: dict[int, int] = field(default_factory=dict)


def chosen_sheet(package: ZipFile, file: str, wanted: str | None) -> Sheet:
    for part in package.infolist():
        limit = _MAX_INDEX_BYTES if part.filename.endswith(_PARTS_READ_WHOLE) else _MAX_BYTES
        if part.file_size > limit:
            raise StepError(
                f"{file}: unpacked, it is past the limit of {limit >> 20} MB. {_ADVICE}"
            )
    parts, visible = _sheet_parts(package)
    if wanted is None:
        filled = [name for name in visible if _has_cells(package, parts[name], _start(file, name))]
        if len(filled) > 1:
            raise StepError(f"{file} has the sheets {', '.join(filled)}. Set `sheet`.")
        wanted = (filled or visible or [""])[0]
    if wanted not in parts:
        hint = suggestion(wanted, parts) or f" Set `sheet` to one of: {', '.join(parts)}."
        raise StepError(f"{file} has no sheet {wanted}.{hint}")
    sheet = Sheet(wanted, _start(file, wanted))
    _measure(package, parts[wanted], sheet)
    return sheet


def _start(file: str, sheet: str) -> Place:
    return Place(f"{file}, sheet {sheet}", 1, "row")


def _sheet_parts(package: ZipFile) -> tuple[dict[str, str], list[str]]:
    """The part that holds each sheet, and the sheets that are not hidden."""
    links = ElementTree.fromstring(package.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts, visible = {}, []
    for sheet in ElementTree.fromstring(package.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        name = sheet.attrib["name"]
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        parts[name] = str(PurePosixPath("/xl", targets[link])).lstrip("/")
        if sheet.get("state", "visible") == "visible":
            visible.append(name)
    return parts, visible


def _has_cells(package: ZipFile, part: str, start: Place) -> bool:
    return any(map(_FILLED_CELL.search, _whole_rows(package, part, start)))


def _whole_rows(package: ZipFile, part: str, start: Place) -> Iterator[bytes]:
    """The XML, cut after a row or a shared text."""
    held: list[bytes] = []
    rows = 0
    with package.open(part) as stream:
        while chunk := stream.read(BATCH_BYTES):
            ends = [found.end() for found in _ROW_END.finditer(chunk)]
            if ends:
                yield b"".join([*held, chunk[: ends[-1]]])
                held, chunk, rows = [], chunk[ends[-1] :], rows + len(ends)
            held.append(chunk)
            if sum(map(len, held)) > MAX_ROW_BYTES:
                raise row_past_limit(start.below(rows))
    yield b"".join(held)


def _measure(package: ZipFile, part: str, sheet: Sheet) -> None:
    lengths = _shared_lengths(package, sheet.start)
    columns: set[int] = set()
    text_bytes = last_row = 0
    for xml in _whole_rows(package, part, sheet.start):
        cells = _FILLED_CELL.findall(xml)
        columns.update(map(_column_index, {letters for letters, _ in cells if letters}))
        last_row = max([last_row, *(int(row) for _, row in cells if row)])
        text_bytes += sum(lengths[int(index)] for index in _SHARED_INDEX.findall(xml))
        for letters, row in _UNSAVED_FORMULA.findall(xml) if b"<f" in xml else ():
            sheet.unsaved.setdefault(_column_index(letters), int(row) - 1)
        width = max(columns) - min(columns) + 1 if columns else 0
        if width > MAX_COLUMNS:
            problem = f"{width:,} columns are past the limit of {MAX_COLUMNS:,}."
        elif width * last_row > _MAX_CELLS:
            problem = f"the sheet is past the limit of {_MAX_CELLS:,} cells. {_ADVICE}"
        elif text_bytes > _MAX_BYTES:
            problem = f"the sheet's text is past the limit of {_MAX_BYTES >> 20} MB. {_ADVICE}"
        else:
            continue
        raise StepError(f"{sheet.start.file}: {problem}")


def _shared_lengths(package: ZipFile, start: Place) -> list[int]:
    return [
        len(text)
        for part in package.namelist()
        if part.lower() == "xl/sharedstrings.xml"
        for xml in _whole_rows(package, part, start)
        for text in re.split(rb"<(?:\w+:)?si\b", xml)[1:]
    ]


def _column_index(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0) - 1
