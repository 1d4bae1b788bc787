"""A file for each refusal that the readers can give, and each way out that it names."""

import gzip
import io
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.parquet as pq

from tests.sources.test_parquet import FAR, MARK, MICROSECONDS, int96, parquet
from tests.sources.test_xlsx import edited, formula, serial, workbook

CSV = "k,n\na,1\nb,2\n"
CELLS = [["k", "n"], ["a", 1], ["b", 2]]
JSONL = '{"k":"a","n":1}\n{"k":"b","n":2}\n'
XLSX, PARQUET = workbook(CELLS), parquet(k=["a", "b"], n=[1, 2])
ROWS = [("a", "1"), ("b", "2")]
CLEAN = {"csv": CSV, "json": JSONL, "jsonl": JSONL, "xlsx": XLSX, "parquet": PARQUET}


@dataclass(frozen=True)
class Way:
    """What the user does beyond copying a setting from the message, and the rows that then load."""

    rows: list = field(default_factory=lambda: ROWS)
    files: dict | None = None
    options: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Case:
    files: dict
    ways: dict  # by the words of the message that name each
    options: dict
    earlier: str | None = (
        None  # a file that an earlier run loaded, in the format of the first of `files`
    )
    limit: tuple | None = None  # a constant of the readers, and a value that is quick to pass


def case(content, ways, ending="csv", *, earlier=None, limit=None, **options):
    """`ways` as text are the words that ask to mend the file. Rows stand for a bare setting."""
    files = content if isinstance(content, dict) else {f"a.{ending}": content}
    ways = {ways: MEND} if isinstance(ways, str) else ways
    mended = Way(files={f"a.{ending}": CLEAN.get(ending)})
    ways = {
        words: mended if way is MEND else way if isinstance(way, Way) else Way(way)
        for words, way in ways.items()
    }
    return Case(files, ways, options, earlier, limit)


def setting(rows=ROWS, **options):
    return Way(rows, options=options)


def rewritten(content, rows=ROWS, name="a.csv"):
    return Way(rows, {name: content})


def last(value, stored=None):
    """The rows, where the second has this value."""
    return [("a", stored or "1"), ("b", value)]


def same_names():
    file = io.BytesIO()
    pq.write_table(pa.Table.from_arrays([pa.array([1])] * 2, ["n", "n"]), file)
    return file.getvalue()


def wide(count, prefix="c", value="x"):
    return ",".join(f"{prefix}{n}" for n in range(count)) + "\n" + ",".join([value] * count)


MEND = object()
TEXT = "`columns: {n: text}`"
NAMES = ["k", "n"]
UUID = "00000000-0000-0000-0000-000000000001"
SMALL_ROWS = ("MAX_ROW_BYTES", 200)

FORMATS = [
    case({"a.xls": XLSX}, {"`format`": setting(format="xlsx"), "Save it as": rewritten(CSV)}),
    case({"a": PARQUET}, {"`format: parquet`": ROWS}),
    case({"a": XLSX}, {"`format: xlsx`": ROWS, "unpack it": MEND}),
    case(
        gzip.compress(CSV.encode()),
        {"Add .gz": rewritten(gzip.compress(CSV.encode()), name="a.csv.gz")},
    ),
    case(CSV, {"`format`": setting(format="csv")}, "parquet"),
    case("k,n\né,1\n".encode("cp1252"), {"`encoding`": setting([("é", "1")], encoding="cp1252")}),
    case(CSV.encode("utf-16-le"), {"`encoding`": setting(encoding="utf-16-le")}),
    case(CSV.encode("utf-16-le"), {"`encoding`": setting(encoding="utf-16-le")}, encoding="utf-16"),
    case(CSV, {"Try utf-8": setting(encoding="utf-8")}, encoding="base64"),
    case("k,n\na,\0\n", "NUL byte"),
    case(
        CSV + "x" * 500, {"past the limit": rewritten(CSV + "end")}, skip_footer=1, limit=SMALL_ROWS
    ),
    case('k,n\n"' + "x\n" * 200, "quote left open", limit=SMALL_ROWS),
    case({"t/k=x/a.csv": CSV}, {"Rename the folder": rewritten(CSV, name="t/x/a.csv")}),
]

