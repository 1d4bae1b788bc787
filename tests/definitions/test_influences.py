import pytest

from rerail.definitions.loader import load_catalog


@pytest.fixture
def select(project):
    def load(rest):
        folder = project("queries: {q: {inputs: []}}", files={"queries/q.sql": f"select {rest}"})
        return load_catalog([folder]).stages["shop.q"].sql

    return load


@pytest.mark.parametrize(
    "text",
    [
        *("NOW()", "pg_catalog.now()", "current_date", "localtimestamp(0)", "clock_timestamp()"),
        *("'now'::text::date", "E'now'::date", "'[2020-01-01,now)'::tstzrange", "enum_range(x)"),
        *("'{now}'::date[]", "timestamptz 'today UTC'", "1 where day > '10:00 today'"),
        *("age(born)", "date 'today'", "'Now'::timestamptz", "1 where day > 'yesterday'"),
        *("random()", "gen_random_uuid()", "nextval('s')", "1 order by 1 using >"),
    ],
)
def test_what_reads_the_clock(select, text):
    assert select(text).reads_clock


@pytest.mark.parametrize(
    "text",
    ["age(a, b)", "now, random", "'today' as label", "'now'::text", '"current_date"', "1 -- now()"],
)
def test_what_only_looks_like_the_clock(select, text):
    assert not select(text).reads_clock


@pytest.mark.parametrize(
    ("text", "params"),
    [
        ("param", ()),
        ("PARAM('start')::date, param('end'), param('start')", ("end", "start")),
        ("param('a' || b)", None),
        ("1 order by 1 using >", None),
    ],
)
def test_parameters(select, text, params):
    assert select(text).params == params
