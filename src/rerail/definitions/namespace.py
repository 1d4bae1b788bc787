"""Every name of the installation, and who may refer to it."""

from collections.abc import Iterable
from dataclasses import dataclass

from rerail.definitions.drafts import Draft, Entry
from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Place, Project
from rerail.schemas.definitions import TableSettings


@dataclass(frozen=True)
class Declared:
    kind: str
    is_shared: bool = False


class Namespace:
    def __init__(self, drafts: list[Draft], kept: Iterable[Project], problems: Problems) -> None:
        self._problems = problems
        self._incomplete = {draft.name for draft in drafts if not draft.is_complete}
        self.projects = {draft.name for draft in drafts}
        self.names = {
            f"{draft.name}.{entry.name.lower()}": Declared(entry.kind, _may_be_shared(entry))
            for draft in drafts
            for entry in draft.entries.values()
        }
        for project in kept:
            self.projects.add(project.name)
            self.names.update(dict.fromkeys(project.tracks, Declared("track")))
            for name, stage in project.stages.items():
                is_shared = stage.kind != "export" and stage.definition.shared
                self.names[name] = Declared(stage.kind, is_shared)

    def stage(self, name: str, home: str, place: Place, who: str) -> str | None:
        """The full name of a stage as the project `home` wrote it; None if there is no such.

        `who` starts the problem's sentence, as in "Query revenue reads".
        """
        full = qualified(name, home)
        declared = self.names.get(full)
        if declared and declared.kind != "track":
            return full
        project = full.partition(".")[0]
        if declared:
            self._problems.add(place, f"{who} {name}, which is a track, not a stage.")
        elif project not in self._incomplete:
            stages = (other for other, its in self.names.items() if its.kind != "track")
            hint = self._problems.near(name, stages, home)
            if project in self.projects:
                self._problems.add(place, f"{who} {name}, which is not a stage of {project}.{hint}")
            else:
                hint = hint or " Apply it too."
                self._problems.add(place, f"{who} {name}, but there is no project {project}.{hint}")
        return None

    def input(self, name: str, home: str, place: Place, label: str) -> str | None:
        """Like `stage`, for one whose rows are read."""
        who = f"{label} reads"
        full = self.stage(name, home, place, who)
        if full is None:
            return None
        if self.names[full].kind == "export":
            self._problems.add(
                place, f"{who} {name}, an export, which has no table. Read its input."
            )
            return None
        if not full.startswith(f"{home}.") and not self.names[full].is_shared:
            self._problems.add(place, f"{who} {name}, which is not shared. Give it `shared: true`.")
        return full


def qualified(name: str, home: str) -> str:
    return name if "." in name else f"{home}.{name}"


def _may_be_shared(entry: Entry) -> bool:
    model = entry.checked.model
    if model is None or "shared" in entry.checked.faulty:
        return True
    return isinstance(model, TableSettings) and model.shared
