import asyncio
import csv
import errno
import threading
from contextlib import contextmanager

import pytest

from rerail.workers.exports import writers
from rerail.workers.exports.folders import local
from tests.engine.harness import ended
from tests.exports.test_xlsx import cells

NUMBERS = """
queries:
  numbers: {sql: "select generate_series(1, param('n')::int) as n"}
exports:
  report: {input: numbers, file: "%s"}
"""


def files(shop):
    """Hidden ones too, but not those that a rollback keeps for a redo."""
    paths = (shop.folder / "out").rglob("*")
    found = (path for path in paths if path.is_file() and path.suffix != ".undone")
    return {str(path.relative_to(shop.folder / "out")): path.read_bytes() for path in found}


def after_lines(monkeypatch, most, act):
    """Make the writing of plain text call `act` once it has passed that many lines."""

    @contextmanager
    def encoder(file):
        lines = 0

        def write(rows):
            nonlocal lines
            if lines > most:
                act()
            lines += rows.count(b"\n")
            file.write(rows)

        yield write

    monkeypatch.setattr(writers, "plain", encoder)


@pytest.mark.parametrize("ending", ["csv.gz", "jsonl", "parquet", "xlsx"])
async def test_a_rollback_brings_back_the_earlier_file(shop, ending):
    await shop.define(NUMBERS % f"out/a.{ending}")
    await shop.run("+report", params={"n": "1"})
    first = files(shop)
    await shop.run("+report", params={"n": "2"})
    assert files(shop)[f"a.{ending}"] != first[f"a.{ending}"]
    await shop.rollback("report")
    assert files(shop) == first
    await shop.rollback("report")
    assert files(shop) == {}


async def test_a_failure_after_100_000_rows_leaves_the_old_file(shop, monkeypatch):
    def fill_the_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    await shop.define(NUMBERS % "out/a.csv")
    shop.write("out/a.csv", "good")
    after_lines(monkeypatch, 100_000, fill_the_disk)
    failed = await shop.run("+report", params={"n": "300000"}, expect="failed")
    assert failed.steps[1].error == "Cannot write out/a.csv: No space left on device."
    assert files(shop) == {"a.csv": b"good"}


async def test_a_cancel_does_not_wait_for_the_writer(shop, monkeypatch):
    stuck, released = threading.Event(), threading.Event()
    await shop.define(NUMBERS % "out/a.csv")
    shop.write("out/a.csv", "good")
    after_lines(monkeypatch, 0, lambda: (stuck.set(), released.wait()))
    handle = await shop.client.run("+report", params={"n": "100000"})
    try:
        assert await asyncio.to_thread(stuck.wait, 30)
        await ended(await shop.client.cancel(handle.id), "cancelled")
        assert files(shop) == {"a.csv": b"good"}
    finally:
        released.set()


async def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers(shop):
    await shop.define("""
        queries:
          odd: {sql: 'select ''=2*3'' as "=h", -8.5 as n'}
        exports:
          text: {input: odd, file: a.csv}
          book: {input: odd, file: a.xlsx}
    """)
    await shop.run(roots=["odd"])
    lines = (shop.folder / "a.csv").read_text().splitlines()
    assert list(csv.reader(lines)) == [["'=h", "n"], ["'=2*3", "-8.5"]]
    assert cells(shop.folder / "a.xlsx") == [["=h", "n"], ["=2*3", -8.5]]


async def test_exports_to_different_paths_are_undone_independently(shop, monkeypatch):
    async def export(region, n):
        await shop.run("numbers", params={"n": str(n)})
        return await shop.run("report", params={"region": region, "end": "2027-03-01"})

    monkeypatch.setenv("REPORTS", str(shop.folder / "out"))
    await shop.define(NUMBERS % "${REPORTS}/{region}-{end:%Y-%m}.csv")
    north, _, north_again = [await export(*it) for it in [("north", 5), ("south", 1), ("north", 3)]]
    assert north.steps[0].outputs[0].file == "${REPORTS}/north-2027-03.csv"
    assert (await shop.status("report")).rows == 4

    assert (await shop.client.preview_rollback(execution=north.id)).blockers == (north_again.id,)
    await shop.rollback(execution=north.id, cascade=True)
    assert files(shop) == {"south-2027-03.csv": b"n\n1\n"}
    assert (await shop.status("report")).rows == 1


async def test_an_unfit_parameter_fails_before_anything_is_written(shop):
    await shop.define(NUMBERS % "out/{region}.csv")
    failed = await shop.run("+report", params={"n": "1", "region": "../a"}, expect="failed")
    assert "parameter region" in failed.steps[1].error
    assert [path.name for path in shop.folder.iterdir()] == ["rerail.yaml"]


async def test_another_export_of_the_same_file_is_in_the_way_of_a_rollback(shop):
    await shop.define(NUMBERS % "out/n.csv")
    first = await shop.run("report", upstream=True, params={"n": "1"})
    await shop.define((NUMBERS % "./out/n.csv").replace("report", "renamed"))
    await shop.run("renamed", upstream=True, params={"n": "2"})
    refused = await shop.rollback(execution=first.id, expect="rejected")
    assert "shop.renamed" in refused.error
    await shop.rollback("shop.report", cascade=True)
    assert files(shop) == {}


async def test_a_staged_file_that_goes_before_it_is_hashed_is_no_surprise(shop, monkeypatch):
    def clear_away(path):
        if path.suffix == ".new":
            path.unlink()

    monkeypatch.setattr(local, "sync", clear_away)
    await shop.define(NUMBERS % "out/n.csv")
    failed = await shop.run("report", upstream=True, params={"n": "1"}, expect="failed")
    assert "No such file" in failed.error
    assert files(shop) == {}
