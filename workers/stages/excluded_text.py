"""Takes a column that `exclude_columns` has come to name out of a source's earlier rejects."""

from typing import Any

from rerail.postgres import literal
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.storage import datasets, erasing
from rerail.storage.tags import FILE
from rerail.words import some
from rerail.workers.sources.bad_rows.rejects import COLUMNS
from rerail.workers.sources.places import HIDDEN
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target

_STATE = "excluded_from_rejects"  # in a run's state: by store, the columns that its rows lack
_QUOTED = r'"([^"\\]|\\.)*"'


async def hide_excluded_columns(run: StageRun, rejects: Target, *, stay: bool = True) -> int:
    """How many rows that updates. Their earlier text is then this run's undo data.

    `stay` says whether the earlier rejects outlast this run.
    """
    source, table = run.attempt.stage.definition, rejects.table
    assert isinstance(source, Source)
    store, excluded = table.before.definition_id, source.exclude_columns
    by_store = _hidden_by_store(run)
    before = by_store.get(store, [])
    if excluded or before:
        run.state[_STATE] = {**by_store, store: [*excluded]}
    if not (stay and table.before.built) or all(name in before for name in excluded):
        return 0
    stored_names = [*excluded, *(source.rename_columns.get(it, it) for it in excluded)]
    reason = f"regexp_replace(reason, {literal(_QUOTED)}, {literal(HIDDEN)}, 'g')"
    hidden = f"pg_temp.hidden_{table.serial}"
    await run.session.execute(
        f"create temporary table {hidden} on commit drop as select * from ("
        f" select ctid as _rerail_place, {FILE}, file, line, {reason} as reason,"
        f" {_text_without(stored_names)} as text, row(reason, text)::text as _rerail_before"
        f" from {table.name} heap where {rejects.how.own_rows}"
        ") it where row(reason, text)::text <> _rerail_before"
    )
    await table.take_out("heap.ctid = hidden._rerail_place", using=f"{hidden} hidden")
    return await table.put_in(hidden, COLUMNS, carried=[FILE])


async def refuse_former_rejects(run: StageRun, source: Source) -> None:
    """No run writes a table that `bad_rows` no longer names, so that would keep the column."""
    catalog, stage = run.attempt.catalog, run.attempt.stage
    if catalog.branch or not (source.exclude_columns and run.situations[stage.name].is_edited):
        return
    source_id, scope = catalog.id_of(stage.name), run.outputs[stage.name].dataset.scope
    former = await erasing.rejects_of(run.session, source_id) - {*map(catalog.id_of, stage.outputs)}
    for table in await erasing.copies(run.session, former):
        hidden = _hidden_by_store(run).get(table.definition_id, [])
        kept = [name for name in source.exclude_columns if name not in hidden]
        is_there = kept and table.scope == scope and table.built
        if is_there and await datasets.rows_of(run.session, table, source_id):
            name = catalog.name_of(table.definition_id)
            verb = "rebuild" if catalog.writers.get(name) else "drop"
            raise StepError(
                f"Its former rejects in {name} may have {some(kept)}, which `exclude_columns` "
                f"names. Remove them with `rerail {verb} {run.attempt.as_typed(name)}`, or name "
                "that table in `bad_rows` for one more run."
            )


def _hidden_by_store(run: StageRun) -> dict[str, Any]:
    return state if isinstance(state := run.state.get(_STATE), dict) else {}


def _text_without(names: list[str]) -> str:
    """A line of a file does not tell its columns apart. Any other row is an object of JSON."""
    member = "to_json(key)::text || ':' || value::text"
    return (
        f"case when file is null then (select '{{' || string_agg({member}, ',') || '}}'"
        f" from json_each(text::json) where key not in ({', '.join(map(literal, names))})) end"
    )
