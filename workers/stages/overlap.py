"""A cursor fetches the rows at its edge again. An append must tell them from new versions."""

from collections.abc import Sequence
from hashlib import sha256

from pydantic_core import to_json

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage.arrival import Overlap
from rerail.workers.sources.extraction import Extraction
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target

# In a run's state: a digest of how rows are fetched, and the first load that fetched them so.
_WAY, _SINCE = "fetched as", "fetched so since"


def track_overlap(
    run: StageRun, target: Target, source: Source, extraction: Extraction
) -> Overlap | None:
    """Notes in the run's state from which load on an unchanged row equals the stored one."""
    situation, serial = target.situation, target.table.serial
    if not (source.cursor and situation.now.shape.appends):
        return None
    fetched, gained = extraction.columns or [], extraction.gain.columns if extraction.gain else ()
    way = _way(situation.now.logic, fetched)
    # Older rows get the values of a gained column, so that alone leaves them comparable.
    way_before_gain = _way(situation.now.logic, [it for it in fetched if it.name not in gained])
    since = run.state.get(_SINCE, 0)
    assert isinstance(since, int)
    if run.state.get(_WAY, way) not in (way, way_before_gain) or situation.is_edited:
        since = serial
    if gained and since:
        since = serial + 1  # this load writes rows again that were fetched in another way
    run.state |= {_WAY: way, _SINCE: since}
    if target.how.write != "append":
        return None
    return Overlap(source.key, source.cursor, serial + 1 if situation.now.is_volatile else since)


def _way(logic: str, fetched: Sequence[Column]) -> str:
    return sha256(to_json([logic, fetched])).hexdigest()[:16]
