"""What a file's record keeps of the definition by which it was loaded."""

from hashlib import sha256
from typing import NamedTuple

from rerail.schemas.definitions import FileOptions, Source

# Under other values of these, a file that is loaded again would give other versions.
_OF_SCD2 = ("table_strategy", "track_columns", "deleted_when", "delete_missing", "exclude_columns")


class Digests(NamedTuple):
    pattern: str
    options: str


def digests_of(source: Source) -> Digests:
    # Without defaults, so that an option added by a later release changes nothing.
    included = {*FileOptions.model_fields, *(_OF_SCD2 if source.table_strategy == "scd2" else ())}
    options = source.model_dump_json(include=included, exclude_defaults=True)
    return Digests(*(sha256(it.encode()).hexdigest()[:8] for it in (source.file or "", options)))
