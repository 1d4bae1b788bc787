"""Lines at a table's edges, which a CSV file and a sheet must treat alike."""

import re

import pytest

from tests.sources.test_xlsx import workbook

HEADER = ["item", "n", "kg"]
ROWS = [["a", 1, 2.5], ["b", 2, 3], ["c", 4, 1]]
LONG = [[f"r{n}", n, 1.5] for n in range(150)]


def written(rows, ending):
    if ending == "xlsx":
        return workbook(rows)
    width = max(map(len, rows)) if ending == "padded.csv" else 0
    cells = ([*row, *[None] * (width - len(row))] for row in rows)
    return "".join(",".join("" if c is None else str(c) for c in row) + "\n" for row in cells)


@pytest.fixture(params=["csv", "padded.csv", "xlsx"])
def table(request, folder):
    """Writes rows in the format of the test; `folder` is then set to read them."""
    folder.name = f"data.{request.param}"
    return lambda rows: written(rows, request.param)


def number_for(option, message):
    return int(re.findall(rf"`{option}: (\d+)`", message)[0])


BELOW = {
    "a total": [["Total", 7, 6.5]],
    "a total above a note": [["Total", 7, 6.5], ["Printed by the till"]],
    "a total with more words": [["Total of March", 7, None]],
    "a total with no label": [[None, 7, 6.5]],
    "totals set apart, and blank lines": [[], ["Subtotal", 7, 6.5], [], ["Total", 7, 6.5], []],
    "a note set apart": [[], ["Source: the till"], ["All rights reserved"]],
    "words under numbers": [["Checked", "by", "Ann"]],
    "a date under numbers": [["Printed", "2027-01-05", None]],
    "labels set apart": [[], ["By", "Ann", None], ["Rows", 3, None]],
}


@pytest.mark.parametrize("below", BELOW.values(), ids=BELOW)
async def test_lines_below_the_table_are_counted(folder, table, below):
    clean = await folder.load(table([HEADER, *ROWS]))
    content = table([HEADER, *ROWS, *below])
    count = number_for("skip_footer", await folder.failure(content))
    assert (await folder.load(content, skip_footer=count)).table == clean.table


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([["bolt", 5, 1], ["Total", 5, 1]], {}),
        ([["bolt", 5, None], ["nut", None, 7], ["Total", 5, 7]], {}),
        ([["a", "5.00 EUR"], ["b", "7.00 EUR"], ["Total", "12.00 EUR"]], {"n": "numeric"}),
        ([["a", "USD 5"], ["b", "USD 7"], ["Total", "USD 12"]], {"n": "numeric"}),
        ([["007", 5], ["008", 7], ["Total", 12]], {"item": "text"}),
        ([["N", "a", 5], ["N", "b", 7], ["All", "Total", 12]], {}),
        ([[2027, "a", 5], [2027, "b", 7], [2027, "Total", 12]], {}),
    ],
)
async def test_labelled_totals_are_refused_until_they_are_called_data(folder, table, rows, options):
    content = table([HEADER[: len(rows[0])], *rows])
    assert "looks like a row of totals" in await folder.failure(content, columns=options)
    assert len((await folder.load(content, columns=options, skip_footer=1)).rows) == len(rows) - 1
    assert len((await folder.load(content, columns=options, check_footer=False)).rows) == len(rows)


@pytest.mark.parametrize("bad", ["x,two", "x,2,2"])
async def test_a_bad_row_does_not_hide_the_totals(folder, bad):
    options = {"columns": {"n": "int"}, "bad_rows": {"to": "rejects"}}
    message = await folder.failure(f"k,n\na,5\nb,7\n{bad}\nTotal,14\n", **options)
    assert "looks like a row of totals" in message
    assert number_for("skip_footer", message) == 1


async def test_skip_footer_drops_bare_totals_below_a_long_table(folder, table, read_in_chunks_of):
    read_in_chunks_of(40, sample=2000)
    content = table([HEADER, *LONG, [None, 11175, 225]])
    assert len((await folder.load(content, skip_footer=1)).rows) == len(LONG)


async def test_the_count_includes_what_is_skipped_already(folder, table):
    content = table([HEADER, *ROWS, ["Total", 7, 6.5], [], ["The end"]])
    assert number_for("skip_footer", await folder.failure(content, skip_footer=1)) == 3


