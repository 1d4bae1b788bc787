from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

from rerail.workers.exports import parquet


async def test_columns_keep_their_types(export, path):
    await export(
        r"""
        select 1::smallint as small, 0.1::float8 + 0.2 as float, '' as empty, null::text as nothing,
            123456789012345678901234567890123456789012.25 as long, date '2027-02-05' as day,
            timestamptz '2027-02-05 10:00:00.000001+02' as at, '\x00ff'::bytea as bytes,
            '{"a": 1}'::jsonb as document, date 'infinity' as never
        """,
        file="out.parquet",
    )
    table = pq.read_table(path)
    assert (table["small"].type, table["document"].type) == (pa.int16(), pa.json_())
    assert table.to_pylist() == [
        {
            "small": 1,
            "float": 0.1 + 0.2,
            "empty": "",
            "nothing": None,
            "long": Decimal("123456789012345678901234567890123456789012.25"),
            "day": date(2027, 2, 5),
            "at": datetime(2027, 2, 5, 8, 0, 0, 1, UTC),
            "bytes": b"\x00\xff",
            "document": '{"a": 1}',
            "never": "infinity",
        }
    ]


async def test_no_rows_leave_a_schema(export, path):
    assert await export("select 1 as id where false", file="out.parquet") == 0
    assert pq.read_schema(path) == pa.schema({"id": pa.int32()})


async def test_a_long_table_is_written_group_by_group_in_order(export, path):
    assert await export("select n from generate_series(1, 400000) n", file="out.parquet") == 400_000
    assert pq.read_metadata(path).num_row_groups > 1
    assert pq.read_table(path)["n"].to_pylist() == [*range(1, 400_001)]


async def test_rows_of_any_length_arrive_whole_in_bounded_groups(export, path, monkeypatch):
    monkeypatch.setattr(parquet, "_ROW_GROUP_BYTES", 1 << 20)
    select = r"""
        select repeat(E'"\n', case when n % 9000 = 0 then 1000000 else n % 30 end) as text
        from generate_series(1, 30000) n
    """
    assert await export(select, file="out.parquet") == 30_000
    assert pq.read_metadata(path).num_row_groups > 2
    assert pq.read_table(path)["text"].to_pylist() == [
        '"\n' * (n % 30 if n % 9000 else 1_000_000) for n in range(1, 30_001)
    ]
