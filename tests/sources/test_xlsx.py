import io
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
import xlsxwriter

CLEAN = [["ID", "Name", "Kg"], [1, "Ann", 2.5], [2, "Bo", 3], [3, "Cy", None]]
FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm", time: "hh:mm", timedelta: "[h]:mm"}


def workbook(rows=None, *, left=0, options=None, **sheets):
    """A cell is a value, or a function that writes one."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True} | (options or {})) as book:
        for name, table in (sheets or {"Data": rows}).items():
            sheet = book.add_worksheet(name)
            for y, row in enumerate(table):
                for x, value in enumerate(row, left):
                    if callable(value):
                        value(book, sheet, y, x)
                    elif type(value) in FORMATS:
                        sheet.write(
                            y, x, value, book.add_format({"num_format": FORMATS[type(value)]})
                        )
                    else:
                        sheet.write(y, x, value)
    return file.getvalue()


def formula(result):
    return lambda book, sheet, y, x: sheet.write_formula(y, x, "=1+1", None, result)


def serial(number, shown_as="dd/mm/yyyy"):
    return lambda book, sheet, y, x: sheet.write_number(
        y, x, number, book.add_format({"num_format": shown_as})
    )


def edited(content, old, new, part="xl/worksheets/sheet1.xml"):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as before, zipfile.ZipFile(file, "w", 8) as after:
        assert old in before.read(part)
        for name in before.namelist():
            xml = before.read(name)
            after.writestr(name, xml.replace(old, new) if name == part else xml, compresslevel=1)
    return file.getvalue()


@pytest.fixture
def folder(folder):
    folder.name = "data.xlsx"
    return folder


AS_PEOPLE_SAVE_IT = {
    "clean": (workbook(CLEAN), {}),
    "title": (workbook([["Weights"], *CLEAN]), {}),
    "away from the corner": (workbook([[], ["Weights"], [], *CLEAN], left=2), {}),
    "blank rows": (workbook([*CLEAN[:2], [], [" "], *CLEAN[2:]]), {}),
    "numbers as text": (workbook([CLEAN[0], ["1", "Ann", "2,5"], *CLEAN[2:]]), {}),
    "formulas": (workbook([*CLEAN[:2], [formula(2), formula("Bo"), 3], CLEAN[3]]), {}),
    "spaces for nothing": (workbook([*CLEAN[:3], [3, "Cy", " "]]), {}),
    "an empty sheet first": (workbook(Empty=[], Data=CLEAN), {}),
    "sheet": (workbook(Notes=[["hello"]], Data=CLEAN), {"sheet": "Data"}),
    "skip_rows": (workbook([[], ["a", "b", "c"], *CLEAN]), {"skip_rows": 2}),
    "skip_footer": (workbook([*CLEAN, [], ["Total", None, 5.5]]), {"skip_footer": 2}),
    "unsaved formulas below": (workbook([*CLEAN, [formula("")] * 3]), {"skip_footer": 1}),
    "header": (workbook(CLEAN[1:]), {"header": ["id", "name", "kg"]}),
    "nulls": (workbook([*CLEAN[:3], [3, "Cy", formula("#N/A")]]), {"nulls": ["#N/A"]}),
}


@pytest.mark.parametrize("case", AS_PEOPLE_SAVE_IT)
async def test_a_sheet_as_people_save_it_gives_the_clean_table(folder, case):
    content, options = AS_PEOPLE_SAVE_IT[case]
    result = await folder.load(content, **options)
    assert result.types == {"id": "bigint", "name": "text", "kg": "numeric"}
    assert result.rows == [("1", "Ann", "2.5"), ("2", "Bo", "3"), ("3", "Cy", None)]


@pytest.mark.parametrize(
    ("cells", "kind", "stored"),
    [
        ([0.1 + 0.2, 1.1 * 1.1, 1e-7, 1e20], "numeric", ["0.3", "1.21", "0.0000001", f"{10**20}"]),
        ([1234567890123456], "bigint", ["1234567890123456"]),
        (["007", 15], "text", ["007", "15"]),
        ([True, False], "boolean", ["true", "false"]),
        ([date(2027, 4, 3), "25/04/2027"], "date", ["2027-04-03", "2027-04-25"]),
        ([time(13, 5)], "time without time zone", ["13:05:00"]),
        ([timedelta(hours=30)], "interval", ["30:00:00"]),
        ([date(2027, 4, 3), 5], "text", ["2027-04-03", "5"]),
    ],
)
async def test_cells_keep_their_types(folder, cells, kind, stored):
    result = await folder.load(workbook([["v"], *([cell] for cell in cells)]))
    assert (result.types, result.values) == ({"v": kind}, stored)


async def test_a_number_with_a_date_format_is_a_timestamp(folder):
    result = await folder.load(workbook([["v"], [serial(46000.5)], [date(2027, 1, 2)]]))
    assert result.values == ["2025-12-09 12:00:00", "2027-01-02 00:00:00"]


async def test_a_column_declared_as_floats_has_every_digit(folder):
    content = workbook([["a", "b"], [1 / 3, 1 / 3], [2, 2]])
    result = await folder.load(content, columns={"a": "float8"})
    assert result.rows == [("0.3333333333333333", "0.333333333333333"), ("2", "2")]


@pytest.mark.parametrize(
    ("shown_as", "options", "kind", "stored"),
    [
        ("00000", {}, "text", ["02134", "98101"]),
        ("00000", {"columns": {"v": "text"}}, "text", ["02134", "98101"]),
        ("000\\-000", {}, "text", ["002-134", "098-101"]),
        ("000\\-000", {"columns": {"v": "int"}}, "integer", ["2134", "98101"]),
        ("000", {}, "bigint", ["2134", "98101"]),
        ("0.00", {}, "bigint", ["2134", "98101"]),
    ],
)
async def test_a_code_keeps_the_zeros_of_its_format(folder, shown_as, options, kind, stored):
    content = workbook([["v"], [serial(2134, shown_as)], [serial(98101, shown_as)]], left=2)
    result = await folder.load(content, **options)
    assert (result.types, result.values) == ({"v": kind}, stored)


async def test_a_formula_may_come_to_zero(folder):
    assert (await folder.load(workbook([["v"], [formula(0)], [formula(2)]]))).values == ["0", "2"]
    calculated = edited(
        workbook([["v"], [formula(0)]]), b' fullCalcOnLoad="1"', b"", "xl/workbook.xml"
    )
    assert (await folder.load(calculated)).values == ["0"]


async def test_totals_are_noticed_by_a_label_that_is_not_loaded(folder):
    content = workbook([*CLEAN, ["Total", None, 5.5]])
    assert "row of totals" in await folder.failure(content, exclude_columns=["id"])


async def test_the_1904_calendar(folder):
    content = workbook([["v"], [date(2027, 1, 2)]], options={"date_1904": True})
    assert (await folder.load(content)).values == ["2027-01-02"]


async def test_decimal_is_about_text_and_leaves_numbers_alone(folder):
    result = await folder.load(workbook([["v"], [1.234], ["1.234"]]), decimal=",")
    assert result.values == ["1.234", "1234"]


REFUSED = {
    ", sheet Data, row 5, column kg: the cell is the error #DIV/0!": (
        workbook([*CLEAN, [4, "Di", formula("#DIV/0!")]]),
        "`nulls",
    ),
    ', sheet Data, row 6, column kg: "n/a"': (workbook([[], *CLEAN, [4, "Di", "n/a"]]), "`nulls"),
    ', sheet Data, row 5, column id: "Total"': (workbook([*CLEAN, ["Total"]]), "`skip_footer"),
    ', sheet Data, row 1: "1" looks like data': (workbook(CLEAN[1:]), "`header`"),
    ", sheet Data, row 1: there is no header": (workbook([]), "`header`"),
    ", sheet Data, row 5, column kg: a formula has no saved": (
        edited(workbook([*CLEAN, [4, "Di", formula(77)]]), b"<v>77</v>", b"<v/>"),
        "save it",
    ),
    ", sheet Data, row 3, column b: a formula has no saved": (
        workbook([[formula("")], ["b", "a"], [formula(""), 1], ["x", 2]]),
        "save it",
    ),
    ", sheet Data, row 2, column b: a formula has no saved": (
        workbook([["a", "b"], [1, "=A2*2"], [2, "=A3*2"]]),  # each is saved as 0
        "save it",
    ),
    ", sheet Data, row 1: a formula has no saved": (workbook([["a", formula("")], [1, 2]]), "save"),
    ", sheet Data, row 3, column born: a date before 1900": (
        workbook([["n", "born"], [-1, serial(0.5)], [-2, serial(-18000)]], left=1),
        "as text",
    ),
    ", sheet Data, row 2: a number is too large": (
        workbook([["v"], [serial(1e15, "[h]:mm")]]),
        "another format",
    ),
    " has the sheets A, B": (workbook(A=CLEAN, B=CLEAN), "`sheet`"),
    " is not in the xlsx format": (b"a,b\n", "`format`"),
    " cannot be read as xlsx": (workbook(CLEAN)[:-40], "complete"),
}


@pytest.mark.parametrize("start", REFUSED)
async def test_a_doubtful_workbook_is_refused(folder, start):
    content, advice = REFUSED[start]
    message = await folder.failure(content)
    assert message.startswith(f"data.xlsx{start}")
    assert advice in message


async def test_a_mistyped_sheet(folder):
    assert "Did you mean Data?" in await folder.failure(workbook(CLEAN), sheet="data")


async def test_an_excluded_column_may_hold_errors(folder):
    content = workbook([*CLEAN, [4, "Di", formula("#REF!")]])
    assert len((await folder.load(content, exclude_columns=["kg"])).rows) == 4


@pytest.mark.parametrize(
    ("cell", "limit"), [(b"XFD4", "limit of 1,000."), (b"ALL1000000", "30,000,000 cells")]
)
async def test_one_far_cell_is_refused_before_the_sheet_is_laid_out(folder, cell, limit):
    assert limit in await folder.failure(edited(workbook(CLEAN), b'"B4"', b'"%b"' % cell))


async def test_text_that_unpacks_past_the_limits_is_refused(folder):
    content, part = workbook([["v"], *[["Ann"]] * 2000]), "xl/sharedStrings.xml"
    assert "limit of 64 MB" in await folder.failure(
        edited(content, b"Ann", b"x" * (66 << 20), part)
    )
    assert "limit of 1024 MB" in await folder.failure(edited(content, b"Ann", b"x" * 2**20, part))
