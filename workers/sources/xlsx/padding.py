"""Codes that a sheet holds as numbers, and shows with the zeros that its format puts in front."""

import re
from collections import defaultdict
from collections.abc import Mapping
from xml.etree import ElementTree

from rerail.workers.sources.xlsx.package import Sheet, column_index

_STYLES = "xl/styles.xml"
_CODE = re.compile(r"0(?:[- ]?0)+")  # such as 00000 and 000-00-0000
_STYLED_CELL = rb"""<(?:\w+:)?c\b(?=[^>]*\ss=["'](%b)["'])[^>]*\sr=["']([A-Z]+)(\d+)"""


def padded_cells(sheet: Sheet) -> Mapping[int, Mapping[int, str]]:
    """Their formats, by row and column, both counted from 0."""
    found: defaultdict[int, dict[int, str]] = defaultdict(dict)
    if formats := _padding_styles(sheet):
        styled = re.compile(_STYLED_CELL % b"|".join(formats))
        for xml in sheet.xml():
            for style, letters, row in styled.findall(xml):
                found[int(row) - 1][column_index(letters)] = formats[style]
    return found


def as_shown(digits: str, code_format: str) -> str:
    places = code_format.count("0")
    digits = digits.zfill(places)
    return digits[:-places] + code_format.replace("0", "{}").format(*digits[-places:])


def _padding_styles(sheet: Sheet) -> dict[bytes, str]:
    if _STYLES not in sheet.package.namelist():
        return {}
    styles = ElementTree.fromstring(sheet.package.read(_STYLES))
    formats = {
        it.get("numFmtId"): re.sub(r'[\\"]', "", it.get("formatCode", "")).partition(";")[0]
        for it in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (formats.get(it.get("numFmtId"), "") for it in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % style: code for style, code in enumerate(used) if _CODE.fullmatch(code)}
