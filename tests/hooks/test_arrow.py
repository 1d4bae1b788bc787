"""Both directions, against a real server but in this process."""

import asyncio
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from tempfile import mkdtemp
from uuid import UUID

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rerail.postgres import Database
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.arrival import column_types
from rerail.storage.scratch import Scratch
from rerail.workers.arrow import from_postgres
from rerail.workers.arrow.from_postgres import read_rows, save_rows
from rerail.workers.arrow.restoring import with_types_restored
from rerail.workers.arrow.to_postgres import load_rows, stage_rows


class Crossing:
    def __init__(self, session, folder):
        self.session, self.folder = session, folder

    async def load(self, data):
        folder = Path(mkdtemp(dir=self.folder), "rows")
        stage_rows(data, folder)
        return await load_rows(folder, Scratch(self.session, 1))

    async def read(self, relation, columns):
        await save_rows(self.session, relation, columns, self.folder / "rows.csv")
        return read_rows(self.folder / "rows.csv").read_all()

    async def texts(self, arrival):
        """By column: its type, then its values."""
        found = {}
        for column in arrival.columns:
            rows = await self.session.select(
                f'select "{column.name}"::text from {arrival.relation}'
            )
            found[column.name] = [column.type, *(text for (text,) in rows)]
        return found


@pytest.fixture
async def crossing(session, tmp_path):
    await session.execute("begin; set local timezone = 'Asia/Kolkata'")
    yield Crossing(session, tmp_path)
    await session.execute("rollback")


@pytest.mark.parametrize("as_dicts", [False, True])
async def test_every_type_goes_through_arrow_and_back(crossing, as_dicts):
    cases = [
        ("bigint", "-9223372036854775808", pa.int64()),
        ("double precision", "NaN", pa.float64()),
        ("double precision", "-Infinity", pa.float64()),
        ("double precision", "5e-324", pa.float64()),
        ("boolean", "false", pa.bool_()),
        ("numeric", "0.000000000010", pa.decimal128(38, 12)),
        ("numeric", "9" * 50 + ".5", pa.decimal256(76, 1)),
        ("numeric", "9" * 90, pa.string()),
        ("numeric(5,2)", "NaN", pa.string()),
        ("date", "0001-01-01", pa.date32()),
        ("date", "infinity", pa.string()),
        ("date", "0044-03-15 BC", pa.string()),
        ("timestamp without time zone", "9999-12-31 23:59:59.999999", pa.timestamp("us")),
        ("timestamp with time zone", "2027-03-01 12:00:00.000001+02", pa.timestamp("us", "UTC")),
        ("timestamp with time zone", "-infinity", pa.string()),
        ("bytea", "\\x00ff", pa.binary()),
        ("bytea", "", pa.binary()),
        ("text", "", pa.string()),
        ('text collate "C"', "a", pa.string()),
        ("character(4)", "ab", pa.string()),
        ("uuid", str(UUID(int=1)), pa.string()),
        ("jsonb", '{"a": [1.10, null]}', pa.string()),
        ("integer[]", "{1,NULL}", pa.string()),
        ("numeric(5,2)[]", "{1.5}", pa.string()),
        ("inet", "10.0.0.1", pa.string()),
        ("interval", "1 mon 2 days", pa.string()),
    ]
    fields = ", ".join(f"'{text}'::{type_} as c{n}" for n, (type_, text, _) in enumerate(cases))
    session = crossing.session
    await session.execute(f"create temp table t as select {fields}; insert into t default values")
    columns = [Column(name=n, type=t) for n, t in (await column_types(session, "t")).items()]
    table = await crossing.read("t", columns)
    assert table.schema.types == [arrow for *_, arrow in cases]
    arrival = await crossing.load(table.to_pylist() if as_dicts else table)
    arrival = await with_types_restored(arrival, columns)
    assert list(arrival.columns) == columns
    names = ", ".join(column.name for column in columns)
    select = f"select row({names})::text from "
    assert await session.select(select + arrival.relation) == await session.select(select + "t")