SHAPES = [
    case("k,n;x\na,1;y\n", {"`delimiter`": setting([("a", "1;y")], delimiter=",")}),
    case("People\nk;n\na;x\n", {"`skip_rows: 1`": [("a", "x")]}),
    case(
        "n\n1,5\n2,5\n",
        {"`skip_rows: 1`": [("2", "5")], "`decimal`": setting([("1.5",), ("2.5",)], decimal=",")},
    ),
    case(CSV, {"`delimiter`": setting(delimiter=",")}, delimiter="\0"),
    case("k§n\na§\x01\n", {"byte 01": rewritten(CSV.replace(",", "§"))}, delimiter="§"),
    case("", {"`header`": setting([], header=NAMES)}),
    case('"Sales\n' + CSV, {"`skip_rows`": setting(skip_rows=1)}),
    case(wide(1001), "past the limit"),
    case({"x=1/a.csv": wide(1000)}, "past the limit"),
    case('k,n\na,1\n"b,2\n', "Is the file complete?"),
    case('k,n\n"a" ,1\nb,2\n', {"`trim`": setting(trim=True)}),
    case(
        "k,n\na,1\nb,c,2\n",
        {
            "Quote values": rewritten('k,n\na,1\n"b,c",2', [ROWS[0], ("b,c", "2")]),
            "`skip_footer: 1`": ROWS[:1],
        },
    ),
    case("k,n\na\nb,2\n", "add the fields"),
    case(CSV + "Total,3\n\nThe end\n", {"`skip_footer: 3`": ROWS}),
    case("by,me,now\n\n" + CSV, {"`skip_rows: 2`": ROWS}),
    case("a,1\nb,2\n", {"`header`": setting(header=NAMES)}, header=["k", "n", "x"]),
    case(CSV, {"Remove `header`": setting(header=None), "`skip_rows: 1`": ROWS}, header=NAMES),
    case("a,1\nb,2\n", {"`header`": setting(header=NAMES), "`skip_rows: 0`": ROWS[1:]}),
    case(
        "People,\nk,n\na,x\n",
        {"`skip_rows: 1`": [("a", "x")], "`skip_rows: 0`": [("k", "n"), ("a", "x")]},
    ),
    case("k,n\na,x\nk,n\n", {"Remove this line": MEND, "`skip_rows: 0`": [("a", "x"), ("k", "n")]}),
    case(
        {"1.json": '{}{}{"Net $":1}', "2.json": '{"Net $":1,"Net %":2}'},
        {"differ in a letter": rewritten('{"Net $":1,"Net pc":2}', [("1", "2")], "2.json")},
    ),
]

EDGES = [
    case(
        CSV + "Total,3\n",
        {"`skip_footer: 1`": ROWS, "`check_footer: false`": [*ROWS, ("Total", "3")]},
    ),
    case(
        "k,n\na,1\nb,1233\n,1234\n",
        {
            "`skip_footer: 1`": last("1233"),
            "`check_footer: false`": [*last("1233"), (None, "1234")],
        },
    ),
    case(
        CSV + "\nBy me,\n",
        {"`skip_footer: 1`": ROWS, "`check_footer: false`": [*ROWS, ("By me", None)]},
    ),
    case(CSV + "by,me\n", {"`skip_footer: 1`": ROWS, TEXT: [*ROWS, ("by", "me")]}),
    case(
        CSV + "by,me\n",
        {"`skip_footer: 1`": ROWS, TEXT: [*ROWS, ("by", "me")]},
        columns={"n": "int"},
    ),
    case(
        "by,me\n" + CSV,
        {
            "`skip_rows: 1`": ROWS,
            "`skip_rows: 2`": setting(header=NAMES),
            "`columns: {me: text}`": [("k", "n"), *ROWS],
        },
    ),
    case("-,kg\na,1\nb,2\n", {"`skip_rows: 1`": ROWS, TEXT: [("-", "kg"), *ROWS]}, header=NAMES),
    case(
        CSV,
        {
            "Give the file its footer": rewritten(CSV + "2 rows"),
            "lower `skip_footer`": setting(skip_footer=0),
            "`footer_prefix`": setting(ROWS[:1], footer_prefix="b"),
            "`check_footer: false`": ROWS[:1],
        },
        skip_footer=1,
    ),
    case(CSV, {"its footer": rewritten(CSV + "END")}, skip_footer=1, footer_prefix="END"),
]

APRIL, MARCH = last("2027-04-03", "2027-01-01"), last("2027-03-04", "2027-01-01")
DAY_FIRST, MONTH_FIRST = '`date_format: "%d/%m/%Y"`', '`date_format: "%m/%d/%Y"`'
POINT, COMMA = '`decimal: "."`', '`decimal: ","`'
FINE = "2027-01-05T10:11:12.1234567Z"


def values(second, first="1"):
    return f"k|n\na|{first}\nb|{second}\n"


def declared(kind, value, ways, first="1", **options):
    return case(values(value, first), ways, columns={"n": kind}, **options)


