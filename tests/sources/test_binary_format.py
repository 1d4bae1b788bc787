"""The quick ways to check and to send values, held against the patterns and PostgreSQL's parser."""

import random
import re
import struct
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rerail.schemas.definitions import FileOptions
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch
from rerail.workers.sources.binary_format import packed
from rerail.workers.sources.copy_format import encoded
from rerail.workers.sources.copying import Chunk, chunks_of, copy_chunks
from rerail.workers.sources.inference import candidates

chance = random.Random(23)


def digits(least, most):
    return "".join(chance.choices("0001234567899", k=chance.randint(least, most)))


def a_decimal():
    whole = digits(1, 12)
    return chance.choice(["", "-"]) + whole + chance.choice(["", "." + digits(0, 18 - len(whole))])


def a_time():
    return an_instant().replace(tzinfo=None)


def an_instant():
    microseconds = chance.randrange(315_537_897_600 * 10**6)
    return datetime.min.replace(tzinfo=UTC) + timedelta(microseconds=microseconds)


def a_float():
    return struct.unpack("d", chance.randbytes(8))[0]


def integers(bits):
    ends = [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1]
    return lambda: chance.choice([*ends, chance.randint(*ends), chance.randint(-9, 9)])


def written_time():
    return a_time().isoformat(chance.choice(" T"), chance.choice(["minutes", "seconds", "auto"]))


def words():
    return "".join(chance.choices('a \t\n\\N"é😀', k=chance.randrange(5)))


TEXT = pa.string()
CASES = [
    *((kind, pa.type_for_alias(f"int{bits}"), integers(bits)) for kind, bits in [
        ("smallint", 16), ("integer", 32), ("bigint", 64)
    ]),
    ("bigint", TEXT, lambda: str(integers(64)())),
    ("numeric", TEXT, a_decimal),
    ("numeric", TEXT, lambda: chance.choice(["-0.00", f"{digits(0, 9)}.{digits(2, 2)}"])),
    ("numeric", TEXT, lambda: f"0.{'0' * chance.randrange(40)}{digits(1, 18)}"),
    ("numeric", TEXT, lambda: str(integers(64)())),
    ("numeric(20,4)", TEXT, lambda: f"{digits(1, 9)}.{digits(0, 4)}"),
    ("numeric", pa.decimal128(38, 9), lambda: Decimal(integers(64)()).scaleb(-9)),
    ("numeric", pa.decimal128(5, 0), lambda: Decimal(integers(16)())),
    ("double precision", TEXT, lambda: chance.choice([repr(a_float()), a_decimal(), "-inf"])),
    ("double precision", pa.float64(), lambda: chance.choice([a_float(), -0.0, -float("nan")])),
    ("real", TEXT, a_decimal),
    ("real", pa.float32(), chance.random),
    ("boolean", TEXT, lambda: chance.choice(["true", "FALSE", "1", "0"])),
    ("boolean", pa.bool_(), lambda: chance.random() < 0.5),
    ("date", TEXT, lambda: a_time().date().isoformat()),
    ("date", pa.date32(), lambda: a_time().date()),
    ("timestamp without time zone", TEXT, written_time),
    ("timestamp(3) without time zone", TEXT, lambda: a_time().isoformat(" ", "milliseconds")),
    ("timestamp without time zone", pa.timestamp("us"), a_time),
    ("timestamp with time zone", TEXT, lambda: written_time() + chance.choice(
        ["Z", "+00", "-08", "+0530", "-03:30", "-00:30"]
    )),
    ("timestamp with time zone", pa.timestamp("us", "Asia/Tokyo"), an_instant),
    ("text", TEXT, words),
    ("character(6)", TEXT, words),
    ("character varying(6)", TEXT, words),
    ("json", TEXT, lambda: '{"b": 1.50,  "a": "é"}'),
    ("jsonb", TEXT, lambda: '{"b": 1.50,  "a": "é"}'),
]  # fmt: skip


async def stream(*chunks):
    for chunk in chunks:
        yield chunk


