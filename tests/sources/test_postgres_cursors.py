"""Each row arrives once, whatever is open while it is read."""

import random
from contextlib import AsyncExitStack

import pytest

from rerail.embedded import running_servers
from rerail.workers.sources.database.progress import Progress, advanced
from tests.conftest import execute
from tests.engine.conftest import shop
from tests.engine.harness import counts
from tests.operations.postgres_server import running_postgres
from tests.sources.test_postgres import crm

__all__ = ["crm", "shop"]

BY_CURSOR = {"table": "t", "cursor": "at", "key": ["id"]}
NOTHING = (0, 0, 0)


def at(time):
    return f"'2027-01-01 {time}+00'"


@pytest.fixture
async def table(crm):
    await crm.db.execute("create table t (id int primary key, at timestamptz, note text)")
    return crm


@pytest.fixture(params=["merge", "append"])
async def strategy(request, shop, table):
    await define(shop, f"table_strategy: {request.param}")
    return request.param


async def define(shop, settings):
    source = f"postgres: '${{CRM_URL}}', table: t, cursor: at, key: id, {settings}"
    await shop.define(f"sources: {{t: {{{source}}}}}")


async def ids(shop):
    return [row[0] for row in await shop.rows("t")]


async def test_ties_nulls_and_microseconds(shop, crm, strategy):
    assert counts(await shop.run("t")) == NOTHING
    for id_, value in enumerate([at("10:00:00.123456"), at("10:00:00.123456"), "null", "null"]):
        await crm.db.execute(f"insert into t values ({id_}, {value})")
        assert counts(await shop.run("t")) == (1, 0, 0)
        assert counts(await shop.run("t")) == NOTHING
    assert await ids(shop) == [0, 1, 2, 3]


async def test_a_change_that_keeps_the_last_cursor_value(shop, crm, strategy):
    await crm.db.execute(f"insert into t values (1, {at('10:00')}, 'a')")
    await shop.run("t")
    await crm.db.execute("update t set note = 'b'")
    await shop.run("t")
    notes = [note for *_, note in await shop.rows("t")]
    assert notes == (["b"] if strategy == "merge" else ["a", "b"])


