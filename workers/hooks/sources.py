"""A source's rows, as the runner handles them."""

import asyncio
from collections.abc import AsyncIterable, Container, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from rerail.schemas.errors import StepError
from rerail.workers.arrow.to_postgres import stage_rows
from rerail.workers.hooks.context import Context
from rerail.workers.hooks.protocol import Rows
from rerail.workers.hooks.values import check_storable
from rerail.workers.sources.renames import table_names

_NEAR = 0.8  # of their letters in common
_MOST_KINDS = 200  # of rows, by their keys. With so many, it is plain by then which are sparse.


def stage_source(given: object, context: Context, rows: Rows, texts: Container[str] = ()) -> object:
    """Returns the state as it is after the last row, and the columns of each kind of row.

    `texts` are further columns whose strings stay text. They may be found out as the rows come.
    """
    data = _one_by_one(given) if isinstance(given, AsyncIterable) else given
    seen: set[str] = set()
    kinds: dict[frozenset[str], None] = {}

    def naming(keys: tuple[str, ...]) -> Mapping[str, str]:
        names = table_names("A row", keys, rows["renames"], rows["excluded"])
        seen.update(keys, (rows["renames"].get(key, key) for key in keys))
        if len(kinds) < _MOST_KINDS:
            kinds[frozenset(names.values())] = None
        return names

    def may_hold_times(name: str) -> bool:
        return not any(name in it for it in (rows["declared"], rows["not_times"], texts))

    stage_rows(data, Path(rows["folder"]), rows["declared"], naming, may_hold_times)
    _check_exclusions(rows, seen)
    if not isinstance(context.state, dict):
        raise StepError(f"ctx.state must stay a dict, and is {type(context.state).__name__}.")
    check_storable(context.state, "ctx.state")
    return [context.state, [sorted(kind) for kind in kinds]]


def _check_exclusions(rows: Rows, seen: set[str]) -> None:
    """A typo would load what was to be kept out. Rows may lack a key, so only a near one tells."""
    loaded = {name.lower(): name for name in seen.difference(rows["excluded"], rows["declared"])}
    for name in rows["excluded"]:
        if name not in seen and (near := get_close_matches(name.lower(), loaded, 1, _NEAR)):
            raise StepError(
                f"No row has the column {name}, which `exclude_columns` names. Did you mean "
                f"{loaded[near[0]]}? If that is to be loaded, declare it under `columns`."
            )


def _one_by_one(items: AsyncIterable[object]) -> Iterator[object]:
    """One task takes them all, so time-outs and task groups may span a `yield`."""
    taken: list[object] = []
    is_wanted = True

    async def take() -> None:
        try:
            async for item in items:
                taken.append(item)
                loop.stop()
                await asyncio.sleep(0)
        finally:
            if is_wanted:  # or else the runner is cleaning up, which must not be stopped
                loop.stop()

    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(take())
        try:
            while not task.done():
                loop.run_forever()
                if taken:
                    yield taken.pop()
        finally:
            is_wanted = False
        task.result()
