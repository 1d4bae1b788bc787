"""One column goes and another comes. If that was a renaming, its values would be split in two."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError


def refuse_swap(origin: str, source: Source, gone: Collection[str], unknown: Sequence[str]) -> None:
    """`unknown` are the columns that the table has never had. One that is declared is expected."""
    expected = {*source.columns, *source.exclude_columns}
    gone = [name for name in gone if name not in source.exclude_columns]
    new = next((name for name in unknown if name not in expected), None)
    if gone and new:
        (old,) = get_close_matches(new, gone, n=1, cutoff=0)
        raise StepError(
            f"{origin} lacks the column {old}, and has a new one, {new}. If it was renamed, set "
            f"`rename_columns: {{{new}: {old}}}`. To keep both, declare {new} with its type "
            "under `columns`."
        )
