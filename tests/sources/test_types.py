import pyarrow as pa
import pytest

from rerail.schemas.tables import Column
from rerail.workers.sources.inference.capacity import limit_of
from rerail.workers.sources.places import shown

TIMESTAMP = "timestamp without time zone"
ZONED = "timestamp with time zone"
TENTHS = "timestamp(1) without time zone"


def column(*values):
    return "v\n" + "".join(f'"{value}"\n' if "," in value else f"{value}\n" for value in values)


INFERRED = [
    (["1", "-20", " 3 "], "bigint", ["1", "-20", "3"]),
    (["9223372036854775807", "-9223372036854775808"], "bigint", None),
    (["9223372036854775808"], "numeric", None),
    (["70000000000000000001", "31415926535897932.38"], "numeric", None),
    (["1.50", "2", "1.234"], "numeric", None),
    (["1.5e3", "1E-2", ".5"], "numeric", ["1500", "0.01", "0.5"]),
    (["1,234.5", "12"], "numeric", ["1234.5", "12"]),
    (["1,234,567", "1,000"], "bigint", ["1234567", "1000"]),
    (["12,34,567.5"], "numeric", ["1234567.5"]),
    (["2,75", "1.200,5", "1 000,25"], "numeric", ["2.75", "1200.5", "1000.25"]),
    (["1'234", "5"], "bigint", ["1234", "5"]),
    (["(7.25)", "3.5-", "\N{MINUS SIGN}2"], "numeric", ["-7.25", "-3.5", "-2"]),
    (["TRUE", "false"], "boolean", ["true", "false"]),
    (["2024-02-29", "2027/1/5"], "date", ["2024-02-29", "2027-01-05"]),
    (["03/04/2027", "25/04/2027"], "date", ["2027-04-03", "2027-04-25"]),
    (["3/4/2027", "4/25/2027"], "date", ["2027-03-04", "2027-04-25"]),
    (["31 Jan 2027", "March 2, 2027"], "date", ["2027-01-31", "2027-03-02"]),
    (["2027-01-02", "2027-01-02T03:04"], TIMESTAMP, ["2027-01-02 00:00:00", "2027-01-02 03:04:00"]),
    (["25.04.2027 1:05 PM"], TIMESTAMP, ["2027-04-25 13:05:00"]),
    (["2027-01-02 03:04:05.123456+01:00"], ZONED, ["2027-01-02 02:04:05.123456+00"]),
    *[
        (values, "text", None)
        for values in (
            ["0042", "15"],
            ["+4930123456"],
            ["12E3"],
            ["12.3.4"],
            ["192.168.100.200"],
            ["555 123 456"],
            ["1", "x"],
            ["y", "n"],
            ["NA", "null"],
            [" padded "],
            ["2027-02-29"],
            ["2027-01-02 03:04:05.1234567"],
            ["2027-01-02 03:04:05", "2027-01-02 03:04:05Z"],
        )
    ],
]


@pytest.mark.parametrize(("written", "kind", "stored"), INFERRED, ids=str)
async def test_a_new_column_loses_nothing(folder, written, kind, stored):
    result = await folder.load(column(*written), delimiter=",")
    assert (result.types, result.values) == ({"v": kind}, stored or written)


@pytest.mark.slow
async def test_the_last_row_of_a_large_file_decides_the_type(folder):
    result = await folder.load("n\n" + "7\n" * 1_100_000 + "7.6\n")
    assert result.types == {"n": "numeric"}
    assert (len(result.rows), result.values[0], result.values[-1]) == (1_100_001, "7", "7.6")


