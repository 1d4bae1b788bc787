"""Versions from servers, hooks, queries and stores, and what their readers get."""

import json

import pytest

from tests.contracts.support import refused
from tests.engine.harness import counts, ended
from tests.scd2.support import SCD2, load, put, states, versioned, versions
from tests.scd2.test_files import PLAIN, TIMED, verified
from tests.sources.test_postgres import crm

__all__ = ["crm"]

CURRENT = "sources: {now: {file: in/now.csv}}\n"


@pytest.mark.parametrize("more", ["", "cursor: at", "cursor: at, latest_by: at"])
async def test_a_table_of_another_server(shop, crm, more):
    await crm.db.execute(
        "create table t (id int primary key, at int, city text);"
        "insert into t values (1, 1, 'Oslo'), (2, 1, 'Rome'), (3, 2, 'Riga')"
    )
    await shop.define(f"""
        sources: {{s: {{postgres: '${{CRM_URL}}', table: t, {SCD2}, delete_missing: true, {more}}}}}
    """)
    await shop.run("s")
    assert counts(await shop.run("s")) == (0, 0, 0)
    await crm.db.execute(
        "update t set at = 3, city = 'Bern' where id = 1; delete from t where id = 2"
    )
    assert counts(await shop.run("s")) == (1, 2, 0)
    expected = [(1, "Oslo", False), (1, "Bern", True), (2, "Rome", False), (3, "Riga", True)]
    assert await states(shop) == expected
    assert await verified(shop) == [(0, 0, None)]
    if more:  # the rows behind the cursor get the new column's values
        before = await shop.rows("s")
        await crm.db.execute("alter table t add floor int default 7")
        await shop.run("s")
        assert await versions(shop, "floor") == [(None,), (7,), (None,), (7,)]
        await shop.rollback("s")
        assert await shop.rows("s") == before


async def test_a_hook(shop):
    shop.write(
        "feed.py", "import json\ndef rows(context): return json.loads(context.params['rows'])"
    )
    await shop.define(f"sources: {{s: {{python: 'feed:rows', {SCD2}}}}}")
    for rows in [], [{"id": 1, "city": "Oslo"}], [], [{"id": 1, "city": "Rome"}]:
        await shop.run("s", params={"rows": json.dumps(rows)})
    assert await states(shop) == [(1, "Oslo", False), (1, "Rome", True)]


async def test_a_query_and_its_readers(shop):
    await shop.define(f"""{CURRENT}queries:
  s: {{sql: select * from now order by city, {SCD2}, delete_missing: true}}
  log: {{sql: 'select id, city, valid_to is null as is_open from s', table_strategy: append,
        inputs: {{s: {{load: new}}}}}}
  moves: {{sql: 'select id, count(valid_to) from s group by id',
          inputs: {{s: {{load: changed, by: id}}}}}}
exports: {{out: {{input: s, file: out.csv}}}}
tracks: {{all: {{roots: [now]}}}}
""")
    for rows in ("1,Oslo 2,Rome", "1,Bern 2,Rome", "1,Bern 2,Rome", "1,Bern"):
        put(shop, "now", rows, PLAIN)
        await shop.run("all")
    assert await states(shop) == [(1, "Oslo", False), (1, "Bern", True), (2, "Rome", False)]
    assert len(await shop.rows("log")) == 5  # each version as it opened, and as it closed
    assert await shop.rows("moves") == [(1, 1), (2, 1)]
    assert (shop.folder / "out.csv").read_text().startswith("id,city,valid_from,valid_to\n")
    assert await verified(shop) == await verified(shop, "moves") == [(0, 0, None)]
    before = await shop.rows("s")
    await shop.rebuild("all")
    assert await shop.rows("s") == before
    await shop.rebuild("s")
    assert await states(shop) == [(1, "Bern", True)]
    await shop.rollback("s")
    assert await shop.rows("s") == before


@pytest.mark.parametrize("how", ["new", "changed, by: id"])
async def test_a_query_that_reads_in_part(shop, how):
    await shop.define(f"""
        sources: {{e: {{file: in/*.csv, table_strategy: append}}}}
        queries: {{s: {{sql: table e, {SCD2}, {TIMED}, inputs: {{e: {{load: {how}}}}}}}}}
        tracks: {{all: {{roots: [e]}}}}
    """)
    for name, rows in enumerate(["1,1,Oslo 1,5,Oslo 2,1,Bern", "1,3,Rome"]):
        put(shop, name, rows)
        await shop.run("all")
    expected = [(1, "Oslo", 1, 3), (1, "Rome", 3, 5), (1, "Oslo", 5, None), (2, "Bern", 1, None)]
    assert await versions(shop) == expected


async def test_each_analysis_of_a_store_closes_only_its_own_keys(shop):
    await shop.define(f"""{CURRENT}stores: {{s: {{{SCD2}, delete_missing: true}}}}
analyses:
  low: {{outputs: {{s: "select * from now where id < 5 or city = 'Both'"}}}}
  high: {{outputs: {{s: select * from now where id >= 5}}}}
tracks: {{all: {{roots: [now]}}}}
""")
    for rows in ("1,Oslo 2,Riga 7,Rome", "1,Bern 7,Rome"):
        put(shop, "now", rows, PLAIN)
        await shop.run("all")
    expected = [(1, "Oslo", False), (1, "Bern", True), (2, "Riga", False), (7, "Rome", True)]
    assert await states(shop) == expected
    await shop.rebuild("low")
    assert await states(shop) == [expected[1], expected[3]]
    put(shop, "now", "1,Bern 7,Both", PLAIN)
    assert "belongs to shop.high" in (await shop.run("all", expect="failed")).error


