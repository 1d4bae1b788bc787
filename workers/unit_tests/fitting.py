"""Makes sure that each value of a test means in its column's type just what was written."""

from dataclasses import replace

import asyncpg

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.selects import Place
from rerail.storage.survival import loss_in_reading
from rerail.workers.sources.places import shown
from rerail.workers.unit_tests.rows import Rows
from rerail.workers.unit_tests.shapes import Shape

_DATES = ("date", "timestamp")
# Which of such numbers is the month depends on a setting of the server.
_YEAR_IS_NOT_FIRST = r"(^|[\s{,\x22])\d\d?[-/.]\d\d?[-/.]\d"
_MISFITS = (
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.PostgresSyntaxError,
)


class Fitting:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._valid_types: set[str] = set()
        self._losses: dict[tuple[str, str], str] = {}

    async def check_types(self, shape: Shape, place: Place) -> None:
        """Those that are declared may not exist."""
        for name, type_ in shape.types.items():
            if type_ and type_ not in self._valid_types:
                try:
                    await self._session.execute(f"select null::{type_} where false")
                except (
                    asyncpg.SyntaxOrAccessError,
                    asyncpg.InvalidSchemaNameError,
                    *_MISFITS,
                ) as error:
                    raise StepError(f"{place}: Column {name}: {error.message}.") from None
                self._valid_types.add(type_)

    async def check(self, rows: Rows) -> None:
        if not rows.texts or await self._why_not(rows) is None:
            return
        for at, column in enumerate(rows.columns):
            alone = replace(rows, columns=[column], texts=[(row[at],) for row in rows.texts])
            if await self._why_not(alone) is None:
                continue
            for row, (text,) in enumerate(alone.texts):
                if text is not None and (
                    why := await self._why_not(replace(alone, texts=[(text,)]))
                ):
                    where = rows.place(row, column.name)
                    raise StepError(f"{where}: In column {column.name}, {shown(text)} {why}.")

    async def _why_not(self, rows: Rows) -> str | None:
        """The reason is worded for the first column."""
        types = [column.type.partition(" collate ")[0] for column in rows.columns]
        if not types:
            return None
        try:
            async with self._session.savepoint():
                casts = ", ".join(f"count(c{at}::{type_})" for at, type_ in enumerate(types))
                losses = [await self._loss(f"c{at}", type_) for at, type_ in enumerate(types)]
                is_lossy = await self._session.execute(
                    f"select {casts} from {rows.relation};"
                    f"select from {rows.relation} where {' or '.join(losses)} limit 1"
                )
        except _MISFITS:
            problem = "cannot be read"
        else:
            if not is_lossy:
                return None
            problem = "would not stay the same"
        advice = ". Write dates as 2027-03-01" if types[0].startswith(_DATES) else ""
        return f"{problem} as {types[0]}{advice}"

    async def _loss(self, text: str, type_: str) -> str:
        if (text, type_) not in self._losses:
            loss = await loss_in_reading(self._session, text, type_) or "false"
            if type_.startswith(_DATES):
                loss += f" or {text} ~ '{_YEAR_IS_NOT_FIRST}'"
            self._losses[text, type_] = loss
        return self._losses[text, type_]
