"""The command that runs unit tests."""

from typing import Annotated

from rerail.cli.connection import connect
from rerail.cli.options import AsJson, name_argument
from rerail.cli.output import print_report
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
