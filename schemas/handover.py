"""What an `adopt` or an `eject` would do."""

from rerail.schemas.confirmations import Preview


class HandoverPreview(Preview):
    tables: dict[str, str]  # their published names, by stage or store
