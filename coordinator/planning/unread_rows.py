"""A rebuild cannot tell a row that a history has taken from an equal one that it has yet to take.

So before rows that it has taken go from a derived table, it must have caught up. Pure.
"""

from collections.abc import Collection, Iterator

from rerail.coordinator.planning.resolution import reach
from rerail.schemas.decisions import Change
from rerail.schemas.surveys import Survey
from rerail.words import some

_UNREAD = Change.INSERTED | Change.UPDATED


def unread_rows(
    survey: Survey, histories: Collection[str], recomputed: Collection[str]
) -> str | None:
    """Why these stages cannot be computed again yet. `histories` may have taken rows that go."""
    catalog, placement = survey.addresses.catalog, survey.addresses.placement
    others = catalog.stages.keys() - {*recomputed}
    for history in sorted(histories):
        if not (writers := {*_appending_writers(survey, history)} - others):
            continue
        chain = [*writers, *reach(writers, catalog.upstream.__getitem__, others), history]
        if any(_is_behind(survey, it) for it in chain):
            track = placement.track if placement else f"+{history}"
            return (
                f"{history} has yet to take new rows of {some(sorted(writers))}, and could miss "
                f"one that equals a row which goes. Let it catch up first: rerail run {track}"
            )
    return None


def _appending_writers(survey: Survey, reader: str) -> Iterator[str]:
    """Those of the derived tables whose new rows it takes."""
    catalog = survey.addresses.catalog
    for table in (name for name, it in catalog.stages[reader].inputs.items() if it.load == "new"):
        for writer in catalog.writers[table]:
            last = survey.standing(writer, table).own
            if last and last.contract.shape.appends and not last.contract.history:
                yield from [writer] if last.reads else ()


def _is_behind(survey: Survey, name: str) -> bool:
    stage = survey.addresses.catalog.stages[name]
    reads = (
        survey.read_of(name, output, table)
        for output in stage.outputs
        for table, it in stage.inputs.items()
        if it.load != "all" or not survey.addresses.catalog.is_history(name)
    )
    return any(it and it.change & _UNREAD for it in reads)
