import csv
import gzip
import json
from decimal import Decimal

import pytest

from rerail.schemas.errors import StepError


def cells(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


async def test_null_and_empty_text_stay_distinct(export, path):
    assert await export("select * from (values (1, null), (2, '')) as t (id, note)") == 2
    assert path.read_bytes() == b'id,note\n1,\n2,""\n'


async def test_separators_quotes_and_line_breaks_survive(export, path):
    await export(r"""select E'a,"b"\r\nKöln' as "x,""y"" \ z's" """)
    assert cells(path) == [['x,"y" \\ z\'s'], ['a,"b"\r\nKöln']]


async def test_text_never_becomes_a_formula(export, path):
    formulas = ["=2*3", "+1", "-8.5", "@sum(a1)", "\t=1", "\r=1", "  =1", "\uff1d1"]
    values = ", ".join(f"('{text}')" for text in [*formulas, "a=b", " a"])
    await export(f'select * from (values {values}) as t ("=h")')
    assert cells(path) == [["'=h"], *(["'" + text] for text in formulas), ["a=b"], [" a"]]


async def test_a_defused_header_keeps_all_63_bytes(export, path):
    name = "=" + "x" * 62
    await export(f'select 1 as "{name}"')
    assert cells(path)[0] == ["'" + name]


async def test_the_guard_can_be_turned_off(export, path):
    await export("""select '=2*3' as "=h", true as ok""", formula_guard=False)
    assert cells(path) == [["=h", "ok"], ["=2*3", "true"]]


async def test_values_that_are_not_text_are_untouched(export, path):
    await export("""
        select -8.50 as a, -3 as b, -0.5::float8 as c, -70000000000000000001.25 as d,
            interval '-2 days' as e, date '2027-02-05' as f, false as g, '-1'::jsonb as h,
            array['=x'] as i, inet '10.0.0.1' as j
    """)
    assert path.read_text().splitlines()[1] == (
        "-8.50,-3,-0.5,-70000000000000000001.25,-2 days,2027-02-05,false,-1,{=x},10.0.0.1"
    )


async def test_users_own_types_count_as_what_they_hold(session, export, path):
    await session.execute("""
        create domain pg_temp.price as numeric;
        create domain pg_temp.flag as boolean;
        create type pg_temp.sign as enum ('=1')
    """)
    await export("select (-2)::pg_temp.price a, true::pg_temp.flag b, '=1'::pg_temp.sign c")
    assert cells(path)[1] == ["-2", "true", "'=1"]


async def test_the_ending_of_the_export_gives_the_format(export, path):
    await export(r"select 'a,b' as x, E'c\td' as y", file="out/Report.TSV")
    assert path.read_text() == 'x\ty\na,b\t"c\td"\n'


async def test_no_rows_leave_a_header(export, path):
    assert await export("select 1 as id where false") == 0
    assert path.read_text() == "id\n"


async def test_many_rows_arrive_whole(export, path):
    assert await export("select generate_series(1, 200000) as n") == 200_000
    assert path.read_text().split() == ["n", *map(str, range(1, 200_001))]


@pytest.mark.parametrize("file", ["out.pdf", "out.gz", "out.xlsx.gz", "out.parquet.gz"])
async def test_an_unknown_format_is_refused_before_a_file_is_made(export, path, file):
    with pytest.raises(StepError, match=rf"{file}.*\.csv, .* \.xlsx"):
        await export("select 1 as id", file=file)
    assert not path.exists()


async def test_gzip_gives_the_same_bytes_at_any_time_and_under_any_name(export, path):
    await export("select 1 as id", file="out.csv.gz")
    assert gzip.decompress(path.read_bytes()) == b"id\n1\n"
    assert path.read_bytes()[3:8] == bytes(5)  # the header's flags and time


async def test_json_lines_keep_every_digit_and_one_row_to_a_line(export, path):
    select = r"""
        select 12345678901234567890.10 as r, E'=\\"\n\x01\x02' as text, null as nothing,
            E'{"a":\r\n[1]}'::json as document, 'NaN'::float8 as odd, date '2027-02-05' as day
    """
    assert await export(select, file="out.ndjson") == 1
    (line,) = path.read_text().splitlines()
    assert '"r":12345678901234567890.10,' in line
    assert json.loads(line, parse_float=Decimal) == {
        "r": Decimal("12345678901234567890.10"),
        "text": '=\\"\n\x01\x02',
        "nothing": None,
        "document": {"a": [1]},
        "odd": "NaN",
        "day": "2027-02-05",
    }
