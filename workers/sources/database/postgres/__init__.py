"""Another PostgreSQL as a source: read in one snapshot, and streamed by COPY."""
