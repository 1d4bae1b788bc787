"""Finds the rows that were made from rolled-back ones, by following what each run read."""

from collections.abc import Iterable, Sequence

from rerail.ledger import surveys
from rerail.postgres import Executor

NEVER = 2**63 - 1  # as a tick

_Seen = tuple[int, int]  # a dataset at a position
_Read = tuple[int, int, bool]  # and whether that was through a copy


class Lineage:
    """Of one database. Its answers are the ids of the definitions that were rolled back."""

    def __init__(
        self, database: Executor, last_undo: int = NEVER, home: "Lineage | None" = None
    ) -> None:
        """`home` is that of Rerail's own database, if this is another."""
        self._database = database
        self._last_undo = last_undo
        self._home = home
        self._undone: dict[_Seen, dict[str | None, str]] = {}  # by writer; None for the table

    async def undone_behind(self, reads: Sequence[_Read]) -> str | None:
        await self._follow((id_, position) for id_, position, is_copied in reads if not is_copied)
        for id_, position, is_copied in reads:
            if is_copied and self._home:
                found = await self._home.undone_behind([(id_, position, False)])
            else:
                found = next(iter(self._undone.get((id_, position), {}).values()), None)
            if found:
                return found
        return None

    async def undone_behind_writer(self, dataset: int, position: int, stage_id: str) -> str | None:
        await self._follow([(dataset, position)])
        return self._undone.get((dataset, position), {}).get(stage_id)

    async def _follow(self, wanted: Iterable[_Seen]) -> None:
        unknown = [seen for seen in wanted if seen not in self._undone]
        if not (unknown and self._last_undo):
            return
        rows = await surveys.lineage(self._database, unknown, self._last_undo)
        for row in [it for it in rows if (it[0], it[1]) not in self._undone]:
            undone = self._undone.setdefault((row["dataset_id"], row["position"]), {})
            if row["undone"]:
                undone[None] = row["undone"]
            elif (found := await self.undone_behind(row["reads"])) and (
                # A later run that got the same rows from sound inputs has cleared them.
                not row["is_confirmed"] or await self.undone_behind(row["confirming_reads"])
            ):
                undone[row["stage_id"]] = found