@pytest.mark.parametrize(
    ("early", "late", "kind", "first"),
    [
        ("7", "007", "text", "7"),
        ("1.234", "1.234,5", "numeric", "1234"),
        ("03/04/2027", "25/04/2027", "date", "2027-04-03"),
        ("", "5", "bigint", None),
        ("NA", "word", "text", "NA"),
    ],
)
async def test_a_late_value_changes_how_early_ones_are_read(
    folder, read_in_chunks_of, early, late, kind, first
):
    read_in_chunks_of(64)
    result = await folder.load("k\tv\n" + f"a\t{early}\n" * 100 + f"a\t{late}\n")
    assert (result.types["v"], result.rows[0][1], len(result.rows)) == (kind, first, 101)


async def test_a_late_decimal_comma_puts_the_points_of_other_columns_in_doubt(
    folder, read_in_chunks_of
):
    read_in_chunks_of(64)
    content = "kg|n\n2|1.200\n" + "2|3\n" * 100
    assert (await folder.load(content)).rows[0] == ("2", "1.200")
    assert 'line 2, column n: "1.200" may have' in await folder.failure(content + "2,5|3\n")
    assert (await folder.load(content + "2,5|3.5\n")).rows[-1] == ("2.5", "3.5")


async def test_decimal_commas_between_semicolons(folder):
    result = await folder.load("item;kg\na;2,75\nb;1.200,5\n")
    assert result.rows == [("a", "2.75"), ("b", "1200.5")]


@pytest.mark.parametrize(
    ("content", "option", "setting", "value"),
    [
        ("k,v\na,03/04/2027\n", "date_format", "%d/%m/%Y", "2027-04-03"),
        ("k,v\na,03/04/2027 10:00\n", "date_format", "%m/%d/%Y", "2027-03-04 10:00:00"),
        ('k,v\na,"1,234"\n', "decimal", ".", "1234"),
        ('k,v\na,"1,234"\n', "decimal", ",", "1.234"),
        ("k;v\na;1.200\n", "decimal", ",", "1200"),
        ("k\tv\n2,5\t1.200\n", "decimal", ",", "1200"),
        ("k,v\na,NA\nb,5\n", "nulls", ["NA"], None),
        ("k,v\na,#DIV/0!\nb,2027-01-01\n", "nulls", ["#DIV/0!"], None),
    ],
)
async def test_an_ambiguous_value_names_the_option_that_settles_it(
    folder, content, option, setting, value
):
    message = await folder.failure(content)
    assert message.startswith("data.csv, line 2, column v: ")
    assert f"`{option}" in message
    assert (await folder.load(content, **{option: setting})).rows[0][1] == value


@pytest.mark.parametrize(
    ("date_format", "written", "stored"),
    [
        ("%Y%m%d", "20270403", "2027-04-03"),
        ("%d.%m.%y", "3.4.27", "2027-04-03"),
        ("%d.%m.%y", "3.4.69 08:30", "1969-04-03 08:30:00"),
        ("%Y-%d-%m", "2027-03-04", "2027-04-03"),
        ("%B %Y", "April 2027", "2027-04-01"),
        ("%m/%d/%Y %I.%M %p", "04/03/2027 1.30 pm", "2027-04-03 13:30:00"),
        ("%Y%m%d%H%M%S", "20270403010203", "2027-04-03 01:02:03"),
        ("%a %d/%b/%Y:%T.%f %z", "Sat 03/Apr/2027:10:00:00.5 +0200", "2027-04-03 08:00:00.5+00"),
        ("%d/%m/%Y %H:%M", "03-04-2027", "2027-04-03"),
    ],
)
async def test_date_format(folder, date_format, written, stored):
    result = await folder.load(f"k,v\na,{written}\nb,\n", date_format=date_format)
    assert result.rows == [("a", stored), ("b", None)]


async def test_a_date_format_that_makes_no_date_is_refused(folder):
    assert "%d/%m/%Y" in await folder.failure("v\n1\n", date_format="%d/%q")


