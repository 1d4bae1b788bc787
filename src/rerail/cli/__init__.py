"""The `rerail` command: a thin layer over the client.

Every module here loads for `rerail --help`, so anything heavy (asyncio, pydantic, the client) is
imported by the function that needs it.
"""

import sys

from rerail.cli.app import app
from rerail.cli.terminal import stderr
from rerail.schemas.errors import RerailError

__all__ = ["main"]


def main() -> None:
    try:
        app(prog_name="rerail")
    except RerailError as error:
        stderr.say(str(error))
        sys.exit(error.exit_status)
