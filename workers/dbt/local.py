"""What a command has dbt do with the local files, in a transaction that is rolled back."""

from rerail.schemas.checks import TableCheck
from rerail.schemas.dbt_tests import Freshness
from rerail.schemas.errors import StepError
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place
from rerail.schemas.unit_tests import UnitTestResult
from rerail.workers.dbt.callers import LocalCaller
from rerail.workers.dbt.renderer import Renderer
from rerail.workers.dbt.sight import Sight
from rerail.workers.dbt.testing import differences, sight_for
from rerail.workers.sandbox import Sandbox


async def run_unit_test(box: Sandbox, caller: LocalCaller, check: TableCheck) -> UnitTestResult:
    test = check.test
    assert test
    inputs = box.catalog.stages[test.model].inputs if test.model else ()
    tables = await box.published([*test.reads, *inputs])
    renderer = Renderer(caller, sight_for(box.session, box.catalog, check, tables), test.unique_id)
    error = None
    try:
        async with box.attempt():
            with renderer.masking():
                if (rows := await differences(renderer)) is not None:
                    error = "\n".join(["The model gives other rows than it expects.", *rows])
    except StepError as failure:
        error = str(failure)
    return UnitTestResult(
        name=f"{check.project}.{test.name}",
        stage=check.table,
        place=test.place,
        passed=error is None,
        error=error,
        printed=caller.printed,
    )


async def measure(box: Sandbox, caller: LocalCaller, project: Project, unique_id: str) -> Freshness:
    """A source that is a stage's table is read as it is published."""
    dbt = project.dbt
    assert dbt
    file, line = dbt.watched_sources[unique_id]
    place, stage = (
        Place(file=file, line=line),
        dbt.relations.get(dbt.graph[unique_id].relation or ""),
    )
    tables = await box.published([stage] if stage else [])
    renderer = Renderer(caller, Sight(box.session, box.catalog, dbt, place, tables), unique_id)
    try:
        if stage and not tables:
            raise StepError(f"{stage} has not been built. Run that first.")
        async with box.attempt():
            found = await renderer.call("freshness:measure")
    except StepError as error:
        found = {"status": "runtime error", "error": str(error).removeprefix(f"{place}: ")}
    return Freshness(source=unique_id.split(".", 2)[2], place=str(place), **found)
