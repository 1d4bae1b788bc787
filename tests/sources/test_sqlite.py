"""SQLite's values load exactly, or fail by name. A cursor skips no row."""

import asyncio
import random
import sqlite3
import struct
from contextlib import aclosing, closing
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import pytest

from rerail.postgres import column_list
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, UnreachableError
from rerail.storage.scratch import Scratch
from rerail.workers.sources.database.extract import extract_database
from rerail.workers.sources.database.preview import preview_database
from rerail.workers.sources.database.sqlite import file
from rerail.workers.sources.extraction import Asked
from tests.engine.conftest import shop
from tests.engine.harness import counts

__all__ = ["shop"]

URL = "sqlite:///app.db"
TIMESTAMP, ZONED = "timestamp without time zone", "timestamp with time zone"


class App:
    """A SQLite file, and what the last read of it has left for the next."""

    def __init__(self, session, folder):
        self.session, self.folder = session, folder
        self.db = sqlite3.connect(folder / "app.db", isolation_level=None)
        self.db.execute("pragma synchronous = off")
        self.known, self.state = (), {}

    def fill(self, hint, values):
        self.db.executescript(f"drop table if exists t; create table t (v {hint})")
        self.db.executemany("insert into t values (?)", [(value,) for value in values])

    async def read(self, *, again=False, **options):
        source = Source(**{"database": URL, "table": None if "sql" in options else "t"} | options)
        scratch = Scratch(self.session, 1)
        asked = Asked(scratch, self.known, self.state) if again else Asked(scratch, (), {})
        async with self.session.connection.transaction():
            extraction = await extract_database(source, asked, self.folder)
            self.known, self.state = extraction.columns or self.known, extraction.state
            if not extraction.columns:
                return []
            listed = column_list(column.name for column in self.known)
            rows = await self.session.select(f"select {listed} from {scratch.name} order by ctid")
        return [tuple(row) for row in rows]

    async def column(self, hint, values, declared=None, **options):
        self.fill(hint, values)
        rows = await self.read(columns={"v": declared} if declared else {}, **options)
        return self.known[0].type, [value for (value,) in rows]

    async def failure(self, **options):
        with pytest.raises(StepError) as raised:
            await self.read(**options)
        return str(raised.value)


@pytest.fixture
def app(session, tmp_path):
    app = App(session, tmp_path)
    with closing(app.db):
        yield app


async def test_values_settle_the_type_and_the_declared_one_is_a_hint(app):
    ten = datetime(2027, 1, 2, 10)  # noqa: DTZ001
    unchanged = [
        ("integer", [1, None, -(2**63), 2**63 - 1], "bigint"),
        ("real", [0.1, 5e-324, float("inf"), 1e308], "double precision"),
        ("varchar(2)", ["longer", "", "\\N\t\r\n\\."], "text"),
        ("integer", ["only", "text"], "text"),
        ("text", [b"\0\xff", b""], "bytea"),
        ("text", ["2027-01-02"], "text"),
        ("boolean", [0, 1, 2], "bigint"),
        ("datetime", [1_800_000_000], "bigint"),
        ("datetime", ["2027-01-02 10:00", "2027-01-02T10:00Z"], "text"),
        ("datetime", ["2027-01-02 10:00:00.123456789"], "text"),
        ("date", ["2027-01-02", "0000-00-00", "03/04/2027", ""], "text"),
    ]
    for hint, values, type_ in unchanged:
        assert await app.column(hint, values) == (type_, values)
    converted = [
        ("", [2**53 + 1, 0.1], "numeric", [2**53 + 1, Decimal("0.1")]),
        ("decimal(8,2)", [5, 1.125], "numeric", [5, Decimal("1.125")]),
        ("decimal(8,2)", [5], "numeric", [5]),
        ("bool", [0, 1, None], "boolean", [False, True, None]),
        ("date", ["2027-01-02"], "date", [date(2027, 1, 2)]),
        ("date", ["2027-01-02T10:00", "2027-01-02"], TIMESTAMP, [ten, ten.replace(hour=0)]),
        (
            "timestamp",
            ["2027-01-02 12:00:00.000+02:00", "2027-01-02T10:00Z"],
            ZONED,
            [ten.replace(tzinfo=UTC)] * 2,
        ),
    ]
    for hint, values, type_, loaded in converted:
        assert await app.column(hint, values) == (type_, loaded)


