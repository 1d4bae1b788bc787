"""What travels on Redis. Messages carry ids, and any of them may be lost, doubled or late."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, ValidationError

from rerail.schemas.base import Model

SUBMIT_ACTOR = "submit"
REQUEST_QUEUE = "rerail.requests"
COORDINATOR_QUEUE = "rerail.coordinator"
UPKEEP_QUEUE = "rerail.upkeep"


Id = Annotated[int, Field(gt=0, lt=2**63)]


class BadMessageError(Exception):
    """It is put on record and dropped."""


def step_queue(name: str) -> str:
    return f"rerail.steps.{name}"


class Message(Model):
    actor: ClassVar[str]

    version: Literal[1] = 1

    @classmethod
    def of(cls, arguments: object) -> Self:
        try:
            return cls.model_validate(arguments)
        except ValidationError:
            raise BadMessageError(
                "It is malformed, or of a version unknown to this release."
            ) from None


class Advance(Message):
    """To a coordinator: something happened to this execution, and to the others."""

    actor = "advance"

    execution: Id
    others: tuple[Id, ...] = ()


class StageMessage(Message):
    """To a worker: this step is ready."""

    actor = "run_step"

    step: Id


class CompensationMessage(StageMessage):
    """To a worker: this step, which undoes another, is ready."""

    actor = "compensate"


class Upkeep(Message):
    """To a worker: remove what is no longer needed, of tables written since then or of all."""

    actor = "upkeep"

    since: datetime | None = None
    execution: int | None = None  # in whose destination, if not in Rerail's own database
    prunes_history: bool = False
