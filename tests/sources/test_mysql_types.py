"""Each value of MariaDB arrives as it is, or fails by its column's name."""

import random
import struct
from datetime import date, datetime, timedelta
from ipaddress import IPv4Address, IPv6Address
from math import isfinite
from uuid import UUID

import pytest

from tests.sources.mysql_reads import app, reads
from tests.sources.test_postgres import PORTABLE

__all__ = ["app", "reads"]

ROWS = 300
AWKWARD = ["\\", "\t", "\n", "\r", "\\N", "\\.", "'", '"', "`", "?", " ", "NULL", "\x1a", "a"]

# Each of these draws a literal for MariaDB, and PostgreSQL's text of the same value.


def quoted(text):
    return f"'{text}'", str(text)


def between(chance, low, high):
    return chance.choice([low, high, chance.randint(low, high), chance.randint(low, high)])


def integers(low, high):
    return lambda chance: (str(between(chance, low, high)),) * 2


def decimals(digits, scale, signs="+-"):
    def draw(chance):
        text = f"{between(chance, 0, 10**digits - 1):0{digits + 1}}"
        point = len(text) - scale
        return quoted(f"{chance.choice(signs)}{text[:point]}.{text[point:]}0")

    return draw


def floats(code):
    def draw(chance):
        (value,) = struct.unpack(code, chance.randbytes(struct.calcsize(code)))
        return (f"{value:.17e}",) * 2 if isfinite(value) else draw(chance)

    return draw


def bits(width):
    def draw(chance):
        text = f"{between(chance, 0, 2**width - 1):0{width}b}"
        return f"b'{text}'", text

    return draw


