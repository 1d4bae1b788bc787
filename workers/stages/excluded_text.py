"""Takes a column that `exclude_columns` has come to name out of a source's earlier rejects."""

from rerail.postgres import literal
from rerail.schemas.definitions import Source
from rerail.storage.tags import FILE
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
    by_store = state if isinstance(state := run.state.get(_STATE), dict) else {}
    before = names if isinstance(names := by_store.get(store), list) else []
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


def _text_without(names: list[str]) -> str:
    """A line of a file does not tell its columns apart. Any other row is an object of JSON."""
    member = "to_json(key)::text || ':' || value::text"
    return (
        f"case when file is null then (select '{{' || string_agg({member}, ',') || '}}'"
        f" from json_each(text::json) where key not in ({', '.join(map(literal, names))})) end"
    )
