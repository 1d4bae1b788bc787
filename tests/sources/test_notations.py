"""Notations that one run settles hold for the next."""

import json
from itertools import product

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.delimited.reader import read_delimited
from rerail.workers.sources.inference.dates import zero_padded
from rerail.workers.sources.inference.table import TableTyping


def run(files, earlier=None, **options):
    """The plan for these files, and their rows."""
    source = Source(file="*.csv", table_strategy="append", **options)
    known, notations = (earlier.columns, earlier.notations) if earlier else ((), {})
    typing = TableTyping(source, source.columns, known, json.loads(json.dumps(notations)))
    batches = [
        batch for text in files for batch in read_delimited([text.encode()], "f", source, bool)
    ]
    for batch in batches:
        typing.observe(batch)
    plan = typing.plan()
    rows = [row for batch in batches for row in plan.convert(batch).to_pylist()]
    return plan, [tuple(zero_padded(text) for text in row.values()) for row in rows]


def file(a, b="1", delimiter=","):
    return f'a{delimiter}b\n"{a}"{delimiter}"{b}"\n'


@pytest.mark.parametrize(
    ("value", "settled"),
    [
        ("1.200,50", {"a": ","}),
        ("2.75", {"a": "."}),
        ("1,234,567", {"a": "."}),
        ("3.000", {"a": "default"}),
        ("25/04/2027", {"a": "%d/%m/%Y"}),
        ("4/25/2027 10:30", {"a": "%m/%d/%Y"}),
        *[(value, {}) for value in ("12", "2027-04-05", "05/05/2027", "5 Apr 2027", "1,5 kg")],
    ],
)
def test_a_notation_is_settled_once_a_value_depends_on_it(value, settled):
    assert run([file(value)])[0].notations == settled


@pytest.mark.parametrize(
    ("first", "later", "read"),
    [
        ("1.200,50", "3.000", "3000"),
        ("2.75", "1,234", "1234"),
        ("25/04/2027", "05/03/2027", "2027-03-05"),
        ("04/25/2027", "05/03/2027", "2027-05-03"),
    ],
)
def test_later_files_are_read_in_it(first, later, read):
    plan, _ = run([file(first)])
    assert run(["b\n1\n"], plan)[0].notations == plan.notations
    assert run([file(later, delimiter=";")], plan)[1] == [(read, "1")]


@pytest.mark.parametrize(
    ("first", "later", "option", "read"),
    [
        (file("2,5"), file("2.75"), {"decimal": "."}, ("2.75", "1")),
        (file("3.000"), file("2,5"), {"decimal": ","}, ("2.5", "1")),
        (file("3.000"), file("1", "2,5"), {"decimal": ","}, ("1", "2.5")),
        (file("1", "2,5"), file("3.000"), {"decimal": ","}, ("3000", "1")),
        (file("3.000"), file("4.000", delimiter=";"), {"decimal": "."}, ("4.000", "1")),
        (file("25/04/2027"), file("04/26/2027"), {"date_format": "%m/%d/%Y"}, ("2027-04-26", "1")),
    ],
)
def test_or_fail_naming_the_setting_which_then_wins(first, later, option, read):
    plan, _ = run([first])
    with pytest.raises(StepError, match="f, line 2, column") as raised:
        run([later], plan)
    assert '`{}: "{}"`'.format(*option, *option.values()) in str(raised.value)
    assert run([later], plan, **option)[1] == [read]


@pytest.mark.parametrize(
    ("one", "other", "options"),
    [
        ("2.75", "2,75", {}),
        ("2.75", "2,75", {"decimal": ","}),
        ("25/04/2027", "04/26/2027", {}),
        ("25/04/2027", "04/26/2027", {"date_format": "%d/%m/%Y"}),
    ],
)
def test_one_load_refuses_a_mixture_unless_it_is_text(one, other, options):
    files = [file(one), file(other)]
    with pytest.raises(StepError, match=r"columns: \{a: text"):
        run(files, **options)
    assert run(files, columns={"a": "text"}, **options)[1] == [(one, "1"), (other, "1")]
    assert run([*files, file("n/k")], **options)[0].columns[0].type == "text"


NUMBERS = [
    *(file(value) for value in ("7", "3.000", "2.75", "2,75", "1,234", "1.234.567")),
    *(file("7", value) for value in ("3.000", "2,75")),
    *(file(value, delimiter=";") for value in ("7", "3.000")),
]
DATES = list(map(file, ["2027-01-02", "05/05/2027", "03/04/2027", "25/04/2027", "04/25/2027"]))


@pytest.mark.slow
@pytest.mark.parametrize("pool", [NUMBERS, DATES])
def test_runs_that_succeed_equal_one_load(pool):
    compared = 0
    for files in product(pool, repeat=3):
        plan, rows = None, []
        try:
            for text in files:
                plan, more = run([text], plan)
                rows += more
        except StepError:
            continue
        whole, expected = run(files)
        assert (plan.columns, plan.notations, rows) == (whole.columns, whole.notations, expected)
        compared += 1
    assert compared > 40


def test_a_currency_is_remembered_too():
    plan, _ = run([file("€5")], columns={"a": "numeric"})
    plan, _ = run([file("6")], plan, columns={"a": "numeric"})
    with pytest.raises(StepError, match='another sign than the "€"'):
        run([file("$7")], plan, columns={"a": "numeric"})
