"""A preview fails where a first run would."""

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.preview import preview_files
from tests.sources.test_parquet import parquet


def previewed(folder, content, **options):
    folder.write(folder.name, content)
    return preview_files(Source(file=folder.name, **options), folder.path, 1)


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("uuid", "{A0EEBC999C0B4EF8BB6D6BB9BD380A11}", "a0eebc99"),
        ("inet", "10.0.0.1/8", "nowhere"),
        ("cidr", "10.1", "nowhere"),
        ("jsonb", "[1e999]", "[NaN]"),
        ("json", "1", "{oops"),
        ("bytea", "\\x00ff", "\\xf"),
        ("interval", "1 day", "soon"),
        ("text[]", "{a}", "[a]"),
        ("int[]", "{1}", "{x}"),
        ("varchar(3)", "abc", "abcd"),
        ("numeric(3,1)", "12", "123"),
        ("time", "23:59", "25:00"),
    ],
)
async def test_a_declared_type(folder, kind, good, bad):
    options = {"columns": {"v": kind}}
    assert previewed(folder, f"v\n{good}\n", **options).total == 1
    assert len((await folder.extract(**options)).rows) == 1
    with pytest.raises(StepError, match="line 3, column v"):
        previewed(folder, f"v\n{good}\n{bad}\n", **options)
    with pytest.raises(StepError, match="line 3, column v"):
        await folder.extract(**options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"v":"a"}\n{"v":"a\\u0000"}'),
        ("a.jsonl", '{"v":{"t":"\\\\u0000"}}\n{"v":{"t":"a\\u0000b"}}'),
        ("a.parquet", parquet(v=["a", "\0"])),
        ("a.parquet", parquet(v=[["a"], ["\0"]])),
    ],
    ids=range(4),
)
async def test_a_nul(folder, name, content):
    folder.name = name
    assert " 2, column v" in await folder.failure(content)
    with pytest.raises(StepError, match=" 2, column v"):
        previewed(folder, content)


@pytest.mark.parametrize(
    ("rows", "options", "problem"),
    [
        ("1,a,1\n,b,1", {}, "line 3, column id: the row has NULL in its key"),
        ("1,a,1\n1.0,b,2", {}, "Two different rows"),
        ("1,a,9\n1,b,10\n1,c,10", {"latest_by": "at"}, "the same at too"),
        ("1,a,1", {"key": "idd"}, "`key`"),
        ("1,a,1", {"latest_by": "when"}, "`latest_by`"),
        ("1,a,1", {"deleted_when": "gone"}, "`deleted_when`"),
        ("1,a,1", {"indexes": [["w"]]}, "`indexes`"),
    ],
)
def test_a_key(folder, rows, options, problem):
    with pytest.raises(StepError, match=problem):
        previewed(folder, f"id,v,at\n{rows}\n", table_strategy="merge", **{"key": "id"} | options)


def test_rows_of_one_key_that_a_run_would_settle(folder):
    merge = {"table_strategy": "merge", "key": "id"}
    assert previewed(folder, "id,v\n1,a\n1,a\n", **merge).total == 2
    assert previewed(folder, "id,v,at\n1,a,9\n1,b,9\n1,c,10\n", latest_by="at", **merge).total == 3
    folder.write("later.csv", "id,v\n1,d\n")
    assert preview_files(Source(file="*.csv", **merge), folder.path, 0).total == 4


def test_bad_rows_are_left_out_up_to_their_limit(folder):
    content, columns = "k,n\na,x\nb\nc,3\nd,4\n", {"n": "int"}
    preview = previewed(folder, content, columns=columns, bad_rows={"to": "rejects", "max": 2})
    assert (preview.rows, preview.total, preview.bad) == ((("c", "3"),), 2, 2)
    with pytest.raises(StepError, match="2 of 4 rows are bad"):
        previewed(folder, content, columns=columns, bad_rows={"to": "rejects", "max": 1})
