"""What users ask for. One model serves the command, Python and the queue."""

import json
import re
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, ValidationError, model_validator

from rerail.schemas.base import Model
from rerail.schemas.branches import BranchName
from rerail.schemas.erasures import Digests, ErasureKey
from rerail.schemas.errors import UsageError

Action = Literal[
    "run",
    "rebuild",
    "backfill",
    "rollback",
    "redo",
    "retract",
    "publish",
    "promote",
    "cleanup",
    "drop",
    "erase",
    "reconcile",
    "adopt",
    "eject",
]
RUNS = ("run", "rebuild", "backfill")  # the actions that run stages

MAX_REQUEST_BYTES = 1024 * 1024
MAX_PARAMS_BYTES = 64 * 1024
_RUN_OPTIONS = {"target", "track", "roots", "exclude", "upstream", "params"}
_ROLLBACK_OPTIONS = {
    "target",
    "track",
    "execution",
    "children",
    "cascade",
    "to",
    "pause",
    "confirmed",
}
_OPTIONS = {
    "run": {*_RUN_OPTIONS, "branch"},
    "rebuild": {*_RUN_OPTIONS, "full", "branch"},
    "backfill": {*_RUN_OPTIONS, "start", "end", "every", "confirmed"},
    "rollback": {*_ROLLBACK_OPTIONS, "branch"},
    "retract": {"target", "track", "execution", "file", "accept", "confirmed"},
    "redo": {"execution", "confirmed"},
    "publish": {"execution", "confirmed"},
    "promote": {"branch", "accept", "params", "confirmed"},
    "cleanup": {"as_of"},
    "drop": {"target", "track", "branch", "confirmed"},
    "erase": {"target", "match", "digests"},
    "reconcile": {"execution"},
    "adopt": {"target", "confirmed"},
    "eject": {"target", "confirmed"},
}


def _with_zone(time: datetime) -> datetime:
    if not 1 < time.year < 9999:  # in another zone it might be out of range
        raise ValueError("the year must be from 2 to 9998")
    return time if time.tzinfo else time.astimezone()


Time = Annotated[datetime, AfterValidator(_with_zone)]