@pytest.mark.parametrize(
    ("known", "written", "kind"),
    [
        ("text", "5", "text"),
        ("smallint", "32767", "smallint"),
        ("smallint", "32768", "integer"),
        ("integer", "-2147483649", "bigint"),
        ("bigint", "2.5", "numeric"),
        ("numeric", "2", "numeric"),
        ("numeric(5,2)", "1.25", "numeric(5,2)"),
        ("numeric(5,2)", "1.255", "numeric"),
        ("date", "2027-01-02 03:04:05", TIMESTAMP),
        ("uuid", "00000000-0000-0000-0000-000000000001", "uuid"),
    ],
)
async def test_a_known_type_stays_or_widens(folder, known, written, kind):
    result = await folder.load(column(written), known={"v": known, "gone": "text"})
    assert (result.types, result.values) == ({"v": kind}, [written])


@pytest.mark.parametrize(
    ("known", "good", "bad"),
    [
        ("bigint", "1", "x"),
        ("bigint", "1", "007"),
        ("date", "2027-01-01", "2027-02-30"),
        (TIMESTAMP, "2027-01-01", "2027-01-01 10:00+02"),
        ("boolean", "true", "2"),
    ],
)
async def test_a_known_type_never_becomes_text(folder, known, good, bad):
    message = await folder.failure(column(good, bad), known={"v": known})
    assert message.startswith(f'data.csv, line 3, column v: "{bad}" does not fit')


async def test_a_column_of_nulls_keeps_its_type_or_leaves_it_open(folder):
    result = await folder.load("k,old,new\na,,\n", known={"old": "date"})
    assert result.extraction.columns[1:] == [
        Column(name="old", type="date"),
        Column(name="new", type="text", provisional=True),
    ]
    later = await folder.load("k,new\na,5\n", known=result.extraction.columns)
    assert later.extraction.columns[1] == Column(name="new", type="bigint")


async def test_a_header_alone_keeps_the_types(folder):
    result = await folder.load("id,day", known={"id": "integer", "day": "date"})
    assert (result.types, result.rows) == ({"id": "integer", "day": "date"}, [])


@pytest.mark.parametrize(
    ("declared", "written", "kind", "stored"),
    [
        ("text", "12", "text", "12"),
        ("int", "007", "integer", "7"),
        ("int", "12.0", "integer", "12"),
        ("DECIMAL(8, 2)", "1.200,5", "numeric(8,2)", "1200.50"),
        ("float8", "NaN", "double precision", "NaN"),
        ("bool", "Yes", "boolean", "true"),
        ("date", "25/04/2027 00:00", "date", "2027-04-25"),
        ("date", "20270425", "date", "2027-04-25"),
        ("timestamptz", "2027-04-25 10:00", ZONED, "2027-04-25 10:00:00+00"),
        ("timestamptz", "2027-04-25", ZONED, "2027-04-25 00:00:00+00"),
        ("timestamptz", "2027-04-25 10:00-02", ZONED, "2027-04-25 12:00:00+00"),
        ("timestamp(1)", "2027-04-25 1:00:00.50 PM", TENTHS, "2027-04-25 13:00:00.5"),
        ("varchar(5)", " a", "character varying(5)", " a"),
        ("int[]", "{1,2}", "integer[]", "{1,2}"),
        ("real[]", "{{1.5, 2},{null,3}}", "real[]", "{{1.5,2},{NULL,3}}"),
        ("timetz", "10:00", "time with time zone", "10:00:00+00"),
        *[
            ("numeric", written, "numeric", stored)
            for written, stored in {
                "-1.000,00 €": "-1000.00",
                "$1,200.00": "1200.00",
                "-$5": "-5",
                "$-5.25": "-5.25",
                "($7.25)": "-7.25",
                "£ (7)": "-7",
                "CHF 1'234.50": "1234.50",
                "12,50 kr.": "12.50",
                "12.5%": "0.125",
                "-0,5 %": "-0.005",
                "1200%": "12.00",
                ".5%": "0.005",
            }.items()
        ],
        ("int", "$12.00", "integer", "12"),
    ],
)
async def test_a_declared_type_wins(folder, declared, written, kind, stored):
    await folder.session.execute("set timezone = 'Asia/Tokyo'")
    result = await folder.load(column(written), columns={"v": declared}, known={"v": "bigint"})
    assert (result.types, result.values) == ({"v": kind}, [stored])


