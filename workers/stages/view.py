"""Gives a view its SELECT."""

from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Sql
from rerail.schemas.tables import Column, Layout, View, ViewInput
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes.erased import refuse_view_of_erased_rows

READS_PARAMS = """
select from pg_rewrite rule join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
where ev_class = 'pg_temp.result'::regclass and refobjid = 'rerail_functions.param'::regproc
"""


async def define_view(
    run: StageRun, target: Target, sql: Sql, columns: tuple[Column, ...], *, is_volatile: bool
) -> None:
    await refuse_view_of_erased_rows(run.attempt, target.name)
    inputs = {name: _input(run, sql, run.inputs[stage]) for name, stage in sql.relations.items()}
    view = View(sql=sql.edited_text, inputs=inputs, is_volatile=is_volatile)
    await target.show(Layout(columns=columns, view=view))


def _input(run: StageRun, sql: Sql, table: Dataset) -> ViewInput:
    if table.kind != "table":
        raise StepError(
            f"{sql.place}: A view cannot read {table.name}, which is here only for this run. Add "
            f"that to the track, or give {run.attempt.stage.name} a table."
        )
    if any(it.dataset.id in table.positions.tables for it in run.outputs.values()):
        raise StepError(f"{sql.place}: {table.name} still reads this view. Run that first.")
    return ViewInput(
        definition_id=table.definition_id, scope=table.scope, columns=table.layout.columns
    )
