"""Which back end a `database` URL names."""

import re
from typing import Literal

Backend = Literal["mysql", "sqlite"]

_SCHEME = re.compile(r"(?:jdbc:)?([a-z][a-z0-9]*)(?:\+\w+)?://", re.IGNORECASE)
_BACKENDS: dict[str, Backend] = {
    **dict.fromkeys(["mysql", "mysql2", "mariadb"], "mysql"),
    **dict.fromkeys(["sqlite", "sqlite3"], "sqlite"),
}


def backend_of(url: str) -> Backend:
    """The text of the ValueError follows the name of the source, and shows only the scheme."""
    if not (found := _SCHEME.match(url)):
        raise ValueError(
            "needs a URL under database, such as mysql://USER@HOST/DATABASE or sqlite:///app.db."
        )
    if (scheme := found[1].lower()) in _BACKENDS:
        return _BACKENDS[scheme]
    if scheme in ("postgres", "postgresql"):
        raise ValueError("has a PostgreSQL URL under database. Use the key postgres for it.")
    raise ValueError(
        f"has a {scheme} URL under database, which reads MySQL, MariaDB and SQLite. Reach other "
        "databases with a dlt source."
    )
