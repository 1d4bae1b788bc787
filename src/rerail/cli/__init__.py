"""The `rerail` command: a thin layer over the client.

Every module here loads for `rerail --help`, so anything heavy (asyncio, pydantic, the client) is
imported by the function that needs it.
"""

import gc
import os
import sys

from rerail.cli.app import application
from rerail.cli.terminal import stderr
from rerail.schemas.errors import RerailError

__all__ = ["main"]


def main() -> None:
    # Start-up allocates much and frees little, and no installed pydantic plugin is meant for us.
    gc.set_threshold(100_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        application(*sys.argv[1:2])(prog_name="rerail")
    except RerailError as error:
        stderr.say(str(error))
        sys.exit(error.exit_status)
    finally:
        gc.freeze()  # or the interpreter walks every object on its way out
