"""The commands that run unit tests, and measure the sources of dbt projects."""

from typing import Annotated

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, name_argument
from rerail.cli.output import print_report
from rerail.cli.views import freshness as freshness_view
from rerail.cli.views import unit_tests


async def test(
    name: Annotated[str | None, name_argument("A test, or a stage. Default: all tests.")] = None,
    as_json: AsJson = False,
) -> int:
    """Run the unit tests in the local files, and touch no table."""
    async with connect() as client:
        results = await client.test(name)
    print_report(results, unit_tests.results, as_json)
    return 0 if all(result.passed for result in results) else 1


async def freshness(
    name: Annotated[str | None, name_argument("SOURCE or SOURCE.TABLE. Default: all.")] = None,
    as_json: AsJson = False,
) -> int:
    """Say whether the sources of dbt projects have recent rows."""
    async with connect() as client:
        results = await client.freshness(name)
    print_report(results, freshness_view.results, as_json)
    return 0 if all(result.status in ("pass", "warn") for result in results) else 1
