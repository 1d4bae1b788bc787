"""What each kind of check lets through."""

import pytest

from tests.checks.support import warnings

PARENTS = "select * from (values (1, 'a'), (2, 'b')) it (id, code)"
NOW = "statement_timestamp()"
FRESH = "fresh: {column: v, within: 2h}"

# A check, the values of the column v, and how it ends if they fail.
CASES = [
    ("values: {v: [no, 007]}", "('no'), ('007'), (null)", None),
    ("values: {v: [no, 007]}", "('7'), ('false'), ('no')", "for 2 rows."),
    ("values: {v: [007, 8]}", "(7)", None),
    ("values: {v: [1.50]}", "(1.5)", None),
    ("values: {v: [1.005]}", "(1.01::numeric(5, 2))", "for 1 row."),
    ("values: {v: [abc]}", "('ab'::varchar(2))", "for 1 row."),
    ("values: {v: no}", "(false)", None),
    ("values: {v: [2027-01-02]}", "(date '2027-01-02')", None),
    ("""values: {v: ["it's", 'a\\\\b']}""", "('it''s')", None),
    ("values: {v: [1], code: [b]}", "(1)", "for 1 row."),
    ("references: {v: parents.id}", "(1), (2), (null)", None),
    ("references: {v: shop.parents.id}", "(1), (3), (3)", "for 2 rows."),
    ("references: {v: parents.id}", "(null::text)", None),
    ("references: {v: parents.id}", "('1'), ('x')", "for 1 row."),
    ("references: {v: parents.id, code: parents.code}", "(1), (null)", None),
    ("references: {v: parents.id, code: parents.code}", "(2)", "for 1 row."),
    ("references: {v: NAME.code}", "('a')", None),
    ("references: {v: NAME.code}", "('a'), ('b')", "for 1 row."),
    (FRESH, f"({NOW} - interval '119m'), (null), ('-infinity')", None),
    (FRESH, f"({NOW} - interval '121m')", "recent enough."),
    (FRESH, f"({NOW} + interval '1m')", None),
    (FRESH, f"({NOW} + interval '1 year'), ('infinity')", "recent enough."),
    (FRESH, f"({NOW}::timestamp - interval '1m')", None),
    (FRESH, f"({NOW}::timestamp - interval '5h')", "recent enough."),
    (FRESH, "(current_date)", None),
    (FRESH, "(current_date - 2)", "recent enough."),
    (FRESH, "(null::date)", "recent enough."),
    (FRESH, "(current_date) limit 0", "it has no rows."),
]


@pytest.mark.parametrize("severity", ["warn", "error"])
async def test_each_kind(shop, severity):
    queries = "".join(
        f"  q{n}:\n    sql: |\n      select v, 'a' as code from (values {values}) it (v)\n"
        f"    checks: [{{{check.replace('NAME', f'q{n}')}, severity: {severity}}}]\n"
        for n, (check, values, _) in enumerate(CASES)
    )
    await shop.define(f'queries:\n  parents: {{sql: "{PARENTS}"}}\n{queries}')
    await shop.run("parents")
    for n, (check, values, ending) in enumerate(CASES):
        fails = ending and severity == "error"
        run = await shop.run(f"q{n}", expect="failed" if fails else "succeeded")
        said = [run.error.partition("\n")[0]] if fails else warnings(run)
        assert [it.endswith(ending) for it in said] == [True] * bool(ending), (check, values)
        assert (await shop.rows(f"q{n}") is None) == bool(fails)


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("values: {n: [x]}", 'invalid input syntax for type integer: "x"'),
        ("values: {m: [1]}", "`values` names m, which is not a column"),
        ("references: {n: p.idd}", "`p.idd` names idd, which is not a column. Did you mean id?"),
        ("fresh: {column: n, within: 1d}", "n is integer. Make it a date or a timestamp."),
    ],
)
async def test_a_check_that_cannot_be_made_fails_even_if_it_only_warns(shop, check, words):
    q = f"{{sql: select 1 as n, checks: [{{{check}, severity: warn}}]}}"
    await shop.define(f"queries: {{p: {{sql: select 1 as id}}, q: {q}}}")
    error = (await shop.run(roots=["p", "q"], expect="failed")).error
    assert "of shop.q cannot be made: " in error
    assert words in error
