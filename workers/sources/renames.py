"""`rename_columns`, for a server's or a hook's columns."""

from collections.abc import Collection, Iterable, Mapping

from rerail.schemas.errors import StepError


def table_names(
    origin: str, arriving: Iterable[str], renames: Mapping[str, str], excluded: Collection[str]
) -> dict[str, str]:
    """The table's name for each column that is loaded. Either name will do to exclude one."""
    arrives_as: dict[str, str] = {}
    for new in arriving:
        old = renames.get(new, new)
        if new not in excluded and old not in excluded and arrives_as.setdefault(old, new) != new:
            raise StepError(
                f"{origin} has both {arrives_as[old]} and {new}, which `rename_columns` makes one "
                "column. Take that out to keep both."
            )
    return {new: old for old, new in arrives_as.items()}
