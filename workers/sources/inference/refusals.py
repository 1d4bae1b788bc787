"""Why a value cannot be typed, and the setting under which it can."""

import re

import pyarrow as pa

from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError
from rerail.workers.sources.inference import candidates
from rerail.workers.sources.inference.conventions import setting
from rerail.workers.sources.inference.dates import DAY_FIRST, MONTH_FIRST, date_family, is_time
from rerail.workers.sources.inference.numbers import is_number
from rerail.workers.sources.inference.placeholders import is_placeholder, nulls_advice
from rerail.workers.sources.inference.target import Target
from rerail.workers.sources.places import Cell
from rerail.workers.sources.type_names import full_name

_TOO_FINE = re.compile(r":\d\d\.\d{6}0*[1-9]")
_LIKE_A_CODE = re.compile(r"0\d.*|\+[\d ]+|\d+[eE]\d+")
_ZONED = ("timetz", "timestamptz")
_LIKE_A_DATE = re.compile(r"(?:[A-Za-z]+\W+)*\d.*\d.*")


def obstacle_error(cell: Cell, kind: str, advice: str) -> StepError:
    return cell.error(
        f"is all that keeps the column from being {kind}. {advice}; "
        f"otherwise declare `columns: {{{cell.column}: text}}`."
    )


def ambiguity_error(cell: Cell, kind: str) -> StepError:
    if is_number(kind):
        return cell.error(
            "may have a decimal mark or a thousands separator, and no other value shows which. "
            f"Set {setting('.')} or {setting(',')}."
        )
    return cell.error(
        "may have the day or the month first, and no other value shows which. "
        f"Set {setting(DAY_FIRST)} or {setting(MONTH_FIRST)}."
    )


def century_error(cell: Cell) -> StepError:
    return cell.error(
        "may be in either century. Set the first of the hundred years that %y stands for, such as "
        "`earliest_year: 1930` or `earliest_year: 2000`."
    )


def nested_error(cell: Cell) -> StepError:
    return cell.error(
        "would make a new column jsonb, but earlier files made this one text. Declare "
        f"`columns: {{{cell.column}: text}}`, or declare it jsonb and rebuild."
    )


def misfit_error(cell: Cell, target: Target, edge_advice: str | None = None) -> StepError:
    """`edge_advice` is for a value whose line may not be part of the table."""
    kind, options, value = target.kind or "text", target.options, cell.value.strip()
    holder = next((it for it in _wider(target, value) if _reads(value, it, options)), "text")
    cause, advice = "", "Mend it, or"
    if edge_advice:
        advice = f"{edge_advice}; otherwise"
    elif is_placeholder(value):
        advice = f"{nulls_advice(cell.value, options)}; otherwise"
    elif is_number(kind) and target.declared and (mark := _other_mark(value, kind, options)):
        advice = f"Mend it, set {setting(mark)}, or"
    elif date_family(kind) and _reads(value, kind, options) and target.declared:
        cause, holder = ": the dates above it are written in another way", "text"
    elif holder in _ZONED and full_name(holder) == kind:
        advice = "Give it a zone, or to read it as UTC"
    elif holder != "text":
        cause = ", which would not keep all of it" if target.declared else ""
    elif _TOO_FINE.search(value):
        cause = ": PostgreSQL keeps whole microseconds"
    elif date_family(kind) and _LIKE_A_DATE.fullmatch(value):
        advice = "Mend it, set `date_format` to how it is written, or"
    origin = "its declared type" if target.declared else "the column's type"
    return cell.error(
        f"does not fit {origin}, {kind}{cause}. "
        f"{advice} declare `columns: {{{cell.column}: {holder}}}`."
    )


def _wider(target: Target, value: str) -> tuple[str, ...]:
    """The types that lose nothing of the column's values, nor the way this one is written."""
    kind = target.kind or "text"
    if kind == "boolean":  # declared, it reads more words
        return (kind,)
    if is_number(kind):
        return () if _LIKE_A_CODE.fullmatch(value) and not target.declared else ("numeric",)
    if not (date_family(kind) or is_time(kind)):
        return ()
    types = ("time", "timetz") * is_time(kind) + ("timestamp", "timestamptz")
    return tuple(it for it in types if it in _ZONED or not kind.endswith("with time zone"))


def _other_mark(value: str, kind: str, options: FileOptions) -> str | None:
    """The one decimal mark under which the type reads the value, if there is just one."""
    marks = [it for it in ".," if _reads(value, kind, options.model_copy(update={"decimal": it}))]
    return marks[0] if len(marks) == 1 and marks[0] != options.decimal else None


def _reads(value: str, kind: str, options: FileOptions) -> bool:
    kind, values = full_name(kind), pa.array([value], pa.string())
    notations = candidates.for_type(kind, options, declared=True)
    return any(n.type == kind and n.first_misfit(values) is None for n in notations)
