"""A valid and distinct stage name for each table."""

import re
import unicodedata
from collections import Counter

from rerail.schemas.values import MAX_NAME_BYTES
from rerail.workers.sources.database.discovery.tables import FoundDatabase, FoundTable
from rerail.workers.sources.names import hashed_name

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


def stage_names(database: FoundDatabase) -> list[str]:
    """In the order of its tables. All of them count, so no filter changes a name."""
    tables = database.tables
    bare = [identifier(table.name) for table in tables]
    schemas = Counter(name for name, _ in {*zip(bare, (it.schema for it in tables), strict=True)})
    names = [
        identifier(f"{table.schema} {table.name}")
        if schemas[name] > 1 and table.schema != database.default_schema
        else name
        for name, table in zip(bare, tables, strict=True)
    ]
    uses = Counter(names)

    def distinct(name: str, table: FoundTable) -> str:
        is_own = table.name == name and (table.schema == database.default_schema)
        if 0 < len(name) <= MAX_NAME_BYTES and (uses[name] == 1 or is_own):
            return name
        return hashed_name(name or "table", table.written)

    return [*map(distinct, names, tables)]


def identifier(text: str) -> str:
    """In lower-case ASCII. It is empty if the text has no such letter or digit."""
    letters = (it for it in unicodedata.normalize("NFKD", text) if not unicodedata.combining(it))
    name = "_".join(re.findall(r"[a-z0-9_]+", _WORD_START.sub("_", "".join(letters)).casefold()))
    return f"t_{name}" if name[:1].isdigit() else name
