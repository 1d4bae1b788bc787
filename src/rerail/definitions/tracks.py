"""Tracks, with their roots and exclusions in full."""

from rerail.definitions.drafts import Entry
from rerail.definitions.namespace import SOURCES, STAGES_OR_STORES, Lookup
from rerail.schemas.catalog import Place, is_pattern, matching
from rerail.schemas.definitions import Track


def link_track(entry: Entry, track: Track, lookup: Lookup) -> Track:
    roots: dict[str, str] = {}  # each stage or store, and how it is written as a root
    verb, wanted = (
        ("replicates", SOURCES) if track.replicate else ("has the root", STAGES_OR_STORES)
    )
    for written in track.roots:
        place = entry.checked.at("roots", written)
        if root := lookup.root(written, place, f"{entry.label} {verb}", wanted):
            name = root.removeprefix("+")
            roots[name] = root if root.startswith("+") else roots.get(name, name)
    exclude = []
    for name in track.exclude:
        place = entry.checked.at("exclude", name)
        # A pattern need not match yet: it may be meant for a project that is applied later.
        if not is_pattern(name):
            lookup.find(name, STAGES_OR_STORES, place, f"{entry.label} excludes")
        exclude.append(lookup.qualified(name))
        for root in matching(exclude[-1], roots):
            text = f"{entry.label}: {root} is both a root and excluded. Remove one of the two."
            lookup.report(place, text)
    names = {"roots": tuple(roots.values()), "exclude": tuple(dict.fromkeys(exclude))}
    return track.model_copy(update=names)


def recheck_track(name: str, track: Track, place: Place, lookup: Lookup) -> None:
    for written in (*track.roots, *track.exclude):
        if not is_pattern(written):
            wanted = SOURCES if track.replicate and written in track.roots else STAGES_OR_STORES
            lookup.root(written, place, f"The applied track {name} names", wanted)


def has_same_stages(track: Track, other: Track | None) -> bool:
    keys = ("roots", "exclude", "replicate")
    return other is not None and all(getattr(track, it) == getattr(other, it) for it in keys)
