"""The guard on `skip_footer`: a file that lacks its footer would lose a row in its place."""

import re

from rerail.schemas.definitions import FileOptions
from rerail.workers.sources.edges.shapes import WORD, Cells, Window, shape
from rerail.workers.sources.edges.totals import IS_TOTAL
from rerail.workers.sources.places import Place

_SUMMARY = re.compile(
    rf"{IS_TOTAL.pattern}|(?:(?:row |record )?count|rows|records|average|mean|trailer)\W*|.*:",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"©.*|(?:sources?|notes?): .*|\W*\d[\d,.]* (?:rows?|records?)(?: \w+ed)?\W*"
    r"|\W*end of (?:the )?(?:report|file|data|list|table|export)\W*"
    r"|(?:\w+ )?(?:printed|generated|exported|created)(?::| by| on| at| from):? .*",
    re.IGNORECASE,
)
# Titles and names have these forms too, so they count only where `skip_footer` expects a footer.
_MAY_BE_NOTE = re.compile(
    rf"{NOTE.pattern}|[#*]\W.*|.*: .*|\W*\d[\d,.]* (?:rows?|records?)\b.*"
    r"|\W*(?:the end|end of .*)\W*",
    re.IGNORECASE,
)
_CODE = re.compile(r"\S*\d\S*")


def has_footer_label(cells: Cells, window: Window) -> bool:
    """Whether a value in this line is a label, and unlike the rest of its column."""
    labels = [n for n in window.misfits(cells) if _is_label_among_figures(cells[n], n, window)]
    if labels and not window.has_a_slip(cells):
        return True
    is_lone = sum(map(bool, cells)) == 1
    for index, cell in enumerate(cells):
        if shape(cell) not in (None, WORD):  # a label stands before the figures
            break
        for pattern in (_SUMMARY, _MAY_BE_NOTE) if is_lone else (_SUMMARY,):
            rest = (row[index] for row in window.rows)
            if pattern.fullmatch(cell) and not any(map(pattern.fullmatch, rest)):
                return True
    return False


def _is_label_among_figures(cell: str, index: int, window: Window) -> bool:
    is_code = shape(cell) == WORD and _CODE.fullmatch(cell)
    return not is_code and all(shape(row[index]) != shape(cell) for row in window.rows)


def check_footer(place: Place, text: str, options: FileOptions, *, is_like_a_row: bool) -> None:
    """`text` is that of the first line that is skipped and not blank."""
    prefix = options.footer_prefix
    if prefix and not text.startswith(prefix):
        raise place.error(
            f"`skip_footer` would drop this line, but {place.quote(text)} does not start with "
            "`footer_prefix`. Give the file its footer, or mend those options."
        )
    if is_like_a_row and options.check_footer and not prefix:
        raise place.error(
            f"`skip_footer` would drop this line, but {place.quote(text)} looks like a row of "
            "data. Give the file its footer, or lower `skip_footer`. If this is the footer, set "
            "`footer_prefix` to the text that it always starts with, or `check_footer: false`."
        )
