import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.json.reader import read_json

ROWS = [{"ID": 1, "Name": 'A"}\\', "tags": [{"a": 1}, {"b": "]"}]}, {"ID": 2, "Name": "é\n"}]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.fixture
def folder(folder):
    folder.name = "data.json"
    return folder


def column(*values):
    return "".join(f'{{"v": {value}}}\n' for value in values)


@pytest.mark.parametrize("size", [3, 1000])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff\r\n" + LINES.replace("\n", "\r\n\r\n").rstrip(),
        json.dumps(ROWS),
        "\n " + json.dumps(ROWS, indent=2, ensure_ascii=False) + "\n",
        "".join(json.dumps(row, indent=2) for row in ROWS),
    ],
)
async def test_lines_and_arrays_give_one_table(folder, read_in_chunks_of, content, size):
    read_in_chunks_of(size)
    result = await folder.load(content)
    assert result.types == {"id": "bigint", "name": "text", "tags": "jsonb"}
    assert result.rows == [("1", 'A"}\\', '[{"a": 1}, {"b": "]"}]'), ("2", "é\n", None)]


@pytest.mark.parametrize("size", [8, 1000])
@pytest.mark.parametrize(
    ("written", "kind", "stored"),
    [
        (["1", "null", "-9223372036854775808"], "bigint", ["1", None, "-9223372036854775808"]),
        (["70000000000000000001", "31415926535897932.38", "1.50"], "numeric", None),
        (["1", "12E3"], "numeric", ["1", "12000"]),
        (["true", "false"], "boolean", None),
        (['"12"', '"true"', '""', '"null"'], "text", ["12", "true", "", "null"]),
        (['"12"'], "text", ["12"]),
        (['"03/04/2027"'], "text", ["03/04/2027"]),
        (['"2027-04-03"'], "date", ["2027-04-03"]),
        (['"2027-04-03T10:00:00+02:00"'], "timestamp with time zone", ["2027-04-03 08:00:00+00"]),
        (["1.0", '"x"', "true"], "text", ["1.0", "x", "true"]),
        (["1", '""'], "text", ["1", ""]),
        (["1", '"12"'], "bigint", ["1", "12"]),
        (["1", '"007"'], "text", ["1", "007"]),
        (['"12"', "1"], "text", ["12", "1"]),
        (['"5"', "5", '"NA"', '""', '{"a": 0.10000000000000000001}'], "jsonb", None),
        (['"2027-04-03"', '"NA"', "[]"], "jsonb", None),
    ],
)
async def test_values_keep_their_types(folder, read_in_chunks_of, written, kind, stored, size):
    read_in_chunks_of(size)
    result = await folder.load(column(*written))
    assert (result.types, result.values) == ({"v": kind}, stored or written)


@pytest.mark.parametrize(
    ("written", "options", "kind", "stored"),
    [
        (
            ['"1,5"', "1.234"],
            {"columns": {"v": "numeric"}, "decimal": ","},
            "numeric",
            ["1.5", "1.234"],
        ),
        (['"x"'], {"known": {"v": "jsonb"}}, "jsonb", ['"x"']),
        (["2.5"], {"known": {"v": "bigint"}}, "numeric", ["2.5"]),
        (["2.0"], {"columns": {"v": "int"}}, "integer", ["2"]),
        (["1", '" NA"'], {"nulls": ["NA"], "trim": True}, "bigint", ["1", None]),
        (['"03/04/2027"'], {"date_format": "%d/%m/%Y"}, "date", ["2027-04-03"]),
    ],
)
async def test_options(folder, written, options, kind, stored):
    result = await folder.load(column(*written), **options)
    assert (result.types, result.values) == ({"v": kind}, stored)


@pytest.mark.slow
async def test_two_runs_give_the_type_of_one_load_or_refuse(folder):
    values = ["1", "2.5", "true", '"12"', '"1.50"', '"007"', '"x"', '"true"', '"2027-01-05"', "[1]"]
    for first, second in product(values, repeat=2):
        earlier = (await folder.load(column(first))).extraction
        try:
            later = await folder.load(column(second), known=earlier.columns, state=earlier.state)
        except StepError as error:
            assert "`columns: {v: " in str(error)
        else:
            assert later.types == (await folder.load(column(first, second))).types, (first, second)


async def test_a_key_that_appears_late_becomes_a_column(folder, read_in_chunks_of):
    read_in_chunks_of(1 << 16)
    result = await folder.load('{"k":1}\n' * 50_000 + '{"k":2,"note":"x"}\n')
    assert result.types == {"k": "bigint", "note": "text"}
    assert result.rows == [("1", None)] * 50_000 + [("2", "x")]


