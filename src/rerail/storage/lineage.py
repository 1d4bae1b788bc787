"""Finds the rows that were made from rolled-back ones, by following what each run read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.storage import surveys

NEVER = 2**63 - 1  # as a serial

_Seen = tuple[int, int]  # a dataset at a position
_Read = tuple[int, int, bool]  # and whether that was through a copy


class Taken(NamedTuple):
    origin: str  # the id of the table that was rolled back
    load: int
    execution: int


class Lineage:
    """Of one database. It remembers what it has followed."""

    def __init__(
        self,
        database: Executor,
        last_undo: int = NEVER,
        home: "Lineage | None" = None,
        first_step: int = 0,
    ) -> None:
        """`home` is that of Rerail's own database, if this is another."""
        self._database = database
        self._last_undo = last_undo
        self._home = home
        self._first_step = first_step
        self._undone: dict[_Seen, str | None] = {}
        self._taken: dict[tuple[int, int, str], Taken] = {}  # and by writer

    def from_step(self, step: int) -> "Lineage":
        """One that counts only what this step, or a later one, has undone."""
        home = self._home and self._home.from_step(step)
        return Lineage(self._database, self._last_undo, home, step)

    async def undone_behind(self, reads: Sequence[_Read]) -> str | None:
        """The id of a table that was rolled back after these rows were made from it."""
        await self._follow((id_, position) for id_, position, is_copied in reads if not is_copied)
        for id_, position, is_copied in reads:
            if is_copied and self._home:
                found = await self._home.undone_behind([(id_, position, False)])
            else:
                found = self._undone.get((id_, position))
            if found:
                return found
        return None

    async def first_taken(self, dataset: int, position: int, stage_id: str) -> Taken | None:
        """The earliest of a writer's last runs that all made rows from rolled-back ones."""
        first = None
        while True:
            await self._follow([(dataset, position)])
            if (found := self._taken.get((dataset, position, stage_id))) is None:
                return first
            first, position = found, found.load - 1

    async def _follow(self, wanted: Iterable[_Seen]) -> None:
        unknown = [seen for seen in wanted if seen not in self._undone]
        if not (unknown and self._last_undo):
            return
        rows = await surveys.lineage(self._database, unknown, self._last_undo, self._first_step)
        for row in [it for it in rows if (it[0], it[1]) not in self._undone]:
            seen = row["dataset_id"], row["position"]
            self._undone.setdefault(seen, row["undone"])
            if (found := await self.undone_behind(row["reads"])) and (
                # A later run that got the same rows from sound inputs has cleared them.
                not row["is_confirmed"] or await self.undone_behind(row["confirming_reads"])
            ):
                self._undone[seen] = self._undone[seen] or found
                self._taken[*seen, row["stage_id"]] = Taken(
                    found, row["load_id"], row["execution_id"]
                )
