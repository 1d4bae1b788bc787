"""`renamed_from`: a new name takes over the id of an old one, and with that all that it has."""

from collections.abc import Collection, Iterator, Sequence

from rerail.definitions.drafts import Draft
from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Renamed
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place


class Renames:
    """One that has been made does nothing more, since its old name then stands for nothing."""

    def __init__(
        self, applied: Catalog, with_tables: Collection[str], version: int, problems: Problems
    ) -> None:
        """`with_tables` are ids, and `version` tells this apply from all others."""
        self.ids = dict(applied.ids)
        self._names: dict[str, str] = {}  # the new by the old
        self._with_tables = with_tables
        self._known = {*applied.projects, *applied.names, *map(applied.name_of, with_tables)}
        self._version = version
        self._problems = problems

    def of_projects(self, drafts: Sequence[Draft], kept: Sequence[Project]) -> list[Project]:
        """Gives those of the other applied projects that stay."""
        for draft in (it for it in drafts if it.renamed_from):
            old, place = draft.renamed_from or "", draft.place
            is_elsewhere = any(it.name == old for it in kept) and draft.name in self._known
            if is_elsewhere or any(it.name == old for it in drafts):
                text = f"Project {draft.name} is renamed from {old}, which is a project too."
                self._problems.add(place, f"{text} Keep one.")
                continue
            kept = [it for it in kept if it.name != old]
            for name in sorted(it for it in self._known if it.partition(".")[0] == old):
                self._rename(name, draft.name + name.removeprefix(old), place)
        return list(kept)

    def of_definitions(self, drafts: Sequence[Draft], defined: Collection[str]) -> None:
        taken: dict[str, str] = {}
        for new, old, place in _claims(drafts):
            if old in defined:
                text = f"{new} is renamed from {old}, which is still defined. Keep one."
                self._problems.add(place, text)
            elif taken.setdefault(old, new) != new:
                self._problems.add(place, f"{taken[old]} is renamed from {old} too. Keep one.")
            elif old in self._known:
                self._rename(old, new, place)

    def followed_by(self, project: Project) -> Project:
        """For the console's tracks, which have no file in which to give them the new names."""

        def renamed(written: str) -> str:
            name = written.removeprefix("+")
            owner, _, rest = name.partition(".")
            in_project = f"{self._names.get(owner, owner)}.{rest}"
            return written.removesuffix(name) + self._names.get(in_project, in_project)

        tracks = {
            name: track.model_copy(
                update={
                    key: tuple(map(renamed, getattr(track, key))) for key in ("roots", "exclude")
                }
            )
            for name, track in project.tracks.items()
        }
        return project.model_copy(update={"tracks": tracks})

    def _rename(self, old: str, new: str, place: Place) -> None:
        if self.ids.get(new, new) in self._with_tables:
            self._problems.add(
                place,
                f"{new} is renamed from {old}, but has a table of its own. Take `renamed_from` "
                f"out, or first: rerail drop {new}",
            )
            return
        self.ids[new] = self.ids.get(old, old)
        self.ids[old] = f"{old}#{self._version}"  # whatever takes the old name starts afresh
        self._names[old] = new
        self._known.remove(old)
        self._known.add(new)


def _claims(drafts: Sequence[Draft]) -> Iterator[tuple[str, str, Place]]:
    for draft in drafts:
        for entry in draft.entries.values():
            model = entry.checked.model
            if isinstance(model, Renamed) and (old := model.renamed_from):
                if draft.renamed_from:
                    old = old.removeprefix(f"{draft.renamed_from}.")
                old = old if "." in old else f"{draft.name}.{old}"
                yield f"{draft.name}.{entry.name}", old, entry.checked.at("renamed_from")
