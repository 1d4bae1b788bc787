"""One stage or store in detail."""

from rerail.client.check_status import check_statuses
from rerail.client.installation import Installation
from rerail.client.overview import inputs_of, nodes, writers_of
from rerail.client.status import stage_statuses
from rerail.client.table_rows import table_rows
from rerail.coordinator.planning.resolution import full_name
from rerail.definitions.rendering import settings_of, to_yaml
from rerail.ledger import executions, overview
from rerail.postgres import Database, quote
from rerail.schemas.catalog import Catalog
from rerail.schemas.checks import TableCheck
from rerail.schemas.errors import NotFoundError
from rerail.schemas.executions import Output, RowCounts
from rerail.schemas.overview import CheckInfo, Column, StageDetail, StageRun
from rerail.schemas.records import DatasetKey
from rerail.schemas.rows import Rows
from rerail.schemas.stages import Stage
from rerail.storage import datasets

_SAMPLE_ROWS, _REJECTS_SHOWN, _RUNS_SHOWN = 20, 5, 30


async def stage(installation: Installation, name: str) -> StageDetail:
    database, (_, catalog) = installation.database, await installation.catalog()
    name = full_name(catalog, name)
    if name in catalog.watched:
        raise NotFoundError(f"{name} is not a stage or a store.")
    activity = await executions.active_ids(database)
    stored = await datasets.status(database, *activity, catalog.id_of(name))
    (status,) = await stage_statuses(database, catalog, stored, [name])
    (node,) = await nodes(database, catalog, [status])
    found = catalog.stages.get(name)

    has_table = status.rows is not None and catalog.table(name) is not None
    columns = await _columns(database, catalog.published_name(name)) if has_table else []
    sample = await table_rows(installation, name, limit=_SAMPLE_ROWS) if columns else None
    rejects, rejected = None, 0
    if (
        found
        and found.kind == "source"
        and found.rejects
        and await _columns(database, found.rejects)
    ):
        kept = await datasets.status(database, *activity, catalog.id_of(found.rejects))
        if rejected := sum(it["rows"] or 0 for it in kept):
            rejects = await table_rows(installation, found.rejects, limit=_REJECTS_SHOWN)
    return StageDetail(
        node=node,
        status=status,
        key=sample.key if sample else (),
        checks=await _checks(database, catalog, name, is_built=has_table),
        runs=await _runs(database, catalog, name),
        rejects=rejects,
        rejected=rejected,
        definition=_definition(catalog, name),
        sql=_sql(found) if found else None,
        columns=columns,
        inputs=node.inputs,
        readers=sorted(
            it for it in (*catalog.stages, *catalog.stores) if name in inputs_of(catalog, it)
        ),
        sample=sample.rows if sample else Rows(columns=(), numeric=(), cells=[]),
    )


async def _columns(database: Database, name: str) -> list[Column]:
    """It has none if someone has dropped its view."""
    return await overview.columns(database, quote(*name.split(".")))


async def _checks(
    database: Database, catalog: Catalog, name: str, *, is_built: bool
) -> list[CheckInfo]:
    checks = catalog.checks.by_table.get(name, [])
    key = DatasetKey(catalog.id_of(name))
    dataset = await datasets.by_key(database, key) if checks and is_built else None
    known = (await check_statuses(database, catalog, {name: dataset.id} if dataset else {}))[name]

    def info(check: TableCheck) -> CheckInfo:
        problem, has_passed = known.problems.get(check.digest), check.digest in known.passed
        return CheckInfo(
            label=check.label,
            sql=check.sql.text if check.sql else None,
            severity=check.definition.severity,
            state="warned" if problem else "passed" if has_passed else "unchecked",
            problem=problem,
        )

    return [*map(info, checks)]


async def _runs(database: Database, catalog: Catalog, name: str) -> list[StageRun]:
    writers = [*map(catalog.id_of, writers_of(catalog, name))]
    return [
        StageRun(
            execution=step["execution_id"],
            status=step["status"],
            at=step["finished_at"],
            seconds=(
                step["finished_at"] - (step["started_at"] or step["finished_at"])
            ).total_seconds(),
            rows=_rows_changed(catalog, name, [Output(**it) for it in step["outputs"] or ()]),
        )
        for step in reversed(await overview.latest_steps(database, writers, _RUNS_SHOWN))
    ]


def _rows_changed(catalog: Catalog, name: str, outputs: list[Output]) -> RowCounts:
    """A source's rejects are no rows of its own, and an analysis may write several stores."""
    stage = catalog.stages.get(name)
    if stage is None or (stage.kind == "source" and stage.rejects):
        tables = {it.partition(".")[2] for it in (name, catalog.id_of(name))}
        outputs = [it for it in outputs if it.location and it.location.table in tables]
    return sum((it.rows for it in outputs), RowCounts())


def _definition(catalog: Catalog, name: str) -> str:
    found = catalog.stages.get(name)
    settings = settings_of(found.definition if found else catalog.stores[name])
    settings.pop("sql", None)
    if found and found.kind == "analysis":
        settings["outputs"] = list(found.outputs)
    return to_yaml({name.partition(".")[2]: settings})


def _sql(stage: Stage) -> str | None:
    if stage.kind == "analysis":
        return "\n\n".join(f"-- {store}\n{sql.text}" for store, sql in stage.sql.items()) or None
    if stage.kind == "source":
        return stage.definition.sql
    return stage.sql.text if stage.kind == "query" else None
