"""The data strategies of the installation: their names, and how a used one may change."""

from collections.abc import Iterable, Mapping

from rerail.definitions.drafts import Draft
from rerail.definitions.problems import Problems
from rerail.definitions.validation import Checked
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place
from rerail.schemas.strategies import DataStrategy

# By the name of each strategy that has been used, its `fixed` settings at that time.
Used = Mapping[str, Mapping[str, object]]


def check_strategies(
    drafts: Iterable[Draft], kept: Iterable[Project], used: Used, problems: Problems
) -> set[str]:
    """Gives every name, even of a faulty strategy, so that its tracks are not blamed."""
    places: dict[str, Place] = {n: p.strategy_places[n] for p in kept for n in p.strategies}
    written = [item for draft in drafts for item in draft.strategies.items()]
    for name, checked in written:
        if name in places:
            text = f"The name {name} is taken by the data strategy at {places[name]}."
            problems.add(checked.place, f"{text} All projects share these names.")
        places.setdefault(name, checked.place)
    for name, checked in written:
        if checked.model is None or checked.faulty:
            continue
        former = checked.model.renamed_from
        if former in places:
            text = f"Data strategy {name} is renamed from {former}, which is still at"
            problems.add(checked.at("renamed_from"), f"{text} {places[former]}. Keep one.")
        elif fixed := used.get(name) or used.get(former or name):
            _check_edits(name, checked, checked.model.fixed, fixed, problems)
    return set(places)


def follow_renames(project: Project, drafts: Iterable[Draft]) -> Project:
    """For the console's tracks, which have no file in which to give them the new name."""
    renamed = {
        checked.model.renamed_from: name
        for draft in drafts
        for name, checked in draft.strategies.items()
        if checked.model and checked.model.renamed_from
    }
    return with_strategies_renamed(project, renamed)


def with_strategies_renamed(project: Project, renamed: Mapping[str, str]) -> Project:
    """`renamed` gives the new names by the old."""
    followers = {
        name: track.model_copy(update={"data_strategy": renamed[track.data_strategy]})
        for name, track in project.tracks.items()
        if track.data_strategy and track.data_strategy in renamed
    }
    return project.model_copy(update={"tracks": project.tracks | followers})


def _check_edits(
    name: str,
    checked: Checked[DataStrategy],
    settings: Mapping[str, object],
    fixed: Mapping[str, object],
    problems: Problems,
) -> None:
    for key, was in fixed.items():
        if settings[key] != was:
            problems.add(
                checked.at(*key.split(".")),
                f"Data strategy {name} has been used, so {key} must stay {_as_written(was)}. Only "
                "its name and its deletion periods can change: add another strategy instead.",
            )


def _as_written(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "unset" if value is None else str(value)
