"""Refuses SQL that asks a catalog about a model, where the answer would not be dbt's.

PostgreSQL's own catalogs show a stage's table as a view with no indexes.
"""

import re
from collections.abc import Collection

from rerail.schemas.errors import StepError
from rerail.schemas.selects import Sql
from rerail.schemas.sql_tokens import Token, tokenize
from rerail.workers.dbt.table_names import table_names

_OF_STORAGE = frozenset(
    {"pg_class", "pg_attribute", "pg_index", "pg_indexes", "pg_constraint", "pg_stat_user_tables"}
)
_SCHEMA_COLUMNS = ("nspname", "schemaname", "relnamespace", "table_schema")
_TABLE_COLUMNS = ("relname", "tablename", "viewname", "table_name")


def refuse_in_render(sql: Sql, relations: Collection[str]) -> None:
    """`relations` are the project's, each as `schema.identifier`."""
    _refuse(sql, relations, _OF_STORAGE)


def refuse_in_model(sql: Sql, relations: Collection[str]) -> None:
    """Only a render is told that a stage's table is a table."""
    kinds = {"pg_tables", "pg_views"}
    if "table_type" in sql.text.lower():
        kinds.add("information_schema.tables")
    _refuse(sql, relations, _OF_STORAGE | kinds)


def _refuse(sql: Sql, relations: Collection[str], catalogs: Collection[str]) -> None:
    if not sql.reads_unmanaged:
        return
    tokens = tokenize(sql.text)
    read = {".".join(it.parts[-2:]).removeprefix("pg_catalog.") for it, _ in table_names(tokens)}
    if (asked := read.intersection(catalogs)) and (name := _looked_up(tokens, relations)):
        raise StepError(
            f"{sql.place}: It looks up {name} in {min(asked)}, which shows how Rerail stores "
            "tables. Ask the adapter, or information_schema.tables or .columns in a `run_query`."
        )


def _looked_up(tokens: list[Token], relations: Collection[str]) -> str | None:
    """One of the relations, or the whole of its schema. A namesake in another is neither."""
    texts = {_unquoted(it) for it in tokens if it.kind == "string"}
    schemas, tables = _equal_to(tokens, _SCHEMA_COLUMNS), _equal_to(tokens, _TABLE_COLUMNS)
    for name in relations:
        schema, _, table = name.partition(".")
        if any(it == name or it.endswith(f".{name}") for it in texts):
            return name
        if table in texts and (schema in texts or not schemas):
            return name
        if schema in schemas and not tables:
            return schema
    return None


def _equal_to(tokens: list[Token], columns: Collection[str]) -> set[str]:
    """The texts that one of these columns is compared with."""
    return {
        _unquoted(text)
        for column, sign, text in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if column.parts and column.parts[-1] in columns
        if sign.text in ("=", "ilike") and text.kind == "string"
    }


def _unquoted(text: Token) -> str:
    return re.sub("['\"]", "", text.text)
