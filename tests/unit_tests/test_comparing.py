"""When a result is what a test expects."""

import json
import random
from collections import Counter

import pytest


def project(sql, *expected):
    tests = "".join(f"  t{n}: {{stage: q, expect: {it}}}\n" for n, it in enumerate(expected))
    return f"queries:\n  q: {{sql: {json.dumps(sql)}}}\ntests:\n{tests}"


# A value, texts that are equal to it, and texts that are not.
VALUES = [
    ("6", ["6", "6.0", "'6'"], ["6.5", "7", "null", "six"]),
    ("1.23::numeric(5, 2)", ["1.23", "1.230"], ["1.234", "1.2"]),
    ("9007199254740993", ["9007199254740993"], ["9007199254740992"]),
    ("0.1::float8 + 0.2", ["0.30000000000000004"], ["0.3"]),
    ("1000", ["1e3"], ["1e2"]),
    ("'007'", ["007"], ["7"]),
    ("'1.10'", ["1.10"], ["1.1"]),
    ("'no'", ["no"], ["false", "No"]),
    ("''", ["''"], ["null", "' '"]),
    ("'null'", ["'null'"], ["null"]),
    ("null::int", ["null", "~"], ["0"]),
    ("false", ["false", "no"], ["true"]),
    ("'abc'::varchar(3)", ["abc"], ["abcd"]),
    ("'ab'::char(3)", ["ab"], ["a", "ax"]),
    ("B'101'", ["101"], ["1"]),
    ("date '2027-01-02'", ["2027-01-02"], ["01/02/2027", "2027-01-02 10:00"]),
    ("timestamptz '2027-01-02 10:00Z'", ["2027-01-02T12:00+02"], ["2027-01-02T10:00+02"]),
    ("timestamp '2027-01-02 10:00'", ["2027-01-02 10:00:00"], ["2027-01-02 10:00+02"]),
    ("interval '90 min'", ["1:30"], ["90"]),
    ("""'{"a": [1.10, null], "b": "007"}'::json""", ["{b: 007, a: [1.1, null]}"], ["{a: 1}"]),
    ("array['a,b', null, 'null', '\"']", ["['a,b', null, 'null', '\"']"], ["[a, b]"]),
    ("array[1, 2]", ["[1, 2]", "'{1,2}'"], ["[2, 1]", "[1, 2.4]"]),
    ("point(1, 2)", ["'(1, 2)'"], ["'(2, 1)'"]),
]


async def test_values_are_compared_in_the_results_types(new_desk):
    for value, equal, unequal in VALUES:
        texts = [*equal, *unequal]
        results = await new_desk.results(
            project(f"select {value} as v", *(f"[{{v: {text}}}]" for text in texts))
        )
        passed = [text for text, it in zip(texts, results.values(), strict=True) if it.passed]
        assert passed == equal, (value, results)


async def test_the_rows_that_differ_are_those_of_two_multisets(new_desk):
    rng = random.Random(19)
    sides = [
        [
            [(rng.choice("ab"), rng.choice(["1", None])) for _ in range(rng.randrange(5))]
            for _ in "ge"
        ]
        for _ in range(60)
    ]
    tests = {
        f"t{n}": {
            "stage": "q",
            "given": {"s": [{"a": a, "b": b} for a, b in given]},
            "expect": [{"a": a, "b": b} for a, b in expected],
        }
        for n, (given, expected) in enumerate(sides)
    }
    results = await new_desk.results(
        "sources: {s: {file: s.csv, columns: {a: text, b: int}}}\n"
        f"queries: {{q: {{sql: table s}}}}\ntests: {json.dumps(tests)}"
    )
    for (given, expected), result in zip(sides, results.values(), strict=True):
        missing = Counter(row for it in result.differences for row in it.missing)
        unexpected = Counter(row for it in result.differences for row in it.unexpected)
        assert missing == Counter(expected) - Counter(given)
        assert unexpected == Counter(given) - Counter(expected)
        assert result.passed == (Counter(given) == Counter(expected))


@pytest.mark.parametrize(
    ("sql", "is_ordered"),
    [
        ("select n from generate_series(1, 2) n order by n", True),
        ("(select 2 as n union select 1 order by 1)", True),
        ("select n from generate_series(1, 2) n order by n using <", True),
        ("select * from (select n from generate_series(1, 2) n order by n) it", False),
        ("select rank() over (order by n) as n from generate_series(1, 2) n -- order by", False),
    ],
)
async def test_order_counts_only_under_the_results_own_order_by(new_desk, sql, is_ordered):
    yaml = project(sql, "[{n: 1}, {n: 2}]", "[{n: 2}, {n: 1}]").replace("{sql", "{inputs: [], sql")
    assert [*await new_desk.failures(yaml)] == ["t1"] * is_ordered


async def test_expect_may_leave_columns_out_but_not_add_any(new_desk):
    expected = "[{a: 1}]", "[{}]", "[]", "[{a: 1, c: null}]", "[{}, {}]"
    assert await new_desk.failures(project("select 1 as a, 2 as b", *expected)) == {
        "t2": [([], [("1", "2")])],
        "t3": "shop/rerail.yaml:8: The result has no column c. It has a, b.",
        "t4": [([()], [])],
    }


async def test_the_sql_outputs_of_an_analysis(new_desk):
    failures = await new_desk.failures("""
        stores: {small: , big: }
        queries: {ns: {sql: select 1 as n}}
        analyses:
          split: {outputs: {small: select n from ns where n < 9, big: select n from ns where n > 9}}
        tests:
          right: {stage: split, given: {ns: [{n: 1}]}, expect: {small: [{n: 1}], big: []}}
          wrong: {stage: split, given: {ns: [{n: 10}]}, expect: {big: [{n: 11}]}}
    """)
    assert failures == {"wrong": [([("11",)], [("10",)])]}


async def test_a_python_analysis_runs_its_local_code(new_desk):
    new_desk.shop.write(
        "jobs.py",
        "def score(ctx):\n"
        "    print('limit', ctx.params['over'])\n"
        "    rows = ctx.inputs['ns'].read_all().to_pylist()\n"
        "    return {'big': [it for it in rows if it['n'] > int(ctx.params['over'])]}\n",
    )
    results = await new_desk.results("""
        stores: {big: }
        queries: {ns: {sql: select 1 as n}}
        analyses: {score: {python: "jobs:score", inputs: [ns], outputs: [big]}}
        tests:
          some: {stage: score, params: {over: 5}, given: {ns: [{n: 1}, {n: 6}]}, expect: [{n: 6}]}
          none: {stage: score, params: {over: 5}, given: {ns: []}, expect: []}
          wrong: {stage: score, params: {over: 7}, given: {ns: [{n: 6}]}, expect: [{n: 6}]}
          raises: {stage: score, given: {ns: []}, expect: []}
    """)
    assert [it.passed for it in results.values()] == [True, True, False, False]
    assert results["wrong"].differences[0].missing == (("6",),)
    assert results["wrong"].printed == ("limit 7",)
    assert "KeyError: 'over'" in results["raises"].error


async def test_a_column_that_is_left_out_is_still_computed(new_desk):
    failures = await new_desk.failures("""
        queries: {q: {sql: "select n, 1 / n as share from generate_series(0, 0) n"}}
        tests: {t: {stage: q, expect: [{n: 0}]}}
    """)
    assert "division by zero" in failures["t"]
