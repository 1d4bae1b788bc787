"""`records`: the rows are a list within a JSON document."""

import gzip
import json
import tracemalloc
from itertools import chain, pairwise, repeat
from random import Random

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import DefinitionError, StepError
from rerail.workers.sources.json.reader import read_json
from rerail.workers.sources.preview.files import preview_files
from tests.engine.conftest import shop

__all__ = ["shop"]

EXPORT = """{
  "tags": [{"tracks": [{"id": 0}]}, "]"],
  "result": {"tracks": [
    {"id": 70000000000000000001, "price": 1.50, "at": "2027-01-05"},
    {"id": 2, "price": 0.10000000000000000001, "at": null}
  ], "next": null}
}"""
ROWS = [("70000000000000000001", "1.50", "2027-01-05"), ("2", "0.10000000000000000001", None)]


@pytest.fixture
def folder(folder):
    folder.name = "data.json"
    return folder


def read(chunks, records):
    source = Source(file="data.json", format="json", records=records)
    return read_json(chunks, "data.json", source, lambda name: True)


def cut(text, size):
    content = text.encode()
    return [content[start : start + size] for start in range(0, len(content), size)]


async def test_the_rows_keep_their_digits_and_get_their_types(folder):
    result = await folder.load(EXPORT, records="result.tracks")
    assert (result.types, result.rows) == (
        {"id": "numeric", "price": "numeric", "at": "date"},
        ROWS,
    )
    folder.write("windows.json.gz", gzip.compress(EXPORT.replace("\n", "\r\n").encode("utf-8-sig")))
    assert (await folder.extract("windows.json.gz", records="result.tracks")).rows == ROWS
    preview = preview_files(Source(file="data.json", records="result.tracks"), folder.path, 1)
    assert (preview.total, [*preview.rows]) == (2, ROWS[:1])


@pytest.mark.parametrize(
    ("content", "records", "values"),
    [
        ('{"a.b": {"c": [{"v": 1}]}, "a": {"b": 5}}', "a.b.c", ["1"]),
        ('{"a.b": [{"v": 1}], "a": {"b": [{"v": 2}]}}', ["a", "b"], ["2"]),
        ('{"\\u00e9": [{"v": 1}], "other": 1, "other": 2}', "é", ["1"]),
        ('{"d": []}\n{"d": [{"v": 1}]}\n{"d": [ ]}\n{"d": [{"v": 2}]}', "d", ["1", "2"]),
        ('[{"d": [{"v": 1}]}, {"d": [{"v": 2}]}]', "d", ["1", "2"]),
        ('{"d": []}', "d", []),
    ],
)
async def test_paths_and_pages(folder, content, records, values):
    assert (await folder.load(content, records=records, known={"v": "bigint"})).values == values


MISSING = "there is no list at r.d, which `records` names."


