"""In whatever batches its rows come, a table has the versions that a small model gives them."""

from collections import defaultdict
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

from tests.model.seeds import seeds
from tests.scd2.support import put, versioned, versions

COLUMNS = "id, at, city, phone"


class Row(NamedTuple):
    id: int
    at: int
    city: str
    phone: str
    gone: bool


def random_rows(random, *, one_per_key):
    rows = [
        Row(
            random.randint(1, 4),
            random.randint(1, 12),
            random.choice("aab"),
            random.choice("xxy"),
            random.random() < 0.2,
        )
        for _ in range(random.randint(1, 6))
    ]
    return [*{row.id if one_per_key else row[:2]: row for row in rows}.values()]


def folded(events, tracked):
    """The versions of events (key, time, row or None), which are in the order of their times."""
    found, present = [], {}
    for key, time, row in events:
        version = present.get(key)
        if version and row and tracked(row) == tracked(version[0]):
            version[0] = row
            continue
        if version:
            present.pop(key)[2] = time
        if row:
            found.append(present.setdefault(key, [row, time, None]))
    return sorted(((*row[:4], start, end) for row, start, end in found), key=lambda it: it[::4])


def by_latest(files):
    """The later file wins a tie, but a delete lets the row of its own time last for one tick."""
    ties, events = defaultdict(list), {}
    for row in (row for file in files for row in file):
        ties[row.id, row.at].append(row)
    for (key, at), rows in sorted(ties.items()):
        live = [row for row in rows if not row.gone]
        events[key, at] = live[-1] if live else None
        if live and any(row.gone for row in rows[rows.index(live[0]) :]):
            events[key, at + 1] = None
    return [(key, at, row) for (key, at), row in sorted(events.items())]


def by_file(files, *, are_complete):
    for time, file in enumerate(files):
        rows = dict.fromkeys(range(1, 5) if are_complete else ()) | {it.id: it for it in file}
        yield from ((key, time, row if row and not row.gone else None) for key, row in rows.items())


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(8))
async def test_batches_do_not_matter(shop, seed):
    random = Random(seed)
    is_timed, are_complete, tracks_city = (bool(seed & bit) for bit in (1, 2, 4))
    settings = ["deleted_when: gone", "columns: {id: integer, at: integer}"]
    settings += ["latest_by: at", "file_order: name"] if is_timed else []
    settings += ["delete_missing: true"] * are_complete
    if tracks_city or not is_timed:
        settings.append("track_columns: [city]" if tracks_city else "track_columns: [city, phone]")
    await versioned(shop, ", ".join(settings))

    def tracked(row):
        return row[2] if tracks_city else row[2:4]

    names, files = [*range(1, 15)], {}
    if is_timed and random.random() < 0.6:
        random.shuffle(names)
    while names:
        for name in (names.pop(0) for _ in range(min(random.randint(1, 3), len(names)))):
            files[name] = random_rows(random, one_per_key=are_complete or not is_timed)
            lines = (",".join(map(str, row)) for row in files[name])
            put(shop, name, " ".join(lines), ",".join(Row._fields))
        before, execution = await shop.rows("s"), await shop.run("s")
        if random.random() < 0.2:
            await shop.rollback(execution=execution.id)
            assert await shop.rows("s") == before
            await shop.run("s")
        found = await versions(shop, f"{COLUMNS}, valid_from, valid_to")
        for one, following in pairwise(found):
            assert (one[0], one[5], tracked(one)) != (
                following[0],
                following[4],
                tracked(following),
            )
        in_order = [files[name] for name in sorted(files)]
        if is_timed and not are_complete:
            assert found == folded(by_latest(in_order), tracked), settings
            continue
        expected = folded(by_file(in_order, are_complete=are_complete), tracked)
        if is_timed:  # a row of the same time corrects a version, so only the present ones compare
            found, expected = ([it for it in rows if it[5] is None] for rows in (found, expected))
        assert [(*it[:4], it[5] is None) for it in found] == [
            (*it[:4], it[5] is None) for it in expected
        ], settings
    before = await shop.rows("s")
    await shop.rebuild("s")
    assert await shop.rows("s") == before, settings


@pytest.mark.parametrize("seed", seeds(1))
async def test_late_rows_need_no_earlier_ones(shop, seed):
    """Here they cannot be read again."""
    random, batches = Random(seed), []
    await shop.db.execute(
        "create schema feed;"
        "create table feed.rows (id int, at int, city text, phone text, gone boolean)"
    )
    await shop.define("""
        queries:
          s: {sql: table feed.rows, table_strategy: scd2, key: id, latest_by: at,
              deleted_when: gone}
    """)
    for _ in range(20):
        batches.append(random_rows(random, one_per_key=False))
        await shop.db.execute("truncate feed.rows")
        await shop.db.copy_records_to_table("rows", schema_name="feed", records=batches[-1])
        execution = await shop.run("s")
        if random.random() < 0.15:
            await shop.rollback(execution=execution.id)
            batches.pop()
        if batches:
            found = await versions(shop, f"{COLUMNS}, valid_from, valid_to")
            assert found == folded(by_latest(batches), lambda row: row[2:4])
