"""Keeps the secrets in the URLs of files and notifications out of the stored definitions."""

import re
from collections.abc import Iterator
from pathlib import Path

from rerail.definitions.combinations import has_password
from rerail.definitions.discovery import PROJECT_FILE
from rerail.definitions.problems import Problems
from rerail.notifications import has_token
from rerail.schemas.catalog import Catalog
from rerail.schemas.selects import Place

# A short value is more likely a setting, as in sort_key=name.
_SIGNED = re.compile(
    r"""[?&] [\w.-]* (?:token|secret|signature|sig|key|auth|pwd|pass|passwd) = [^&$]{16}
      | ^https?:// [\w-]{20,} @   # in place of the user, as GitHub takes it""",
    flags=re.IGNORECASE | re.VERBOSE,
)
_ADVICE = (
    "and definitions are stored. Put it, or the whole URL, in an environment variable and write "
    "${NAME}."
)


def refuse_secret_urls(before: Catalog, after: Catalog, problems: Problems) -> None:
    """Only new ones: to refuse a URL that is stored already would protect nothing."""
    stored = {url for url, _ in (*_files(before), *_notifications(before))}
    for url, place in _files(after):
        if url not in stored and "://" in url and (has_password(url) or _SIGNED.search(url)):
            problems.add(place, f"The URL under `file` has a password or a token, {_ADVICE}")
    for url, place in _notifications(after):
        if url not in stored and not has_password(url) and (_SIGNED.search(url) or has_token(url)):
            problems.add(place, f"A notification URL has a token, {_ADVICE}")


def _files(catalog: Catalog) -> Iterator[tuple[str, Place]]:
    for stage in catalog.stages.values():
        if stage.kind == "source" and stage.definition.file:
            yield stage.definition.file, stage.place


def _notifications(catalog: Catalog) -> Iterator[tuple[str, Place]]:
    for project in catalog.projects.values():
        top = Place(file=f"{Path(project.folder).name}/{PROJECT_FILE}", line=1)
        yield from ((url, top) for url in project.on_problem)
        for name, track in project.tracks.items():
            yield from ((url, project.track_places.get(name, top)) for url in track.on_problem)
        for process in project.processes.values():
            tasks = process.definition.tasks.values()
            urls = (*process.definition.on_problem, *(it.notify for it in tasks if it.notify))
            yield from ((url, process.place) for url in urls)
