"""A stage's runs as two charts of bars: the rows that each changed, and the time that it took."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rerail.schemas.overview import StageRun

_FEWEST_PLACES = 10  # so that a few runs do not make huge bars
_LEAST_HEIGHT = 1.5


class Block(NamedTuple):
    """In percent of the chart's height, from its top."""

    tone: str
    top: float
    height: float


class Bar(NamedTuple):
    run: StageRun
    left: float  # of its place, in percent of the chart's width
    rows: list[Block]
    time: list[Block]


class Chart:
    def __init__(self, runs: Sequence[StageRun]) -> None:
        self.most_rows = max((sum(count for _, count in it.rows) for it in runs), default=0)
        self.most_seconds = max((it.seconds for it in runs), default=0)
        self.width = 100 / max(len(runs), _FEWEST_PLACES)  # of each place
        self.bars = [
            Bar(
                run,
                left=place * self.width,
                rows=[*_stacked(run.rows, self.most_rows)],
                time=[*_stacked([(run.status, run.seconds)], self.most_seconds)],
            )
            for place, run in enumerate(runs)
        ]


def _stacked(amounts: Iterable[tuple[str, float]], most: float) -> Iterator[Block]:
    top = 100.0
    for tone, amount in amounts:
        if amount > 0:
            height = max(100 * amount / most, _LEAST_HEIGHT)
            top -= height
            yield Block(tone, round(top, 2), round(height, 2))
