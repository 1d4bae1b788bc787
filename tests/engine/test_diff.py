"""A diff must match snapshots from around its run, whatever has happened to the table since."""

import json
import random
from collections import Counter

import pytest

from rerail.workers.writes import strategies

SOURCES = {
    "replaced": {},
    "keyed": {"key": "id"},
    "appended": {"table_strategy": "append"},
    "merged": {"table_strategy": "merge", "key": "id"},
}


async def diff(shop, execution, limit=1000):
    return await shop.client.diff(execution.id, limit=limit)


def plain(row):
    """The same in any layout: values as text, and no NULLs."""
    return frozenset((name, str(value)) for name, value in row if value is not None)


def reported(rows):
    return [plain(zip(rows.columns, row, strict=True)) for row in rows.rows]


async def snapshot(shop, name):
    if (rows := await shop.rows(name)) is None:
        return None, Counter()
    columns = await shop.columns(name)
    return columns, Counter(plain(zip(columns, row, strict=True)) for row in rows)


def deliver(shop, rng, name, number):
    """A small file, whose columns come and go and whose numbers now and then need a wider type."""
    columns = ["id", "n", *rng.choices([[], ["note"]], [3, 1])[0]]
    numbers = rng.choices([["1", "2"], ["1", "2.50"]], [5, 1])[0]
    choose = rng.sample if "key" in SOURCES[name] else rng.choices
    rows = [
        [str(id_), rng.choice(numbers), rng.choice(["a", ""])][: len(columns)]
        for id_ in choose(range(1, 6), k=rng.randint(1, 5))
    ]
    file = f"{number:03}" if "table_strategy" in SOURCES[name] else "only"
    shop.write(f"{name}/{file}.csv", "".join(",".join(row) + "\n" for row in [columns, *rows]))


def assert_matches(found, name, before, after):
    (old_columns, old), (new_columns, new) = before, after
    if not found.tables:
        assert before == after
        return
    (table,) = found.tables
    assert table.created == (old_columns is None)
    old_columns = old_columns or new_columns
    assert {(c.name, c.before, c.after) for c in table.columns} == {
        (column, old_columns.get(column), new_columns.get(column))
        for column, _ in old_columns.items() ^ new_columns.items()
    }

    inserted, deleted = reported(table.inserted), reported(table.deleted)
    was, became = reported(table.updated.before), reported(table.updated.after)
    assert (Counter(inserted + became), Counter(deleted + was)) == (new - old, old - new)
    assert [count for _, count in table.counts] == [len(inserted), len(became), len(deleted)]

    def ids(rows):
        return [dict(row)["id"] for row in rows]

    both = set(ids(new - old)) & set(ids(old - new)) if "key" in SOURCES[name] else ()
    assert ids(was) == ids(became) == sorted(both)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
async def test_random_histories_match_their_snapshots(shop, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(strategies, "SMALL", rng.choice([0, 3, 2000]) if seed else 2000)
    sources = {name: {"file": f"{name}/*.csv", **more} for name, more in SOURCES.items()}
    await shop.define(f"keep_runs: 1000\nsources: {json.dumps(sources)}")

    for name in SOURCES:
        standing = []
        for number in range(12):
            if standing and rng.random() < 0.25:
                await shop.rollback(execution=standing.pop()[0].id)
            else:
                deliver(shop, rng, name, number)
                before = await snapshot(shop, name)
                execution = await (shop.rebuild if rng.random() < 0.2 else shop.run)(name)
                standing.append((execution, before, await snapshot(shop, name)))
            if rng.random() < 0.3:
                await shop.physical_tables()
            for execution, before, after in standing if number % 4 == 3 else ():
                assert_matches(await diff(shop, execution), name, before, after)


async def test_counts_are_whole_and_values_exact(shop):
    await shop.define("""
        queries:
          prices:
            key: id
            sql: >
              select id, id * param('factor')::numeric as before, array[0.10] as kind,
                     '{"n": 1}'::json as content
              from generate_series(0, 3000) id
    """)
    await shop.run("prices", params={"factor": "1"})
    second = await shop.run("prices", params={"factor": "1000000000000000000001"})

    (table,) = (await diff(shop, second, limit=2)).tables
    assert dict(table.counts) == {"inserted": 0, "updated": 3000, "deleted": 0}
    assert [row[:2] for row in table.updated.before.rows] == [(1, "1"), (2, "2")]
    assert table.updated.after.rows[0] == (1, "1000000000000000000001", ["0.10"], {"n": 1})

    (counted,) = (await diff(shop, second, limit=0)).tables
    assert (counted.counts, counted.updated.after.rows) == (table.counts, [])


async def test_a_tree_shows_its_net_effect_beside_other_writers(shop):
    await shop.define("""
        stores: {notes: {key: id}}
        analyses:
          mine: {outputs: {notes: "select 1 as id, param('note') as note"}}
          theirs: {outputs: {notes: "select 2 as id, param('note') as note"}}
        processes:
          inner: {params: {note: {required: true}}, tasks: {write: {stage: mine}}}
          outer:
            tasks:
              draft: {process: inner, params: {note: draft}}
              final: {process: inner, params: {note: final}, after: [draft]}
    """)
    for name in ("mine", "theirs"):
        await shop.run(name, params={"note": "first"})
    outer = await shop.run("outer")
    await shop.rebuild("theirs", params={"note": "later"})

    (table,) = (await diff(shop, outer)).tables
    assert dict(table.counts) == {"inserted": 0, "updated": 1, "deleted": 0}
    assert (table.updated.before.rows, table.updated.after.rows) == ([(1, "first")], [(1, "final")])


async def test_it_says_what_can_no_longer_be_known(shop):
    await shop.define("""
        keep_runs: 1
        keep_for: 0
        queries: {day: {sql: "select param('day') as day"}}
        exports: {report: {input: day, file: day.csv}}
        tracks: {daily: {roots: [report]}}
    """)
    first = await shop.run("daily", params={"day": "monday"})
    second = await shop.run("daily", params={"day": "tuesday"})
    await shop.physical_tables()
    assert (await diff(shop, second)).tables[0].deleted.rows == [("monday",)]
    undo = await shop.rollback("daily")

    expired, undone = await diff(shop, first), await diff(shop, second)
    assert [(each.table, each.reason) for each in expired.unknown] == [("shop.day", "expired")]
    assert (expired.tables, undone.tables[0].inserted.rows) == ((), [("tuesday",)])
    for found in expired, undone:
        assert [(f.path, f.rows, f.undone) for f in found.files] == [
            ("day.csv", 1, found is undone)
        ]
    assert (await diff(shop, undo)).tables[0].inserted.rows == [("monday",)]
