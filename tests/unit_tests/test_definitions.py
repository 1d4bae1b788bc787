"""Mistakes under `tests`, and which tests a name means."""

import pytest

from rerail.definitions.loader import load_catalog
from rerail.schemas.errors import DefinitionError, NotFoundError

STAGES = """project: shop
sources: {orders: {file: orders.csv}}
queries: {q: {sql: table orders}}
stores: {a: , b: }
analyses: {two: {outputs: {a: select 1, b: select 2}}}
tests:
  t:
"""


@pytest.mark.parametrize(
    ("test", "problem"),
    [
        ("stage: q", "7: Test t needs the key expect."),
        ("stage: q|expect:", "9: Test t expects rows: this must be a list of rows, [] for none"),
        ("stage: q|expect: {n: 1}", "9: Test t expects rows: this must be a list of rows"),
        ("stage: q|expect: [[1]]", "9: Test t expects rows: each row must be a mapping"),
        (
            "stage: q|expect: []|givne: {}",
            "10: Test t has an unknown key givne. Did you mean given?",
        ),
        ("stage: qq|expect: []", "8: Test t tests qq, which is not a query or analysis of shop."),
        ("stage: orders|expect: []", "8: Test t tests orders, which is a source, not a query"),
        ("stage: q|expect: []|given: [1]", "10: Test t: given must be a mapping"),
        (
            "stage: q|expect: []|given:|  order: []",
            "11: Test t gives order, which q does not read.",
        ),
        (
            "stage: q|expect: []|given: {orders: [], shop.orders: []}",
            "10: Test t gives shop.orders",
        ),
        ("stage: q|expect: gone.csv", "9: Test t expects rows: the project has no file gone.csv."),
        ("stage: q|expect:|- {n: 1}|- {n: 1,5}", "11: Test t expects rows: '5' has no value."),
        ("stage: q|expect:|- color: #fff", "10: Test t expects rows: 'color' has no value."),
        ("stage: q|expect: [{n: {a: 1,5}}]", "9: Test t expects rows: 'n' has no value."),
        ('stage: q|expect: [{n: "\\0"}]', "9: Test t expects rows: 'n' must not hold a NUL"),
        ("stage: q|expect: [{n: 1, n: 2}]", "9: n is given twice"),
        ("stage: q|expect: {rows: [], trim: true}", "9: Test t expects rows: rows cannot go with"),
        (
            "stage: q|expect: {rows: [], columns: {n: int}}",
            "9: Test t expects rows in the result's",
        ),
        ("stage: q|expect: []|params: {p: [1]}", "10: Test t: params.p must be text, not a list."),
        ("stage: two|expect: []", "9: Test t expects rows of no one store"),
        ("stage: two|expect: {c: []}", "9: Test t expects c, which shop.two does not write."),
    ],
)
def test_a_mistake_is_reported_at_its_line(tmp_path, test, problem):
    (tmp_path / "rerail.yaml").write_text(STAGES + "".join(f"    {it}\n" for it in test.split("|")))
    with pytest.raises(DefinitionError) as raised:
        load_catalog([tmp_path])
    (found,) = raised.value.problems
    assert found.partition("rerail.yaml:")[2].startswith(problem)


async def test_an_edit_of_a_test_is_no_change_of_its_stage(shop):
    yaml = "queries: {q: {sql: select 1 as n}}\n"
    await shop.define(yaml)
    await shop.run("q")
    applied = await shop.define(yaml + "tests: {t: {stage: q, expect: [{n: 2}]}}")
    assert [*applied.changes] == []
    assert (await shop.run("q")).steps[0].action == "skip"


async def test_a_name_means_a_test_or_the_tests_of_a_stage(new_desk):
    yaml = """
        queries: {a: {sql: select 1}, b: {sql: select 1}, c: {sql: select 1}}
        tests: {a1: &a {stage: a, expect: [{}]}, a2: *a, b1: {<<: *a, stage: b}}
    """
    for name, meant in {"a": ["a1", "a2"], "shop.b": ["b1"], "a2": ["a2"]}.items():
        assert [*await new_desk.results(yaml, name)] == meant
    for name, text in {"c": "c has no tests", "b11": "Did you mean shop.b1"}.items():
        with pytest.raises(NotFoundError, match=text):
            await new_desk.results(yaml, name)
