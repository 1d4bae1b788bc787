"""What a retract does to the stages that read its sources, or have read them. Pure."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rerail.coordinator.planning.placing import is_at_hand
from rerail.coordinator.planning.resolution import reach
from rerail.coordinator.retraction.on_record import OnRecord
from rerail.schemas.catalog import Catalog
from rerail.schemas.retractions import Retraction
from rerail.schemas.surveys import LastLoad, Survey
from rerail.words import some


@dataclass(frozen=True)
class Downstream:
    survey: Survey  # of the sources, of what is on record, and of all that these reach
    retractions: Mapping[str, Retraction]
    on_record: OnRecord

    @property
    def _catalog(self) -> Catalog:
        return self.survey.addresses.catalog

    def last_runs(self) -> dict[str, LastLoad]:
        """Of the sources, and of what has been derived from them. A history stays as it is."""
        roots = [*self.retractions, *filter(self._is_recomputed, self.on_record.stages)]
        stops = {it for it in reached(self._catalog, roots) if not self._is_recomputed(it)}
        names = [*roots, *reach(roots, self._catalog.readers.__getitem__, stops)]
        return {
            name: max(self._lasts(name).values(), key=lambda it: it.id)
            for name in names
            if not self._catalog.leaves_no_table(name)
        }

    def histories_with_the_rows(self) -> list[str]:
        """Those that have taken them, or that would take the rows which come back twice."""
        found = {*filter(self._histories, self.on_record.stages)}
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

    def unbuilt_input(self) -> str | None:
        """Why a stage cannot be computed again."""
        for name in self.last_runs():
            for table in self._catalog.stages[name].inputs:
                if not self._catalog.is_virtual(table) and is_at_hand(self.survey, table) is False:
                    return (
                        f"{name} has to be computed again, and its input {table} has not been "
                        "built. Run that first."
                    )
        return None

    def notes(self, left: Collection[str]) -> list[str]:
        """On what keeps the rows. `left` are the exports that are not written again."""
        paths = {
            path
            for name, last in self.last_runs().items()
            if last.file
            for path in self.on_record.paths_of(name)
            if name in left or path != last.file.path
        }
        lists = {
            "These are no longer written, and keep the rows until you drop them": (
                self.on_record.unwritten
            ),
            "These exported files are not written again, and may keep the rows": sorted(paths),
        }
        return [f"{text}: {some(names, 100)}." for text, names in lists.items() if names]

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
