"""What an alert says. Pure.

Any error or warning may quote users' rows, and an alert cannot be taken back. So an alert is made
of names from the definitions, and never of such a text.
"""

from collections.abc import Iterable, Sequence

from rerail.schemas.catalog import Catalog
from rerail.schemas.jobs import Job

_PLACES_SHOWN = 5


def places(catalog: Catalog, problems: Iterable[tuple[str, str]]) -> list[str]:
    """Where these are, given each one's step and text: in a check, or else in that step."""
    checks = catalog.checks.all

    def place(step: str, text: str) -> str:
        check = next((it for it in checks if text.startswith(it.message(""))), None)
        if check and check.test:
            return f"the test {check.label}"
        return f"the check {check.label} of {check.table}" if check else step

    return list(dict.fromkeys(place(*it) for it in problems))


def title(job: Job, what: str) -> str:
    of = f" of {job.target}" if job.target else ""
    return f"{job.target} {what}" if job.action == "run" else f"The {job.action}{of} {what}"


def body(job: Job, places: Sequence[str] = ()) -> str:
    more = f", and {len(places) - _PLACES_SHOWN:,} more" if places[_PLACES_SHOWN:] else ""
    where = f"In {', '.join(places[:_PLACES_SHOWN])}{more}.\n" if places else ""
    return f"{where}To see it: rerail show {job.id}"
