"""Where a step finds the tables and files that definitions name. Pure."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME, Placement, Site
from rerail.schemas.records import Dataset, DatasetKey, Writer


class Address(NamedTuple):
    """A dataset's key, and the labels that it gets if it is new."""

    key: DatasetKey
    name: str
    view: str = ""  # schema.table
    execution: int | None = None  # that a virtual table lasts for
    branch: str | None = None

    def labels(self, dataset: Dataset) -> bool:
        """Whether the dataset has these names already."""
        return (dataset.name, dataset.view) == (self.name, self.view)


@dataclass(frozen=True)
class Addresses:
    catalog: Catalog
    placement: Placement | None = None
    execution: int = 0
    part: str = ""  # of the execution; the steps of one part share their virtual tables
    _known: dict[str, Address] = field(default_factory=dict, init=False, compare=False)

    @property
    def site(self) -> Site:
        return self.placement.site if self.placement else HOME

    def writer(self, stage: str) -> Writer:
        branch = self.catalog.branch
        return Writer(self.catalog.id_of(stage), branch.scope if branch else self._scope(stage))

    def of(self, name: str) -> Address:
        """Where it is written. A branch finds the tables that it lacks in production."""
        if name not in self._known:
            self._known[name] = self._address(name)
        return self._known[name]

    def _address(self, name: str) -> Address:
        catalog, placement = self.catalog, self.placement
        if name in catalog.writers and catalog.is_virtual(name):
            return self._virtual(name, self.part)
        is_file = name in catalog.stages and catalog.stages[name].kind == "export"
        key = DatasetKey(catalog.id_of(name), "file" if is_file else "table", self._scope(name))
        if (branch := catalog.branch) and branch.has(name):
            key = key._replace(scope=branch.scope_of(name))
            return Address(key, name, branch.view(name), branch=branch.name)
        if placement:
            return Address(key, name, placement.view(name, catalog.area(name)))
        return Address(key, name, catalog.published_name(name))

    def at_home(self, name: str) -> Address:
        """In its project's own schema."""
        return Address(
            DatasetKey(self.catalog.id_of(name)), name, self.catalog.published_name(name)
        )

    def copy_of(self, name: str) -> Address:
        """Of a table in a project's own schema, for a destination in another database."""
        return self._virtual(name, "copy")

    def of_input(self, name: str) -> list[Address]:
        """Where it may be read, in order of preference."""
        if self.placement is None:
            return [self.of(name)]
        return [self.of(name), self.at_home(name) if self.site == HOME else self.copy_of(name)]

    def has(self, key: DatasetKey) -> bool:
        """Whether a stored dataset is in this place, even if nothing writes it any more."""
        return key.scope == self._scope(self.catalog.name_of(key.definition_id))

    def _virtual(self, name: str, part: str) -> Address:
        key = DatasetKey(self.catalog.id_of(name), "virtual", f"{self.execution} {part}")
        return Address(key, name, execution=self.execution)

    def _scope(self, name: str) -> str:
        if self.placement is None:
            return ""
        return self.placement.by_id.view(self.catalog.id_of(name), self.catalog.area(name))