@pytest.mark.parametrize(
    ("columns", "upstream"),
    [
        ("*, 1 as more", "select"),
        ("id, at", "select"),
        ("id, at, upper(note) as note", "select"),
        ("*, now()", "select"),
        ("*", "alter table t add more text default 'x'"),
    ],
)
async def test_an_append_takes_no_row_again_that_only_looks_different(
    shop, table, columns, upstream
):
    source = "sources: {t: {postgres: '${CRM_URL}', sql: 'select %s from t', %s}}"
    settings = "table_strategy: append, cursor: at, key: id"
    await table.db.execute(
        f"insert into t values (1, {at('09:00')}, 'a'), (2, {at('10:00')}, 'a'), (3, null, 'a')"
    )
    await shop.define(source % ("*", settings))
    await shop.run("t")
    await table.db.execute(upstream)
    await shop.define(source % (columns, settings))
    inserted, _, deleted = counts(await shop.run("t"))
    assert (inserted, deleted) == (0, 0)
    for id_ in (4, 5):
        await table.db.execute(f"insert into t values ({id_}, {at('10:00')}, 'a')")
        assert counts(await shop.run("t")) == (1, 0, 0)
    await table.db.execute(f"update t set at = {at('11:00')} where id = 1")
    await shop.run("t")
    assert await ids(shop) == [1, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("has_run", [False, True])
async def test_a_late_commit(shop, crm, strategy, has_run):
    await crm.db.execute(f"insert into t values (0, {at('09:00')})")
    if has_run:
        await shop.run("t")
    async with crm.connection() as writing, crm.connection() as yet_to_write:
        await writing.execute(f"begin; insert into t values (1, {at('10:00')})")
        await yet_to_write.execute("begin")
        await crm.db.execute(f"insert into t values (3, {at('10:01')})")
        await shop.run("t")
        await writing.execute("commit")
        await shop.run("t")
        assert await ids(shop) == [0, 1, 3]
        await yet_to_write.execute(f"insert into t values (2, {at('10:00')}); commit")
    await shop.run("t")
    assert await ids(shop) == [0, 1, 2, 3]


async def test_a_rollback_takes_the_cursor_back(shop, crm, strategy):
    for id_ in range(3):
        await crm.db.execute(f"insert into t values ({id_}, {at(f'10:0{id_}')})")
        await shop.run("t")
    await shop.rollback("t")
    await shop.rollback("t")
    assert counts(await shop.run("t")) == (2, 0, 0)


async def test_delete_missing(shop, table):
    await define(shop, "table_strategy: merge, delete_missing: true")
    await table.db.execute("insert into t select n, to_timestamp(n) from generate_series(1, 4) n")
    await shop.run("t")
    await table.db.execute("delete from t where id = 2")
    assert counts(await shop.run("t")) == (0, 0, 1)
    assert await ids(shop) == [1, 3, 4]


@pytest.mark.parametrize(
    ("kind", "values", "lookback"),
    [
        ("timestamptz", [at("09:58:59"), at("09:59"), at("10:00")], 60),
        ("timestamp", [at("09:58:59"), at("09:59"), at("10:00")], 60),
        ("date", ["'2026-02-01'", "'2026-02-02'", "'2026-02-03'"], "1d"),
        ("int", [7, 8, 10], 2),
        ("numeric", [9.4, 9.5, 10], 0.5),
        ("text", ["'a'", "'o''k'", "'o''k'"], None),
    ],
)
async def test_kinds_of_cursor_and_lookback(crm, kind, values, lookback):
    too_old, late, last = values
    await crm.db.execute(f"create domain d as {kind}; create table t (id int, at d)")
    await crm.db.execute(f"insert into t values (3, {last})")
    first = await crm.extract(**BY_CURSOR, lookback=lookback)
    await crm.db.execute(f"insert into t values (1, {too_old}), (2, {late})")
    second = await crm.extract(first.extraction.state, **BY_CURSOR, lookback=lookback)
    assert sorted(row[0] for row in second.rows) == ["2", "3"]


async def test_infinity_does_not_end_the_cursor(table):
    await table.db.execute(f"insert into t values (1, 'infinity'), (2, {at('10:00')})")
    state = (await table.extract(**BY_CURSOR)).extraction.state
    await table.db.execute(f"insert into t values (3, {at('10:01')})")
    assert "3" in [row[0] for row in (await table.extract(state, **BY_CURSOR)).rows]


async def test_nothing_new_fetches_nothing_and_keeps_the_state(table):
    await table.db.execute("insert into t select n, to_timestamp(n) from generate_series(1, 9) n")
    async with table.connection(), table.connection() as other:
        state = (await table.extract(**BY_CURSOR)).extraction.state
        for command in ["select", "begin", "commit; begin", "commit"]:
            await other.execute(command)
            again = (await table.extract(state, **BY_CURSOR)).extraction
            assert (again.columns, again.state) == (None, state)


async def test_a_long_transaction_costs_one_reread(table):
    await table.db.execute("insert into t select n, to_timestamp(n) from generate_series(1, 9) n")
    state, fetched = {}, []
    async with table.connection() as other:
        for command in ["begin", "select", "commit", "select"]:
            await other.execute(command)
            extraction = (await table.extract(state, **BY_CURSOR)).extraction
            state = extraction.state
            fetched.append(extraction.rows)
    assert fetched == [9, 0, 9, 0]


@pytest.mark.parametrize(
    "change",
    [{"cursor": "id"}, {"table": "u"}, {"table": None, "sql": "table t"}, {"postgres": "${OTHER}"}],
)
async def test_the_state_of_another_read_is_not_used(table, monkeypatch, change):
    monkeypatch.setenv("OTHER", table.url)
    await table.db.execute("insert into t select n, to_timestamp(n) from generate_series(1, 9) n")
    await table.db.execute("create view u as table t")
    state = (await table.extract(**BY_CURSOR)).extraction.state
    assert len((await table.extract(state, **BY_CURSOR | change)).rows) == 9


async def test_a_cursor_does_not_follow_its_variable_to_another_server(crm, tmp_path, monkeypatch):
    state = {}
    for name, at in (("staging", 100), ("production", 1)):
        with running_servers(tmp_path / name) as other:
            monkeypatch.setenv("CRM_URL", other.database_url)
            rows = f"select n as id, {at} + n as at from generate_series(1, 3) n"
            execute(other.database_url, f"create table t as {rows}")
            read = await crm.extract(state, **BY_CURSOR)
        state = read.extraction.state
        assert len(read.rows) == 3


async def test_an_edit_of_a_merged_source_reaches_the_rows_behind_its_cursor(shop, table):
    rows = "select n, to_timestamp(n), 'secret' from generate_series(1, 3) n"
    await table.db.execute(f"insert into t {rows}")
    await define(shop, "table_strategy: merge")
    await shop.run("t")
    await define(shop, "table_strategy: merge, exclude_columns: [note]")
    kept, excluded = (await shop.run("t")).steps[0].notes
    assert "It keeps its rows" in kept
    assert "no longer has note" in excluded
    assert "note" not in await shop.columns("t")


@pytest.mark.parametrize(
    ("before", "after", "rows"),
    [
        ({"table_strategy": "merge"}, {"table_strategy": "append"}, 2),
        ({"table_strategy": "append"}, {"table_strategy": "append", "key": ["id", "at"]}, 2),
        ({"table_strategy": "merge"}, {"table_strategy": "merge", "key": ["id", "at"]}, 4),
    ],
)
async def test_only_a_merge_reads_again_for_its_settings(table, before, after, rows):
    await table.db.execute("insert into t select n, to_timestamp(n) from generate_series(1, 3) n")
    state = (await table.extract(**BY_CURSOR | before)).extraction.state
    await table.db.execute("insert into t values (4, to_timestamp(4))")
    assert len((await table.extract(state, **BY_CURSOR | after)).rows) == rows


async def test_a_cursor_does_not_follow_a_search_path(table, monkeypatch):
    await table.db.execute(
        "insert into t select n, to_timestamp(n) from generate_series(1, 3) n;"
        "create schema other; create table other.t as table t"
    )
    state = (await table.extract(**BY_CURSOR)).extraction.state
    monkeypatch.setenv("CRM_URL", f"{table.url}{'&' if '?' in table.url else '?'}search_path=other")
    assert len((await table.extract(state, **BY_CURSOR)).rows) == 3


async def test_a_late_commit_of_a_prepared_transaction(crm, tmp_path, monkeypatch):
    with running_servers(tmp_path) as other:
        execute(other.database_url, "alter system set max_prepared_transactions = 1")
    with running_servers(tmp_path) as other:
        monkeypatch.setenv("CRM_URL", url := other.database_url)
        execute(url, "create table t (id int, at int)", "insert into t values (0, 0), (1, 1)")
        state = (await crm.extract(**BY_CURSOR)).extraction.state
        execute(url, "begin", "insert into t values (2, 2)", "prepare transaction 'late'")
        execute(url, "insert into t values (3, 3)")
        state = (await crm.extract(state, **BY_CURSOR)).extraction.state
        execute(url, "commit prepared 'late'")
        rows = (await crm.extract(state, **BY_CURSOR)).rows
    assert sorted(id_ for id_, _ in rows) == ["1", "2", "3"]


def test_a_prepared_transaction_keeps_the_floor_it_had_before():
    progress = Progress(of="t", mark="1")
    starts = []
    for mark, open_now in [
        ("2", ["3/1"]),
        ("3", ["3/1", "4/1"]),
        ("4", ["4/1", "prepared 700"]),
        ("5", []),
    ]:
        progress, start = advanced(progress, mark, open_now)
        starts.append(start)
    assert (starts, progress.stragglers) == (["1", "2", "1", "1"], ())


@pytest.mark.parametrize("seed", range(4))
async def test_every_committed_row_has_arrived_after_each_read(table, seed):
    chance, state, arrived = random.Random(seed), {}, {}
    async with AsyncExitStack() as exits:
        writers = [await exits.enter_async_context(table.connection()) for _ in range(4)]
        for step in range(120):
            writer, move = chance.choice(writers), chance.random()
            if move < 0.2:
                result = await table.extract(state, **BY_CURSOR)
                state = result.extraction.state
                arrived |= {id_: note for id_, _, note in result.rows}
                assert arrived == dict(await table.db.fetch("select id::text, note from t"))
            elif move < 0.5:
                ending = chance.choice(["commit", "commit", "rollback"])
                await writer.execute(ending if writer.is_in_transaction() else "begin")
            else:
                id_ = writers.index(writer) * 10 + chance.randrange(10)  # so that none waits
                value = chance.choice(["now()"] * 6 + ["clock_timestamp()"] * 3 + ["null"])
                await writer.execute(
                    f"insert into t values ({id_}, {value}, {step})"
                    " on conflict (id) do update set at = excluded.at, note = excluded.note"
                )


@pytest.mark.parametrize("type_", ["timestamptz", "timestamp", "date"])
@pytest.mark.parametrize("mistaken", ["now() + '3 days'", "'2999-01-01'", "'10000-01-01'"])
async def test_a_time_to_come_hides_no_row(shop, crm, type_, mistaken):
    await crm.db.execute(f"create table t (id int, at {type_})")
    await crm.db.execute(
        f"insert into t values (1, '2026-01-01'); insert into t select 2, {mistaken}"
    )
    await define(shop, "table_strategy: append")
    await shop.run("t")
    await crm.db.execute("insert into t values (3, now())")
    assert counts(await shop.run("t")) == (1, 0, 0)
    assert counts(await shop.run("t")) == NOTHING


@pytest.mark.parametrize(
    ("type_", "usual", "mistaken"),
    [
        ("bigint", "n", "999999999"),
        ("numeric", "1798000000 + n / 10.0", "1798000000000"),
        ("timestamp", "now() at time zone 'UTC' + n * interval '1 ms'", "now() + '9 hours'"),
    ],
)
@pytest.mark.parametrize("before", [0, 2000])
async def test_a_mistaken_high_value_hides_no_row(crm, type_, usual, mistaken, before):
    adding = f"insert into t select n, {usual} from generate_series($1::int, $2) n"
    await crm.db.execute(f"set timezone = 'UTC'; create table t (id int, at {type_})")
    await crm.db.execute(f"insert into t select 0, {mistaken}")
    await crm.db.execute(adding, 1, before)
    state = (await crm.extract(**BY_CURSOR)).extraction.state
    for first in (before + 1, before + 4):
        await crm.db.execute(adding, first, first + 2)
        result = await crm.extract(state, **BY_CURSOR)
        assert {int(id_) for id_, _ in result.rows} >= {first, first + 1, first + 2}
        assert len(result.rows) < 1100
        state = result.extraction.state
    # A transaction that was open on the server meanwhile has it go back once more.
    state = (await crm.extract(state, **BY_CURSOR)).extraction.state or state
    assert (await crm.extract(state, **BY_CURSOR)).extraction.columns is None


async def test_the_mark_follows_a_cursor_that_has_jumped(crm):
    await crm.db.execute("create table t as select n id, n as at from generate_series(1, 9) n")
    await crm.db.execute("insert into t select n, n from generate_series(1000001, 1001001) n")
    assert (await crm.extract(**BY_CURSOR)).extraction.state["mark"] == "1001001"


async def test_numbers_in_a_cursor_of_text_are_refused(crm):
    await crm.db.execute(
        "create table t as select n id, n::text as at from generate_series(9, 10) n"
    )
    assert "in which 10 sorts before 9" in await crm.failure(**BY_CURSOR)


async def test_a_cursor_on_a_standby_needs_a_lookback(crm, tmp_path, monkeypatch):
    with running_postgres(tmp_path / "primary") as primary:
        url = primary.new_database()
        execute(url, "create table t as select 1 id, 1 as at")
        with primary.standby(tmp_path / "standby") as standby:
            monkeypatch.setenv("CRM_URL", url.replace(f":{primary.port}/", f":{standby.port}/"))
            assert "Set `lookback`" in await crm.failure(**BY_CURSOR)
            assert (await crm.extract(**BY_CURSOR, lookback=0)).rows == [("1", "1")]
