"""Users' views stand on production's tables, so a branch's SQL reads their SELECTs instead."""

from collections.abc import Collection, Mapping

from rerail.postgres import Session, quote
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Edit, Sql
from rerail.schemas.sql_tokens import tokenize
from rerail.storage import past, user_views
from rerail.storage.rows import all_rows
from rerail.storage.settings import settings_of
from rerail.workers.dbt.binding import bind
from rerail.workers.dbt.table_names import table_names
from rerail.workers.user_sql import BoundSql


async def over_branch_tables(
    session: Session, sql: Sql, inputs: Mapping[str, Dataset], in_part: Collection[str] = ()
) -> Sql:
    """A view shows all rows, also of the inputs that the SQL itself reads `in_part`."""
    own = {it.definition_id: name for name, it in inputs.items() if it.branch}
    if not (own and sql.outside):
        return sql
    relations = dict(sql.relations)

    def rows_of(name: str) -> str:
        if name in in_part:
            return all_rows(inputs[name])
        expression = f"_rerail_input_{[*inputs].index(name)}"
        relations[expression] = name
        return f"table {expression}"

    async def substitute(name: tuple[str, ...]) -> str | None:
        if (relation := await past.relation(session, quote(*name))) is None:
            return None
        if table_id := await user_views.published_as(session, relation.name):
            return rows_of(own[table_id]) if table_id in own else None
        if relation.is_materialized or not relation.select:
            return None
        bound = await rebound(relation.select)
        return bound.edited_text if bound else None

    async def rebound(text: str) -> Sql | None:
        """None if it leads to none of the branch's tables."""
        names = {it.parts for it, _ in table_names(tokenize(text)) if len(it.parts) == 2}
        selects = {".".join(name): it for name in sorted(names) if (it := await substitute(name))}
        if not selects:
            return None
        bound = bind(text, sql.place, {name: name for name in selects}, database="")
        around, end = BoundSql(bound, selects), len(bound.text)
        edits = (
            Edit(start=0, end=0, text=around.prefix),
            *bound.edits,
            Edit(start=end, end=end, text=around.suffix),
        )
        return sql.model_copy(update={"text": bound.text, "edits": edits, "relations": relations})

    # PostgreSQL then gives each name with its schema, so none can be taken for an input's.
    async with settings_of(session, {"search_path": ""}):
        return await rebound(sql.edited_text) or sql