TEXT = st.text('a,"\r\n\\.\ufeff\tN') | st.text(st.characters(codec="utf-8", min_codepoint=1))
VALUES = {
    pa.string(): TEXT,
    pa.int16(): st.integers(-(2**15), 2**15 - 1),
    pa.int64(): st.integers(-(2**63), 2**63 - 1),
    pa.float32(): st.floats(width=32),
    pa.float64(): st.floats(),
    pa.bool_(): st.booleans(),
    pa.binary(): st.binary(),
    pa.date32(): st.dates(),
    pa.timestamp("us"): st.datetimes(),
    pa.timestamp("us", "UTC"): st.datetimes(timezones=st.just(UTC)),
    pa.decimal128(38, 9): st.integers(1 - 10**38, 10**38 - 1).map(lambda n: Decimal(f"{n}e-9")),
}


@st.composite
def tables(draw):
    types = draw(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=4))
    rows = draw(st.lists(st.tuples(*(st.none() | VALUES[type_] for type_ in types)), max_size=6))
    return pa.table({f"c{n}": pa.array([row[n] for row in rows], t) for n, t in enumerate(types)})


@pytest.mark.slow
def test_random_tables_go_through_postgresql_and_back(servers, tmp_path, monkeypatch):
    async def round_trip(data):
        async with database.transaction() as session:
            crossing = Crossing(session, tmp_path)
            arrival = await crossing.load(data)
            return await crossing.read(arrival.relation, arrival.columns)

    async def opened():
        return await Database(servers.database_url).__aenter__()

    @settings(max_examples=200)
    @given(tables(), st.integers(1, 30))
    def check(table, block_bytes):
        monkeypatch.setattr(from_postgres, "BATCH_BYTES", block_bytes)
        assert repr(loop.run(round_trip(table)).to_pydict()) == repr(table.to_pydict())

    with asyncio.Runner() as loop:
        database = loop.run(opened())
        check()
        loop.run(database.__aexit__())


async def test_later_rows_bring_new_keys_and_wider_types(crossing):
    first = {"n": 1, "big": 2**60 + 1, "day": date(2027, 3, 1), "word": 1, "late": None}
    last = {"n": 0.5, "big": 0.5, "day": datetime.fromisoformat("2027-03-01 12:00"), "word": "a"}
    rows = [*[first] * 30_000, pa.table({"late": [True]}), last | {"new": [1], "never": None}]
    arrival = await crossing.load(iter(rows))
    assert arrival.rows == 30_002
    found = {name: [v[0], v[1], *v[-2:]] for name, v in (await crossing.texts(arrival)).items()}
    assert found == {
        "n": ["double precision", "1", None, "0.5"],
        "big": ["numeric", str(2**60 + 1), None, "0.5"],
        "day": ["timestamp without time zone", "2027-03-01 00:00:00", None, "2027-03-01 12:00:00"],
        "word": ["text", "1", None, "a"],
        "late": ["boolean", None, "true", None],
        "new": ["jsonb", None, None, "[1]"],
        "never": ["text", None, None, None],
    }
    assert [column.name for column in arrival.columns if column.provisional] == ["never"]


@pytest.mark.parametrize("shape", [list, pa.Table.from_pylist, pl.DataFrame, pd.DataFrame])
async def test_values_keep_their_meaning_in_every_shape(crossing, shape):
    row = {
        "doc": {"price": Decimal("0.10"), "tags": ["é"], "on": date(2027, 3, 1)},
        "at": datetime(2027, 3, 1, tzinfo=UTC),
        "clock": time(1, 2, 3),
        "span": timedelta(hours=1, microseconds=1),
        "raw": b"\0",
        "word": "",
    }
    assert await crossing.texts(await crossing.load(shape([row]))) == {
        "doc": ["jsonb", '{"on": "2027-03-01", "tags": ["é"], "price": 0.10}'],
        "at": ["timestamp with time zone", "2027-03-01 05:30:00+05:30"],
        "clock": ["time without time zone", "01:02:03"],
        "span": ["interval", "01:00:00.000001"],
        "raw": ["bytea", "\\x00"],
        "word": ["text", ""],
    }


