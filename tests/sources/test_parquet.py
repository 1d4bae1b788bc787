import io
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rerail.schemas.definitions import Source
from rerail.workers.sources.parquet.reader import read_parquet

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


def parquet(row_group_size=None, **columns):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file, row_group_size=row_group_size)
    return file.getvalue()


@pytest.fixture
def folder(folder):
    folder.name = "data.parquet"
    return folder


TYPES = [
    (pa.int16(), 5, "smallint", "5"),
    (pa.uint64(), 2**64 - 1, "numeric", "18446744073709551615"),
    (pa.float32(), 0.1, "real", "0.1"),
    (pa.float64(), float("-inf"), "double precision", "-Infinity"),
    (pa.decimal128(30, 2), Decimal("31415926535897932.30"), "numeric", "31415926535897932.30"),
    (pa.bool_(), True, "boolean", "true"),
    (pa.string(), "2027-01-02", "text", "2027-01-02"),
    (pa.large_string(), "", "text", ""),
    (pa.dictionary(pa.int8(), pa.string()), "12", "text", "12"),
    (pa.binary(), b"\0\xff", "bytea", "\\x00ff"),
    (pa.date32(), date(2027, 1, 2), "date", "2027-01-02"),
    (pa.time64("us"), time(1, 2), "time without time zone", "01:02:00"),
    (pa.duration("s"), timedelta(hours=1), "interval", "01:00:00"),
    (pa.timestamp("ns"), NOON, "timestamp without time zone", "2027-01-02 12:00:00"),
    (pa.timestamp("ms", "Asia/Tokyo"), NOON, "timestamp with time zone", "2027-01-02 12:00:00+00"),
    (pa.uuid(), UUID(int=1).bytes, "uuid", str(UUID(int=1))),
    (pa.json_(), '{"a":1}', "jsonb", '{"a": 1}'),
    (pa.list_(pa.int8()), [1, None], "jsonb", "[1, null]"),
    (pa.struct({"a": pa.string()}), {"a": "x"}, "jsonb", '{"a": "x"}'),
]


@pytest.mark.parametrize(("arrow", "value", "kind", "stored"), TYPES, ids=str)
async def test_types_are_kept(folder, arrow, value, kind, stored):
    result = await folder.load(parquet(v=pa.array([value, None], arrow)))
    assert (result.types, result.values) == ({"v": kind}, [stored, None])
    assert (await folder.load(parquet(v=pa.array([], arrow)))).types == {"v": kind}


@pytest.mark.parametrize(
    ("values", "options", "kind", "stored"),
    [
        ([0.1234567890123], {"known": {"v": "real"}}, "double precision", "0.1234567890123"),
        ([2.0], {"known": {"v": "bigint"}}, "bigint", "2"),
        ([2.5], {"known": {"v": "bigint"}}, "numeric", "2.5"),
        (["12"], {"columns": {"v": "int"}}, "integer", "12"),
        (["[1]"], {"columns": {"v": "jsonb"}}, "jsonb", "[1]"),
        ([Decimal("0E-8")], {"columns": {"v": "numeric(9,8)"}}, "numeric(9,8)", "0.00000000"),
    ],
)
async def test_a_column_that_has_a_type(folder, values, options, kind, stored):
    result = await folder.load(parquet(v=values), **options)
    assert (result.types, result.values) == ({"v": kind}, [stored])


async def test_files_of_different_formats_share_their_columns(folder):
    folder.write("a.parquet", parquet(n=pa.array([1], pa.int16())))
    folder.write("b.csv", "n;s\n2,5;x\n")
    folder.write("c.jsonl", '{"n": 1.234}')
    result = await folder.extract("*")
    assert result.rows == [("1", None), ("2.5", "x"), ("1.234", None)]


async def test_a_value_that_would_lose_something_is_named_by_its_row(folder):
    content = parquet(2, n=[1, 2, 3, 4.5], at=pa.array([0, 0, 1, 0], pa.timestamp("ns")))
    assert (await folder.failure(content)).startswith("data.parquet, row 3, column at: ")
    result = await folder.load(content, columns={"at": "text"})
    assert result.rows[2][1].endswith(".000000001")
    message = await folder.failure(content, exclude_columns=["at"], columns={"n": "int"})
    assert message.startswith('data.parquet, row 4, column n: "4.5" does not fit')


