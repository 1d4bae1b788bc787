"""Binds the tables in SQL that is no SELECT: a statement of a hook, or a predicate."""

from collections.abc import Mapping
from typing import NamedTuple

from rerail.postgres import quote
from rerail.schemas.selects import Edit
from rerail.schemas.sql_tokens import tokenize
from rerail.workers.dbt.binding import shortened
from rerail.workers.dbt.table_names import NO_ALIAS

_BEFORE_TABLE = ("from", "join", "using", "update", "into", "only", ",", "(")
_NO_ALIAS = NO_ALIAS | {"set", "values", "default", "overriding", "with", "when"}


class Written(NamedTuple):
    """What stands for the table that a statement changes."""

    at: int  # where the statement names it
    relation: str


def bind_fragment(
    text: str, rows: Mapping[str, str], database: str, written: Written | None = None
) -> str:
    """`rows` has a SELECT for each `schema.identifier`. dbt's `database` is taken out of names."""
    tokens, edits = tokenize(text), []
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        parts = token.parts[1:] if token.parts[:-2] == (database,) else token.parts
        relation = None
        if written and token.start == written.at:
            relation = written.relation
        elif ".".join(parts) in rows and before and before.keyword in _BEFORE_TABLE:
            relation = f"({rows['.'.join(parts)]})"
        if relation:
            has_alias = after and after.parts and after.keyword not in _NO_ALIAS
            relation += "" if has_alias else f" as {quote(parts[-1])}"
            edits.append(Edit(start=token.start, end=token.end, text=relation))
        elif parts[1:]:
            is_starred = after is not None and after.keyword == "."
            edits += filter(None, [shortened(token, rows, database, is_starred=is_starred)])
    for edit in reversed(edits):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text
