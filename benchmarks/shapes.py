"""Tables and files of other shapes than the usual, each beside the same work in plain SQL."""

import shutil
import statistics
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import asyncpg
import pyarrow.parquet as pq
from pyarrow import csv

from benchmarks.rig import Rig, engine_seconds, report, succeeded, timed
from rerail import Handle

REPEATS = 3
FILES = 5_000
RUNS = 1_000
CHECKSUM = "select count(*), sum(hashtext(t::text)) from {} t"
VERBATIM = {"format": "csv", "delimiter": "\x01", "quote": "\x02"}  # for lines of JSON


@dataclass(frozen=True)
class Shape:
    name: str
    rows: int
    columns: dict[str, tuple[str, str]]  # the type, and the value from `n` and a random `r`
    key: str = "id"

    @property
    def fields(self) -> str:
        return ", ".join(f"{name} {type_}" for name, (type_, _) in self.columns.items())

    def select(self, numbers: str, seed: int | str = 0) -> str:
        values = (f"({value})::{type_} as {name}" for name, (type_, value) in self.columns.items())
        return (
            f"select {', '.join(values)} from (select n, abs(hashint8extended(n, {seed}) >> 33)"
            f" as r from generate_series({numbers}) n offset 0) chance"
        )

    @property
    def first(self) -> str:
        return self.select(f"1, {self.rows}")

    @property
    def changes(self) -> str:
        """A tenth as many rows: half of them changed, half of them new."""
        numbers = (f"1, {self.rows}, 20", f"{self.rows + 1}, {self.rows + self.rows // 20}")
        rows = " union all ".join(self.select(part, seed=1) for part in numbers)
        return f"select * from ({rows}) changes order by md5(changes::text)"


_ID = {"id": ("bigint", "n")}
_KINDS = [
    ("bigint", "r % 100000"),
    ("text", "(array['open', 'paid', 'sent', 'refunded'])[r % 4 + 1]"),
    ("numeric", "round(r % 99991 / 100.0, 2)"),
    ("timestamp", "timestamp '2026-01-01' + r % 31536000 * interval '1 s'"),
]
_ORDER = dict(zip(["customer_id", "status", "amount", "ordered_at"], _KINDS, strict=True))
_ORDER["note"] = ("text", "md5(r::text)")
_PROSE = """(select string_agg(md5((r + i)::text), e', "and"\\n') from generate_series(1, 100) i)"""
_DOCUMENT = "(select jsonb_object_agg('k' || i, array[r, i]) from generate_series(1, 40) i)"

ORDERS = Shape("orders", 300_000, _ID | _ORDER)
SHAPES = [
    ORDERS,
    Shape("wide", 5_000, _ID | {f"c{n}": _KINDS[n % 4] for n in range(499)}),
    Shape("long_text", 5_000, _ID | {"body": ("text", _PROSE)}),
    Shape("json_values", 20_000, _ID | {"body": ("jsonb", _DOCUMENT)}),
    Shape("text_key", 200_000, {"id": ("text", "'k' || md5(n::text)")} | _ORDER),
    Shape(
        "composite_key",
        200_000,
        {"shop": ("text", "'shop ' || n % 50"), "id": ("bigint", "n / 50")} | _ORDER,
        key="shop, id",
    ),
]


async def measure(rig: Rig) -> None:
    with rig.services():
        for shape in SHAPES:
            await _load_merge_and_undo(rig, shape)
        await _small_files(rig)
        await _json_lines(rig)
        await _exports(rig)
        await _reads(rig)
        await _many_runs(rig)