@pytest.mark.parametrize(
    ("declared", "good", "bad"),
    [
        ("integer", "1", "2.5"),
        ("integer", "1", "1.200"),
        ("smallint", "1", "40000"),
        ("numeric(5,2)", "1", "1.005"),
        ("numeric(5,2)", "1", "1.2345e1"),
        ("date", "2027-01-01", "2027-01-01 10:00"),
        ("timestamp", "2027-01-01", "2027-01-01 10:00Z"),
        ("timestamp(0)", "25.04.2027 10:00:00.0", "2027-12-31 23:59:59.5"),
        ("timestamptz(3)", "2027-01-01 10:00:00.123+02", "2027-01-01 10:00:00.1234Z"),
        ("numeric(5,2)", "-999.990", "12345"),
        ("numeric(5,2)", "125e-2", "1e3"),
        ("numeric(5,2)", "12%", "12.5%"),
        ("real", "0.100000001", "16777217"),
        ("real", "3.4028235e38", "1e39"),
        ("float8", "0.10000000000000001", "9007199254740993"),
        ("float8", "0.30000000000000004", "0.1234567890123456789"),
        ("float8", "-Infinity", "1e-400"),
        ("varchar(3)", "äbc", "abcd"),
        ("varchar(3)", "ab ", "abc "),
        ("char(2)", "a", "ab "),
        ("name", "a", "x" * 30 + "é" * 17),
        ("time", "1:05 PM", "13:05+02"),
        ("time", "24:00", "2027-01-01 13:05"),
        ("time", "13:05:00.123456", "13:05:00.1234567"),
        ("time(0)", "13:05:00.0", "13:05:00.5"),
        ("timetz", "13:05+02", "2027-01-01 13:05+02"),
        ("timestamptz", "2027-01-05T10:11:12.1234560Z", "2027-01-05T10:11:12.1234567Z"),
        ("interval", "1.5 days", "00:00:01.1234567"),
        ("interval(0)", "1.5 hours", "1500 ms"),
        ("money", "1.25", "1.255"),
        ("numeric(5,2)[]", "{1.25}", "{1.255}"),
        ("real[]", "{NULL}", "{16777217}"),
        ("varchar(2)[]", "{ab}", "{a\\ \\ }"),
        ("date[]", "{}", "{2027-01-01 10:00}"),
        ("date[]", "{2027-04-03}", "{03/04/2027}"),
        ("timestamp[]", "{2027-01-01 10:00}", "{2027-01-01 10:00Z}"),
        # Only the server can judge these.
        ("jsonb", "{}", "{oops"),
        ("inet", "10.0.0.1", "nowhere"),
    ],
)
async def test_a_value_that_a_declared_type_cannot_hold_is_named(folder, declared, good, bad):
    rows = f'"two\nlines",{good}\n\n' * 20
    message = await folder.failure(f"k,v\n{rows}z,{bad}\n{rows}", columns={"v": declared})
    assert message.startswith(f"data.csv, line 62, column v: {shown(bad)} ")
    assert "declare `columns: {v: " in message


@pytest.mark.parametrize("other", ["$6", "6%", "6 GBP"])
async def test_a_column_keeps_to_one_currency(folder, other):
    message = await folder.failure(column("€5", "0", other), columns={"v": "numeric"})
    assert message.startswith(f'data.csv, line 4, column v: "{other}" has another sign')


@pytest.mark.parametrize("written", ["12 KGS", "SKU 12", "$5%", "-$-5"])
async def test_other_words_beside_a_number_are_not_left_out(folder, written):
    assert "does not fit" in await folder.failure(column(written), columns={"v": "numeric"})


