"""The command, with the fence taken out of the commit. The suite has to notice."""

import runpy

from rerail.storage import runs

FENCE = "where run.fence <= excluded.fence and run.result is null"

if __name__ == "__main__":
    assert FENCE in runs._sql.commit
    runs._sql.commit = runs._sql.commit.replace(FENCE, "")
    runpy.run_module("rerail", run_name="__main__")
