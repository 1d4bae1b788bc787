"""What a retract does to the stages that read its sources, at any remove. Pure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rerail.coordinator.planning.resolution import reach, resolve
from rerail.schemas.catalog import Catalog
from rerail.schemas.reports import Plan
from rerail.schemas.retractions import Retraction
from rerail.schemas.surveys import LastLoad, Survey


@dataclass(frozen=True)
class Downstream:
    survey: Survey  # of the sources, and of all that they reach
    retractions: Mapping[str, Retraction]

    @property
    def _catalog(self) -> Catalog:
        return self.survey.addresses.catalog

    def plan(self) -> Plan:
        """The sources, and what has been derived from them. A history stays as it is."""
        catalog, sources = self._catalog, [*self.retractions]
        stops = [it for it in reached(catalog, sources) if not self._is_recomputed(it)]
        return resolve(catalog, sources, stops)

    def histories_with_the_rows(self) -> list[str]:
        """Those that have taken them, or that would take the rows which come back twice."""
        found = set()
        for source, retraction in self.retractions.items():
            restores = not self._catalog.stages[source].contracts[source].shape.appends
            for name in reached(self._catalog, [source]):
                for output, last in self._histories(name).items():
                    read = self.survey.read_of(name, output, source)
                    is_sole_way = read and len(self._catalog.stages[name].inputs) == 1
                    seen_to = read.position if read and is_sole_way else last.id
                    shape = last.contract.shape
                    takes_again = restores and shape.appends and shape.load == "new"
                    if seen_to >= retraction.loads[0] or takes_again:
                        found.add(name)
        return sorted(found)

    def last_run(self, name: str) -> LastLoad | None:
        """Its own, or for a virtual table that of a reader."""
        if self._catalog.leaves_no_table(name):
            lasts = [*map(self.last_run, self._catalog.readers[name])]
        else:
            lasts = [*self._lasts(name).values()]
        return max(filter(None, lasts), key=lambda it: it.id, default=None)

    def _is_recomputed(self, name: str) -> bool:
        if self._catalog.leaves_no_table(name):
            return any(map(self._is_recomputed, self._catalog.readers[name]))
        return bool(self._lasts(name)) and not self._histories(name)

    def _lasts(self, name: str) -> dict[str, LastLoad]:
        outputs = self._catalog.stages[name].outputs
        return {it: last for it in outputs if (last := self.survey.standing(name, it).own)}

    def _histories(self, name: str) -> dict[str, LastLoad]:
        placement = self.survey.addresses.placement
        return {
            output: last
            for output, last in self._lasts(name).items()
            if last.contract.history or self._catalog.contract(name, output, placement).history
        }


def reached(catalog: Catalog, sources: Collection[str]) -> list[str]:
    return reach(sources, catalog.readers.__getitem__)
