"""Errors that users read. The type decides retries and exit status; the text gives the fix."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class RerailError(Exception):
    """Shown as it is, with no traceback."""

    exit_status = 1


class UnreachableError(RerailError):
    """A server cannot be reached. Services wait and try again."""


class DestinationError(UnreachableError):
    """It is a track's destination, so the ledger can still say so."""


class StepError(RerailError):
    """Bad SQL, bad data or a failed check: trying again would not help.

    Whole rows of users' data go in `rows`, never in the text, which services log.
    """

    def __init__(self, text: str, *, rows: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.rows = rows


class OutOfReachError(StepError):
    """This process cannot read or write a file. One with other rights or variables might."""


class StrategyGoneError(RerailError):
    """A track's data strategy was deleted by force."""


class UsageError(RerailError):
    """A request or a setting that makes no sense."""

    exit_status = 2


class NotFoundError(UsageError):
    """A name or an id that means nothing."""


class ConflictError(UsageError):
    """A request that makes sense, but not as things stand."""


class ForbiddenError(RerailError):
    """A request that the role of its token does not allow."""


class DefinitionError(UsageError):
    """Every problem found in the definitions, each as `file:line: text`."""

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


class FieldError(DefinitionError):
    """Problems in what was sent rather than written in a file, so each names a field, or None."""

    def __init__(self, fields: Sequence[tuple[str | None, str]]) -> None:
        super().__init__([f"{field}: {text}" if field else text for field, text in fields])
        self.fields = list(fields)


class RefusedError(RerailError):
    """A rollback or a publication that cannot be done, found before anything changed."""

    exit_status = 3


class DivergedError(RefusedError):
    """A destination and the ledger disagree on what has run, as after a restore of one of them."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known name, to append to an error; or nothing."""
    near = get_close_matches(name, list(known), n=1, cutoff=0.65)  # `path` is no `python`
    return f" Did you mean {near[0]}?" if near else ""