@pytest.mark.parametrize("size", [5, 1000])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            '{"r": {"data": [{}], "x y": []}, "on": [1]}',
            f'line 1: {MISSING} For another, set `records: "on"` or `records: r.data` or '
            '`records: "r.x y"`.',
        ),
        ('{"r": {"d": {"rows": []}}}', f"line 1: {MISSING} For another, set `records: r.d.rows`."),
        ('{"r": {"d": null}}', f"line 1: {MISSING} Nor is there another."),
        ('{"r": {"d": [{"v": 1}]}}\n{"error": "slow down"}', f"line 2: {MISSING}"),
        ("", f"line 1: {MISSING}"),
        ("[]", f"line 1: {MISSING}"),
        ('[{"v": 1}]', f"line 1: {MISSING} If the array holds the rows, take `records` out."),
        ('{"r": {"d": [],\n"d": []}}', 'line 2: the object has the key "d" twice'),
        ('{"r": {"d": []},\n"r": {}}', 'line 2: the object has the key "r" twice'),
        ('{"r": {"d": [\n{"v": 1, "v": 2}]}}', 'line 2: the object has the key "v" 2 times'),
        ('{"r": {"d": [{"v": 1},\n2]}}', 'line 2: "2" is not an object'),
        ('{"r": {"d": [{"v": 1},]}}\n{"r": {"d": [{"v": 1}]}}', "line 1: not valid JSON"),
        ('{"r": {"d": [{"v": 1}}}}', 'line 1: "}}}" is not valid JSON here'),
        ('{"r": {"d": [\n{"v": "a"b"},\n{"v": "]"}]}}', "line 2: not valid JSON"),
        ('{"r": {"d": [{"v": 1}]},\n"m": [1,\nNaN]}', 'line 3: "NaN]}" is not valid JSON here'),
        ('{"r": {"d": [{"v": 1}]},\n"m": "cut', "line 2: the document is never closed"),
        ('[{"r": {"d": []}}]\n{}', "line 2: more follows the end of the array"),
        ('{"m": ' + "[" * 10**4, "line 1: the JSON is nested too deeply"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_wrong_is_told_with_its_line(content, message, size):
    with pytest.raises(StepError) as raised:
        list(read(cut(content, size), "r.d"))
    # How much of a line is quoted depends on how much has been read.
    expected = message.partition('"')[0] if size == 5 else message
    assert str(raised.value).startswith(f"data.json, {expected}")


def test_a_document_that_is_cut_off_anywhere_fails():
    for length in range(1, len(EXPORT)):
        with pytest.raises(StepError, match=r"never closed|not valid JSON"):
            list(read([EXPORT[:length].encode()], "result.tracks"))


def random_text(random):
    return "".join(random.choices('a."\\{}[],:\né', k=random.randrange(4)))


def random_value(random, depth):
    if depth and random.random() < 0.7:
        values = [random_value(random, depth - 1) for _ in range(random.choice([0, 1, 1, 1, 2]))]
        return random.choice([values, {random_text(random): value for value in values}])
    return random.choice([random_text(random), -1.5, None, True])


def random_page(random, keys, value):
    for key in reversed(keys):
        members = [(key, value), *((f"other{n}", random_value(random, 12)) for n in range(2))]
        value = dict(random.sample(members, len(members)))
    return value


def test_the_rows_of_any_pages_are_read_with_their_lines():
    for seed in range(200):
        random = Random(seed)
        keys = ["k" + random_text(random) for _ in range(random.randint(1, 3))]
        rows = [{"row": n, "j": [random_value(random, 12)]} for n in range(random.randrange(6))]
        ends = [0, *sorted(random.choices(range(len(rows) + 1), k=random.randrange(3))), len(rows)]
        pages = [random_page(random, keys, rows[a:b]) for a, b in pairwise(ends)]
        dump = json.JSONEncoder(indent=random.choice([None, 1]), ensure_ascii=seed % 2).encode
        text = random.choice([dump(pages), "\n".join(map(dump, pages))])
        # Only the text before a row's first key tells the line of its brace.
        lines = [
            text.partition(f'"row": {n},')[0].rstrip().count("\n") + 1 for n in range(len(rows))
        ]
        text = text.replace("\n", random.choice(["\n", "\r\n", "\r"]))
        batches = read(cut(text, random.randint(1, 300)), random.choice([keys, ".".join(keys)]))
        found = [
            ({"row": int(row["row"]), "j": json.loads(row["j"])}, batch.place(at).line)
            for batch in batches
            for at, row in enumerate(batch.rows.to_pylist())
        ]
        assert found == [*zip(rows, lines, strict=True)], seed


def test_neither_the_rows_nor_what_is_around_them_is_held_in_memory():
    chunk = (b'{"v": "%b"},' % (b"x" * 10_000)) * 10
    many = [*repeat(chunk, 300), b"{}]"]
    chunks = chain([b'{"before": ['], many, [b', "d": ['], many, [b"}"])
    tracemalloc.start()
    try:
        assert sum(map(len, read(chunks, "d"))) == 3001
        assert tracemalloc.get_traced_memory()[1] < 150 * len(chunk)
    finally:
        tracemalloc.stop()


async def test_a_document_past_the_limit_on_a_row_names_the_setting(folder, monkeypatch):
    monkeypatch.setattr("rerail.workers.sources.json.blocks.MAX_ROW_BYTES", 100)
    assert "set `records: tags` or `records: result.tracks`" in await folder.failure(EXPORT)


async def test_a_page_is_no_footer(folder):
    pages = '{"d": [{"v": 1}]}\n{"d": [{"v": 2}]}\n'
    assert "line 2" in await folder.failure(pages, records="d", skip_footer=1)
    assert (await folder.load(pages + '{"pages": 2}', records="d", skip_footer=1)).values == [
        "1",
        "2",
    ]


async def test_bad_rows_and_pages_are_set_aside_with_their_lines(shop):
    await shop.define(
        "sources: {t: {file: a.jsonl, records: d, columns: {v: int}, bad_rows: {to: bad}}}"
    )
    shop.write("a.jsonl", '{"d": [{"v": 1}]}\n{"d": [{"v\n{"d": [{"v": "x"}, {"v": 2}]}\n')
    await shop.run("t")
    assert await shop.rows("t") == [(1,), (2,)]
    bad = [(line, text) for _, line, _, text in await shop.rows("bad")]
    assert bad == [(2, '{"d": [{"v'), (3, '{"v": "x"}')]


async def test_a_history_takes_another_path_only_when_told_and_then_loses_no_row(shop):
    definition = "sources: {t: {file: a.jsonl, table_strategy: append, records: %s}}"
    first = '{"old": [{"v": 1}, {"v": 2}], "new": [{"v": 3}]}\n'
    await shop.define(definition % "old")
    shop.write("a.jsonl", first)
    await shop.run("t")
    with pytest.raises(DefinitionError, match="its `records` changes"):
        await shop.define(definition % "new")
    await shop.define(definition % "new", accept="t")
    shop.write("a.jsonl", first + '{"new": [{"v": 4}, {"v": 5}]}\n')
    await shop.run("t")
    assert await shop.rows("t") == [(1,), (2,), (4,), (5,)]
