"""One column goes and another comes. If that was a renaming, its values would be split in two."""

from collections.abc import Sequence
from difflib import get_close_matches

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError


def refuse_swap(origin: str, source: Source, gone: Sequence[str], unknown: Sequence[str]) -> None:
    """`unknown` are the columns that the table has never had. One that is declared is expected."""
    expected = {*source.columns, *source.exclude_columns}
    come = [name for name in unknown if name not in expected]
    if gone and come:
        # As many as have gone have most likely taken their places.
        new = come[0]
        old = gone[0] if len(gone) == len(come) else get_close_matches(new, gone, cutoff=0)[0]
        raise StepError(
            f"{origin} lacks the column {old}, and has a new one, {new}. If it was renamed, set "
            f"`rename_columns: {{{new}: {old}}}`. To keep both, declare {new} with its type "
            "under `columns`."
        )