@pytest.mark.slow
@pytest.mark.parametrize("nulls", [0, 0.3, 1])
async def test_binary_stores_the_same_bytes_as_text(folder, nulls):
    columns = [Column(name=f"c{n}", type=kind) for n, (kind, *_) in enumerate(CASES)]
    names, session = [it.name for it in columns], folder.session
    values = [
        pa.array([None if chance.random() < nulls else make() for _ in range(1000)], type_)
        for _, type_, make in CASES
    ]
    rows = pa.record_batch([pa.array(range(1000)), *values], ["n", *names])
    columns.insert(0, Column(name="n", type="bigint"))
    parts = [rows[:1], rows[1:4], rows[4:11], rows[11:]]
    binary = [*chunks_of(parts, [it.type for it in columns])]
    assert {chunk.form for chunk in binary} == {"binary"}
    one, other = Scratch(session, 1), Scratch(session, 2)
    async with session.connection.transaction():
        for scratch, chunks in [(one, binary), (other, [Chunk("text", encoded(rows))])]:
            await scratch.create(columns)
            assert await copy_chunks(scratch, rows.schema.names, stream(*chunks)) == 1000
        for name in names:
            assert not await session.select(
                f"select a.{name}::text, b.{name}::text from {one.name} a join {other.name} b"
                f" using (n) where row(a.{name})::record *<> row(b.{name})::record limit 3"
            )


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *(
            ("numeric", it)
            for it in ["1e5", "1.5e-3", "NaN", "Infinity", "9" * 19, "0." + "0" * 20000]
        ),
        ("smallint", "32768"),
        ("boolean", "yes"),
        ("date", "infinity"),
        ("timestamp without time zone", "2027-03-01 9:30 PM"),
        ("timestamp with time zone", "2027-03-01 09:30"),
        ("text[]", "{}"),
    ],
    ids=lambda it: it[:20],
)
def test_what_arrow_cannot_read_is_left_to_postgres(kind, text):
    assert packed(pa.record_batch({"v": [text]}), [kind]) is None


async def test_a_file_goes_on_as_text_from_its_first_unusual_value(folder):
    amounts = [f"{n}.50" for n in range(150_000)]
    amounts[100_000] = "1" * 30 + ".5"
    result = await folder.load(
        "id,amount\n" + "".join(f"{n},{it}\n" for n, it in enumerate(amounts))
    )
    assert result.rows == [(str(n), it) for n, it in enumerate(amounts)]


async def test_parquets_stored_values_can_change_their_type(folder):
    days = [date(2027, 3, 1), None]
    table = {"n": pa.array([7, None], pa.int32()), "f": pa.array([0.1, 2], pa.float32()), "d": days}
    pq.write_table(pa.table(table), folder.path / "a.parquet")
    known = {"n": "numeric", "f": "double precision", "d": "timestamp without time zone"}
    result = await folder.extract("a.parquet", known=known)
    assert result.rows == [("7", "0.1", "2027-03-01 00:00:00"), (None, "2", None)]


def mutated(text):
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(text) + 1)
        text = (
            text[:at] + chance.choice(["", *"0012369-+.: TZex"]) + text[at + chance.randrange(2) :]
        )
    return text[: chance.choice([None, None, 10, 13, 15, 16, 17, 20])]


def test_values_that_surely_fit_a_notation_fit_its_pattern():
    options = FileOptions()
    notations = [*candidates.for_new_column(options)]
    for kind in ("smallint", "numeric", "date", "timestamp without time zone"):
        for declared in (True, False):
            notations += candidates.for_type(kind, options, declared=declared)
    edges = ["0000-01-01", "2027-02-29", "2027-03-01 24:00", "2027-03-01 23:59:60", "-", "", "."]
    numbers = [str(integers(bits)()) for bits in (16, 32, 64) for _ in range(200)]
    texts = [*edges, *numbers, *(it() for it in (a_decimal, written_time) for _ in range(700))]
    texts = [*edges, *map(mutated, texts)]
    for notation in {it.pattern: it for it in notations if it.surely_fit}.values():
        sure = [it for it in texts if notation.surely_fit(pa.array([None, it]))]
        assert len(sure) > 20
        assert [it for it in sure if not re.fullmatch(notation.pattern, it)] == []
        assert notation.surely_fit(pa.array(["x", *sure, None])[1:])
        for other in chance.sample(sorted({*texts} - {*sure}), 100):
            assert not notation.surely_fit(pa.array([*sure[:40], other, *sure[:3]]))