async def _load_merge_and_undo(rig: Rig, shape: Shape) -> None:
    db, client, name, key = rig.db, rig.client, f"{shape.name}.rows", shape.key
    declared = "{body: jsonb}" if shape.name == "json_values" else "{}"
    source = f"file: '*.csv', table_strategy: merge, key: [{key}], columns: {declared}"
    folder = await rig.define(shape.name, f"sources:\n  rows: {{{source}}}")
    first, changes = folder / "0.csv", rig.root / "changes.csv"
    await db.copy_from_query(shape.first, output=first, format="csv", header=True)
    await db.copy_from_query(shape.changes, output=changes, format="csv", header=True)
    updates = ", ".join(f"{column} = excluded.{column}" for column in shape.columns)
    upsert = f"insert into plain table {{}} on conflict ({key}) do update set {updates}"

    async def load() -> None:
        await db.execute(f"drop table if exists plain; create table plain ({shape.fields})")
        await db.copy_to_table("plain", source=first, format="csv", header=True)
        await db.execute(f"alter table plain add primary key ({key})")

    async def merge() -> None:
        await db.execute("create temporary table arriving (like plain) on commit drop")
        await db.copy_to_table("arriving", source=changes, format="csv", header=True)
        await db.execute(upsert.format("arriving"))

    async def undo() -> None:
        await db.execute(f"delete from plain where ({key}) in (table added);")
        await db.execute(upsert.format("earlier"))

    loads = [await _both(rig, load, lambda: client.rebuild(name), name) for _ in range(REPEATS)]
    await db.execute(
        f"create table earlier as select plain.* from plain join ({shape.changes}) c using ({key});"
        f"create table added as select {key} from ({shape.changes}) c except"
        f" select {key} from earlier; analyze plain, earlier, added"
    )
    shutil.copy(changes, folder / "1.csv")
    merges, undos = [], []
    for _ in range(REPEATS):
        merges.append(await _both(rig, merge, lambda: client.run(name), name))
        undos.append(await _both(rig, undo, lambda: client.rollback(name), name))
    await db.execute("drop table earlier, added")
    _report(f"{shape.name}: load {shape.rows:,} rows with a key", loads)
    _report("  merge a tenth as many", merges)
    _report("  undo that", undos)


async def _small_files(rig: Rig) -> None:
    folder = await rig.define("small", "sources:\n  rows: {file: '*.csv', table_strategy: append}")
    whole = rig.root / "whole.csv"
    await rig.db.copy_from_query(ORDERS.first, output=whole, format="csv", header=True)
    header, *lines = whole.read_text().splitlines(keepends=True)
    files = [folder / f"{n:05}.csv" for n in range(FILES)]
    for n, file in enumerate(files):
        file.write_text(header + "".join(lines[n::FILES]))
    copies = (f"\\copy plain from '{file}' csv header\n" for file in files)
    script = rig.root / "copies.sql"
    script.write_text(f"create table plain ({ORDERS.fields});\n{''.join(copies)}")
    await rig.db.execute("drop table if exists plain")
    load = partial(rig.call, *rig.psql("begin", f"\\i {script}", "commit"))
    times = await _both(rig, load, partial(rig.client.run, "small.rows"), "small.rows")
    _report(f"{FILES:,} files, against a \\copy each", [times])


async def _json_lines(rig: Rig) -> None:
    file = await rig.define("lines", "sources:\n  rows: {file: rows.jsonl}") / "rows.jsonl"
    objects = f"select row_to_json(it) from ({ORDERS.first}) it"
    await rig.db.copy_from_query(objects, output=file, **VERBATIM)

    async def load() -> None:
        await rig.db.execute("create temporary table lines (line text) on commit drop")
        await rig.db.copy_to_table("lines", source=file, **VERBATIM)
        await rig.db.execute(
            "drop table if exists plain; create table plain as"
            f" select it.* from lines, json_to_record(line::json) it ({ORDERS.fields})"
        )

    rebuild = partial(rig.client.rebuild, "lines.rows")
    times = [await _both(rig, load, rebuild, "lines.rows") for _ in range(REPEATS)]
    _report(f"JSON Lines, {ORDERS.rows:,} rows", times)


async def _exports(rig: Rig) -> None:
    floors = {"csv": "table plain", "jsonl": "select row_to_json(plain) from plain"}
    floors["parquet"] = floors["csv"]
    exports = "".join(f"  {end}: {{input: rows, file: out.{end}}}\n" for end in floors)
    yaml = f'queries:\n  rows: {{sql: "{ORDERS.first}"}}\nexports:\n{exports}'
    folder = await rig.define("out", yaml)
    await succeeded(rig.client.run("out.rows"))
    await rig.db.execute(f"drop table if exists plain; create table plain as {ORDERS.first}")
    for ending, select in floors.items():
        file = folder / f"plain.{ending}"
        options = VERBATIM if ending == "jsonl" else {"format": "csv", "header": True}
        write = partial(rig.db.copy_from_query, select, output=file, **options)
        export = partial(rig.client.rebuild, f"out.{ending}")  # a run would be skipped
        times = [await _both(rig, write, export) for _ in range(REPEATS)]
        _report(f"export {ORDERS.rows:,} rows as {ending}, against COPY", times)
        if ending == "parquet":
            assert pq.read_table(folder / "out.parquet")["id"] == csv.read_csv(file)["id"]
        else:
            assert (folder / f"out.{ending}").read_bytes() == file.read_bytes()


