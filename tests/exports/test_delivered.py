"""Rollbacks of exports whose files others have collected or changed."""

import shutil
import subprocess
import sys

import pytest

from rerail.workers.exports.temporary import sweep_temporary_folders, temporary_folder
from tests.destinations.support import notes
from tests.engine.harness import ended
from tests.exports.test_in_executions import NUMBERS, files

DAILY = NUMBERS % "out/n.csv" + "tracks: {daily: {roots: [numbers]}}\n"


async def exported(shop, *sizes):
    await shop.define(DAILY)
    return [await shop.run("daily", params={"n": str(n)}) for n in sizes]


def delivered(shop):
    return {name: text for name, text in files(shop).items() if not name.startswith(".")}


@pytest.mark.parametrize(
    ("meddle", "left", "note"),
    [
        (lambda file: file.unlink(), {}, "has been moved or deleted"),
        (lambda file: shutil.rmtree(file.parent), {}, "has been moved or deleted"),
        (lambda file: file.write_text("mine"), {"n.csv": b"mine"}, "has been changed"),
        (
            lambda file: shutil.rmtree(file.parent / ".rerail-undo"),
            {"n.csv": b"n\n1\n2\n"},
            "stays as it was exported",
        ),
    ],
    ids=["collected", "with its folder", "edited", "without its earlier file"],
)
async def test_the_tables_go_back_and_the_file_is_left(shop, meddle, left, note):
    await exported(shop, 1, 2)
    meddle(shop.folder / "out/n.csv")
    foreseen = (await shop.client.preview_rollback("daily")).notes
    (said,) = notes(await shop.rollback("daily"))
    assert said.startswith(f"out/n.csv {note}")
    assert foreseen == (said,)
    assert (await shop.rows("numbers"), delivered(shop)) == ([(1,)], left)
    await shop.run("daily", params={"n": "1"})
    assert delivered(shop) == {"n.csv": b"n\n1\n"}


async def test_a_file_that_a_collected_export_replaced_is_kept_and_named(shop):
    shop.write("out/n.csv", "mine")
    await exported(shop, 1)
    (shop.folder / "out/n.csv").unlink()
    (said,) = notes(await shop.rollback("daily"))
    assert files(shop) == {said.rpartition(" ")[2].removesuffix("."): b"mine"}


async def test_an_edit_between_two_exports_outlasts_the_rollback_of_both(shop):
    (first,) = await exported(shop, 1)
    shop.write("out/n.csv", "mine")
    await shop.run("daily", params={"n": "2"})
    foreseen = (await shop.client.preview_rollback(execution=first.id, cascade=True)).notes
    assert notes(await shop.rollback(execution=first.id, cascade=True)) == [*foreseen] != []
    assert (await shop.rows("numbers"), delivered(shop)) == (None, {"n.csv": b"mine"})


async def test_a_process_that_has_sent_its_file_undoes_itself(shop):
    shop.write(
        "jobs.py", "import os\ndef send(ctx):\n    os.rename('out/n.csv', 'sent')\n    1 / 0\n"
    )
    await shop.define(
        DAILY + "processes: {p: {tasks: {a: {track: daily}, b: {python: 'jobs:send', after: a}}}}"
    )
    failed = await shop.run("p", params={"n": "1"}, expect="failed")
    compensation = await shop.client.show(failed.compensation)
    assert (compensation.status, await shop.rows("numbers")) == ("succeeded", None)
    assert "out/n.csv has been moved or deleted" in " ".join(notes(compensation))
    assert (shop.folder / "sent").read_text() == "n\n1\n"


@pytest.mark.parametrize("meanwhile", [{"n.csv": b"mine"}, {}], ids=["edited", "collected"])
async def test_a_rollback_brings_back_what_a_held_export_replaced_in_the_end(shop, meanwhile):
    await shop.define("""
        queries:
          numbers: {sql: "select param('n')::int as n"}
          inverse: {sql: select 1 / n as n from numbers}
        exports: {report: {input: numbers, file: out/n.csv}}
        tracks: {daily: {roots: [numbers]}}
    """)
    await shop.run("daily", params={"n": "1"})
    held = await shop.run("daily", params={"n": "0"}, expect="failed")
    (shop.folder / "out/n.csv").unlink()
    for name, content in meanwhile.items():
        shop.write(f"out/{name}", content.decode())
    await ended(await shop.client.publish(held.id))
    assert delivered(shop) == {"n.csv": b"n\n0\n"}
    assert notes(await shop.rollback(execution=held.id)) == []
    assert delivered(shop) == meanwhile


def test_what_a_killed_worker_left_in_the_temporary_folder_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    dying = (
        "import os\nfrom rerail.workers.exports.temporary import temporary_folder\n"
        "with temporary_folder() as it:\n    (it / 'rows').touch(); os._exit(0)"
    )
    with temporary_folder() as in_use:
        subprocess.run([sys.executable, "-c", dying], check=True)
        assert len([*tmp_path.glob("*/rows")]) == 1
        sweep_temporary_folders()
        assert [*tmp_path.iterdir()] == [in_use]