TYPES = [
    case(values("NA"), {'`nulls: ["NA"]`': last(None), TEXT: last("NA")}),
    case(
        values("NA", "-"),
        {'`nulls: ["-", "NA"]`': [("a", None), ("b", None)], TEXT: [("a", None), ("b", "NA")]},
        nulls=["-"],
        columns={"n": "int"},
    ),
    case(values("NULL", "x"), {'`nulls: ["NULL"]`': last(None, "x"), TEXT: last("NULL", "x")}),
    case(values("1,234"), {POINT: last("1234"), COMMA: last("1.234")}),
    case(values("3/4/2027", "1/1/2027"), {DAY_FIRST: APRIL, MONTH_FIRST: MARCH}),
    case(values("2,5", "1.5"), {"Mend it": MEND, TEXT: last("2,5", "1.5")}),
    case(values("2,5"), {COMMA: last("2.5")}, earlier=values("1.5")),
    case("k|m\nb|2,5\n", {COMMA: [("b", "2.5")]}, earlier=values("1.500")),
    case(
        values("3/4/2027", "4/25/2027"),
        {MONTH_FIRST: last("2027-03-04", "2027-04-25")},
        earlier=values("25/4/2027", ""),
    ),
    case(values("$2"), {"`columns: {n: numeric}`": ROWS}, earlier=CSV),
    *(case(values(code), {TEXT: last(code)}, earlier=CSV) for code in ("02134", "+4930", "12E3")),
    case(
        values("2027-01-05 10:00", ""),
        {"`columns: {n: timestamptz}`": [("a", None), ("b", "2027-01-05 10:00:00+00")]},
        earlier=values("2027-01-01T10:00+02:00", ""),
    ),
    case(values("two"), {"Mend it": MEND, TEXT: last("two")}, earlier=CSV),
    declared("int", "2.5", {"`columns: {n: numeric}`": last("2.5")}),
    declared("int", "2.500", {COMMA: last("2500"), "`columns: {n: numeric}`": last("2.500")}),
    declared("numeric", "2.5", {POINT: last("2.5"), TEXT: last("2.5")}, decimal=","),
    declared("numeric", "$2", {"Mend it": MEND, TEXT: last("$2", "€1")}, "€1"),
    declared("real", "16777217", {"`columns: {n: numeric}`": last("16777217")}),
    declared("varchar(1)", "ab", {TEXT: last("ab")}),
    declared("real[]", "{16777217}", {TEXT: last("{16777217}", "{}")}, "{}"),
    declared(
        "date",
        "2027-04-03 10:00",
        {"`columns: {n: timestamp}`": [("a", None), ("b", "2027-04-03 10:00:00")]},
        "",
    ),
    declared(
        "date",
        "3.4.27",
        {
            "`date_format`": setting(last("2027-04-03", "2027-04-03"), date_format="%d.%m.%y"),
            TEXT: last("3.4.27", "3.4.27"),
        },
        "3.4.27",
    ),
    declared(
        "date", "3.4.27", {TEXT: last("3.4.27", "2027-01-01")}, "2027-01-01", date_format="%d.%m.%y"
    ),
    case(
        values("3.4.55", "3.4.27"),
        {
            "`earliest_year: 1930`": last("1955-04-03", "2027-04-03"),
            "`earliest_year: 2000`": last("2055-04-03", "2027-04-03"),
        },
        date_format="%d.%m.%y",
    ),
    declared(
        "time", "10:00+02", {"`columns: {n: timetz}`": last("10:00:00+02", "01:00:00+00")}, "1:00"
    ),
    declared("timestamptz", FINE, {TEXT: last(FINE, FINE)}, FINE),
    declared("uuid", "x", {TEXT: last("x", UUID)}, UUID),
    case(CSV, {"Write it as in": setting(date_format="%d/%m/%Y %H:%M")}, date_format="%q"),
    case(CSV, {"Did you mean n?": setting(columns={"n": "int"})}, columns={"N": "int"}),
    case(
        wide(600, value=UUID),
        {
            "`exclude_columns`": setting(
                [(UUID,)], columns={}, exclude_columns=[f"c{n}" for n in range(1, 600)]
            )
        },
        columns={f"c{n}": "uuid" for n in range(600)},
    ),
]

