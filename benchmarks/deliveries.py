"""What `bad_rows` costs, and what it costs to replace one file of many."""

import statistics
from itertools import count

from benchmarks.data import write_orders
from benchmarks.rig import REPEATS, Rig, engine_seconds, report, succeeded

ROWS = 1_000_000
FILES, ROWS_OF_A_FILE = 1000, 1000
CHECKED = "columns: {amount: numeric}, checks: [{not_null: id}, {not_null: status}]"
SIFTED = "bad_rows: {to: rejects, max: 2%}"


async def measure(rig: Rig) -> None:
    with rig.services():
        await _bad_rows(rig)
        await _replacing(rig)


async def _bad_rows(rig: Rig) -> None:
    sources = {
        "plain": "file: orders.csv",
        "sifted": f"file: orders.csv, {SIFTED}",
        "checked": f"file: orders.csv, {CHECKED}",
        "checked_and_sifted": f"file: orders.csv, {CHECKED}, {SIFTED}",
        "dirty": f"file: dirty.csv, {CHECKED}, {SIFTED}",
    }
    folder = await rig.define(
        "sift", "sources:\n" + "".join(f"  {name}: {{{it}}}\n" for name, it in sources.items())
    )
    with write_orders(folder / "orders.csv", range(ROWS)).open() as clean:
        spoilt = (
            _spoilt(line, n // 100) if n % 100 == 50 else line for n, line in enumerate(clean)
        )
        (folder / "dirty.csv").write_text("".join(spoilt))
    runs: dict[str, list[float]] = {name: [] for name in sources}
    for _ in range(REPEATS + 1):  # by turns, so that all meet the same noise
        for name, seconds in runs.items():
            seconds.append(engine_seconds(await succeeded(rig.client.rebuild(name))))
    took = {name: statistics.median(seconds[1:]) for name, seconds in runs.items()}
    assert await rig.db.fetchval("select count(*) from sift.rejects") == ROWS // 100
    report("1M clean rows, engine time", took["plain"], "s")
    report("  with bad_rows", took["sifted"] / took["plain"], "x", at_most=1.1)
    ratio = took["checked_and_sifted"] / took["checked"]
    report("  with bad_rows, where both have row checks", ratio, "x", at_most=1.1)
    report("  with 1% of the rows bad", took["dirty"] / took["checked"], "x")


def _spoilt(line: str, kind: int) -> str:
    id_, customer, status, amount, rest = line.split(",", 4)
    ways = [(id_, customer), (id_, customer, "", amount, rest), (id_, customer, status, "x", rest)]
    return ",".join(ways[kind % 3]).rstrip() + "\n"


async def _replacing(rig: Rig) -> None:
    settings = "table_strategy: append, changed_files: replace"
    sources = (f"  {name}: {{file: {name}/*.csv, {settings}}}\n" for name in ("many", "one"))
    folder = await rig.define("swap", f"sources:\n{''.join(sources)}")
    header, *lines = write_orders(folder / "all", range(ROWS)).read_text().splitlines(keepends=True)

    def deliver(source: str, file: int, part: int) -> None:
        (folder / source).mkdir(exist_ok=True)
        rows = lines[part * ROWS_OF_A_FILE : (part + 1) * ROWS_OF_A_FILE]
        (folder / source / f"{file}.csv").write_text("".join([header, *rows]))

    for file in range(FILES):
        deliver("many", file, file)
    deliver("one", 0, 0)
    parts = count(1)

    async def run(source: str, file: int | None) -> float:
        seconds = []
        for _ in range(2 * REPEATS + 1):
            if file is not None:
                deliver(source, file, next(parts))
            seconds.append(engine_seconds(await succeeded(rig.client.run(source))))
        return 1000 * statistics.median(seconds[1:])

    idle, alone, among = await run("many", None), await run("one", 0), await run("many", FILES // 2)
    assert await rig.db.fetchval("select count(*) from swap.many") == ROWS
    report("replacing the only file, of 1,000 rows, engine time", alone, "ms")
    report("replacing one such file of 1,000", among, "ms")
    report("  a run that only finds those files unchanged", idle, "ms")
    report("  the rest, against the only file", (among - idle) / alone, "x", at_most=1.5)
