"""Keeps a spreadsheet from running exported text as a formula."""

# Spreadsheets in East Asian locales accept the full-width forms too.
_OPENERS = "=+-@\t\r\n\uff1d\uff0b\uff0d\uff20"
_CODE_POINTS = ", ".join(str(ord(opener)) for opener in _OPENERS)


def defused(text: str) -> str:
    """SQL for the text expression `text`, with an apostrophe before a would-be formula."""
    # Code points compare quickly and under any collation. Some importers drop leading spaces.
    # Trimming is slow, so the first test spares most values the second.
    is_formula = (
        f"ascii({text}) in ({ord(' ')}, {_CODE_POINTS})"
        f" and ascii(ltrim({text})) in ({_CODE_POINTS})"
    )
    return f"case when {is_formula} then '''' || {text} else {text} end"
