"""MySQL and MariaDB as a source: read in one snapshot, and streamed as text."""
