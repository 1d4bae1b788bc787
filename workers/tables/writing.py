"""How one run writes one table."""

from dataclasses import dataclass

from rerail.schemas.definitions import TableSettings
from rerail.workers.tables.naming import LOAD


@dataclass(frozen=True)
class Writing:
    settings: TableSettings
    rebuild: bool = False
    writer: str | None = None  # the analysis, if the table is a store
    own_loads: list[int] | None = None  # the tags of its rows, if others have rows there too

    @property
    def accumulates(self) -> bool:
        return self.settings.table_strategy in ("append", "merge")

    @property
    def replaces_own_rows(self) -> bool:
        return self.rebuild or not self.accumulates

    @property
    def own_rows(self) -> str:
        """A condition on `heap`."""
        if self.own_loads is None:
            return "true"
        return f"heap.{LOAD} = any(array{self.own_loads}::bigint[])"
