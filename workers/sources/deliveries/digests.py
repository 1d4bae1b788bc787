"""What a file's record keeps of the definition by which it was loaded."""

from hashlib import sha256
from typing import NamedTuple

from rerail.schemas.definitions import FileOptions, Source


class Digests(NamedTuple):
    pattern: str
    options: str


def digests_of(source: Source) -> Digests:
    # Without defaults, so that an option added by a later release changes nothing.
    included = {*FileOptions.model_fields, "track_columns"}
    options = source.model_dump_json(include=included, exclude_defaults=True)
    return Digests(*(sha256(it.encode()).hexdigest()[:8] for it in (source.file or "", options)))
