"""The graph of all projects, and one stage of it in detail."""

from rerail.client.installation import Installation
from rerail.client.reading import read
from rerail.client.status import stage_statuses
from rerail.client.tracks import processes, tracks
from rerail.coordinator.planning.resolution import full_name
from rerail.definitions.rendering import settings_of, to_yaml
from rerail.ledger import executions, overview
from rerail.postgres import quote
from rerail.schemas.catalog import Catalog, Stage
from rerail.schemas.errors import NotFoundError
from rerail.schemas.overview import Node, Pipeline, StageDetail
from rerail.schemas.reports import Rows, StageStatus
from rerail.storage import datasets

_SAMPLE_ROWS = 20


async def graph(installation: Installation) -> Pipeline:
    database, (_, catalog) = installation.database, await installation.catalog()
    last_steps = await overview.last_steps(database, [*map(catalog.id_of, catalog.stages)])

    def node(status: StageStatus) -> Node:
        writers = map(catalog.id_of, catalog.writers.get(status.name, [status.name]))
        step = max((last_steps[it] for it in writers if it in last_steps), default=None)
        return Node(
            name=status.name,
            project=status.name.partition(".")[0],
            kind=status.kind,
            inputs=_inputs(catalog, status.name),
            history=status.history,
            rows=status.rows,
            stale=status.stale,
            last_status=step.status if step else None,
            last_run_at=status.last_run_at,
            reserved_by=status.reserved_by,
        )

    return Pipeline(
        nodes=map(
            node, await stage_statuses(database, catalog, await datasets.row_counts(database))
        ),
        tracks=await tracks(installation),
        processes=await processes(installation),
    )


async def stage(installation: Installation, name: str) -> StageDetail:
    database, (_, catalog) = installation.database, await installation.catalog()
    name = full_name(catalog, name)
    if name in catalog.watched:
        raise NotFoundError(f"{name} is not a stage or a store.")
    stored = await datasets.status(
        database, *await executions.active_ids(database), catalog.id_of(name)
    )
    (status,) = await stage_statuses(database, catalog, stored, [name])
    found = catalog.stages.get(name)
    settings = settings_of(found.definition if found else catalog.stores[name])
    settings.pop("sql", None)
    if found and found.kind == "analysis":
        settings["outputs"] = list(found.outputs)

    table = quote(*name.split("."))
    has_table = status.rows is not None and catalog.table(name) is not None
    columns = await overview.columns(database, table) if has_table else []
    sample = Rows(columns=(), numeric=(), cells=[])
    if columns:
        select = f"select * from {table} limit {_SAMPLE_ROWS}"
        sample = await read(installation.servers.database_url, select)
    return StageDetail(
        status=status,
        definition=to_yaml({name.partition(".")[2]: settings}),
        sql=_sql(found) if found else None,
        columns=columns,
        inputs=_inputs(catalog, name),
        readers=sorted(
            it for it in (*catalog.stages, *catalog.stores) if name in _inputs(catalog, it)
        ),
        sample=sample,
    )


def _inputs(catalog: Catalog, name: str) -> list[str]:
    return catalog.writers[name] if name in catalog.stores else sorted(catalog.stages[name].inputs)


def _sql(stage: Stage) -> str | None:
    if stage.kind == "analysis":
        return "\n\n".join(f"-- {store}\n{sql.text}" for store, sql in stage.sql.items()) or None
    if stage.kind == "source":
        return stage.definition.sql
    return stage.sql.text if stage.kind == "query" else None