async def test_seconds_that_are_too_fine_name_the_cause(folder):
    message = await folder.failure(column("2027-01-05T10:11:12.1234567Z"), columns={"v": ZONED})
    assert message.endswith("whole microseconds. Mend it, or declare `columns: {v: text}`.")


@pytest.mark.parametrize(
    ("options", "years"),
    [
        ({"earliest_year": 1969}, ["2055", "1991", "2029"]),
        ({"earliest_year": 1930}, ["1955", "1991", "2029"]),
    ],
)
async def test_years_of_two_digits(folder, options, years):
    content = column("4/15/55", "4/15/91", "4/15/29")
    result = await folder.load(content, date_format="%m/%d/%y", **options)
    assert result.values == [f"{year}-04-15" for year in years]
    assert "line 2" in await folder.failure(content, date_format="%m/%d/%y")


async def test_a_mistyped_declaration_is_refused(folder):
    message = await folder.failure("Zip Code\n1\n", columns={"zipcode": "text"})
    assert message.endswith("no column zipcode, which `columns` declares. Did you mean zip_code?")
    assert '"txet" does not exist' in await folder.failure("v\n1\n", columns={"v": "txet"})


async def test_a_declared_column_may_leave_later_files(folder):
    result = await folder.load("a\n1\n", columns={"zip": "text"}, known={"zip": "text"})
    assert result.types == {"a": "bigint"}


async def test_a_version_is_no_date(folder):
    result = await folder.load("ver,day\n12.3.4,2027-02-05\n")
    assert result.types == {"ver": "text", "day": "date"}


async def test_only_a_declared_boolean_reads_what_a_first_load_would_take_for_text(folder):
    known = {"flag": "boolean"}
    assert "`columns: {flag: boolean}`" in await folder.failure("flag\nyes\n", known=known)
    assert (await folder.load("flag\nyes\n", known=known, columns=known)).values == ["true"]


async def test_a_domain_is_read_as_its_base_type(folder):
    await folder.session.execute(
        "create domain price as numeric(5, 2) check (value > 0); create domain fee as price"
    )
    for options in {"columns": {"v": "fee"}}, {"known": {"v": "fee"}}:
        result = await folder.load('v\n"1,25"\n', **options)
        assert (result.types, result.values) == ({"v": "fee"}, ["1.25"])
        assert "line 2" in await folder.failure("v\n1.2555\n", **options)
        assert "violates check" in await folder.failure("v\n0\n", **options)
    assert "line 2" in await folder.failure("v\n{1.255}\n", columns={"v": "fee[]"})


INTERVALS = [
    *("2 years", "18 mons", "1-6", "1.5 years", "1.5 mons", "2 weeks", "1.5 days", "36 hours"),
    *("120 minutes", "90 min", "2 01:00", "-1 days +01:02:00", "00:00:01.5", "1:02.25", "500 ms"),
    *("0.01 minutes", "P1Y", "P2M", "PT2M", "P1DT1.25S", "@ 3 days ago", "1 decade", "0 sec"),
]


@pytest.mark.parametrize(
    "fields", ["year", "year to month", "day", "hour", "day to minute", "second(1)", "(0)"]
)
async def test_an_interval_fails_just_where_postgresql_would_cut_it(session, fields):
    kind = f"interval {fields}".replace(" (", "(")
    for text, is_kept in await session.select(
        f"select it, it::interval::{kind}::text = it::interval::text from unnest($1::text[]) it",
        INTERVALS,
    ):
        assert (limit_of(kind)(pa.array([text])) is None) == is_kept, text


@pytest.mark.parametrize(
    ("kind", "kept", "cut"),
    [("daterange", "", " 10:00"), ("tsrange", " 10:00:00", " 10:00:00+02")],
)
async def test_a_range_drops_no_time_or_zone(folder, kind, kept, cut):
    rows, columns = 'v\n"[2027-01-01%s,)"\n', {"v": kind}
    assert kept in (await folder.load(rows % kept, columns=columns)).values[0]
    assert "line 2" in await folder.failure(rows % cut, columns=columns)