async def test_a_late_key_never_takes_the_name_of_an_earlier_one(folder, read_in_chunks_of):
    read_in_chunks_of(8)
    result = await folder.load('{}\n{"Net":1}\n{"Net":2,"net":3}\n')
    assert result.rows == [(None, None), ("1", None), ("2", "3")]


@pytest.mark.parametrize("content", ["", "[ ]\n"])
async def test_an_empty_file_keeps_the_columns(folder, content):
    result = await folder.load(content, known={"id": "integer"})
    assert (result.types, result.rows) == ({"id": "integer"}, [])
    assert "`columns`" in await folder.failure(content)


@pytest.mark.parametrize("size", [8, 1000])
@pytest.mark.parametrize(
    ("content", "start"),
    [
        ('{"a":1}\n{"a":2\n{"a":3}\n', "line 3: not valid JSON, in the object from line 2"),
        ('{"a":1}\n\n{"a":"x}\n{"a":"y"}\n', "line 3: not valid JSON"),
        ('{"a":1}\n{"a":', "line 2: the object is never closed"),
        ('[{"a":1},\n{"a":2}', "line 2: the array is never closed"),
        ('[{"a":1},\n{"a":2},\n]', "line 3: a comma is left"),
        ('[{"a":1}\n{"a":2}]', "line 2: a comma is missing"),
        ('{"a":1},\n\n{"a":2}', "line 1: a comma is out of place"),
        ('[{"a":1}]\n[{"a":2}]', "line 1: more follows the end of the array"),
        ('[{"a":1},\n5]', 'line 2: "5" is not an object'),
        ("[[1,2]]", 'line 1: "[1,2]" is not an object'),
        ('{"a":1}\n{"a":NaN}', "line 2: NaN is not valid JSON"),
        ('{"a":1}\n{"a":1,"a":2}', 'line 2: the object has the key "a" 2 times'),
        ('{"a":1}\n{"a":"NA"}', 'line 2, column a: "NA" is all that keeps'),
        ('[{"a":"x"},\n\n{"a":"\\u0000"}]', "line 3, column a: "),
        ('{"a":"x"}\n{"a":"\\ud83d"}', "line 2"),
        ('{"data": [\n{"a":1}]}', "line 1: the file is one object"),
        ('{"n":1,"result":{"records":[ {"a":1}]}}', "line 1: the file is one object"),
        ('{"a":' + "[" * 10**5 + "]" * 10**5 + "}", "line 1: the JSON is nested too deeply"),
        ("a,b\n1,2\n", "line 1: not valid JSON"),
    ],
    ids=lambda value: value[:40],
)
async def test_bad_json_is_refused_at_its_line(folder, read_in_chunks_of, content, start, size):
    read_in_chunks_of(size)
    assert (await folder.failure(content)).startswith(f"data.json, {start}")


async def test_the_limit_on_keys(folder):
    message = await folder.failure("".join(f'{{"k{n}":1}}\n' for n in range(1500)))
    assert message == "data.json, line 1001: the keys are past the limit of 1,000 columns."


async def test_a_long_row_may_have_long_values_but_not_countless_keys(folder):
    long = "x" * (5 << 20)
    assert (await folder.load(f'[{{"v":"a"}},{{"v":"{long}"}}]')).values == ["a", long]
    wide = "{" + ",".join(f'"k{n}":1' for n in range(500_000)) + "}"
    assert "limit of 1,000 columns" in await folder.failure(wide)


TRICKY = st.text('a"\\{}[],:\né', max_size=5)
NESTED = st.recursive(
    TRICKY, lambda inner: st.lists(inner) | st.dictionaries(TRICKY, inner), max_leaves=4
)


@settings(max_examples=150, deadline=None)
@given(
    rows=st.lists(
        st.fixed_dictionaries({"s": TRICKY, "j": st.lists(NESTED, max_size=2)}), max_size=4
    ),
    indent=st.sampled_from([None, 1]),
    size=st.integers(1, 60),
)
def test_an_array_is_read_back_wherever_its_chunks_end(rows, indent, size):
    content = json.dumps(rows, indent=indent).encode()
    chunks = [content[start : start + size] for start in range(0, len(content), size)]
    batches = read_json(chunks, "data.json", Source(file="data.json"), lambda name: True)
    read = [row for batch in batches for row in batch.rows.to_pylist()]
    assert [{"s": row["s"], "j": json.loads(row["j"])} for row in read] == rows