async def test_a_declared_type_settles_a_mix(app):
    ten = datetime(2027, 1, 2, 10, tzinfo=UTC)
    for values, type_, loaded in [
        ([1, 2.5, "x", "é".encode()], "text", ["1", "2.5", "x", "é"]),
        ([1, "a\0", b"\xff"], "bytea", [b"1", b"a\0", b"\xff"]),
        ([1, "2", 3.0], "integer", [1, 2, 3]),
        (["2027-01-02 10:00", "2027-01-02T11:00+01:00"], ZONED, [ten, ten]),
    ]:
        assert await app.column("", values, type_) == (type_, loaded)


async def test_a_value_that_does_not_fit_is_named(app):
    for hint, values, declared, words in [
        ("int", [1, 2.5, "n/a"], None, 'of t: the row with rowid 3 has the text "n/a", but the'),
        ("int", ["", 1], None, 'rowid 1 has the text "", but the column is bigint. Mend'),
        ("text", ["a", b"b"], None, "rowid 2 has a blob, but the column is text."),
        ("datetime", [5, "2027-01-02 10:00"], None, "rowid 1 has the number 5"),
        ("text", ["a", "b\0c"], None, "rowid 2 has a NUL character, which no text"),
        ("", ["a", b"\xff"], "text", "rowid 2 has bytes that are not UTF-8"),
        ("", ["03/04/2027"], "date", "which could mean several times"),
        ("", [270304], "timestamptz", "which could mean several times"),
        ("", [0.5, 2**53 + 1], "float8", '"9007199254740993" would not survive'),
        ("", ["2027-01-02T10:00Z"], "timestamp", "would not survive"),
        ("", ["2027-01-02T10:00:00.1234567Z"], "timestamptz", "would not survive"),
        ("date", ["2027-02-30"], None, "2027-02-30"),
    ]:
        app.fill(hint, values)
        message = await app.failure(columns={"v": declared} if declared else {})
        assert message.startswith("Column v")
        assert words in message


async def test_a_row_is_named_by_its_key_or_its_position(app):
    app.db.executescript("""
        create table t (a text, b int, v text, primary key (a, b)) without rowid;
        insert into t values ('x', 1, 'fine'), ('x', 2, cast(x'e9' as text));""")
    assert 'the row with a "x" and b 2 has bytes that' in await app.failure(key=["a", "b"])
    assert "Column v of t: row 2 has" in await app.failure()
    assert "of the result of `sql`: row 2 has" in await app.failure(sql="select v from t")
    assert await app.read(columns={"v": "bytea"}) == [("x", 1, b"fine"), ("x", 2, b"\xe9")]


async def test_a_type_stays_or_widens(app):
    assert await app.column("", [None]) == ("text", [None])
    for values, type_ in [([1], "bigint"), ([], "bigint"), ([0.5], "numeric"), ([1], "numeric")]:
        assert (await app.column("", values, again=True))[0] == type_
    await app.column("datetime", ["2027-01-02 10:00"])
    app.fill("datetime", ["2027-01-02 10:00Z"])
    message = await app.failure(again=True)
    assert f'rowid 1 has the text "2027-01-02 10:00Z", but the column is {TIMESTAMP}' in message
    await app.column("datetime", ["soon"])
    assert await app.column("datetime", ["2027-01-02"], again=True) == ("text", ["2027-01-02"])


def _any_real(rng):
    number = struct.unpack("d", rng.randbytes(8))[0]
    return rng.choice([number if number == number else 0.5, round(rng.uniform(-9, 9), 2), 3.0])


VALUES = {
    int: lambda rng: rng.choice([rng.randrange(-(2**63), 2**63), 2**53 + 1, 0, 1]),
    float: _any_real,
    str: lambda rng: "".join(rng.choices("\\\t\n\r'\"N. 1é😀", k=rng.randrange(6))),
    bytes: lambda rng: rng.randbytes(rng.randrange(6)),
}


async def test_random_columns_load_exactly_in_any_batches_or_fail(app, monkeypatch):
    for seed in range(60):
        rng = random.Random(seed)
        makers = [*rng.sample([*VALUES.values()], rng.choice([1, 1, 2])), lambda _: None]
        hint = rng.choice(["", "integer", "real", "text", "blob", "numeric", "datetime"])
        app.fill(hint, [rng.choice(makers)(rng) for _ in range(40)])
        stored = [value for (value,) in app.db.execute("select v from t")]
        families = {float if type(it) is int else type(it) for it in stored if it is not None}
        if len(families) > 1:
            assert "the row with rowid" in await app.failure(), seed
            continue
        results = set()
        for size in (1, 300, 10**6):
            monkeypatch.setattr(file, "_BATCH_BYTES", size)
            loaded = [value for (value,) in await app.read()]
            results.add(repr((app.known, loaded)))
        assert len(results) == 1, seed
        for before, after in zip(stored, loaded, strict=True):
            assert (float(after) if isinstance(before, float) else after) == before, seed


