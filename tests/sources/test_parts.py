"""Folders of parts, as Spark, Hive, DuckDB and pyarrow write them."""

import fsspec
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rerail.schemas.errors import StepError
from tests.sources.test_parquet import parquet

SPARK = {
    "_SUCCESS": b"",
    "day=2027-01-01/part-0.snappy.parquet": parquet(id=[1]),
    "day=2027-01-01/.part-0.snappy.parquet.crc": b"crc",
    "day=2027-01-01/_committed_1": b"{}",
    "day=__HIVE_DEFAULT_PARTITION__/part-0.snappy.parquet": parquet(id=[2]),
    "_temporary/0/day=2027-01-02/part-0.snappy.parquet": parquet(id=[3]),
}


@pytest.fixture(params=["disk", "URL"])
def root(request, folder):
    """Where a Spark job's output is."""
    if request.param == "disk":
        for name, content in SPARK.items():
            folder.write(f"_out/t/{name}", content)
        yield "_out/t"
        return
    memory = fsspec.filesystem("memory")
    memory.pipe({f"/_parts/t/{name}": content for name, content in SPARK.items()})
    yield "memory://_parts/t"
    memory.rm("/_parts", recursive=True)


@pytest.mark.parametrize("rest", ["", "/", "/**", "/**/*.parquet", "/*/*"])
async def test_a_spark_folder(folder, root, rest):
    result = await folder.extract(root + rest)
    assert result.types == {"id": "bigint", "day": "date"}
    assert result.rows == [("1", "2027-01-01"), ("2", None)]


async def test_a_pattern_may_ask_for_an_underscore(folder, root):
    assert (await folder.extract(f"{root}/_temp*/**/*.parquet")).rows == [("3", "2027-01-02")]


async def test_a_folders_column_is_declared_and_excluded_like_any_other(folder, root):
    assert (await folder.extract(root, columns={"day": "text"})).types["day"] == "text"
    assert (await folder.extract(root, exclude_columns=["day"])).values == ["1", "2"]


async def test_what_pyarrow_writes_is_read_back(folder):
    table = pa.table(
        {"id": [1, 2, 3], "Year": [2026, 2027, None], "city": ["a/b", "São =%", "c+d"]}
    )
    pq.write_to_dataset(table, folder.path / "t", partition_cols=["Year", "city"])
    result = await folder.extract("t")
    assert result.types == {"id": "bigint", "year": "bigint", "city": "text"}
    assert result.rows == [("1", "2026", "a/b"), ("2", "2027", "São =%"), ("3", None, "c+d")]


async def test_a_folder_named_by_a_variable(folder, monkeypatch):
    monkeypatch.setenv("SHOP", "7")
    folder.write("shop=7/a.csv", "id\n1\n")
    assert (await folder.extract("shop=${SHOP}/*.csv")).rows == [("1", "7")]


async def test_a_column_that_the_files_have_too_must_agree(folder):
    folder.write("t/month=01/a.csv", "id,month\n1,1\n")
    assert (await folder.extract("t")).rows == [("1", "1")]
    folder.write("t/month=02/a.csv", "id,month\n2,2\n3,3\n")
    with pytest.raises(StepError, match=r'02/a.csv, line 3, column month: "3" is not what'):
        await folder.extract("t")


async def test_delete_missing_does_not_take_one_part_for_the_whole(folder, root):
    with pytest.raises(StepError, match="is a folder, and `delete_missing`"):
        await folder.extract(root, mode="newest")


@pytest.mark.parametrize("storage", ["", "memory://"])
@pytest.mark.parametrize(
    ("name", "log", "parts"),
    [
        ("Delta Lake", "_delta_log/00000.json", "day=1"),
        ("Delta Lake", "_delta_log/00000.json", "x7"),
        ("Hudi", ".hoodie/hoodie.properties", "year=1/day=1"),
        ("Iceberg", "metadata/00001-a.metadata.json", "data/day=1"),
    ],
)
async def test_the_parts_of_a_table_with_a_log_are_refused(folder, storage, name, log, parts):
    system, table = fsspec.filesystem("memory" if storage else "file"), f"{folder.path}/t"
    for path in log, f"{parts}/old.parquet", f"{parts}/new.parquet":
        system.makedirs(f"{table}/{path}".rpartition("/")[0], exist_ok=True)
        system.pipe(f"{table}/{path}", parquet(id=[1]))
    for pattern in "", "/**/*.parquet", f"/{parts}/*":
        with pytest.raises(StepError, match=f"a table in {name}'s format"):
            await folder.extract(f"{storage}{table}{pattern}")
    assert len((await folder.extract(f"{storage}{table}/{parts}/new.parquet")).rows) == 1
    system.rm(table, recursive=True)


@pytest.mark.parametrize("rest", ["/in/*.csv", "/in/a.csv", "/in", "/**/*.csv"])
async def test_a_url_in_a_variable_may_end_in_a_slash(folder, monkeypatch, rest):
    memory = fsspec.filesystem("memory")
    memory.pipe("/slashed/in/a.csv", b"id\n1\n")
    monkeypatch.setenv("STORE", "memory://slashed/")
    assert (await folder.extract("${STORE}" + rest)).values == ["1"]
    memory.rm("/slashed", recursive=True)
