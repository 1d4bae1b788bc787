"""Which names in rendered SQL are tables, and which line of a model a place in it comes from."""

import pytest

from rerail.schemas.selects import Place
from rerail.workers.dbt.binding import bind

PLACE = Place(file="m.sql", line=1)


def bound(text, files=()):
    return bind(text, PLACE, {"s.t": "shop.t"}, "db", files)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('select t.id from "db"."s"."t"', 'select t.id from "s.t" as "t"'),
        ("select * from S . T x;", 'select * from "s.t" x'),
        ("table db.s.t", 'table "s.t"'),
        ("select db.s.t.id, s.t.* from s.t", 'select "t"."id", "t".* from "s.t" as "t"'),
        (
            "select 1 from (s.t join s.t b on true)",
            'select 1 from ("s.t" as "t" join "s.t" b on true)',
        ),
        (
            "select values from f(1) a, s.t limit 1",
            'select values from f(1) a, "s.t" as "t" limit 1',
        ),
        ("select * from db.raw.u", 'select * from "raw"."u"'),
        ("select 'from s.t', $x$ from s.t $x$, E'\\' from s.t' -- from s.t", None),
        ("select 1 /* /* */ from s.t */", None),
        (
            "select s.t, extract(day from s.t), 1 is distinct from s.t from f() s order by 1, s.t",
            None,
        ),
        ('select * from "S".t', None),
    ],
)
def test_only_tables_are_replaced(text, expected):
    assert bound(text).edited_text == (expected or text)


@pytest.mark.parametrize(
    ("text", "reads_unmanaged"),
    [
        ("with a as (table s.t), b (id) as materialized (table a) select * from a, b", False),
        ("with recursive a as (select 1 union select * from a) table a", False),
        ("select * from s.t, lateral (values (1), (2)) v, unnest(x) with ordinality u", False),
        ("with a as (select * from a) table a", True),
        ("select * from (with a as (select 1) table a) it, a", True),
        ("select (select 1 from raw.u)", True),
    ],
)
def test_a_table_outside_is_noticed(text, reads_unmanaged):
    assert bound(text).reads_unmanaged == reads_unmanaged


def test_the_clock_is_noticed():
    assert all(
        bound(f"select {it}").reads_clock for it in ("NOW ()", "current_date", "date 'today'")
    )
    assert not bound("select now, 'snow' -- current_date").reads_clock


def test_a_rendered_line_is_traced_to_its_template():
    model = "\n{% for n in ns %}\n  a{{ n }},\n  same,\n{% endfor %}\n{{ long() }}\nfrom last"
    files = [("inner.sql", "select\n  inside"), ("m.sql", model)]
    sql = bound("with c as (\nselect\ninside\n)\na1,\nsame,\na2,\nsame,\nx\nyyy\nfrom last", files)
    places = {it: str(sql.place_at(sql.text.rindex(it))) for it in ("inside", "a1", "same", "last")}
    assert places == {
        "inside": "inner.sql:2",
        "a1": "m.sql:3",
        "same": "m.sql:4",
        "last": "m.sql:7",
    }
    assert str(sql.place_at(sql.text.index("yyy"))) == "m.sql:6"
