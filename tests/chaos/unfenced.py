"""The command, with the fence taken out of the commit. The suite has to notice."""

import runpy

from rerail.ledger import steps
from rerail.storage import runs

FENCE = "where run.fence <= excluded.fence and run.result is null"
renew = steps.renew


async def renew_unaware(database, claims):
    """Otherwise a woken worker mostly learns of its loss before it comes to the fence."""
    return dict.fromkeys(claims, False) | await renew(database, claims)


if __name__ == "__main__":
    assert FENCE in runs._sql.commit
    runs._sql.commit = runs._sql.commit.replace(FENCE, "")
    steps.renew = renew_unaware
    runpy.run_module("rerail", run_name="__main__")
