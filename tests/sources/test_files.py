import asyncio
import hashlib
import os
import threading

import pytest

from rerail.schemas.errors import StepError
from rerail.storage.scratch import Scratch
from rerail.workers.sources.locations.storage import StoredFile


@pytest.fixture
def after_each_chunk(monkeypatch):
    """Calls back, on the reading thread, with the name of the file that was read from."""
    chunks = StoredFile.chunks

    def watch(callback):
        def watched(file, *args, **kwargs):
            for chunk in chunks(file, *args, **kwargs):
                callback(file.name)
                yield chunk

        monkeypatch.setattr(StoredFile, "chunks", watched)

    return watch


async def test_files_load_in_name_order_and_columns_match_by_name(folder):
    folder.write("in/b.csv", "hi;lo;src\n8;2,5;x\n")
    folder.write("in/a.csv", "lo,hi\n1,9\n")
    folder.write("in/.hidden.csv", "lo\nbad\n")
    folder.write("in/folder.csv/inner.txt", "")
    result = await folder.extract("in/*.csv", parts=True)
    assert result.types == {"lo": "numeric", "hi": "bigint", "src": "text"}
    assert result.rows == [("1", "9", None, "1"), ("2.5", "8", "x", "2")]
    first, second = result.extraction.files
    assert (first.path, first.size, first.rows, second.path) == ("in/a.csv", 10, 1, "in/b.csv")
    assert first.sha256 == hashlib.sha256(b"lo,hi\n1,9\n").hexdigest()


async def test_many_files_share_one_copy_and_an_error_finds_its_own(folder, monkeypatch):
    copies = []
    copy = Scratch.copy
    monkeypatch.setattr(Scratch, "copy", lambda *args: copies.append(1) or copy(*args))
    for n in range(600):
        folder.write(f"{n % 3}/{n:03}.csv", f"n\n{n}\n")
    assert (len((await folder.extract("**/*.csv")).rows), len(copies)) == (600, 1)

    folder.write("1/301.csv", "n\n1\nx\n")
    with pytest.raises(StepError, match=r'^1/301\.csv, line 3, column n: "x"'):
        await folder.extract("**/*.csv", known={"n": "bigint"})


async def test_a_name_with_brackets_is_taken_as_it_is(folder):
    file = folder.write("copy [2]/a.csv", "n\n1\n")
    assert (await folder.extract(str(file))).extraction.files[0].path == "copy [2]/a.csv"


@pytest.mark.parametrize("pattern", ["in/**/*.csv", "in/*/a.csv", "in/**", "file://{}/in/*/*.csv"])
async def test_a_folder_that_cannot_be_read_fails(folder, monkeypatch, pattern):
    def scandir(path):  # to root, no folder is closed
        if os.path.basename(os.path.normpath(path)) in closed:  # noqa: PTH119
            raise PermissionError(13, "Permission denied")
        return listing(path)

    for name in "may", "june", "lost+found", ".hidden":
        folder.write(f"in/{name}/{'a.csv' if name.isalpha() else '.keep'}", "n\n1\n")
    listing, closed = os.scandir, {"lost+found", ".hidden"}
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        assert (await folder.extract(pattern.format(folder.path))).values == ["1", "1"]
        closed.add("june")
        with pytest.raises(StepError, match=r"^Cannot read (in/june|file:.*): Permission"):
            await folder.extract(pattern.format(folder.path))


async def test_no_match_fails_unless_new_files_are_awaited(folder):
    with pytest.raises(StepError, match=r"No file matches \*\.csv"):
        await folder.extract("*.csv", mode="new")
    file = folder.write("a.csv", "n\n1\n")
    await folder.extract("*.csv", mode="new")
    file.unlink()
    assert (await folder.extract("*.csv", mode="new")).extraction.columns is None
    with pytest.raises(StepError, match="No file matches"):
        await folder.extract("*.csv", mode="all_if_changed")


async def test_values_from_the_environment_are_never_shown(folder, monkeypatch):
    pattern = "${INBOX}/*/${KEY}_*.csv"
    with pytest.raises(StepError, match="INBOX is not set"):
        await folder.extract(pattern)
    monkeypatch.setenv("INBOX", str(folder.path / "secret[1]"))
    monkeypatch.setenv("KEY", "hush")
    file = folder.write("secret[1]/may/hush_1.csv", "n\n1\n")
    assert (await folder.extract(pattern)).extraction.files[0].path == "${INBOX}/may/${KEY}_1.csv"

    file.with_name("hush_2.csv").symlink_to("nowhere")
    with pytest.raises(StepError) as raised:
        await folder.extract(pattern)
    assert str(raised.value) == "Cannot read ${INBOX}/may/${KEY}_2.csv: No such file or directory."


@pytest.mark.parametrize("mode", ["new", "all_if_changed"])
async def test_an_unchanged_file_is_not_read_and_a_touched_one_once(folder, after_each_chunk, mode):
    await folder.load("n\n1\n", mode=mode)
    reads = []
    after_each_chunk(reads.append)
    os.utime(folder.path / "data.csv", (1, 1))
    first = await folder.extract(mode=mode)
    assert (first.extraction.columns, first.extraction.files, len(first.touched)) == (None, [], 1)
    again = await folder.extract(mode=mode)
    assert (again.extraction.columns, again.touched, reads) == (None, [], ["data.csv"])