ABOVE = {
    "labels": [["Counts"], [], ["site", "All", "x"], ["ticket", "Any", "y"], []],
    "labels with figures": [["account", "no", "x"], ["id", 12, 5]],
    "narrow labels": [["site", "All"], ["ticket", "Any"], []],
    "more labels than rows": [[f"label {n}", "x", "y"] for n in range(8)] + [[]],
    "groups of headings": [["what", "how", "much"]],
}


@pytest.mark.parametrize("above", ABOVE.values(), ids=ABOVE)
async def test_lines_above_the_header_are_counted(folder, table, above):
    clean = await folder.load(table([HEADER, *ROWS]))
    content = table([*above, HEADER, *ROWS])
    assert number_for("skip_rows", await folder.failure(content)) == len(above)
    assert (await folder.load(content, skip_rows=len(above))).table == clean.table


@pytest.mark.parametrize("header", [HEADER, [None, None, "kg"]])
@pytest.mark.parametrize("units", [[None, None, "t"], ["name", None, "%"], ["-", "pieces", "t"]])
async def test_a_row_of_units(folder, table, header, units):
    content = table([header, units, *ROWS])
    assert "`skip_rows: 2` and give the names in `header`" in await folder.failure(content)
    assert (await folder.load(content, skip_rows=2, header=HEADER)).types["kg"] == "numeric"


@pytest.mark.parametrize("size", [40, 300, 1 << 20])
async def test_both_edges_of_a_long_table(folder, table, read_in_chunks_of, size):
    read_in_chunks_of(size, sample=2000)
    content = table([["a", "b", "c"], HEADER, *LONG, ["By", "Ann", None], ["The end"]])
    options = {}
    for _ in range(2):
        message = await folder.failure(content, **options)
        option, count = re.findall(r"`(skip_\w+): (\d+)`", message)[0]
        options[option] = int(count)
    assert options == {"skip_rows": 1, "skip_footer": 2}
    assert len((await folder.load(content, **options)).rows) == len(LONG)


async def test_a_word_among_codes_is_data_once_anything_shows_the_column_to_be_text(folder, table):
    codes = [["k", "code"], ["a", 11], ["b", 12], ["c", 13], ["d", "A7"]]
    assert "declare `columns: {code: text}`" in await folder.failure(table(codes))
    for options in {"columns": {"code": "text"}}, {"known": {"code": "text"}}:
        assert (await folder.load(table(codes), **options)).rows[-1] == ("d", "A7")
    codes[1][1] = "007"
    assert (await folder.load(table(codes))).rows[-1] == ("d", "A7")


@pytest.mark.parametrize("position", [0, 3])
async def test_a_row_of_data_with_a_slip_is_never_to_be_skipped(folder, table, position):
    rows = [[n, n] for n in range(4)]
    rows[position][1] = "about 5"
    assert "If it is a mistake, mend it" in await folder.failure(table([["id", "n"], *rows]))


async def test_a_column_that_has_its_type_names_the_edge_too(folder, table):
    content = table([HEADER, *ROWS, ["By", "Ann", None]])
    assert "`skip_footer: 1`" in await folder.failure(content, known={"n": "bigint"})


@pytest.mark.parametrize(
    "rows",
    [
        [*ROWS, ["d", None, None]],
        [*ROWS, ["Total Energies", 5, 1]],
        [*ROWS, [None, 5, 1]],
        [["a", 0, 0], ["b", 0, 0], [None, 0, 0]],
        [["a", 1, None], ["b", 2, None], [None, 3, None]],
        [["a", 1, "x"], ["b", 2, "y"], [None, 3, "z"], ["d", 4, "w"]],
        [["a", 0, 0.1], ["b", 1, 0.1], ["c", 0, 0.2], [None, 1, 0.2]],
        [["a", 1, 7], ["b", 2, 9], ["Total Energies", 3, 4]],
        [["a", "total", 5], ["a", "net", 3], ["b", "total", 8]],
        [*ROWS, [None, 7, 6.5], ["e", 1, 1]],
        [*LONG[:30], ["x", "many", 1], *LONG[:30]],
        [*ROWS, ["x", "many", 1], *ROWS],
    ],
)
async def test_ordinary_rows_at_the_end_load(folder, table, rows):
    assert len((await folder.load(table([HEADER, *rows]))).rows) == len(rows)


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS],
        [HEADER, ROWS[0]],
        [["id", "n"], [1, 5], [2, 6], [3, None]],
        [["name", "city"], ["Ann", "Rome"], ["Bo", "Oslo"]],
        [["n"], [1], [2]],
        [["name"], ["Ann"], ["Bo"]],
        [HEADER, *ROWS, ["d", None, 1]],
        [HEADER, *ROWS, ["New York", None, None]],
        [HEADER, *ROWS, [None, 7, 1]],
        [["order", "n"], ["#1001", 5], ["#1002", 7]],
        [["code", "n"], [11, "x"], [12, "y"], ["A7", "z"]],
        [["event", "at"], ["start", "2027-01-01 10:00"], ["end", "2027-01-01 11:00"]],
        [["k", "n"], ["a", 1], ["b", 2], [None, 3]],
        [["k", "n"], ["a", 1], [], ["b", 2], [], ["c", 3]],
        [["id", "n"], [1, 5], [2, 6], [3, "about 7"]],
    ],
)
async def test_skip_footer_drops_no_row_of_data(folder, table, rows):
    message = await folder.failure(table(rows), skip_footer=1)
    assert re.search(f" {len(rows)}: `skip_footer` would drop this line", message)