async def test_views_generated_columns_queries_and_utf_16(app):
    app.db.executescript('''
        pragma encoding = 'UTF-16le';
        create table "Order ""Lines""" (
            "Unit Price" decimal, n int, paid bool, "né" text, total as ("Unit Price" * n));
        insert into "Order ""Lines""" values (2, 3, 1, 'é😀');
        create view t as select * from "Order ""Lines""";''')
    for options in {"table": '"Order ""Lines"""'}, {}, {"sql": "select * from t; -- all"}:
        assert await app.read(**options) == [(2, 3, True, "é😀", 6)]
        assert [it.type for it in app.known] == ["numeric", "bigint", "boolean", "text", "bigint"]
    source = Source(database=URL, table="t", exclude_columns=["paid", "total", "n"])
    preview = await preview_database(source, app.folder, 5)
    assert [it.name for it in preview.columns] == ["Unit Price", "né"]
    assert (list(preview.rows), preview.total) == ([("2", "é😀")], 1)
    assert "`rename_columns`" in await app.failure(sql=f"select 1 as {'x' * 64}")


async def test_a_misspelt_or_doubled_name_in_sql_is_refused(app):
    app.db.executescript("""
        create table t (email, "a""`b", "n:1", "true"); insert into t values ('x', 1, 2, 3)""")
    for sql, message in [
        ('select "emial" from t', "no such column: emial. If text is meant"),
        ("select email from t /* it's */ where \"emial\" <> ''", "no such column: emial"),
        ("select email, 1 as Email from t", 'the name "Email:1"'),
        ("with u as (select email, email from t) select * from u", 'the name "email:1"'),
        ("select * from t", 'the name "column4"'),
    ]:
        assert message in await app.failure(sql=sql)
    sql = '''select "email", "a""`b", "n:1", '"no"' [say "no"], 4 "email:1" from "t" -- "no"'''
    assert await app.read(sql=sql) == [("x", 1, 2, '"no"', 4)]
    app.db.execute('alter table t drop "true"')
    assert await app.read(sql="select * from t") == [("x", 1, 2)]


async def test_it_only_reads_and_only_what_is_there(app, monkeypatch):
    app.fill("int", [1])
    (app.folder / "notes.txt").write_text("not a database, and longer than its header " * 9)
    monkeypatch.setenv("APP_URL", "sqlite:///secret.db")
    for options, message in [
        ({"database": "sqlite:///gone.db"}, "There is no SQLite file at gone.db."),
        ({"database": "sqlite:///gone.db?mode=rwc"}, "There is no SQLite file at gone.db."),
        ({"database": "${APP_URL}"}, "There is no SQLite file at ${APP_URL}."),
        ({"database": "sqlite://app.db"}, "Write sqlite:///app.db for a relative path"),
        ({"database": "sqlite:///notes.txt"}, "SQLite at notes.txt: file is not a database."),
        ({"table": "u"}, "SQLite at app.db: no such table: u."),
        ({"sql": "delete from t returning v"}, "syntax error"),
    ]:
        assert message in await app.failure(**options)
    assert sorted(it.name for it in app.folder.iterdir()) == ["app.db", "notes.txt"]
    (app.folder / "app.db").rename(app.folder / "a b#?.db")
    assert await app.read(database=f"sqlite:///{app.folder}/a b#%3F.db?immutable=1") == [(1,)]


async def test_a_locked_file_is_tried_again_and_wal_gives_one_snapshot(app, monkeypatch):
    monkeypatch.setattr(file, "_SECONDS_FOR_LOCK", 0)
    app.fill("int", [1])
    app.db.execute("begin exclusive")
    with pytest.raises(UnreachableError, match="a writer locks it"):
        await app.read()
    app.db.executescript("pragma journal_mode = wal; insert into t values (2)")
    async with file.connected(URL, app.folder) as reader:
        await reader.begin()
        assert await reader.select("select count(*) from t") == [(2,)]
        app.db.execute("insert into t values (3)")
        assert await reader.select("select count(*) from t") == [(2,)]
    app.db.executescript("begin exclusive; insert into t values (4)")
    assert await app.read() == [(1,), (2,), (3,)]


async def test_a_cancel_stops_the_query_and_frees_the_file(app):
    app.fill("int", [1])
    endless = (
        "with recursive n(i) as (select v from t union all select i + 1 from n) select i from n"
    )
    started = asyncio.Event()

    async def read():
        async with (
            file.connected(URL, app.folder) as reader,
            aclosing(reader.read(f"{endless} where i < 100000", len)) as batches,
        ):
            async for _ in batches:
                started.set()

    reading = asyncio.create_task(read())
    await started.wait()
    reading.cancel()
    await asyncio.wait([reading], timeout=30)
    assert reading.cancelled()
    app.db.executescript("pragma busy_timeout = 0; begin exclusive")


