"""Runs dbt's hooks: those of a model within its step, and those of a project as steps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import asyncpg

from rerail.ledger import steps
from rerail.postgres import TRANSIENT_ERRORS, describe_error, rows_quoted_by
from rerail.schemas.dbt_hooks import HookError, Statement, settings_in, statements
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.selects import Place
from rerail.schemas.stages import ModelStage
from rerail.schemas.steps import RunDbtHooks
from rerail.storage import trespass
from rerail.workers import side_effects
from rerail.workers.dbt.building import Building
from rerail.workers.dbt.fragments import Written, bind_fragment
from rerail.workers.dbt.own_rows import writable
from rerail.workers.dbt.renderer import Renderer
from rerail.workers.dbt.sight import Sight
from rerail.workers.runtime.context import Attempt

_NOT_UNDONE = "Its hooks have run SQL outside Rerail's tables, which a rollback does not undo."
_NOT_RUN = "What its hooks do outside Rerail's tables is left out here."
# Two transactions that change the same rights at once would fail.
_ONE_AT_A_TIME = "select pg_advisory_xact_lock(hashtext('rerail hooks'))"


async def run_header(building: Building, header: str) -> None:
    with _blamed(building.stage.place, "Its sql_header"):
        for statement in settings_in(header):
            await building.run.session.select(statement.text)


async def run_model_hooks(
    building: Building, templates: Sequence[str], subject: str, batch: Sequence[str] | None
) -> None:
    """dbt runs a microbatch model's pre-hooks in its first batch, and post-hooks in its last."""
    stage, project = building.stage, building.project
    this = None if stage.node.materialization == "view" else stage.published_as or stage.name
    for template in templates:
        text = await building.renderer.call("writes:hook", text=template, batch=batch)
        with _blamed(stage.place, subject):
            for statement in statements(text, project.relations, this):
                await _run(building, statement, subject)


async def run_project_hooks(attempt: Attempt, work: RunDbtHooks) -> StepResult:
    """They see the tables as those are published. Each has a transaction of its own."""
    catalog, project = attempt.catalog, attempt.project.dbt
    assert project is not None
    results = await _results(attempt, work) if work.when == "on-run-end" else None
    unbound, subject = project.model_copy(update={"relations": {}}), f"An {work.when} hook"
    for hook in project.run_hooks[work.when]:
        place = Place(file=hook.file, line=1)
        async with attempt.warehouse.transaction(may_idle=True) as session:
            renderer = Renderer(
                attempt, Sight(session, catalog, unbound, place, {}), hook.unique_id
            )
            text = await renderer.call("run_hooks:sql", results=results)
            with renderer.masking(), _blamed(place, subject):
                async with trespass.forbidden(session, project.relations):
                    for statement in statements(text, project.relations):
                        if statement.kind != "needless":
                            await session.select(
                                bind_fragment(statement.text, {}, project.database)
                            )
            await session.execute("discard temp")
    return StepResult(notes=[_NOT_UNDONE])


async def _results(attempt: Attempt, work: RunDbtHooks) -> dict[str, tuple[str, int | None]]:
    """The status and the failures of each node that has been built or tested."""
    stages = (attempt.catalog.stages[name] for name in work.models)
    tests = await steps.dbt_tests(attempt.database, attempt.claim.execution_id)
    return {
        **{it.node.unique_id: ("success", None) for it in stages if isinstance(it, ModelStage)},
        **{it.unique_id: (it.status, it.failures) for it in tests},
    }


async def _run(building: Building, statement: Statement, subject: str) -> None:
    run, target, project = building.run, building.target, building.project
    session = run.session
    if statement.kind == "setting":
        await session.select(statement.text)
    elif statement.kind == "own rows":
        await _change_own_rows(building, statement)
    elif statement.kind == "needless":
        return
    elif not run.attempt.may_have_side_effects or target.table.before.kind != "table":
        building.note(_NOT_RUN)
    elif statement.kind == "on published":
        target.afterwards.append(partial(_run_on_published, building, statement, subject))
    else:
        await run.align_views()  # a function may read them
        async with trespass.forbidden(session, project.relations):
            await session.select(building.bound(statement.text))
        target.is_volatile = True  # so that it runs again
        target.afterwards.append(partial(session.execute, "discard temp"))
        building.note(_NOT_UNDONE)


async def _change_own_rows(building: Building, statement: Statement) -> None:
    if not building.has_rows:  # its rows are about to be replaced
        return
    assert statement.table_at is not None
    building.renderer.sight.bind(f"select {statement.text}")  # it refuses a table with no `ref`
    building.target.is_volatile = True  # nothing tells all that such a statement reads
    async with writable(building.target.table) as view:
        bound = building.bound(statement.text, Written(statement.table_at, view))
        async with side_effects.forbidden(building.run.attempt, building.run.session):
            await building.run.session.select(bound)


async def _run_on_published(building: Building, statement: Statement, subject: str) -> None:
    session = building.run.session
    await session.execute(_ONE_AT_A_TIME)
    with building.renderer.masking(), _blamed(building.stage.place, subject):
        await session.select(bind_fragment(statement.text, {}, building.project.database))


@contextmanager
def _blamed(place: Place, subject: str) -> Iterator[None]:
    try:
        yield
    except HookError as error:
        raise StepError(f"{place}: {subject} {error}.") from None
    except TRANSIENT_ERRORS:
        raise
    except asyncpg.PostgresError as error:
        problem = f"{place}: {subject} failed: {describe_error(error)}"
        raise StepError(problem, rows=rows_quoted_by(error)) from None