@pytest.mark.parametrize(
    "footer",
    [
        ["Total", 99, 1],
        ["Rows:", 3, 3],
        ["3 rows"],
        ["Average", 2.3, 2],
        [None, 7, 6.5],
        [None, None, 6.5],
        ["Printed by the till"],
        ["Source: the till"],
    ],
)
async def test_it_drops_a_footer(folder, table, footer):
    assert len((await folder.load(table([HEADER, *ROWS, footer]), skip_footer=1)).rows) == 3


async def test_footer_prefix_says_which_line_is_one(folder, table):
    options = {"skip_footer": 1, "footer_prefix": "Saldo"}
    assert len((await folder.load(table([HEADER, *ROWS, ["Saldo", 1, 1]]), **options)).rows) == 3
    assert "does not start with" in await folder.failure(table([["k"], ["a"], ["b"]]), **options)


async def test_skip_footer_in_json_lines(folder):
    folder.name, rows = "a.jsonl", '{"id": 1}\n{"id": 2}\n'
    assert "line 2: `skip_footer` would drop" in await folder.failure(rows, skip_footer=1)
    for footer in '{"count": 2}', "2 rows":
        assert (await folder.load(rows + footer, skip_footer=1)).values == ["1", "2"]


async def test_the_header_is_not_repeated(folder, table):
    assert "header is repeated" in await folder.failure(table([HEADER, *LONG, HEADER, *LONG]))


async def test_the_word_null_in_a_column_of_text(folder, table):
    content = table([["id", "note"], [1, "x"], [2, "NULL"]])
    assert '`nulls: ["NULL"]`' in await folder.failure(content)
    assert (await folder.load(content, nulls=["NULL"])).rows[1] == ("2", None)
    assert (await folder.load(content, columns={"note": "text"})).rows[1] == ("2", "NULL")
    assert (await folder.load(content, exclude_columns=["note"])).values == ["1", "2"]


async def test_null_in_quotes_or_among_other_words_is_text(folder):
    content = 'id,note\n1,"NULL"\n2,NOT NULL\n3,NULLS\n'
    assert [note for _, note in (await folder.load(content)).rows] == ["NULL", "NOT NULL", "NULLS"]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", "id,ssn,n\n1,x,1\n2,4711\n3,y,1\n", {}),
        ("a.csv", "sep=,\nid,ssn\n1,x\n2,4711\n", {"skip_footer": 1, "footer_prefix": "END"}),
        ("a.csv", "id,ssn\n1,12\n2,4711\n", {"skip_footer": 1}),
        ("a.csv", 'id,ssn\n1,x\n2,"4711"x\n', {}),
        ("a.csv", 'id,ssn\n1,x\n2,"4711\n', {}),
        ("a.csv", "4711,1\n12,2\n", {}),
        ("a.csv", "ssn,id\nx,1\n\nAnn 4711,\n", {}),
        ("a.xlsx", [["id", "ssn"], [1, 12], [2, 4711]], {"skip_footer": 1}),
        ("a.jsonl", '{"ssn": 1}\n{"ssn": 4711}\n', {"skip_footer": 1}),
        ("a.jsonl", '{"id": oops, "ssn": 4711}\n', {}),
        ("a.json", '[{"ssn": 1}, [4711]]', {}),
    ],
)
async def test_no_line_is_quoted_beside_excluded_columns(folder, name, content, options):
    folder.name = name
    content = content if isinstance(content, str) else workbook(content)
    assert "4711" in await folder.failure(content, **options)
    assert "4711" not in await folder.failure(content, exclude_columns=["ssn"], **options)
