"""MariaDB as a source: snapshots, cursors, failures, and use through the engine."""

import asyncio
import sys
from contextlib import aclosing
from decimal import Decimal
from pathlib import Path

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, UnreachableError
from rerail.workers.sources.database.backends import opened
from rerail.workers.sources.database.preview import preview_database
from rerail.workers.sources.database.relation import relation, wanted_fields
from tests.engine.conftest import shop
from tests.engine.harness import counts
from tests.sources.mysql_reads import app, reads

__all__ = ["app", "reads", "shop"]

ENDLESS = "select seq, repeat('x', 1000) as filler from seq_1_to_1000000000"
FOLLOWED = "table_strategy: merge, key: id, cursor: at, lookback: 5m"
NOTHING = (0, 0, 0)


async def define(shop, settings):
    await shop.define(f"sources: {{t: {{database: '${{APP_URL}}', table: t, {settings}}}}}")


async def chunks_of(upstream, source):
    await upstream.begin_snapshot(source.table)
    fetched = await upstream.fetched(await wanted_fields(upstream, source), {}, None)
    return upstream.chunks(fetched, relation(source))


async def test_a_cursor_through_late_commits_deletes_a_new_column_and_undo(shop, app):
    app.sql(
        "create table t (id varchar(9) primary key, at timestamp(6) null, n int, key (at));"
        "insert t values ('a', '2027-01-01 09:00', 1), ('b', '2027-01-01 10:00', 1), ('c', null, 1)"
    )
    await define(shop, f"{FOLLOWED}, delete_missing: true")
    assert counts(await shop.run("t")) == (3, 0, 0)
    assert counts(await shop.run("t")) == NOTHING
    app.sql("insert t values ('late', '2027-01-01 09:55', 1); update t set n = 2 where id = 'c'")
    assert counts(await shop.run("t")) == (1, 1, 0)
    app.sql("update t set id = 'B' where id = 'b'")  # to MariaDB, that is the same key
    assert counts(await shop.run("t")) == (1, 0, 1)
    before = await shop.rows("t")
    app.sql("alter table t add more int default 7")
    await shop.run("t")
    assert await shop.rows("t") == [(*row, 7) for row in before]
    await shop.rollback("t")
    assert await shop.rows("t") == before


async def test_a_merge_follows_the_values_that_a_change_of_type_rewrites(shop, app):
    app.sql(
        "create table t (id int, at datetime, price decimal(8,4), n int);"
        "insert t values (1, '2020-01-01', 1.2345, 1), (2, '2027-01-01', 2, 2)"
    )
    await define(shop, FOLLOWED)
    await shop.run("t")
    app.sql("update t set at = '2027-01-02', n = 999 where id = 2")
    await shop.client.retract(execution=(await shop.run("t")).id)
    app.sql("alter table t modify n bigint")
    assert counts(await shop.run("t")) == NOTHING
    before = await shop.rows("t")
    app.sql("update t set n = 3 where id = 2; alter table t modify price decimal(8,2)")
    await shop.run("t")
    assert [row[2:] for row in await shop.rows("t")] == [(Decimal("1.23"), 1), (2, 3)]
    await shop.rollback("t")
    assert await shop.rows("t") == before


async def test_a_retracted_row_is_not_fetched_again(shop, app):
    app.sql("create table t (id int, at datetime); insert t values (1, '2027-01-01 09:00')")
    await define(shop, FOLLOWED)
    await shop.run("t")
    app.sql("insert t values (2, '2099-01-01')")
    mistaken = await shop.run("t")
    await shop.client.retract(execution=mistaken.id)
    app.sql("insert t values (3, '2027-01-02')")
    await shop.run("t")
    assert [row[0] for row in await shop.rows("t")] == [1, 3]


async def test_rows_with_zero_dates_can_be_set_aside(shop, app):
    app.sql(
        "create table t (id int, at datetime);"
        "insert t values (1, '2027-01-01'), (2, 0), (3, '2099-02-30'), (4, '2099-00-00')"
    )
    await define(shop, f"{FOLLOWED}, bad_rows: {{to: rejects}}")
    await shop.run("t")
    assert len(await shop.rows("rejects")) == 3
    app.sql("insert t values (5, '2027-01-02')")
    await shop.run("t")
    assert [row[0] for row in await shop.rows("t")] == [1, 5]
    assert len(await shop.rows("rejects")) == 3