async def test_an_edit_that_keeps_size_and_time_is_seen(folder):
    os.utime(folder.write("data.csv", "n\n1\n"), (1, 1))
    await folder.extract(mode="new")
    os.utime(folder.write("data.csv", "n\n2\n"), (1, 1))
    assert (await folder.extract(mode="new")).values == ["2"]


async def test_any_change_to_the_set_of_files_loads_them_all(folder):
    folder.write("a.csv", "n\n1\n")
    await folder.extract("*.csv", mode="all_if_changed")
    second = folder.write("b.csv", "n\n2\n")
    assert (await folder.extract("*.csv", mode="all_if_changed")).values == ["1", "2"]
    second.write_text("n\n3\n")
    assert (await folder.extract("*.csv", mode="all_if_changed")).values == ["1", "3"]
    second.unlink()
    assert (await folder.extract("*.csv", mode="all_if_changed")).values == ["1"]


@pytest.mark.parametrize(
    ("before", "after", "options", "added"),
    [
        ("v\na\n", "v\na\nb\n", {}, ["b"]),
        ("v\na", "v\na\r\nb", {}, ["b"]),
        ("v\r\na\r", "v\r\na\r\nb\r\n", {}, ["b"]),
        ("v\n", "v\na\n", {}, ["a"]),
        ("v\na\n", "v\na\n\n", {}, []),
        ('v\n"a\nb"\n\n', 'v\n"a\nb"\n\n"c\nd"\n', {}, ["c\nd"]),
        ("v\n25/04/2027\n", "v\n25/04/2027\n01/05/2027\n", {}, ["2027-05-01"]),
        ("v\na\n1 row\n", "v\na\nb\n2 rows\n", {"skip_footer": 1}, ["b"]),
        ("v\na\nb\n", "v\na\nb\nc\n", {"skip_footer": 1, "check_footer": False}, ["b"]),
        ("v\na\n", "v\na\nb\n", {"encoding": "utf-16"}, ["b"]),
        # These have not only grown.
        ("v\na\nb", "v\na\nbc\n", {}, ["a", "bc"]),
        ("v\na\n", "v\nA\nb\n", {}, ["A", "b"]),
        ("v\na\nb\n", "v\na\n", {}, ["a"]),
        ("v\na\nend\n", "v\nA\nb\nend\n", {"skip_footer": 1, "footer_prefix": "end"}, ["A", "b"]),
    ],
)
async def test_of_a_grown_file_only_the_added_rows_load(folder, before, after, options, added):
    encoding = options.get("encoding", "utf-8")
    await folder.load(before.encode(encoding), mode="new", **options)
    result = await folder.load(after.encode(encoding), mode="new", **options)
    assert result.values == added
    assert result.extraction.files == (await folder.extract(**options)).extraction.files


@pytest.mark.parametrize(
    ("before", "after"),
    [({}, {"skip_rows": 2, "header": ["v"]}), ({"skip_rows": 2, "header": ["v"]}, {})],
)
async def test_the_added_rows_are_found_after_an_edit_of_the_options(folder, before, after):
    await folder.load("v\nunit\na\nb\n", mode="new", **before)
    assert (await folder.load("v\nunit\na\nb\nc\nd\n", mode="new", **after)).values == ["c", "d"]


async def test_added_rows_keep_their_true_lines(folder, read_in_chunks_of):
    read_in_chunks_of(16)
    content = "n\n" + "1\n" * 100
    await folder.load(content, mode="new")
    options = {"mode": "new", "columns": {"n": "numeric(2,0)"}}
    assert "line 103, column n" in await folder.failure(content + "2\n300\n", **options)
    assert (await folder.load(content + "2\n3\n", **options)).values == ["2", "3"]


async def test_columns_alone(folder):
    result = await folder.load("n,s\n1,a\n2.5,b\n", mode="columns")
    assert result.types == {"n": "numeric", "s": "text"}
    assert (result.rows, result.extraction.files) == ([], [])


async def test_a_file_that_changes_while_it_is_read_fails(
    folder, read_in_chunks_of, after_each_chunk
):
    read_in_chunks_of(64)
    content = "n\n" + "1\n" * 500
    after_each_chunk(lambda name: folder.write(name, content + "2\n"))
    assert "changed while it was being read" in await folder.failure(content)


@pytest.mark.parametrize("mode", ["all", "columns"])
async def test_cancelling_stops_the_reading(folder, read_in_chunks_of, after_each_chunk, mode):
    read_in_chunks_of(64)
    reads, threads = [], set()
    reached, resume = threading.Event(), threading.Event()

    def pause_at_the_twentieth(name):
        reads.append(name)
        threads.add(threading.current_thread())
        if len(reads) == 20:
            reached.set()
            resume.wait()

    after_each_chunk(pause_at_the_twentieth)
    task = asyncio.create_task(folder.load("n\n" + "1\n" * 50_000, mode=mode))
    await asyncio.to_thread(reached.wait)
    task.cancel()
    try:
        with pytest.raises(asyncio.CancelledError):
            await task
    finally:
        resume.set()
    await asyncio.to_thread(threads.pop().join)
    assert len(reads) < 25