async def test_arrows_rarer_types(crossing):
    batch = pa.record_batch(
        {
            "map": pa.array([[("k", float("nan"))]], pa.map_(pa.string(), pa.float64())),
            "coded": pa.array(["a"]).dictionary_encode(),
            "unsigned": pa.array([2**64 - 1], pa.uint64()),
            "id": pa.array([UUID(int=1).bytes], pa.uuid()),
            "span": pa.array([pa.MonthDayNano([1, -2, 3000])]),
        }
    )
    assert await crossing.texts(await crossing.load(batch)) == {
        "map": ["jsonb", '{"k": "NaN"}'],
        "coded": ["text", "a"],
        "unsigned": ["numeric", str(2**64 - 1)],
        "id": ["uuid", str(UUID(int=1))],
        "span": ["interval", "1 mon -2 days +00:00:00.000003"],
    }


async def test_numpys_times_are_not_taken_for_counts(crossing):
    row = {
        "at": np.datetime64("2027-03-01T12:00", "ns"),
        "span": np.timedelta64(5000, "ns"),
        "never": np.datetime64("NaT", "ns"),
        "fine": [pd.Timestamp(1)],
    }
    assert await crossing.texts(await crossing.load([row])) == {
        "at": ["timestamp without time zone", "2027-03-01 12:00:00"],
        "span": ["interval", "00:00:00.000005"],
        "never": ["text", None],
        "fine": ["jsonb", '["1970-01-01 00:00:00.000000001"]'],
    }


async def test_an_input_has_every_digit_whatever_the_server_is_set_to(crossing):
    await crossing.session.execute("set local extra_float_digits = 0")
    columns = [Column(name="n", type="double precision")]
    table = await crossing.read("(select 0.1::float8 + 0.2 as n)", columns)
    assert table.to_pylist() == [{"n": 0.1 + 0.2}]


async def test_a_pandas_index_is_kept_unless_it_only_counts_rows(crossing):
    totals = pd.DataFrame({"a": [1], "b": [2]}).sum().to_frame("n")
    assert await crossing.texts(await crossing.load(totals)) == {
        "index": ["text", "a", "b"],
        "n": ["bigint", "1", "2"],
    }
    frame = pd.DataFrame({"key": [1, 2, 3], "n": [5, 0, 7]})
    assert await crossing.texts(await crossing.load(frame.iloc[[2, 0, 1]][["n"]])) == {
        "n": ["bigint", "7", "5", "0"]
    }
    assert await crossing.texts(await crossing.load(frame.set_index("key"))) == {
        "key": ["bigint", "1", "2", "3"],
        "n": ["bigint", "5", "0", "7"],
    }


async def test_changed_text_does_not_get_its_old_type_back(crossing):
    sent = [Column(name="id", type="uuid"), Column(name="code", type="character varying(2)")]
    arrival = await crossing.load([{"id": "not one", "code": "ab  "}])
    assert await crossing.texts(await with_types_restored(arrival, sent)) == {
        "id": ["text", "not one"],
        "code": ["text", "ab  "],
    }


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"a": [1]}, "Rows cannot be given as dict"),
        ([(1, 2)], "A row must be a dict"),
        ([{"a": object()}], "Column a: PostgreSQL has no type for object"),
        ([{"a": 1}, {"a": True}], "Column a mixes bigint and boolean"),
        ([{"a": "\0"}], "Column a: .* NUL"),
        ([{"a": "\ud800"}], "Column a: .* surrogates"),
        ([{"a": ["\0"]}], "PostgreSQL refused a value"),
        ([{1: 1}], "A column's name is text"),
        ([{"é" * 32: 1}], "1 to 63 bytes"),
        ([{"_rerail_load": 1}], "Rerail's own"),
        (pa.table([[1], [2]], names=["a", "a"]), "2 columns named a"),
        (pa.table({"a": pa.array([1], pa.timestamp("ns"))}), "Column a: .* whole microseconds"),
        ([{"a": pd.Timestamp(1)}], "Column a: .* whole microseconds"),
        ([{"a": pd.Timedelta(1)}], "Column a: .* whole microseconds"),
        ([{"a": np.datetime64(1, "ns")}], "Column a: .* whole microseconds"),
        (pd.DataFrame({"a": [pd.Period("2027-03")]}), "Column a: .* no type for pandas.period"),
        (pd.DataFrame({"a": [1, "b"]}), "Arrow cannot read this DataFrame: .* column a"),
    ],
)
async def test_what_postgresql_cannot_hold_is_refused(crossing, data, reason):
    with pytest.raises(StepError, match=reason):
        await crossing.load(data)
