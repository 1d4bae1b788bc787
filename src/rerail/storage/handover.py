"""Makes a plain table a heap, and a heap a plain table. No row is touched."""

from itertools import count

from rerail.postgres import Executor, Session, quote
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Layout, View, ViewInput
from rerail.storage import datasets, dropping, heaps, selecting_views, tags, views
from rerail.storage.columns import check_names
from rerail.storage.heaps import DATA_SCHEMA, archive_name, heap_name, undo_name
from rerail.storage.preparing import prepare_view
from rerail.storage.purge import purge_table
from rerail.storage.succession import revoke_all, succession
from rerail.storage.table import Table
from rerail.storage.views import view_name

_sql = Queries("storage", "handover")


async def of_project(database: Executor, catalog: Catalog, project: str) -> list[Dataset]:
    """Its tables and exports in production, with those of stages that it no longer has."""
    stored = await database.fetch(_sql.in_own_schemas)
    own = f"{project}."
    ids = [id_ for id_, definition in stored if catalog.name_of(definition).startswith(own)]
    found = await datasets.by_id(database, ids)
    return [found[id_] for id_ in ids]


async def take_in(table: Table) -> None:
    """What stands under its published name becomes its heap, or its SELECT if that is a view."""
    session, name, heap = table.session, table.before.view, heap_name(table.serial)
    async with succession(session, name, "view") as plain:
        (found,) = await heaps.described(session, [plain])
        check_names([column.name for column in found.columns])
        if await session.fetchval(_sql.is_view, plain):
            await _show(table, Layout(columns=found.columns, view=await _select_of(session, plain)))
            return
        await _become_heap(session, plain, table.serial)
        ((rows,),) = await session.select(f"select count(*) from {heap}")
        table.adopt(Layout(columns=found.columns), rows)
        await table.index()
        await prepare_view(table)


async def _select_of(session: Session, plain: str) -> View:
    """PostgreSQL itself writes it, while its inputs have names that nothing else can have."""
    read = [(Dataset(**it), schema) for it, schema in await session.fetch(_sql.read_by, plain)]
    names = {f"_rerail_input_{it.id}": (it, schema) for it, schema in read}
    await session.execute("savepoint names; set local search_path = ''")
    for name, (it, _) in names.items():
        await session.execute(f"alter view {view_name(it.view)} rename to {name}")
    sql = await session.fetchval(_sql.select_of, plain)
    await session.execute("rollback to names; release names")
    inputs = {}
    for name, (it, schema) in names.items():
        sql = sql.replace(f"{schema}.{name}", name)
        inputs[name] = ViewInput(
            definition_id=it.definition_id, scope=it.scope, columns=it.layout.columns
        )
    return View(sql=sql, inputs=inputs, is_volatile=True)  # it may read other tables too


async def _show(table: Table, layout: Layout) -> None:
    session = table.session
    await table.refill("(select limit 0)", (), layout)
    await table.index()
    select = await selecting_views.definition(session, table.after, layout)
    await views.create(session, table.before, select)
    await heaps.switch(session, table.before, table.heap, table.serial, in_view=True)
    table.has_view = True


async def _become_heap(session: Session, plain: str, serial: int) -> None:
    heap, values = heap_name(serial), {**tags.UNSET, tags.LOAD: serial, tags.SINCE: serial}
    # Two schemas may each have an index of one name.
    renames = (
        f"alter index {index} rename to adopted_{oid};"
        for index, oid, _ in await session.fetch(_sql.indexes, plain)
    )
    # A column's default is kept once for all the rows that were there before it.
    added = (f"add {tag} {type_} default {values[tag]}" for tag, type_ in tags.TYPES.items())
    plain_again = (f"alter {tag} drop default" for tag in tags.TYPES)
    await session.execute(
        f"{''.join(renames)} alter table {plain} owner to current_user;"
        f"alter table {plain} set logged; alter table {plain} set schema {DATA_SCHEMA};"
        f"alter table {DATA_SCHEMA}.{plain.rpartition('.')[2]} rename to heap_{serial};"
        f"alter table {heap} {', '.join(added)}; alter table {heap} {', '.join(plain_again)};"
        f"{heaps.identifying(heap)}"
    )
    await revoke_all(session, heap)


async def give_back(session: Session, dataset: Dataset, serial: int) -> None:
    """A plain table or view gets its name, and its past is deleted."""
    if dataset.built and dataset.layout.view:
        select = await selecting_views.plain_select(session, dataset, dataset.layout)
        await session.execute(f"create or replace view {view_name(dataset.view)} as {select}")
    else:
        await _give_heap(Table(session, dataset, serial))
    await purge_table(session, dataset.model_copy(update={"has_view": False}), serial)
    await dropping.give_way_to_dumps(session)


async def _give_heap(table: Table) -> None:
    session, dataset = table.session, table.before
    (heap,) = await heaps.described(session, [heap_name(table.heap)])
    if [it for it in heap.columns if it.name in table.layout.names] != [
        it.model_copy(update={"provisional": False}) for it in table.layout.columns
    ]:  # only its view has had the columns in order
        await table.refill(table.name, table.layout.columns, table.layout)
        await table.index()
    async with succession(session, dataset.view, "table"):
        await session.execute(_moving(table.heap, dataset.view))
    await _become_plain(table)
    await heaps.forget(session, table.heap)


def _moving(heap: int, to: str) -> str:
    schema, name = to.split(".")
    return (
        f"alter table {heap_name(heap)} set schema {quote(schema)};"
        f"alter table {quote(schema)}.heap_{heap} rename to {quote(name)}"
    )


async def _become_plain(table: Table) -> None:
    session, plain = table.session, view_name(table.before.view)
    (found,) = await heaps.described(session, [plain])
    hidden = (f"drop {quote(it.name)}" for it in found.columns if it.name not in table.layout.names)
    await session.execute(
        f"drop table if exists {undo_name(table.heap)}, {archive_name(table.heap)};"
        f"alter table {plain} {', '.join(hidden)}, replica identity default"
    )
    schema, name = table.before.view.split(".")
    for index, _, column in await session.fetch(_sql.indexes, plain):
        stem = f"{name}_{column}".encode()[:54].decode(errors="ignore")
        for free in (f"{stem}_idx{number or ''}" for number in count()):
            if not await session.fetchval(_sql.is_taken, quote(schema, free)):
                await session.execute(f"alter index {index} rename to {quote(free)}")
                break
