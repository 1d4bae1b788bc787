"""What a stage's runs hand down about its rows, since its present definition may not show it."""

from typing import Self

from rerail.schemas.base import Model
from rerail.schemas.history import Run
from rerail.workers.context import Attempt

IN_STATE = "memory"
_A_HISTORY = 2  # snapshots. With one it holds no more than if it had overwritten.


class Memory(Model):
    snapshots: int = 0  # counted until they make a history
    overwritten: tuple[str, ...] = ()  # the inputs that were, while it kept rows of them
    schemas: tuple[str, ...] = ()  # of the destinations that its rows have come from

    @classmethod
    def of(cls, attempt: Attempt, last: Run | None) -> Self:
        """With the inputs and the destination of this run."""
        catalog, stage, placement = attempt.catalog, attempt.stage, attempt.claim.placement
        keeps_rows = catalog.could_collect(stage.name)
        before = cls.model_validate(last.state.get(IN_STATE, {}) if last and keeps_rows else {})
        overwritten = filter(catalog.is_overwritten, stage.own_inputs) if keeps_rows else ()
        schemas = map(placement.schema_of, placement.schemas) if placement and keeps_rows else ()
        return cls(
            snapshots=before.snapshots,
            overwritten=sorted({*before.overwritten, *overwritten}),
            schemas=sorted({*before.schemas, *schemas}),
        )

    @property
    def has_history(self) -> bool:
        return self.snapshots == _A_HISTORY

    def with_snapshot(self) -> Self:
        return self.model_copy(update={"snapshots": min(self.snapshots + 1, _A_HISTORY)})
