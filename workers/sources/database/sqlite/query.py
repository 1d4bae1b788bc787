"""Refuses the mistakes in a source's `sql` that SQLite itself lets pass."""

import re

from rerail.schemas.errors import StepError
from rerail.workers.sources.database.sqlite.file import File
from rerail.workers.sources.places import shown

# Text, comments and names. Only a name in double quotes is captured.
_TOKEN = re.compile(
    r"""'[^']*'|`[^`]*`|\[[^]]*]|--[^\n]*|/\*.*?\*/|"((?:[^"]|"")*)"  """, re.DOTALL | re.VERBOSE
)
# What SQLite calls a second column `id`, and one that has no name or is named `true` or `false`.
_MADE_UP = re.compile(r".*:\d+|column\d+", re.DOTALL)


async def check_query(file: File, rows: str) -> None:
    """`rows` is the query as it follows FROM."""
    select = f"select * from {rows}"
    names = await file.names(select)
    try:  # SQLite takes an unknown name for text if it is in double quotes, but not in backticks
        await file.names(_TOKEN.sub(_in_backticks, select))
    except StepError as error:
        raise StepError(f"{error} If text is meant, put it in single quotes.") from None
    for name in filter(_MADE_UP.fullmatch, names):
        if name not in rows and not await _is_in_schema(file, name):
            raise StepError(
                f"SQLite has made up the name {shown(name)} for a column of `sql`. Give each "
                "column a name of its own with AS."
            )


def _in_backticks(token: re.Match[str]) -> str:
    if token[1] is None:
        return token[0]
    return "`" + token[1].replace('""', '"').replace("`", "``") + "`"


async def _is_in_schema(file: File, name: str) -> bool:
    return bool(await file.select("select 1 from sqlite_schema where instr(sql, ?)", name))
