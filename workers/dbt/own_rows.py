"""Carries out a post-hook's DELETE, UPDATE or INSERT on its own model, as part of the load."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rerail.postgres import column_list
from rerail.storage.table import Table
from rerail.workers.dbt.working_rows import PLACE, at_places, fields, temporary_name

_STAYS = "_rerail_stays"


@asynccontextmanager
async def writable(table: Table) -> AsyncIterator[str]:
    """A view of the table that notes what a statement would change. That is written afterwards."""
    session, columns = table.session, table.layout.columns
    view, noted, note = map(temporary_name, ("this", "noted", "note"))
    listed = column_list(table.layout.names)
    await session.execute(f"""
        create temporary table {noted} ({fields(columns)}, {PLACE} tid, {_STAYS} boolean);
        create view {view} as select {listed}, ctid as {PLACE} from {table.name};
        create function {note}() returns trigger language plpgsql as $$ begin
            if tg_op = 'DELETE' then insert into {noted} select old.*, false;
            else insert into {noted} select new.*, true;
            end if;
            return null;
        end $$;
        create trigger note instead of insert or update or delete on {view}
        for each row execute function {note}()
    """)
    yield view
    # An UPDATE with a join may meet a row twice, and changes it once.
    rows = (
        f"(select {listed} from {noted} where {PLACE} is null union all"
        f" (select distinct on ({PLACE}) {listed} from {noted}"
        f" where {_STAYS} and {PLACE} is not null))"
    )
    await table.take_out(at_places(noted))
    await table.put_in(rows, columns)
    await session.execute(f"drop view {view}; drop function {note}; drop table {noted}")
