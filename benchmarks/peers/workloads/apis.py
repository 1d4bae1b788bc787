"""Loading a dlt resource, beside dlt's own pipeline."""

from benchmarks.peers import rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena
from benchmarks.peers.orders import checksum_of, holds
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL

SOURCE = "sources:\n  issues: {dlt: 'feeds:issues', table_strategy: append}\n"
ISSUES = """(
    select n as id, n as version, 'Issue ' || n as title, n % 3 = 0 as is_open,
        make_timestamptz(2027, 1, n % 28 + 1, 3, 4, n % 60, 'UTC') as updated_at
    from generate_series(0, 99999) n
) issues"""
COLUMNS = "id, version, title, is_open, updated_at"


async def pages(arena: Arena) -> Comparison:
    arena.write("shop/feeds.py", rivals.DLT_PAGES.read_text())
    async with arena.up() as rig:
        await rig.define("shop", SOURCE)
        checksum = await arena.value(THEIRS, checksum_of(ISSUES, COLUMNS))
        expected = {checksum_of("shop.issues", COLUMNS): checksum}
        ours = Entrant(arena, [[RERAIL, "rebuild", "issues"]], holds(arena, OURS, expected))
        dlt = rivals.dlt_pages(arena)
        theirs = Entrant(arena, [dlt], holds(arena, THEIRS, expected), database=THEIRS)
        seconds, dlt_seconds = await race(ours, theirs)
    against = [Rival("dlt", dlt_seconds, 1)]
    return Comparison("load 100,000 rows of a dlt resource", seconds, await cold(ours), against)
