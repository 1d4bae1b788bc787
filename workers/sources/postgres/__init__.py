"""Another PostgreSQL as a source: read in one snapshot, and streamed by COPY."""

from rerail.workers.sources.postgres.extract import extract_postgres
from rerail.workers.sources.postgres.preview import preview_postgres

__all__ = ["extract_postgres", "preview_postgres"]
