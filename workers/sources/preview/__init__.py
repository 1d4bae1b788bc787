"""A preview of a file source."""

from rerail.workers.sources.preview.files import preview_files

__all__ = ["preview_files"]
