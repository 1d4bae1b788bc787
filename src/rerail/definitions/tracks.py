"""Tracks, with their roots and exclusions in full."""

from rerail.definitions.drafts import Entry
from rerail.definitions.namespace import SOURCES, STAGES_OR_STORES, Lookup
from rerail.schemas.definitions import Track
from rerail.schemas.names import is_pattern, matching
from rerail.schemas.selectors import as_selector, has_fqn, is_selector
from rerail.schemas.selects import Place


def link_track(entry: Entry, track: Track, lookup: Lookup) -> Track:
    roots: dict[str, str] = {}  # each stage or store, and how it is written as a root
    verb, wanted = (
        ("replicates", SOURCES) if track.replicate else ("has the root", STAGES_OR_STORES)
    )
    for written in track.roots:
        place = entry.checked.at("roots", written)
        if not track.replicate and (selector := _selector(written, lookup)):
            roots[selector] = selector
        elif root := lookup.root(written, place, f"{entry.label} {verb}", wanted):
            name = root.removeprefix("+")
            roots[name] = root if root.startswith("+") else roots.get(name, name)
    exclude = []
    for name in track.exclude:
        place = entry.checked.at("exclude", name)
        is_own = matching(lookup.qualified(name), lookup.namespace.names) and not is_selector(name)
        if not is_own and (selector := _selector(name, lookup)):
            exclude.append(selector)
            continue
        # A pattern need not match yet: it may be meant for a project that is applied later.
        if not is_pattern(name):
            lookup.find(name, STAGES_OR_STORES, place, f"{entry.label} excludes")
        exclude.append(lookup.qualified(name))
        for root in matching(exclude[-1], [it for it in roots if not is_selector(it)]):
            text = f"{entry.label}: {root} is both a root and excluded. Remove one of the two."
            lookup.report(place, text)
    names = {"roots": tuple(roots.values()), "exclude": tuple(dict.fromkeys(exclude))}
    return track.model_copy(update=names)


def _selector(written: str, lookup: Lookup) -> str | None:
    """With its project, if it is one of dbt's. The name of a stage stays that."""
    dbt, bare = lookup.namespace.dbt.get(lookup.home), written.removeprefix("+")
    if is_selector(written):
        return f"{lookup.home}: {written}" if dbt and ": " not in written else written
    if dbt is None or lookup.qualified(bare) in lookup.namespace.names:
        return None
    if any(has_fqn(node, bare) for node in dbt.graph.values()):
        return f"{lookup.home}: {as_selector(written)}"
    return None


def recheck_track(name: str, track: Track, place: Place, lookup: Lookup) -> None:
    for written in (*track.roots, *track.exclude):
        if not (is_pattern(written) or is_selector(written)):
            wanted = SOURCES if track.replicate and written in track.roots else STAGES_OR_STORES
            lookup.root(written, place, f"The applied track {name} names", wanted)


def has_same_stages(track: Track, other: Track | None) -> bool:
    keys = ("roots", "exclude", "replicate")
    return other is not None and all(getattr(track, it) == getattr(other, it) for it in keys)