async def _reads(rig: Rig) -> None:
    await rig.define("read", f'queries:\n  rows: {{sql: "{ORDERS.first}", key: id}}')
    await succeeded(rig.client.run("read.rows"))
    await rig.db.execute(
        f"drop table if exists plain; create table plain as {ORDERS.first};"
        "alter table plain add primary key (id);"
        f"create table few as select generate_series(1, {ORDERS.rows}, 500) id; analyze plain, few"
    )
    await _compare_reads(rig, "through the view", "read.rows", "plain")
    # While an older snapshot lasts, the view covers the earlier heap too.
    older = await asyncpg.connect(rig.servers.database_url)
    await older.execute("begin isolation level repeatable read; select")
    await succeeded(rig.client.rebuild("read.rows"))
    await _compare_reads(rig, "after an overwrite", "read.rows", "plain")
    await older.close()


async def _many_runs(rig: Rig) -> None:
    """Each run merges 100 of 100,000 rows."""
    size, client = 100_000, rig.client
    numbers = f"param('first')::int, {size}, param('step')::int"
    select = ORDERS.select(numbers, "param('seed')::int")
    query = f'{{sql: "{select}", table_strategy: merge, key: id}}'
    await rig.define("runs", f"queries:\n  old: {query}\n  new: {query}")

    def run(name: str, seed: int, step: int = size // 100) -> Awaitable[Handle]:
        return client.run(
            name, params={"first": str(1 + seed % step), "step": str(step), "seed": str(seed)}
        )

    for name in ("old", "new"):
        await succeeded(run(name, 0, step=1))
    for seed in range(1, RUNS + 1):
        await succeeded(run("old", seed))
    await succeeded(run("old", 0, step=1))
    runs, undos = [], []
    for seed in range(1, 22):
        runs.append([engine_seconds(await succeeded(run(name, seed))) for name in ("new", "old")])
        undos.append([engine_seconds(await succeeded(client.rollback(n))) for n in ("new", "old")])
    _report(f"a run after {RUNS:,} others, against a fresh table", runs)
    _report("  its rollback", undos)
    await _compare_reads(rig, "  its rows", "runs.old", "runs.new")


async def _compare_reads(rig: Rig, what: str, ours: str, floor: str) -> None:
    reads = {
        "scan": ("select status, sum(amount) from {} group by 1 order by 1", 1),
        "key lookup": ("select * from {} where id = 77", 200),
        "join": ("select sum(amount) from few join {} using (id)", 10),
    }

    async def read(select: str, times: int) -> list[asyncpg.Record]:
        return [await rig.db.fetch(select) for _ in range(times)][-1]

    for name, (select, times) in reads.items():
        works = [partial(read, select.format(table), times) for table in (floor, ours)]
        assert await works[0]() == await works[1]()
        _report(f"{what}: {name}", [[await timed(work) / times for work in works]])


async def _both(
    rig: Rig,
    floor: Callable[[], Awaitable[object]],
    ours: Callable[[], Awaitable[Handle]],
    table: str | None = None,
) -> list[float]:
    """The seconds of each. Afterwards `table` must hold the same rows as `plain`."""
    await rig.db.execute("checkpoint")
    started = time.perf_counter()
    async with rig.db.transaction():
        await floor()
    seconds = [time.perf_counter() - started, engine_seconds(await succeeded(ours()))]
    if table:
        sums = [await rig.db.fetchrow(CHECKSUM.format(name)) for name in ("plain", table)]
        assert sums[0] == sums[1], table
    return seconds


def _report(what: str, pairs: list[list[float]]) -> None:
    floor, ours = map(statistics.median, zip(*pairs, strict=True))
    report(f"{what}, {ours * 1000:,.{2 if ours < 0.01 else 0}f} ms", ours / floor, "x", at_most=2)
