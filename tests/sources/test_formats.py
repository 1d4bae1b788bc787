import gzip
import json

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.preview import preview_files
from tests.sources.test_parquet import parquet
from tests.sources.test_xlsx import workbook

ROWS = [{"ID": 1, "Secret": "NA"}, {"ID": 2, "Secret": "5"}]
FILES = {
    "csv": b"ID,Secret\n1,NA\n2,5\n",
    "tsv": b"ID\tSecret\n1\tNA\n2\t5\n",
    "json": json.dumps(ROWS).encode(),
    "jsonl": "\n".join(map(json.dumps, ROWS)).encode(),
    "parquet": parquet(ID=[1, 2], Secret=["NA", "5"]),
    "xlsx": workbook([["ID", "Secret"], [1, "NA"], [2, 5]]),
}
IDS = ["1", "2"]


@pytest.fixture(params=FILES)
def written(request, folder):
    folder.name = f"data.{request.param}"
    folder.write(folder.name, FILES[request.param])
    return folder


@pytest.mark.parametrize("kind", FILES)
async def test_the_format_comes_from_the_ending_or_the_option(folder, kind):
    folder.write(f"A.{kind.upper()}.GZ", gzip.compress(FILES[kind]))
    folder.write("download", FILES[kind])
    assert (await folder.extract("A.*", exclude_columns="secret")).values == IDS
    assert (await folder.extract("download", format=kind, exclude_columns="secret")).values == IDS


async def test_an_ending_that_cannot_be_read(folder):
    folder.name = "old.xls"
    assert ".xls files cannot be read" in await folder.failure(b"\xd0\xcf")


async def test_a_mistyped_exclusion_is_refused(written):
    with pytest.raises(StepError, match=r"no column secrt, .* Did you mean secret\?"):
        await written.extract(exclude_columns="secrt", nulls=["NA"])


async def test_an_excluded_column_may_be_only_in_earlier_files(folder):
    folder.write("a.csv", FILES["csv"])
    await folder.extract("*.csv", mode="new", exclude_columns="secret")
    folder.write("b.csv", "id\n3\n")
    assert (await folder.extract("*.csv", mode="new", exclude_columns="secret")).values == ["3"]


async def test_new_columns(written):
    known = {"id": "bigint"}
    assert (await written.extract(known=known, new_columns="ignore")).values == IDS
    with pytest.raises(StepError, match=f"^{written.name} has a new column, secret"):
        await written.extract(known=known, new_columns="fail")
    declared = await written.extract(known=known, new_columns="fail", columns={"secret": "text"})
    first = await written.extract(new_columns="fail", nulls=["NA"])
    assert list(declared.types) == list(first.types) == ["id", "secret"]


async def test_a_preview_has_the_types_of_a_load(written):
    options = {"nulls": ["NA"], "columns": {"id": "DECIMAL(5, 1)"}}
    preview = preview_files(Source(file=written.name, **options), written.path, 1)
    assert list(preview.columns) == (await written.extract(**options)).extraction.columns
    assert (preview.rows, preview.total, preview.files) == ((("1", None),), 2, (written.name,))


def test_a_preview_is_typed_by_rows_that_it_does_not_show(tmp_path, read_in_chunks_of):
    read_in_chunks_of(16)
    (tmp_path / "a.csv").write_text("n\n" + "7\n" * 100 + "7.6\n")
    preview = preview_files(Source(file="*.csv"), tmp_path, 40)
    assert (preview.columns[0].type, preview.rows, preview.total) == (
        "numeric",
        (("7",),) * 40,
        101,
    )


async def test_newest_loads_the_last_file_whole_or_nothing(folder):
    with pytest.raises(StepError, match="No file matches"):
        await folder.extract("*.csv", mode="newest")
    files = [folder.write("1.csv", "n\n1\n"), folder.write("2.csv", "n\n2\n")]
    assert (await folder.extract("*.csv", mode="newest")).values == ["2"]
    assert (await folder.extract("*.csv", mode="newest")).extraction.columns is None
    folder.write("2.csv", "n\n2\n3\n")
    assert (await folder.extract("*.csv", mode="newest")).values == ["2", "3"]
    for file in files:
        file.unlink()
        assert (await folder.extract("*.csv", mode="newest")).extraction.columns is None


@pytest.mark.parametrize("ending", ["", ".gz"])
@pytest.mark.parametrize(
    ("name", "before", "after", "added"),
    [
        ("a.csv", "v\na", "v\na\nb\n", ["b"]),
        ("a.csv", "v\na", "v\nab\n", ["ab"]),
        ("a.jsonl", '{"v":1}\n', '{"v":1}\n{"v":2}', ["2"]),
        ("a.json", '{"v":1}\n', '{"v":1}\n{"v":2}', ["2"]),
        ("a.json", '[{"v":1}]', '[{"v":1},{"v":2}]', ["2"]),
        ("a.json", '[\n {"v":1}\n]\n', '[\n {"v":1},\n {"v":2}\n]\n', ["2"]),
        ("a.json", '[{"v":1}]', '[{"v":2},{"v":1}]', ["2", "1"]),
    ],
)
async def test_growth(folder, ending, name, before, after, added):
    folder.name, pack = name + ending, gzip.compress if ending else bytes
    await folder.load(pack(before.encode()), mode="new")
    assert (await folder.load(pack(after.encode()), mode="new")).values == added


async def test_a_file_that_is_only_packed_again_is_not_new(folder):
    folder.name = "a.csv.gz"
    await folder.load(gzip.compress(b"n\n1\n", 0, mtime=1), mode="new")
    again = await folder.load(gzip.compress(b"n\n1\n", 9, mtime=2), mode="new")
    assert (again.extraction.columns, len(again.touched)) == (None, 1)


async def test_a_gzip_file_that_is_cut_short_is_refused(folder):
    folder.name = "a.csv.gz"
    assert "not a complete gzip file" in await folder.failure(gzip.compress(b"n\n1\n")[:-4])


@pytest.mark.parametrize(
    ("name", "start"), [("a.csv.gz", b"v\n1\n"), ("a.json.gz", b'[{},\n\n{"v":"')]
)
async def test_an_endless_row_in_a_gzip_file_is_refused(folder, name, start):
    folder.name = name
    content = gzip.compress(start) + gzip.compress(b"x" * 2**20) * 10_000
    assert "line 3: the row is past the limit of 64 MB" in await folder.failure(content)


def test_a_preview_shows_how_a_date_was_understood(tmp_path):
    (tmp_path / "a.csv").write_text("day\n3/4/2027\n25/04/2027\n")
    assert preview_files(Source(file="a.csv"), tmp_path, 1).rows == (("2027-04-03",),)
