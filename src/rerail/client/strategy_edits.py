"""What an edit of a data strategy would do to the data of its runs, and to projects' files."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.coordinator.planning.deletion import by_database
from rerail.ledger import destinations
from rerail.ledger.destinations import Due
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import fingerprint
from rerail.schemas.errors import RerailError
from rerail.schemas.names import CONSOLE_PROJECT
from rerail.schemas.reports import StrategyPreview
from rerail.schemas.strategies import Part, is_shorter
from rerail.workers.destinations.expiry import expire


@dataclass(frozen=True)
class StrategyEdit:
    before: Catalog
    after: Catalog
    former_name: str
    name: str
    is_used: bool

    async def preview(self, warehouses: Warehouses) -> StrategyPreview:
        due, notes = await self.newly_due(warehouses.home), []
        for work in by_database(due):
            try:
                notes += await expire(warehouses, work, dry_run=True)
            except RerailError as error:  # such as a variable that only the workers have
                notes.append(f"Not all that would go can be listed from here. {error}")
                break
        return StrategyPreview(
            basis=self.basis(due),
            notes=notes,
            shortened=[*self._shortened],
            runs=sorted({it.execution for it in due}),
            files=self._files,
        )

    async def newly_due(self, database: Executor) -> list[Due]:
        """Under the periods that it shortens."""
        if not (periods := self._shortened):
            return []
        return await destinations.due(
            database, even_postponed=True, strategy=self.former_name, periods=periods
        )

    def basis(self, due: Sequence[Due]) -> tuple[int, ...]:
        parts = sorted((it.execution, it.part) for it in due)
        return fingerprint(self._shortened, parts, self._files)

    @property
    def _shortened(self) -> dict[Part, int | None]:
        before = self.before.strategies.get(self.former_name)
        if not (before and self.is_used):
            return {}
        periods = self.after.strategies[self.name].periods
        return {part: it for part, it in periods.items() if is_shorter(it, before.periods[part])}

    @property
    def _files(self) -> list[str]:
        return [
            str(project.track_places[name])
            for project in self.before.projects.values()
            if project.name != CONSOLE_PROJECT and self.name != self.former_name
            for name, track in project.tracks.items()
            if track.data_strategy == self.former_name
        ]
