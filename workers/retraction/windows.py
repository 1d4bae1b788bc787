"""A source that appends what `start` picks no longer covers the windows of its retracted loads."""

from collections.abc import Collection
from dataclasses import replace

from rerail.schemas.contracts import Loaded
from rerail.schemas.windows import Bounds, Window, merged, without
from rerail.storage.axis import INSTANT, Axis
from rerail.storage.checkpoints import loads_from
from rerail.workers.stages.target import Target


async def uncover(target: Target, retracted: Collection[int]) -> None:
    """They stay settled, so a backfill loads them again and no tick does."""
    now, session, axis = target.situation.now, target.table.session, Axis(INSTANT)
    if now.loaded is None:
        return
    gone: list[Window] = []
    before: tuple[Bounds, ...] = ()
    for load in await loads_from(session, target.table.before.id, 0):
        if not (load.contract and load.contract.loaded):
            continue
        after, own = load.contract.loaded.covered, load.contract.window
        if load.id in retracted:
            gone = merged(gone, without(*await axis.windows(session, after, before)))
        elif gone and own and load.counts.inserted:  # a run by hand may have loaded it again
            gone = without(gone, *await axis.windows(session, [own]))
        before = after
    covered, made_up = await axis.windows(session, now.loaded.covered, now.loaded.made_up)
    loaded = Loaded(
        covered=[it.bounds for it in without(covered, gone)],
        settled=now.loaded.settled,
        made_up=[it.bounds for it in without(made_up, gone)],
    )
    target.situation = replace(target.situation, now=now.model_copy(update={"loaded": loaded}))
