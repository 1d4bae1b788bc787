"""Invented files, sound and damaged, must be read as Python's own `json` reads their lines."""

import json
import re
from random import Random
from typing import NamedTuple

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.batches import JSON_STRING
from rerail.workers.sources.json import outline
from rerail.workers.sources.json.objects import Block
from rerail.workers.sources.json.reader import read_json
from rerail.workers.sources.json.uniform import uniform_members
from rerail.workers.sources.places import Place

SEEDS = range(250)
SPELLINGS_OF_KEYS = [["a", r"\u0061"], ["b"], ["ab"], ["id", r"i\u0064"], ["note"]]
PARTS_OF_STRINGS = [
    *"ax 1:,{}[]é😀\u2028\x7f",
    *[r"\"", r"\\", r"\/", r"\b", r"\n", r"\u0022", r"\u005C", r"\u0000", r"\ud83d\uDE00"],
    *[r"\":", r"\"b\": ", r"\\\"", r"\\u12", "null"],
]
INTEGERS = ["0", "-0", "7", "-120", "9" * 18, "9" * 19, str(2**63 - 1), str(-(2**63)), "1" * 50]
FRACTIONS = ["1.50", "-0.0", "0.1" + "0" * 30 + "1", "1e400", "12E+3", "-1.5e-07"]
WORDS = ["true", "false", "null"]
DAMAGE = [
    *'"\\,:{}[]0-+.eEx \t\0\x1f\x0c\xa0',
    *["", "", "", r"\ud83d", r"\ude00", r"\u12", r"\x", '""', '"a":1,', ',"b":null'],
]
WRONG_VALUES = [
    *["", "01", "-01", "1.", ".5", "-", "+1", "1e", "1.2.3", "1-2", "1 2", "0x1", "1_0", "٣"],
    *["NaN", "-Infinity", "nul", "nulll", "True", "trux", "fals", "'a'", '"', '"a""b"', '"a"b'],
    *[r'"\ud83d"', r'"\ude00"', r'"\ud83dx\ude00"', r'["\ud83d"]', r'"\"', '"\t"', "[1,]", "{1}"],
]


class Writer:
    """Has habits, as programs do. Only some of its objects depart from them."""

    def __init__(self, seed):
        self.chance = chance = Random(seed)
        self._whim = chance.choice([0, 0, 0.02, 0.5])
        self._kinds = [self._string, *(self._one_of(it) for it in (INTEGERS, FRACTIONS, WORDS))]
        self._kinds += chance.choice([[], [], [self._nested]])
        self._keys = chance.sample(SPELLINGS_OF_KEYS, chance.randint(1, 4))
        self._kind_of = {key[0]: chance.choice(self._kinds) for key in SPELLINGS_OF_KEYS}
        self._spaces = chance.choice([["", ""], ["", " "], [" ", "\t "]])
        self.line_end = chance.choice(["\n", "\n", "\r\n", "\r"])

    def lines(self):
        count = self.chance.randint(1, 16)
        return ["{}"] * self._departs() + [
            self._usually(self.row(), lambda: self.chance.choice(["", " \t"])) for _ in range(count)
        ]

    def row(self, last_value=None):
        keys = self._usually(
            self._keys, lambda: self.chance.sample(SPELLINGS_OF_KEYS, self.chance.randint(1, 5))
        )
        values = [self._usually(self._kind_of[key[0]](), self._any_value) for key in keys]
        values[-1] = values[-1] if last_value is None else last_value
        members = [
            f'"{key[-self._departs()]}"{self._mark(":")}{value}'
            for key, value in zip(keys, values, strict=True)
        ]
        return "{" + self._space(0) + self._mark(",").join(members) + self._space(0) + "}"

    def damaged_row(self):
        if self.chance.random() < 0.1:
            return self.row(f'1, "{self.chance.choice(self._keys)[-1]}": 2')
        if self.chance.random() < 0.4:
            return self.row(self.chance.choice(WRONG_VALUES))
        row = self.row()
        start = self.chance.randrange(len(row) + 1)
        return row[:start] + self.chance.choice(DAMAGE) + row[start + self.chance.randrange(2) :]

    def chunks(self, text):
        content = (self.chance.choice(["", "\ufeff"]) + text).encode()
        size = self.chance.choice([self.chance.randint(1, 200), len(content) + 1])
        return [content[start : start + size] for start in range(0, len(content), size)]

    def _departs(self):
        return self.chance.random() < self._whim

    def _usually(self, usual, other):
        return other() if self._departs() else usual

    def _one_of(self, choices):
        return lambda: self.chance.choice(choices)

    def _space(self, side):
        return self._usually(self._spaces[side], self._one_of(["", " ", " \t  "]))

    def _mark(self, mark):
        return self._usually("", self._one_of([" ", "\t\t"])) + mark + self._space(1)

    def _any_value(self):
        return self.chance.choice(self._kinds)()

    def _string(self):
        return (
            '"' + "".join(self.chance.choices(PARTS_OF_STRINGS, k=self.chance.randrange(4))) + '"'
        )

    def _nested(self):
        values = [self._any_value() for _ in range(self.chance.randrange(3))]
        members = (f"{self._string()}:{value}" for value in values)
        return self.chance.choice([f"[{', '.join(values)}]", f"{{{','.join(members)}}}"])


