"""A history that reads `start` itself is computed once for each tick that it has yet to load."""

from rerail.schemas.decisions import Situation
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.windows import Window
from rerail.workers.incremental.extent import Extent


def extent(situation: Situation) -> Extent:
    """Each part sees all rows of the inputs. Only its parameters differ."""
    coverage = situation.coverage
    if coverage is None or situation.now.window is None:
        return Extent()
    parts = [Extent(params=_params_of(it)) for it in coverage.gaps]
    parts += [Extent()] if coverage.own else []
    return Extent(parts=parts, is_empty=not parts)


def _params_of(tick: Window) -> dict[str, str]:
    return {name: text or "" for name, text in zip(TICK_PARAMS, tick.bounds, strict=True)}
