"""What a stage's runs hand down about its rows, since its present definition may not show it."""

from typing import Self

from rerail.schemas.base import Model
from rerail.schemas.history import Run
from rerail.workers.context import Attempt

IN_STATE = "memory"


class Memory(Model):
    has_collected: bool = False  # snapshots
    overwritten: tuple[str, ...] = ()  # the inputs that were, while it kept rows of them
    schemas: tuple[str, ...] = ()  # of the destinations that its rows have come from

    @classmethod
    def of(cls, attempt: Attempt, last: Run | None) -> Self:
        """With what this run adds."""
        catalog, stage, placement = attempt.catalog, attempt.stage, attempt.claim.placement
        keeps_rows = catalog.could_collect(stage.name)
        before = cls.model_validate(last.state.get(IN_STATE, {}) if last and keeps_rows else {})
        overwritten = filter(catalog.is_overwritten, stage.own_inputs) if keeps_rows else ()
        schemas = map(placement.schema_of, placement.schemas) if placement and keeps_rows else ()
        return cls(
            has_collected=before.has_collected or catalog.collects_snapshots(stage.name),
            overwritten=sorted({*before.overwritten, *overwritten}),
            schemas=sorted({*before.schemas, *schemas}),
        )