class Request(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    action: Action
    target: str | None = None
    idempotency_key: str | None = Field(None, min_length=1, max_length=500)
    reason: str | None = None
    requester: str | None = None
    track: str | None = None  # in whose destination a stage is meant
    branch: BranchName | None = None
    origin: int | None = None  # the execution whose Python hook asks

    roots: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    upstream: bool = False
    params: dict[str, str] = Field(default_factory=dict)
    full: bool = False

    # Times or numbers. The command's names for these two, `from` and `to`, will do as well.
    start: str | None = None
    end: str | None = None
    every: str | None = None

    execution: int | None = Field(None, gt=0, lt=2**63, strict=True)
    children: bool = False
    cascade: bool = False
    pause: bool = False
    to: Time | None = None
    confirmed: tuple[int, ...] | None = None  # the `basis` of the preview that a person saw

    file: str | None = Field(None, min_length=1)  # to retract
    accept: tuple[str, ...] = ()  # histories that a retract leaves, or that a promote may harm

    as_of: Time | None = None

    # One column and its value. The digests take their place before the request is stored.
    match: dict[str, str] = Field(default_factory=dict, repr=False)
    digests: Digests | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_range_as_text(cls, given: object) -> object:
        if not (isinstance(given, dict) and given.get("action") == "backfill"):
            return given
        found = dict(given)
        for name, other in (("start", "from"), ("end", "to")):
            value = found.pop(other, None) if found.get(name) is None else found[name]
            found[name] = value.isoformat() if isinstance(value, date) else value
        if isinstance(every := found.get("every"), timedelta):
            found["every"] = f"{every.total_seconds():f}s"
        return found

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for option in sorted(set().union(*_OPTIONS.values()) - _OPTIONS[self.action]):
            if getattr(self, option):
                raise ValueError(f"{option} is not an option of {self.action}")
        if self.to and not self.target:
            raise ValueError("to needs a name")
        if self.action == "erase":
            self._check_match()
        if self.action in ("redo", "publish", "reconcile") and not self.execution:
            raise ValueError(f"{self.action} takes an execution")
        if self.action == "eject" and not self.target:
            raise ValueError("eject takes a project")
        if self.action == "retract":
            self._check_retract()
        elif self.branch or self.action == "promote":
            self._check_branch()
        elif self.action not in ("cleanup", "adopt") and bool(self.target) == bool(
            self.execution or self.roots
        ):
            if not self.target:
                track = "" if self.action == "drop" else " or a track"
                raise ValueError(f"{self.action} needs the name of a stage{track}")
            other = "an execution" if self.action == "rollback" else "roots"
            raise ValueError(f"{self.action} takes either a name or {other}")
        if self.action == "backfill":
            self._check_range()
        text = json.dumps(self.model_dump(), default=str, ensure_ascii=False)
        if "\\u0000" in text.replace("\\\\", ""):
            raise ValueError("text cannot hold a NUL character")
        if len(text.encode()) > MAX_REQUEST_BYTES:
            raise ValueError("a request is limited to 1 MB")
        if len(json.dumps(self.params, ensure_ascii=False).encode()) > MAX_PARAMS_BYTES:
            raise ValueError("parameters are limited to 64 KB")
        return self

    def _check_match(self) -> None:
        if not self.target or len(self.match) + bool(self.digests) != 1:
            raise ValueError("erase takes a name and one match: --match COLUMN=VALUE")
        for column, value in self.match.items():
            if not (column and value.strip()):
                raise ValueError("a match needs both a column and a value")
            word = rf"(?<!\w){re.escape(value)}(?!\w)"
            for label in ("reason", "idempotency_key"):
                if len(value) > 4 and re.search(word, getattr(self, label) or ""):
                    raise ValueError(f"the {label} is stored, so it must not have the value")

    def with_digests(self, key: ErasureKey) -> Self:
        ((column, value),) = self.match.items()
        return self.model_copy(update={"match": {}, "digests": key.digests(column, value)})

    def _check_retract(self) -> None:
        if bool(self.file) == bool(self.execution):
            raise ValueError("retract takes either a file or an execution")
        if self.file and not self.target:
            raise ValueError("a file needs the name of its source")

    def _check_branch(self) -> None:
        if not self.branch:
            raise ValueError("promote takes a branch")
        if self.track or self.pause:
            raise ValueError("a branch has no destinations and no schedules")
        if self.target and (self.action == "drop" or self.execution or self.roots):
            raise ValueError(f"{self.action} takes no name here, since that is ambiguous")

    def _check_range(self) -> None:
        from rerail.schemas.backfills import batches

        if not (self.start and self.end):
            raise ValueError("backfill takes a start and an end: --from TIME --to TIME")
        if self.params.keys() & {"start", "end"}:
            raise ValueError("a backfill sets the parameters start and end itself")
        batches(self.start, self.end, self.every)

    @classmethod
    def of(cls, action: object, target: object, options: Mapping[str, object]) -> Self:
        given = {name: value for name, value in options.items() if value is not None}
        try:
            return cls.model_validate({**given, "action": action, "target": target})
        except ValidationError as error:
            problems = (
                (f"{'.'.join(map(str, problem['loc']))}: " if problem["loc"] else "")
                + problem["msg"].removeprefix("Value error, ")
                for problem in error.errors()
            )
            raise UsageError(f"Bad request: {'; '.join(problems)[:1000]}.") from None

    def asks_the_same_as(self, other: "Request") -> bool:
        incidental = {"requester", "origin", "reason", "confirmed"}
        return self.model_dump(exclude=incidental) == other.model_dump(exclude=incidental)
