import re
from importlib.resources import files

from rerail.postgres import Query


class Queries:
    """The statements of `sql/NAME.sql`, each under the name in its `-- name:` line."""

    def __init__(self, name: str) -> None:
        text = files("rerail.ledger").joinpath(f"sql/{name}.sql").read_text("utf-8")
        _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
        self._queries = dict(zip(parts[::2], parts[1::2], strict=True))

    def __getattr__(self, name: str) -> Query:
        return Query(self._queries[name])
