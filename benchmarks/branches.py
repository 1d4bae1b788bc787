"""A branch of a large project, and promoting a large table."""

import statistics
from itertools import count

from benchmarks.rig import REPEATS, Rig, engine_seconds, report, succeeded, timed

STAGES, ROWS, PROMOTED_ROWS = 1000, 10_000_000, 1_000_000
BIG = "select n as id, n % 100 as shop, md5(n::text) as note from generate_series(1, {}) n"
HEAPS = """
select sum(pg_total_relation_size(oid)) from pg_class
where relnamespace = 'rerail_data'::regnamespace and relkind = 'r'
  and relname ~ '^(heap|removed|undo)_'
"""


def large_project(edit: int) -> str:
    marts = "".join(
        f"  m{n}: {{sql: 'select shop, orders + {n} as orders from {parent}'}}\n"
        for n in range(STAGES - 3)
        for parent in [f"m{(n - 1) // 4}" if n else "shops"]
    )
    return f"""project: large
queries:
  orders: {{sql: "{BIG.format(ROWS)}"}}
  shops: {{sql: "select shop, count(*) as orders from orders group by 1"}}
{marts}  leaf: {{sql: "select shop, orders + {edit} as orders from shops"}}
tracks: {{all: {{roots: orders}}}}
"""


async def measure(rig: Rig) -> None:
    with rig.services():
        await _promote(rig)
        await _edit_a_leaf(rig)


async def _promote(rig: Rig) -> None:
    def project(edit: int) -> str:
        return f"queries: {{big: {{sql: '{BIG.format(PROMOTED_ROWS + edit)}', key: id}}}}"

    folder, builds, promotes = await rig.define("one", project(0)), [], []
    await succeeded(rig.client.run("one.big"))
    for edit in range(1, REPEATS + 1):
        (folder / "rerail.yaml").write_text(f"project: one\n{project(edit)}")
        await rig.client.apply(folder, branch="big")
        builds.append(engine_seconds(await succeeded(rig.client.run(branch="big"))))
        promotes.append(engine_seconds(await succeeded(rig.client.promote("big"))))
    report(f"build {PROMOTED_ROWS:,} rows in a branch", statistics.median(builds) * 1000, "ms")
    report("  promote them", statistics.median(promotes) * 1000, "ms", at_most=200)


async def _edit_a_leaf(rig: Rig) -> None:
    folder, edits = rig.root / "large", count()
    folder.mkdir()

    async def edit() -> None:
        (folder / "rerail.yaml").write_text(large_project(next(edits)))

    await edit()
    await rig.client.apply(folder)
    await succeeded(rig.client.run("large.all"))
    before = await rig.db.fetchval(HEAPS)
    seconds = await timed(lambda: rig.rerail("run", "--branch", "leaf"), edit)
    report(f"edit a leaf of {STAGES:,} stages and {ROWS:,} rows", seconds, "s", at_most=1)
    report("  the room that it takes", float(await rig.db.fetchval(HEAPS) - before) / 1024, "kB")
    report("  diff", await timed(lambda: rig.rerail("diff", "--branch", "leaf")), "s")
