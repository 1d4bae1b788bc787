import json
from decimal import Decimal

import pytest

VALUES = {
    "9007199254740993": 9007199254740993,
    "70000000000000000001.50": "70000000000000000001.50",
    "0.000000000001": "0.000000000001",
    "1e30": "1" + "0" * 30,
    "'NaN'::numeric": "NaN",
    "'-Infinity'::float8": "-Infinity",
    "0.5::float8": Decimal("0.5"),
    "array[[1.10, null]]": [["1.10", None]],
    "true": True,
    "null": None,
    "'Köln'": "Köln",
    "date '2027-02-05'": "2027-02-05",
    "timestamptz '2027-02-05 10:00:00.5+01'": "2027-02-05T09:00:00.5+00:00",
    "interval '1 month'": "1 mon",
    "date 'infinity'": "infinity",
    "time '24:00'": "24:00:00",
    "0.1::float4": Decimal("0.1"),
    "'[1.5]'::jsonb": [Decimal("1.5")],
    r"'\x00ff'::bytea": r"\x00ff",
    "b'101010'": "101010",
    "int4range(1, 5)": "[1,5)",
    "inet '10.0.0.1'": "10.0.0.1",
    "point(1, 2)": "(1,2)",
    "row(1, 'a')": {"f1": 1, "f2": "a"},
    """'{"n": [0.10000000000000000001]}'::jsonb""": {"n": [Decimal("0.10000000000000000001")]},
}


@pytest.mark.slow
def test_json_keeps_every_value(applied):
    select = ", ".join(f"{value} as c{n}" for n, value in enumerate(VALUES))
    (row,) = json.loads(applied("sql", f"select {select}", "--json").stdout, parse_float=Decimal)
    assert dict(zip(VALUES, row.values(), strict=True)) == VALUES

    repeated = applied.json("sql", "select 1 as id, 2 as id, 3 as id_2")
    assert repeated == [{"id": 1, "id_3": 2, "id_2": 3}]
    assert applied.json("sql", "select 1 where false") == []


def test_a_table_lines_up_and_disarms_escapes(applied):
    query = r"select * from (values ('東京', 1.5), (E'\x1b[2J\n', null), ('', 10)) as t (city, n)"
    assert applied("sql", query).stdout.splitlines() == [
        "city          n",
        "東京        1.5",
        r"\x1b[2J\n  NULL",
        "             10",
        "(3 rows)",
    ]


@pytest.mark.slow
def test_a_long_result_comes_in_parts_that_make_one_whole(applied):
    query = "select n, n::text as text from generate_series(1, 100000) n"
    assert applied.json("sql", query) == [{"n": n, "text": str(n)} for n in range(1, 100_001)]
    header, *lines, total = applied("sql", query).stdout.splitlines()
    assert (header.split(), total) == (["n", "text"], "(100,000 rows)")
    assert [line.split() for line in lines] == [[str(n)] * 2 for n in range(1, 100_001)]
    assert applied.json("sql", "show transaction_read_only") == [{"transaction_read_only": "on"}]