async def test_timestamps_as_spark_writes_them(folder):
    def written(values):
        file = io.BytesIO()
        table = pa.table({"v": values})
        pq.write_table(table, file, use_deprecated_int96_timestamps=True, store_schema=False)
        return file.getvalue()

    far = datetime.fromisoformat("9999-12-31")
    assert (await folder.load(written([far]))).values == ["9999-12-31 00:00:00"]
    nested = await folder.load(written([{"n": 1, "ends": [far]}]))
    assert nested.values == ['{"n": 1, "ends": ["9999-12-31 00:00:00"]}']
    assert "whole microseconds" in await folder.failure(written(pa.array([1], pa.timestamp("ns"))))


def int96(**columns):
    """Times are given in microseconds. That of MARK is then made one nanosecond later."""
    file = io.BytesIO()
    options = {"compression": "none", "use_dictionary": False, "store_schema": False}
    pq.write_table(pa.table(columns), file, use_deprecated_int96_timestamps=True, **options)
    return file.getvalue().replace(*((MARK * 1000 + n).to_bytes(8, "little") for n in (0, 1)))


MARK, FAR = 123_456_789, 200_000_000_000 * 10**6
MICROSECONDS = pa.timestamp("us")


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        ([0, FAR, MARK], MICROSECONDS),
        ([None, [FAR, 0], [0, MARK]], pa.list_(MICROSECONDS)),
        ([{"a": FAR}, None, {"a": MARK}], pa.struct({"a": MICROSECONDS})),
        ([[("a", FAR)], [], [("a", MARK)]], pa.map_(pa.string(), MICROSECONDS)),
    ],
)
async def test_nanoseconds_beside_a_far_time_are_not_cut(folder, values, kind):
    message = await folder.failure(int96(v=pa.array(values, kind)))
    assert message.startswith("data.parquet, row 3, column v: PostgreSQL keeps whole microseconds")


@pytest.mark.parametrize("time", [2**62, -(10**17)])
async def test_a_time_outside_the_calendar(folder, time):
    message = await folder.failure(parquet(v=pa.array([0, time], MICROSECONDS)))
    assert message.startswith("data.parquet, row 2, column v: the year is not")


async def test_a_page_that_fails_its_checksum(folder):
    file = io.BytesIO()
    table = pa.table({"s": ["right"]})
    pq.write_table(table, file, compression="none", write_page_checksum=True)
    message = await folder.failure(file.getvalue().replace(b"right", b"wrong"))
    assert "checksum" in message
    assert "complete" not in message


async def test_a_broken_file(folder):
    assert "Is the file complete?" in await folder.failure(parquet(n=[1])[:-9])
    assert "`format`" in await folder.failure("n\n1\n")


async def test_the_limits(folder):
    assert "limit of 1,000" in await folder.failure(parquet(**{f"c{n}": [1] for n in range(1001)}))
    message = await folder.failure(parquet(s=["a", "x" * (65 << 20)]))
    assert message == "data.parquet, row 2: the row is past the limit of 64 MB."


def test_a_long_text_that_is_repeated_is_unpacked_a_little_at_a_time():
    repeats = pa.DictionaryArray.from_arrays([0] * 2000, ["x" * 100_000])
    file = io.BytesIO()
    pq.write_table(pa.table({"s": repeats}), file, store_schema=False)
    sizes = [batch.rows.nbytes for batch in read_parquet(file, "f", Source(), lambda name: True)]
    assert max(sizes) < 4 << 20 < 200_000_000 <= sum(sizes)


def test_a_large_row_group_of_distinct_texts_is_not_held_in_memory():
    file = io.BytesIO(parquet(s=[f"{n:0200}" for n in range(200_000)]))
    before = pa.total_allocated_bytes()
    batches = read_parquet(file, "f", Source(), lambda name: True)
    assert max(pa.total_allocated_bytes() for _ in batches) - before < 20 << 20
