"""What has been made from retracted rows. An edit may since have cut it off from them. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.schemas.addresses import Addresses
from rerail.storage.descent import Descendant


@dataclass(frozen=True)
class OnRecord:
    addresses: Addresses
    descendants: Sequence[Descendant]

    @property
    def stages(self) -> list[str]:
        """Those that still have them."""
        found = (self._writer(it) for it in self.descendants if it.has_rows)
        return sorted({*filter(None, found)})

    @property
    def unwritten(self) -> list[str]:
        """The tables and exports that have them, and that their stage no longer writes."""
        catalog, is_placed = self.addresses.catalog, self.addresses.placement is not None
        here = (it for it in self.descendants if it.has_rows and bool(it.key.scope) == is_placed)
        left = (it for it in here if not self._is_defined(it))
        return sorted({catalog.name_of(it.key.definition_id) for it in left})

    def paths_of(self, export: str) -> set[str]:
        return {path for it in self.descendants if self._writer(it) == export for path in it.paths}

    def _writer(self, it: Descendant) -> str | None:
        """None for a table in another place, too."""
        name_of = self.addresses.catalog.name_of
        if self._is_defined(it) and self.addresses.of(name_of(it.key.definition_id)).key == it.key:
            return name_of(it.stage_id)
        return None

    def _is_defined(self, it: Descendant) -> bool:
        catalog = self.addresses.catalog
        stage = catalog.stages.get(catalog.name_of(it.stage_id))
        if stage is None or catalog.leaves_no_table(stage.name):
            return False
        return catalog.name_of(it.key.definition_id) in stage.outputs