def _as_text(rng, time):
    zone = timezone(timedelta(hours=rng.randint(-12, 14)))
    local = time.astimezone(zone)
    return rng.choice(
        [
            local.isoformat(),
            local.isoformat(" ", "minutes"),
            f"{local:%F %T}",
            f"{local:%F}",
            f"{time:%FT%T.%fZ}",
            f"{time:%F %T.%f000 +0000 UTC}",
        ]
    )


def _as_number(rng, time):
    seconds = time.timestamp()
    return rng.choice([seconds, *(int(seconds * unit) for unit in (1, 10**3, 10**6, 10**9))])


@pytest.mark.parametrize(("hint", "written"), [("text", _as_text), ("numeric", _as_number)])
async def test_a_cursor_skips_no_row_in_any_notation(app, hint, written):
    rng, now = random.Random(7), datetime(2026, 1, 1, tzinfo=UTC)
    app.db.execute(f"create table t (id integer primary key, at {hint})")
    by_cursor = {"cursor": "at", "key": ["id"], "lookback": 600, "again": True}
    await app.read(**by_cursor)
    for id_ in range(80):
        now += timedelta(seconds=rng.choice([0.001, 1, 3600, 30_000, 200_000]))
        late = now - timedelta(seconds=rng.choice([0, 590]))
        app.db.execute("insert into t values (?, ?)", (id_, written(rng, late)))
        fetched = [row[0] for row in await app.read(**by_cursor)]
        assert id_ in fetched
    assert len(fetched) < 40 or hint == "numeric"  # those in finer units may be mistaken
    assert await app.read(**by_cursor) == []


async def test_a_time_to_come_hides_no_row(app):
    by_cursor = {"cursor": "v", "key": ["v"], "lookback": 0}
    app.fill("text", ["2025-01-01", "2026-01-01T09:00", "2999-01-01"])
    await app.read(**by_cursor)
    app.db.execute("insert into t values ('2026-01-02')")
    fetched = {value for (value,) in await app.read(again=True, **by_cursor)}
    assert fetched == {"2026-01-01T09:00", "2026-01-02", "2999-01-01"}


async def test_a_cursor_that_does_not_sort_is_refused(app):
    by_cursor = {"cursor": "v", "key": ["v"], "lookback": 0}
    for hint, values, words in [
        ("text", ["999", "1000"], 'v "999" has the text "999"'),
        ("text", ["2027-01-02", "03/04/2027"], 'has the text "03/04/2027"'),
        ("", ["2027-01-02", 1_800_000_000], "has the number 1800000000"),
    ]:
        app.fill(hint, values)
        assert f"{words}, but a cursor must" in await app.failure(**by_cursor)
    app.fill("", [2.0**62, float("inf")])
    await app.read(**by_cursor)
    app.db.execute("insert into t values (?)", (2**62 + 1,))
    assert (2**62 + 1,) in await app.read(again=True, **by_cursor)


async def test_runs_follow_the_file_and_can_be_undone(shop):
    settings = "database: sqlite:///app.db, table: t, key: id, cursor: at, lookback: 5m"
    await shop.define(f"""
        sources:
          merged: {{{settings}, table_strategy: merge, delete_missing: true}}
          logged: {{{settings}, table_strategy: append}}
        """)

    async def run(script):
        with closing(sqlite3.connect(shop.folder / "app.db")) as db:
            db.executescript(script)
        return counts(await shop.run("merged")), counts(await shop.run("logged"))

    nothing = (0, 0, 0)
    assert await run("create table t (id integer primary key, at datetime, n)") == (nothing,) * 2
    added = "insert into t values (1, '2026-01-01 10:00', null), (2, '2027-01-01T10:00', 1)"
    assert await run(added) == ((2, 0, 0),) * 2
    assert await run("insert into t values (3, '2027-01-01 11:00', 0.5)") == ((1, 0, 0),) * 2
    assert await run("select 1") == (nothing,) * 2
    assert await shop.columns("merged") == {"id": "bigint", "at": TIMESTAMP, "n": "numeric"}
    before = await shop.rows("merged")
    changed = "delete from t where id = 1; update t set n = 2, at = '2027-01-02' where id = 2"
    assert await run(changed) == ((0, 1, 1), (1, 0, 0))
    await shop.rollback("merged")
    assert await shop.rows("merged") == before
    await run("alter table t add more default 'x'")
    assert [row[2:] for row in await shop.rows("merged")] == [(2, "x"), (Decimal("0.5"), "x")]