async def test_a_zero_date_in_a_cursor_is_fetched_as_a_null_is(reads):
    source = {"table": "t", "key": ["id"], "cursor": "at", "lookback": 0}
    for type_ in "date", "datetime", "timestamp null", "timestamp not null default 0":
        reads.sql(f"create or replace table t (id int, at {type_}, key (at))")
        reads.sql("insert t select seq, '2026-01-01' + interval seq day from seq_1_to_99")
        state = (await reads.extract(**source)).extraction.state
        reads.sql("insert t values (0, 0)")
        again = await reads.extract(state, **source, columns={"at": "text"})
        assert {row[0] for row in again.rows} == {"0", "99"}, type_


# The cursor's type, the lookback, the highest value, the lowest within reach, and one beyond it.
CURSORS = [
    ("bigint unsigned", 1, 2**64 - 1, 2**64 - 2, 2**64 - 3),
    ("bigint", 0, 2**63 - 1, 2**63 - 1, 2**63 - 2),
    ("bigint", 300, 1799000300000, 1799000000000, 1798999999999),  # Unix milliseconds
    ("tinyint", 300, 5, -128, None),
    ("decimal(65,30)", 1, f"{10**34}.{1:030}", f"{10**34 - 1}.{1:030}", 10**34 - 1),
    ("double", 0, "0.7e300", "0.7e300", "0.69e300"),
    ("date", 300, "2027-01-02", "2027-01-01", "2026-12-31"),
    ("datetime(6)", 1, "2027-01-01 0:0:2.000001", "2027-01-01 0:0:1.000001", "2027-01-01 0:0:1"),
    ("timestamp null", 3600, "1970-01-01 00:30", "1970-01-01 00:00:01", None),
    ("timestamp null", 60, "2027-01-01 10:00", "2027-01-01 09:59", "2027-01-01 09:58:59"),
    ("varchar(9) character set latin1", 0, "é''\\\\", "É''\\\\", "a"),
]


async def test_each_type_of_cursor_reads_back_as_far_as_the_lookback(reads):
    for type_, lookback, highest, within, beyond in CURSORS:
        source = {"table": "t", "key": ["id"], "cursor": "at", "lookback": lookback}
        reads.sql(f"create or replace table t (id int, at {type_}, key (at))")
        reads.sql(f"insert t values (1, '{highest}')")
        state = (await reads.extract(**source)).extraction.state
        reads.sql(f"insert t values (0, '{beyond}')" if beyond else "do 0")
        assert (await reads.extract(state, **source)).extraction.columns is None, type_
        reads.sql(f"insert t values (2, '{within}')")
        assert {row[0] for row in (await reads.extract(state, **source)).rows} == {"1", "2"}, type_
    for type_ in "enum('b', 'a')", "float", "time", "uuid", "blob":
        reads.sql(f"create or replace table t (id int, at {type_})")
        assert "at cannot be a cursor" in await reads.failure(**source)


async def test_all_reads_see_one_state_and_none_writes(app):
    app.sql("create table t (n int); insert t values (1), (2), (3); create sequence s")
    app.sql(f"grant all on {app.name}.* to {app.name}")
    source = Source(database="${APP_URL}", table="t")
    async with opened(source, Path()) as upstream:
        assert [chunk async for chunk in await chunks_of(upstream, source)] == [b"1\n2\n3\n"]
        app.sql("delete from t")
        fetched = await upstream.fetched(await wanted_fields(upstream, source), {}, None)
        assert len(await upstream.sample(fetched, relation(source), 9)) == 3
    for written in {"sql": "select nextval(s) n"}, {"table": "t; drop table t; select 1 from s"}:
        with pytest.raises(StepError, match=r"READ ONLY|syntax"):
            await preview_database(Source(database="${APP_URL}", **written), Path(), 1)


async def test_a_user_needs_no_right_to_an_excluded_column(reads, app):
    app.sql(
        "create table t (id int, secret text, hidden int invisible); insert t values (1, 's');"
        f"revoke select on {app.name}.* from {app.name}; grant select (id) on t to {app.name}"
    )
    assert (await reads.extract(table="t", exclude_columns=["secret"])).rows == [("1",)]
    said = await reads.failure(table="t")
    assert "denied" in said and app.name not in said