JSON = [
    *(
        case(content, words, "json")
        for content, words in {
            '[{"k":"a"}': "Is the file complete?",
            '{"k":"a"': "Is the file complete?",
            '[{"k":"a"},': "not valid JSON here",
            '[{"k":"a"},]': "a comma is left",
            '[{"k":"a"} {"k":"b"}]': "a comma is missing",
            '{"k":"a"},{"k":"b"}': "a comma is out of place",
            "{'k':1}": "not valid JSON",
            '{"k":NaN}': "Write null",
            '{"k":' + "[" * 10**5 + "]" * 10**5 + "}": "nested too deeply",
            "[1]": "not an object",
            '{"k":"\\ud83d"}': "half of a character",
            '{"k":1,"k":2}': "Keep one",
            "{" + ",".join(f'"c{n}":1' for n in range(1001)) + "}": "past the limit",
        }.items()
    ),
    case('{"k":"a","n":"\\u0000"}', {"`exclude_columns: [n]`": [("a",)]}, "json"),
    case('{"n":["\\u0000"]}', {TEXT: [('["\\u0000"]',)]}, "json"),
    case(
        '{"r":{"s":[{"k":1}]}}',
        {"`records: r.s`": [("1",)], "`format: jsonl`": [('{"s": [{"k": 1}]}',)]},
        "json",
    ),
    case('{"r":{"a, b":[{"k":1}]}}', {'`records: "r.a, b"`': [("1",)]}, "json", records="r"),
    case(
        '{"r.s":[{"k":1}],"r":{"s":[{"k":2}]}}',
        {'`records: ["r.s"]`': [("1",)], '`records: ["r", "s"]`': [("2",)]},
        "json",
        records="r.s",
    ),
    case(
        '{"n":[1]}',
        {TEXT: [("[1]",)], "declare it jsonb": setting([("[1]",)], columns={"n": "jsonb"})},
        "json",
        earlier='{"n":"x"}',
    ),
    case("[]", {"`columns`": setting([], columns={"k": "text"})}, "json"),
]

NANOSECOND = pa.array([1], pa.timestamp("ns"))
WITHOUT_N = {"`exclude_columns: [n]`": [("a",), ("b",)]}
PARQUETS = [
    case(PARQUET[:-9], "Is the file complete?", "parquet"),
    case(PARQUET[:-40] + b"\xff" * 32 + PARQUET[-8:], "Write it again", "parquet"),
    case(same_names(), "Rename one", "parquet"),
    case(parquet(**{f"c{n}": [1] for n in range(1001)}), "past the limit", "parquet"),
    case(parquet(n=NANOSECOND), {TEXT: [("1970-01-01 00:00:00.000000001",)]}, "parquet"),
    case(parquet(k=["a", "b"], n=pa.array([0, 2**62], MICROSECONDS)), WITHOUT_N, "parquet"),
    case(int96(k=["a", "b"], n=pa.array([FAR, MARK], MICROSECONDS)), WITHOUT_N, "parquet"),
    case(
        parquet(k=["a", "b"], n=pa.array([[], [(1, 1), (1, 2)]], pa.map_(pa.int8(), pa.int8()))),
        WITHOUT_N,
        "parquet",
    ),
]


def sheet(cell):
    return workbook([*CELLS[:2], ["b", cell]])


AS_CSV = {"Save it as CSV": rewritten(CSV)}
WORKBOOKS = [
    case(XLSX[:-40], "Is it complete?", "xlsx"),
    case(workbook(A=[["x"]], B=CELLS), {"`sheet`": setting(sheet="B")}, "xlsx"),
    case(XLSX, {"Did you mean Data?": setting(sheet="Data")}, "xlsx", sheet="data"),
    case(workbook([]), {"`header`": setting([], header=NAMES)}, "xlsx"),
    case(workbook(CELLS[1:]), {"Name them all": setting(header=NAMES)}, "xlsx", header=["k"]),
    case(sheet(formula("#N/A")), {'`nulls: ["#N/A"]`': last(None)}, "xlsx"),
    case(edited(sheet(formula(77)), b"<v>77</v>", b"<v/>"), "save it", "xlsx"),
    case(
        sheet(serial(-18000)),
        {"as text": rewritten(sheet("1850-09-18"), last("1850-09-18"), "a.xlsx")},
        "xlsx",
    ),
    case(
        sheet(serial(1e15, "[h]:mm")),
        {"another format": rewritten(sheet(1e15), last(f"{10**15}"), "a.xlsx")},
        "xlsx",
    ),
    case(XLSX, AS_CSV, "xlsx", limit=("_MAX_BYTES", 100)),
    case(XLSX, AS_CSV, "xlsx", limit=("_MAX_CELLS", 5)),
]

CASES = [*FORMATS, *SHAPES, *EDGES, *TYPES, *JSON, *PARQUETS, *WORKBOOKS]