def times(first, last, digits):
    def draw(chance):
        step = timedelta(microseconds=10 ** (6 - digits))
        start, end = map(datetime.fromisoformat, (first, last))
        return quoted(start + step * between(chance, 0, (end - start) // step))

    return draw


def dates(chance):
    return quoted(date.fromordinal(between(chance, 1, date.max.toordinal())))


def durations(chance):
    seconds, fraction = divmod(between(chance, 0, 839 * 3600 * 10**6 - 1), 10**6)
    clock = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:06}"
    return quoted(chance.choice(["", "-"]) + clock)


def texts(more, *, padded=False):
    def draw(chance):
        text = "".join(chance.choices([*AWKWARD, *more], k=chance.randrange(6)))
        text = text.rstrip(" ") if padded else text
        return f"_utf8mb4 x'{text.encode().hex()}'", text

    return draw


def blobs(least, most):
    def draw(chance):
        value = chance.randbytes(between(chance, least, most)).hex()
        return f"x'{value}'", f"\\x{value}"

    return draw


def points(chance):
    srid, x, y = chance.randrange(9999), chance.uniform(-180, 180), chance.uniform(-90, 90)
    stored = struct.pack("<IBIdd", srid, 1, 1, x, y)
    return f"st_geomfromtext('point({x!r} {y!r})', {srid})", f"\\x{stored.hex()}"


def one_of(*values):
    return lambda chance: quoted(chance.choice(values))


def uuids(chance):
    return quoted(UUID(int=chance.getrandbits(128), version=chance.choice([1, 4])))


TYPES = {
    "serial": ("numeric(20,0)", None),
    "tinyint(1)": ("smallint", integers(-128, 127)),
    "tinyint unsigned": ("smallint", integers(0, 255)),
    "smallint": ("smallint", integers(-(2**15), 2**15 - 1)),
    "smallint unsigned": ("integer", integers(0, 2**16 - 1)),
    "mediumint": ("integer", integers(-(2**23), 2**23 - 1)),
    "mediumint unsigned": ("integer", integers(0, 2**24 - 1)),
    "int(2)": ("integer", integers(-(2**31), 2**31 - 1)),
    "int(12) zerofill": ("bigint", integers(0, 2**32 - 1)),
    "bigint": ("bigint", integers(-(2**63), 2**63 - 1)),
    "bigint unsigned": ("numeric(20,0)", integers(0, 2**64 - 1)),
    "bigint zerofill": ("numeric(20,0)", integers(0, 2**64 - 1)),
    "year": ("smallint", lambda chance: (str(chance.choice([0, *range(1901, 2156, 127)])),) * 2),
    "decimal(65,30)": ("numeric(65,30)", decimals(65, 30)),
    "decimal(65,0)": ("numeric(65,0)", decimals(65, 0)),
    "decimal(38,38)": ("numeric(38,38)", decimals(38, 38)),
    "decimal(8,2) zerofill": ("numeric(8,2)", decimals(8, 2, "+")),
    "float": ("real", floats("f")),
    "float(7,2)": ("real", decimals(6, 2, "+")),
    "double": ("double precision", floats("d")),
    "double(12,4)": ("double precision", one_of(0.5, -1234.0625, 99999999.9375)),
    "bit(1)": ("boolean", bits(1)),
    "bit(10)": ("bit(10)", bits(10)),
    "bit(64)": ("bit(64)", bits(64)),
    "date": ("date", dates),
    "datetime": ("timestamp without time zone", times("0001-01-01", "9999-12-31 23:59:59", 0)),
    "datetime(6)": ("timestamp without time zone", times("0001-01-01", "9999-12-31", 6)),
    "timestamp(3) null": ("timestamp with time zone", times("1970-01-02", "2038-01-19", 3)),
    "time(6)": ("interval", durations),
    "char(30)": ("text", texts("é😀", padded=True)),
    "char(36)": ("text", one_of("not a uuid")),
    "varchar(30) collate utf8mb4_uca1400_ai_ci": ("text", texts("é😀\ufeff\u2028\U0010ffff")),
    "varchar(30) character set utf8mb3 collate utf8mb3_bin": ("text", texts("é中")),
    "varchar(30) character set ascii": ("text", texts("~")),
    "tinytext character set latin1": ("text", texts("é€ÿ\x81")),
    "text character set utf16": ("text", texts("é😀")),
    "text character set utf16le": ("text", texts("é😀")),
    "mediumtext character set utf32": ("text", texts("é😀")),
    "longtext character set ucs2": ("text", texts("é中")),
    "text character set cp1251": ("text", texts("яЖ")),
    "text character set cp932": ("text", texts("表ソｱ")),  # two of them end in the byte of "\"
    "text character set gbk": ("text", texts("中誠")),
    "enum('b', 'a', '3')": ("text", one_of("a", "b", "3")),
    "set('x', 'é')": ("text", one_of("", "x", "x,é")),
    "json": ("text", one_of('{"b": 1.10,  "a": 2, "a": 1e400}', "null")),
    "binary(4)": ("bytea", blobs(4, 4)),
    "varbinary(300)": ("bytea", blobs(0, 300)),
    "varchar(9) character set binary": ("bytea", blobs(0, 9)),
    "tinyblob": ("bytea", blobs(0, 9)),
    "blob compressed": ("bytea", blobs(0, 300)),
    "longblob": ("bytea", blobs(0, 9)),
    "point": ("bytea", points),
    "geometry": ("bytea", points),
    "uuid": ("uuid", uuids),
    "inet4": ("inet", lambda chance: quoted(IPv4Address(between(chance, 0, 2**32 - 1)))),
    "inet6": ("inet", lambda chance: quoted(IPv6Address(between(chance, 0, 2**128 - 1)))),
}


@pytest.mark.parametrize(
    ("seed", "mode", "how"),
    [
        (1, None, {"table": "t"}),
        (2, "ORACLE,TRADITIONAL", {"table": "t"}),
        (3, "ANSI,TRADITIONAL", {"sql": "select * from t limit 1000"}),  # by a temporary table
    ],
)
async def test_random_values_of_every_type(reads, seed, mode, how):
    chance = random.Random(seed)
    columns = [
        [draw(chance) if chance.random() < 0.9 else ("null", None) for _ in range(ROWS)]
        if draw
        else [quoted(n + 1) for n in range(ROWS)]
        for _, draw in TYPES.values()
    ]
    rows = ["(" + ", ".join(sql for sql, _ in row) + ")" for row in zip(*columns, strict=True)]
    reads.sql(
        f"create table t ({', '.join(f'c{n} {it}' for n, it in enumerate(TYPES))});"
        f"set sql_mode = strict_all_tables; insert into t values {', '.join(rows)}"
    )
    with reads.app.server.set_global(sql_mode=f"'{mode}'" if mode else "@@global.sql_mode"):
        result = await reads.extract(**how)
    arrived = sorted(result.rows, key=lambda row: int(row[0]))
    assert [*result.types.values()] == [type_ for type_, _ in TYPES.values()]
    async with reads.ours.transaction() as session:
        await session.execute(PORTABLE)
        for place, (upstream, (type_, _)) in enumerate(TYPES.items()):
            expected = await session.select(
                f"select it::{type_}::text from unnest($1::text[]) it",
                [text for _, text in columns[place]],
            )
            assert [row[place] for row in arrived] == [it for (it,) in expected], upstream


# The type there, a value, the type that is declared, and what arrives.
DECLARED = [
    ("tinyint(1)", "1", "boolean", "true"),
    ("bit(8)", "10", "integer", "10"),
    ("bit(4)", "10", "bit varying", "1010"),
    ("float", "0.1", "numeric(8,2)", "0.10"),
    ("int(5) zerofill", "42", "text", "00042"),
    ("bigint unsigned", "7", "bigint", "7"),
    ("date", "'0000-00-00'", "text", "0000-00-00"),
    ("datetime", "'2027-02-30 10:00'", "text", "2027-02-30 10:00:00"),
    ("datetime", "'2027-01-02 10:00'", "timestamptz", "2027-01-02 10:00:00+00"),
    ("time", "'10:00'", "time", "10:00:00"),
    ("json", """'{"a":1}'""", "jsonb", '{"a": 1}'),
    ("binary(16)", f"x'{'0a' * 16}'", "uuid", "0a0a0a0a-0a0a-0a0a-0a0a-0a0a0a0a0a0a"),
    ("varbinary(9)", "'é'", "text", "é"),
    ("text", "x'610062'", "bytea", "\\x610062"),
    ("text character set cp1250", "x'81'", "bytea", "\\x81"),
]
# The same, with what the error advises.
REFUSED = [
    ("date", "'0000-00-00'", None, "Declare it as text"),
    ("date", "'2027-00-05'", None, "Declare it as text"),
    ("date", "'0000-01-01'", None, "Declare it as text"),
    ("datetime", "'2027-02-30'", None, "into NULL in `sql`"),
    ("timestamp", "0", None, "`bad_rows`"),
    ("text", "x'610062'", None, "a NUL"),
    ("text character set utf16", "x'0000'", None, "{v: bytea}"),
    ("text character set cp1250", "x'81'", None, "no text in its character set"),
    ("text character set ascii", "x'e9'", None, "no text in its character set"),
    ("text character set ucs2", "x'd800'", None, "no text in its character set"),
    ("blob", "x'ff'", "text", "{v: bytea}"),
    ("tinyint(1)", "2", "boolean", "another type"),
    ("bigint unsigned", 2**63, "bigint", "another type"),
    ("time", "'25:00'", "time", "another type"),
    ("time", "'-01:00'", "time", "another type"),
    ("timestamp", "'2027-01-02 10:00'", "timestamp", "would not survive"),
    ("decimal(65,30)", "0.001", "numeric(8,2)", "would not survive"),
]


async def test_declared_types(reads):
    columns = ", ".join(f"c{n} {it[0]}" for n, it in enumerate(DECLARED))
    values = ", ".join(it[1] for it in DECLARED)
    reads.sql(f"create table t ({columns}); insert into t values ({values})")
    declared = {f"c{n}": it[2] for n, it in enumerate(DECLARED)}
    result = await reads.extract(table="t", columns=declared)
    assert result.rows == [tuple(it[3] for it in DECLARED)]


async def test_a_value_that_does_not_fit_names_its_column_and_a_fix(reads):
    for type_, value, declared, advice in REFUSED:
        reads.sql(f"create or replace table t (id int, v {type_}); insert t values (1, {value})")
        for how in {"table": "t"}, {"sql": "select * from t limit 9"}:
            said = await reads.failure(**how, columns={"v": declared} if declared else {})
            assert said.startswith("Column v") and advice in said, (type_, value, said)


async def test_computed_columns(reads):
    reads.sql("create table t (n int, f float); insert t values (1, 16777215), (2, 0), (4, 0)")
    result = await reads.extract(
        sql="with u as (select * from t) select count(*) `a``b %s`, avg(n) mean, max(f) f, null z,"
        " bit_or(n) bits, 1 / 3 third, length(group_concat(repeat('x', 600000))) size from u; # end"
    )
    assert [*result.types][:2] == ["a`b %s", "mean"]
    assert result.rows == [("3", "2.3333", "1.6777215e+07", None, "7", "0.3333", "1800002")]


async def test_a_value_longer_than_a_packet(reads):
    with reads.app.server.set_global(max_allowed_packet=2**25):
        result = await reads.extract(sql=f"select repeat('ab', {2**23 + 1}) v, 1 n")
    assert result.rows == [("ab" * (2**23 + 1), "1")]