async def test_mistakes_are_named(reads, app):
    app.sql("create table t (name text)")
    counting = "with recursive r as (select 1 n union select n + 1 from r) select * from r"
    for options, expected in [
        ({"table": "nope"}, "MySQL at ${APP_URL}: Table 'nope' doesn't exist."),
        ({"sql": "select nme from t"}, "Unknown column 'nme'"),
        ({"sql": "select name, name from t"}, "Duplicate column name 'name'"),
        ({"table": "t", "exclude_columns": ["nme"]}, "Did you mean name?"),
        ({"sql": "select repeat('x', 20000000) v"}, "larger than max_allowed_packet"),
        ({"sql": counting}, "max_recursive_iterations"),
    ]:
        assert expected in await reads.failure(**options)
    app.sql(f"alter user {app.name} with max_statement_time 0.3")
    assert "raise max_statement_time" in await reads.failure(sql=ENDLESS)


@pytest.mark.parametrize("kill", ["query", "connection"])
async def test_a_read_that_is_cut_off_is_retried_and_never_taken_as_whole(reads, kill):
    source = Source(database="${APP_URL}", sql=ENDLESS)
    with pytest.raises(UnreachableError, match="cut off"):
        async with opened(source, Path()) as upstream:
            chunks = await chunks_of(upstream, source)
            await anext(chunks)
            reads.sql(f"kill {kill} {reads.running()[0][0]}")
            async for _ in chunks:
                pass


async def test_a_cancel_stops_a_query_that_sends_nothing(reads):
    reading = asyncio.create_task(
        reads.extract(sql="select sum(seq % 7) n from seq_1_to_99999999999")
    )
    await reads.until(reads.running)
    reading.cancel()
    await asyncio.wait([reading])
    await reads.until(lambda: not reads.running())


@pytest.mark.parametrize("mode", ["DISABLED", "REQUIRED"])
async def test_rows_wait_on_the_server_for_a_slow_reader(reads, mode):
    source = Source(database=f"${{APP_URL}}?ssl-mode={mode}", sql=ENDLESS)
    sent = "show global status like 'Bytes_sent'"
    waiting = "select 1 from information_schema.processlist where state = 'Writing to net'"
    ((_, before),) = reads.sql(sent)
    async with (
        opened(source, Path()) as upstream,
        aclosing(await chunks_of(upstream, source)) as chunks,
    ):
        await anext(chunks)
        for _ in range(20):
            await reads.until(lambda: reads.sql(waiting))
    await reads.until(lambda: not reads.running())
    assert int(reads.sql(sent)[0][1]) - int(before) < 50e6


async def test_preview(app):
    app.sql("create table t (n int(3) zerofill, s text); insert t values (1, 'a\\tb'), (2, null)")
    source = Source(database="${APP_URL}", table="t")
    first, whole = [await preview_database(source, Path(), limit) for limit in (1, 2)]
    assert [(it.name, it.type) for it in first.columns] == [("n", "bigint"), ("s", "text")]
    assert (first.rows, first.total) == ((("1", "a\tb"),), None)
    assert (whole.rows[1], whole.total) == (("2", None), 2)


async def test_the_extra_is_named_when_it_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncmy", None)
    with pytest.raises(StepError, match=r"^A MySQL source needs .* '\.\[mysql\]'$"):
        await preview_database(Source(database="mysql://127.0.0.1/app", table="t"), Path(), 1)


async def test_a_time_to_come_hides_no_row(reads):
    source = {"table": "t", "key": ["id"], "cursor": "at", "lookback": 0}
    for type_ in "date", "datetime", "timestamp null":
        reads.sql(f"create or replace table t (id int, at {type_})")
        reads.sql("insert t values (0, '2025-01-01'), (1, '2026-01-01')")
        reads.sql("insert t values (2, now() + interval 3 day)")
        state = (await reads.extract(**source)).extraction.state
        reads.sql("insert t values (3, '2026-01-02')")
        assert {row[0] for row in (await reads.extract(state, **source)).rows} == {"1", "2", "3"}
