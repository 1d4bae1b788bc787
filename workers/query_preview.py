"""A query's types and first rows, from its local SQL and the published rows of its inputs."""

from collections.abc import Iterator, Mapping

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.schemas.previews import Preview
from rerail.schemas.records import Dataset
from rerail.schemas.stages import QueryStage
from rerail.storage.rows import all_rows
from rerail.workers.sandbox import Sandbox
from rerail.workers.user_sql import BoundSql

# Under the others, a table does not hold just the rows that its SQL gives.
_AS_SELECTED = ("overwrite", "append", "virtual", "view")


async def preview_query(
    box: Sandbox, stage: QueryStage, params: Mapping[str, str], limit: int
) -> Preview:
    """An input that has no table is computed on the way, if SQL alone can do that."""
    published = await box.published(box.upstream(stage.inputs, lambda _: True))
    needed = box.upstream(stage.sql.relations.values(), lambda name: name not in published)
    inputs: dict[str, str] = {}
    for name in needed:
        if name in published:
            inputs[name] = all_rows(published[name])
        else:
            inputs[name] = f"table {await _computed(box, name, inputs)}"
    sql = BoundSql(stage.sql, inputs)
    view, columns = await box.view(sql)
    await box.before_users_sql(params)
    texts = ", ".join(f"{quote(column.name)}::text" for column in columns)
    with sql.blamed():
        rows = await box.session.select(f"select {texts} from {view} limit {limit + 1}")
    return Preview(
        columns=columns,
        rows=[tuple(row) for row in rows[:limit]],
        total=len(rows) if len(rows) <= limit else None,
        notes=[*_notes(box, stage, needed, published, params)],
    )


async def _computed(box: Sandbox, name: str, inputs: Mapping[str, str]) -> str:
    sql, table = box.select_of(name), box.catalog.table(name)
    if sql and table and table.table_strategy in _AS_SELECTED:
        return (await box.view(BoundSql(sql, inputs)))[0]
    if box.catalog.is_virtual(name):
        raise StepError(f"Its input {name} is virtual, and no SELECT gives its rows to a preview.")
    raise StepError(f"Its input {name} has not been built. Run that first.")


def _notes(
    box: Sandbox,
    stage: QueryStage,
    needed: list[str],
    published: Mapping[str, Dataset],
    params: Mapping[str, str],
) -> Iterator[str]:
    read = {*stage.sql.params} if stage.sql.params else set()
    for name in needed:
        if name in published:
            if any(writer in box.edited for writer in box.catalog.writers[name]):
                yield f"{name} was read as it is published, without its local edits."
        elif sql := box.select_of(name):
            read.update(sql.params or ())
            if not box.catalog.is_virtual(name):
                yield f"{name} has not been built, so it was computed from its SQL."
    for name, how in stage.inputs.items():
        if how.load != "all":
            yield f"All of {name} was read, as in a rebuild. A run has `load: {how.load}`."
    for name in sorted(read - params.keys()):
        yield f"The parameter {name} was NULL. To set it: --param {name}=VALUE"
