"""Named statements, read from `.sql` files."""

import re
from importlib.resources import files

from rerail.postgres import Query


class Queries:
    """The statements of `PACKAGE/sql/NAME.sql`, each under the name in its `-- name:` line.

    One may use another of its file as a part, by that name in braces.
    """

    def __init__(self, package: str, name: str) -> None:
        text = files(f"rerail.{package}").joinpath(f"sql/{name}.sql").read_text("utf-8")
        _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
        self._queries = dict(zip(parts[::2], parts[1::2], strict=True))

    def __getattr__(self, name: str) -> Query:
        query = Query(re.sub(r"\{(\w+)\}", self._part, self._queries[name]))
        setattr(self, name, query)
        return query

    def _part(self, reference: re.Match[str]) -> str:
        return getattr(self, reference[1]) if reference[1] in self._queries else reference[0]