class Number(NamedTuple):
    written: str


class Pairs(NamedTuple):
    members: list


def refuse(word):
    raise ValueError(word)


parse = json.JSONDecoder(
    object_pairs_hook=Pairs, parse_int=Number, parse_float=Number, parse_constant=refuse
).decode


def expected_row(line):
    """None unless it is an object with each key once, and no half of a character."""
    try:
        row = parse(line)
        json.dumps(row, ensure_ascii=False).encode()
    except ValueError:
        return None
    if not isinstance(row, Pairs) or len(dict(row.members)) < len(row.members):
        return None
    return {key: value for key, value in row.members if value is not None}


def read(chunks, set_aside=None, **options):
    """Each row's line, and its values other than NULL."""
    source = Source(file="data", **{"format": "jsonl"} | options)
    return [
        (batch.place(number).line, typed_row(batch, number))
        for batch in read_json(chunks, "data", source, lambda _: True, set_aside)
        for number in range(len(batch))
    ]


def typed_row(batch, number):
    row = {}
    for name, types in batch.types.items():
        if (text := batch.rows[name][number].as_py()) is not None:
            kind = types if isinstance(types, str) else types[number].as_py()
            row[name] = text if kind == JSON_STRING else parse(text)
            assert kind == JSON_STRING or (text == text.strip() and kind in types_for(row[name]))
    return row


def types_for(value):
    if not isinstance(value, Number):
        return ["boolean" if isinstance(value, bool) else "jsonb"]
    fits = re.fullmatch(r"-?\d+", value.written) and -(2**63) <= int(value.written) < 2**63
    return ["numeric", "bigint"] if fits else ["numeric"]


def expected_rows(lines):
    return [(number, expected_row(it)) for number, it in enumerate(lines, 1) if it.strip(" \t")]


def with_damage(writer):
    """Lines of which one is no row, and its number."""
    while expected_row(damaged := writer.damaged_row()) is not None:
        pass
    lines = writer.lines()
    index = writer.chance.randrange(len(lines) + 1)
    return [*lines[:index], damaged, *lines[index:]], index + 1


@pytest.fixture(autouse=True)
def _small_windows(monkeypatch):
    monkeypatch.setattr(outline, "_WINDOW_BYTES", 97)


def test_lines_give_the_same_values():
    for writer in map(Writer, SEEDS):
        lines = writer.lines()
        assert read(writer.chunks(writer.line_end.join(lines))) == expected_rows(lines), lines


@pytest.mark.parametrize(
    ("around", "options"), [("[%s]", {}), ('{"n": 1, "rows": [%s] }', {"records": "rows"})]
)
def test_arrays_give_the_same_values(around, options):
    for writer in map(Writer, SEEDS[:100]):
        lines = [writer.row() for _ in writer.lines()]
        chunks = writer.chunks(around % f",{writer.line_end}".join(lines))
        assert read(chunks, format="json", **options) == expected_rows(lines), lines


def test_a_damaged_line_is_refused_by_its_number():
    for writer in map(Writer, range(3 * len(SEEDS))):
        lines, number = with_damage(writer)
        with pytest.raises(StepError, match=rf"^data, line {number}:|from line {number}\."):
            read(writer.chunks(writer.line_end.join(lines)))


@pytest.mark.parametrize("line", ['{"a": 1, "a": 2}', r'{"a": 1, "\u0061": 2}', r'{"\ud83d": 1}'])
def test_a_fault_in_the_keys_of_every_line_is_refused(line):
    with pytest.raises(StepError, match=r"^data, line 1:"):
        read([f"{line}\n".encode() * 3])


def test_bad_rows_sets_aside_only_the_damaged_line():
    for writer in map(Writer, SEEDS):
        (lines, number), aside = with_damage(writer), []
        chunks = writer.chunks(writer.line_end.join(lines))
        rows = read(chunks, lambda place, _, aside=aside: aside.append((place.line, place.text)))
        assert aside == [(number, lines[number - 1])]
        assert rows == [(line, row) for line, row in expected_rows(lines) if line != number]


@pytest.mark.parametrize("style", [{}, {"separators": ",:"}, {"indent": 2}])
@pytest.mark.parametrize("in_array", [False, True])
def test_the_rows_that_programs_write_need_no_parser(style, in_array):
    rows = [{"a": 1, "b": 'é"', "c": None}, {"a": -2.5e30, "b": None, "c": True}] * 2
    text = (",\n" if in_array else "\n").join(json.dumps(row, **style) for row in rows)
    members = uniform_members(Block(Place("data", 1), text.encode(), in_array, is_first=True))
    (column,) = members.columns(["b"], slice(0, 4))
    assert column.values.to_pylist() == ['é"', None] * 2
