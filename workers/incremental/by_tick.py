"""A history that reads `start` itself is computed once for each tick that it has yet to load."""

from collections.abc import Sequence

from rerail.schemas.decisions import Situation
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.windows import Window, without
from rerail.workers.hooks.context import ALL_AT_ONCE
from rerail.workers.incremental.extent import Extent


def extent(situation: Situation, *, is_resumed: bool) -> Extent:
    """Each part sees all rows of the inputs. Only its parameters differ."""
    coverage = situation.coverage
    if coverage is None or situation.now.window is None:
        return Extent()
    parts = [Extent(params=_params_of(it)) for it in coverage.gaps]
    own = [coverage.own] if coverage.own else []
    if is_resumed:  # a merge would put the rows of its tick over those of the later ones
        own = without(own, coverage.made_up or ())
    parts += [Extent()] if own else []
    return Extent(parts=parts, is_empty=not parts)


def reads_tick(params_read: Sequence[str]) -> bool:
    """If a hook does not, any other tick would give the same rows."""
    return any(name in params_read for name in (*TICK_PARAMS, ALL_AT_ONCE))


def may_read_start(params_read: Sequence[str]) -> bool:
    return "start" in params_read or ALL_AT_ONCE in params_read


def refuse_possible_snapshot(part: Extent, params_read: Sequence[str]) -> None:
    """For an append, which would otherwise take a snapshot of the present once for each gap."""
    is_gap = part.params and part.slice is None
    if is_gap and ALL_AT_ONCE in params_read and "start" not in params_read:
        raise StepError(
            "Its hook takes all parameters at once, so its rows may not depend on `start`. If they "
            'do, have it look up ctx.params["start"]. If not, have it look up only what it needs.'
        )


def _params_of(tick: Window) -> dict[str, str]:
    return {name: text or "" for name, text in zip(TICK_PARAMS, tick.bounds, strict=True)}