async def test_checks_of_keys_and_counts_mean_the_present_versions(shop):
    checks = "[{unique: id}, {unique: city}, {unique: [id, valid_from]}, {min_rows: 2}]"
    await versioned(shop, f"delete_missing: true, checks: {checks}")
    await load(shop, 1, "1,Oslo 2,Rome", PLAIN)
    await load(shop, 2, "1,Rome 2,Oslo", PLAIN)
    assert "unique: city" in (await load(shop, 3, "1,Rome 2,Rome", PLAIN, "failed")).error
    assert "would have 1." in (await load(shop, 3, "1,Rome", PLAIN, "failed")).error


@pytest.mark.parametrize(
    ("mode", "write", "count"), [("delta_merge", "scd2", 2), ("overwrite", "overwrite", 1)]
)
async def test_data_strategies(shop, mode, write, count):
    more = f"""data_strategies: {{d: {{extracted: {{mode: {mode}, schema: raw}}}}}}
tracks: {{t: {{roots: [s], data_strategy: d}}}}"""
    await versioned(shop, "delete_missing: true", more)
    for rows in ("1,Oslo", "1,Rome"):
        put(shop, "all", rows, PLAIN)
        execution = await shop.run("t")
    assert [it.write for step in execution.steps for it in step.outputs] == [write]
    assert len(await shop.rows("raw.s")) == count
    assert [*await shop.columns("raw.s")] == ["id", "city", "valid_from", "valid_to"]


async def test_erase_takes_every_version_of_a_key(shop):
    await versioned(shop, TIMED)
    await load(shop, 1, "1,1,Oslo 1,2,Oslo 1,3,Oslo 1,4,Rome 2,1,Bern")
    await ended(await shop.client.erase("s", match={"city": "Oslo"}))
    await load(shop, 2, "1,5,Riga")
    assert await versions(shop) == [(2, "Bern", 1, None)]
    assert await shop.db.fetchval("select count(*) from rerail_data.tombstones") == 0


def source(settings):
    return f"sources: {{s: {{file: in/*.csv, {settings}}}}}"


@pytest.mark.parametrize(
    ("before", "cities"),
    [("append", ["Oslo", "Rome", "Bern"]), ("merge, key: id", ["Rome", "Bern"])],
)
@pytest.mark.parametrize("timed", ["", TIMED])
async def test_a_history_becomes_the_first_versions(shop, before, cities, timed):
    await shop.define(source(f"table_strategy: {before}"))
    await load(shop, 1, "1,1,Oslo")
    await load(shop, 2, "1,2,Rome")
    rows = await shop.rows("s")
    assert "changes from" in await refused(shop, source(f"{SCD2}, {timed}"))
    await shop.define(source(f"{SCD2}, {timed}"), accept=["shop.s"])
    await shop.run("s")
    assert [city for _, city, _ in await states(shop)] == cities[:-1]
    await shop.rollback("s")
    assert await shop.rows("s") == rows
    await load(shop, 3, "1,3.5,Bern")
    assert [city for _, city, _ in await states(shop)] == cities
    await shop.rollback("s")
    assert await shop.rows("s") == rows


async def test_edits(shop):
    await shop.define(source("key: id"))
    await load(shop, 1, "1,1,Oslo")
    await shop.define(source(f"{SCD2}, {TIMED}"))  # it was derived
    await load(shop, 2, "1,2,Rome")
    for edit in (SCD2, "table_strategy: scd2, key: city, latest_by: at"):
        assert "would need a rebuild" in await refused(shop, source(edit))
    await shop.define(source(SCD2), accept=["shop.s"])
    assert "`rerail rebuild shop.s`" in (await shop.run("s", expect="failed")).error
    await shop.define(source(f"{SCD2}, {TIMED}, track_columns: id"))
    await load(shop, 3, "1,0,Riga")  # the versions that it has stay apart
    assert await versions(shop) == [(1, "Oslo", 0, 2), (1, "Rome", 2, None)]
    await shop.define(source("table_strategy: merge, key: id"), accept=["shop.s"])
    await shop.run("s")
    assert await states(shop) == [(1, "Rome", True)]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("table_strategy: scd2", "but no key"),
        ("track_columns: a", "needs `table_strategy: scd2`"),
        (f"{SCD2}, history: false", "is a history"),
        (f"{SCD2}, latest_by: id", "in its key"),
        (f"{SCD2}, latest_by: at, track_columns: at", "cannot track at"),
        (f"{SCD2}, file_order: name", "needs latest_by"),
    ],
)
async def test_settings_that_do_not_go_together(shop, settings, words):
    await shop.define("")
    assert words in await refused(shop, source(settings))


async def test_windows(shop):
    await shop.define(f"""
        sources: {{e: {{file: in/*.csv, table_strategy: append}}}}
        queries:
          s: {{sql: table e, {SCD2}, {TIMED}, inputs: {{e: {{load: window, column: at}}}}}}
    """)
    put(shop, 1, "1,1,Oslo 1,3,Rome 1,5,Oslo")
    await shop.run("e")
    for start in (5, 1, 3, 1):
        await shop.run("s", params={"start": str(start), "end": str(start + 2)})
    assert await versions(shop) == [(1, "Oslo", 1, 3), (1, "Rome", 3, 5), (1, "Oslo", 5, None)]
