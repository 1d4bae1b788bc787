"""What keeps something of a table's rows in one place, going by what runs have read. Pure."""

from collections.abc import Iterable

from rerail.schemas.addresses import Addresses
from rerail.schemas.records import Dataset
from rerail.storage.descent import Trace


class Traces:
    def __init__(self, addresses: Addresses, traces: Iterable[Trace]) -> None:
        self._addresses, self._catalog = addresses, addresses.catalog
        self._kept = [
            it for it in traces if it.stage_id and it.is_kept and addresses.has(it.dataset.key)
        ]

    @property
    def stages(self) -> set[str]:
        """Those whose runs take it out, whatever they read today."""
        return {stage for it in self._kept for stage in self._writers(it)}

    def unwritten(self, written: Iterable[str]) -> list[Trace]:
        """Those whose writer has gone, unless the table is among the `written` ones."""
        ids = {*map(self._catalog.id_of, written)}
        return [
            it
            for it in self._kept
            if not self._writers(it)
            or not (self._own_writer(it) or it.dataset.definition_id in ids)
        ]

    def is_derived_table(self, it: Trace) -> bool:
        is_adopted = any(table == it.dataset.definition_id for _, table in self._catalog.adoptions)
        return it.dataset.kind == "table" and not (it.is_original or is_adopted)

    def name(self, dataset: Dataset) -> str:
        return self._catalog.name_of(dataset.definition_id)

    def _own_writer(self, it: Trace) -> list[str]:
        name = self._catalog.name_of(it.stage_id or "")
        return [name] if name in self._catalog.writers.get(self.name(it.dataset), ()) else []

    def _writers(self, it: Trace) -> list[str]:
        """A former writer's rows leave a store with the run of any other."""
        name = self.name(it.dataset)
        if name not in self._catalog.writers or self._addresses.of(name).key != it.dataset.key:
            return []
        writers = self._own_writer(it) or self._catalog.writers[name]
        return [stage for stage in writers if self._catalog.stages[stage].kind != "source"]
