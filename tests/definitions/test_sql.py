import pytest

from rerail.definitions.loader import load_catalog

LONG = "x" * 62
SOURCES = "sources: {a: &s {file: f, shared: true}, b: *s, rates: *s, order: *s, pg_own: *s, "
SOURCES += f"{LONG}1: *s, {LONG}2: *s}}\n"


@pytest.fixture
def folders(project):
    def write(sql, settings=""):
        shop = project(f"{SOURCES}queries: {{q: {{{settings}}}}}", files={"queries/q.sql": sql})
        return shop, project(SOURCES, "fin")

    return write


@pytest.fixture
def query(folders):
    return lambda *args: load_catalog(folders(*args)).stages["shop.q"]


def edited(sql):
    text = sql.text
    for edit in reversed(sql.edits):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


@pytest.mark.parametrize(
    ("sql", "reads"),
    [
        ("table a", "a"),
        ("(table a) union table b order by 1", "a b"),
        ("values (1), ((select 1 from a))", "a"),
        ('select * from A, "order", pg_own', "a order pg_own"),
        ("select * from a, lateral (select * from b where b.id = a.id) l", "a b"),
        ("select * from (a join b using (id)) j", "a b"),
        ("select * from only a x for share of x", "a"),
        ("select array(select 1 from b), extract(year from d) from a", "a b"),
        (
            "select * from unnest(array(table a)), pg_catalog.generate_series(1, 2), current_date",
            "a",
        ),
        ("select $$ from z; $$, $q$ $$ $q$, E'\\' from z' /* /* */ from z */ from a", "a"),
        ("select j -> 'a[', json_extract_path(j, 'a['), j @? '$.**{2 to last}' from a", "a"),
        ("with a as (select 1) select * from a", ""),
        ("with a as (select * from a) select * from a", "a"),
        ("with x as (table b), b as (table x) table b", "b"),
        ("with recursive x as (table b), b as (select 1 union table b) table x", ""),
        ('with "A" as (select 1) select * from A', "a"),
        ("(with a as (select 1) table a) union table a", "a"),
        ("with a as (select 1) (table a) union (table a)", ""),
    ],
)
def test_bare_names_are_found_and_left_alone(query, caplog, sql, reads):
    stage = query(sql)
    assert stage.sql.relations == {name: f"shop.{name}" for name in reads.split()}
    assert list(stage.inputs) == [f"shop.{name}" for name in reads.split()]
    assert (edited(stage.sql), stage.sql.reads_unmanaged, caplog.records) == (sql, False, [])


@pytest.mark.parametrize(
    ("sql", "sent"),
    [
        ("select 'é😀' from FIN.Rates", """select 'é😀' from "fin.rates" as "rates\""""),
        ('select r.x from "fin" .\n rates r', 'select r.x from "fin.rates" r'),
        ("table fin.rates", 'table "fin.rates"'),
        ("select fin.rates.x, fin.rates.* from fin.rates",
         'select "rates".x, "rates".* from "fin.rates" as "rates"'),
        ("select shop.a.x from a", 'select "a".x from a'),
        ("with a as (select 1) select from shop.a",
         'with a as (select 1) select from "shop.a" as "a"'),
        ('with "fin.a" as (select 1) table fin.a', 'with "fin.a" as (select 1) table "fin.a#1"'),
        ("select fin.a.x, shop.a.x from fin.a, a", 'select "fin.a".x, "a".x from "fin.a", a'),
        ("select public.a.x from public.a, a", 'select public.a.x from public.a, "shop.a"'),
        ("select a.x, (select fin.a.x + a.x from a) from fin.a",
         'select "fin.a".x, (select "fin.a".x + a.x from a) from "fin.a"'),
        ("select a.x from fin.a union select a.x from shop.a",
         'select a.x from "fin.a" as "a" union select a.x from "shop.a" as "a"'),
        ("select ';' ; ; -- done\n", "select ';'"),
    ],
)  # fmt: skip
def test_qualified_names_are_edited(query, sql, sent):
    assert edited(query(sql).sql) == sent


@pytest.mark.parametrize(
    "text",
    [
        "table fin.a",
        "select fin.a.*, shop.b.x from only fin.a join b on true",
        "select fin.a.x, shop.a.x, public.a.x from fin.a, a, public.a",
        "select a.x, (select fin.a.x + a.x from a) from fin.a",
        "select (select shop.a.x + a.x from fin.b a) from a",
        "with a as (select x + 1 as x from a) select * from a union all table shop.a -- end",
    ],
)
async def test_postgresql_reads_edited_sql_as_it_reads_the_original(session, query, text):
    await session.execute("create schema shop; create schema fin")
    for power, table in enumerate(["shop.a", "shop.b", "fin.a", "fin.b", "public.a"]):
        await session.execute(f"create table {table} as select {10**power} as x")
    sql = query(text).sql
    expressions = ", ".join(f'"{name}" as (table {full})' for name, full in sql.relations.items())
    rows = await session.select(f"with {expressions} select * from (\n{edited(sql)}\n) as q")
    await session.execute("set search_path = shop")
    assert rows == await session.select(text) != []


def test_long_names_stay_distinct(query):
    relations = query(f"select from fin.{LONG}1, fin.{LONG}2").sql.relations
    assert sorted(relations.values()) == [f"fin.{LONG}1", f"fin.{LONG}2"]
    assert max(map(len, relations)) == 63


@pytest.mark.parametrize("table", ["pg_class", "public.a", "db.fin.a", '"Fin".a'])
def test_other_tables_are_read_as_they_are(query, table):
    sql = query(f"select * from {table}").sql
    assert (sql.relations, sql.edits, sql.reads_unmanaged) == ({}, (), True)


@pytest.mark.parametrize(
    ("inputs", "relations"),
    [("[a, fin.b]", {"a": "shop.a", "b": "fin.b"}), ("{a: }", {"a": "shop.a"}), ("[]", {})],
)
def test_sql_beyond_the_parser_uses_its_listed_inputs(query, inputs, relations):
    sql = query("select * from a order by id using >; -- done", f"inputs: {inputs}").sql
    assert (sql.relations, sql.reads_unmanaged) == (relations, True)
    assert sql.text.endswith(">")


def test_a_listed_input_is_a_dependency_even_if_unread(query):
    assert list(query("table a", "inputs: b").inputs) == ["shop.a", "shop.b"]


@pytest.mark.parametrize(
    ("sql", "line", "words"),
    [
        ("-- nothing\n", 1, "is empty"),
        ("\ndelete from a", 2, "must be a SELECT"),
        ("select 1 -- \xa0\nfrom\xa0a", 2, "no-break space"),
        ("explain select 1", 1, "must be a SELECT"),
        ("select 1\n;select 2", 2, "one SELECT"),
        ("select *\ninto c from a", 2, "has INTO"),
        ("with d as (\ndelete from a returning *) table d", 2, "has DELETE"),
        ("select 'a\nb',\n* form a\nwhere true", 3, "`inputs`"),
        ("select 1\nfrom a where\n\n", 2, "`inputs`"),
        ("select 1,\n'open\n\n", 2, "not closed"),
        ('select *\n\nfrom "A"', 3, "Did you mean a?"),
        ('table "fin.a"', 1, "not a stage or store of shop"),
        pytest.param("select " + "(" * 2000 + "1" + ")" * 2000, 1, "`inputs`", id="deep"),
    ],
)
def test_bad_sql_is_reported_at_its_line(folders, problems, sql, line, words):
    [problem] = problems(*folders(sql))
    assert problem.startswith(f"shop/queries/q.sql:{line}: ")
    assert words in problem


@pytest.mark.parametrize("style", ["|", "|-\n", ">", ">- # note", ""])
def test_lines_of_sql_in_yaml_are_true(project, style):
    folder = project(
        f"# é\nqueries:\n  q:\n    sql: {style}\n      select 1,\n\n      2,\n      mark\n"
    )
    sql = load_catalog([folder]).stages["shop.q"].sql
    line = sql.place.line + sql.text.count("\n", 0, sql.text.index("mark"))
    assert (folder / "rerail.yaml").read_text().splitlines()[line - 1].strip() == "mark"


def test_folding_keeps_its_meaning_inside_a_string(project):
    folder = project("queries:\n  q:\n    sql: >\n      select 'a\n      b'\n")
    assert load_catalog([folder]).stages["shop.q"].sql.text == "select 'a b'"


@pytest.mark.parametrize("style", [">\n      %s", "%s", "'%s'", '"%s"', "&a %s", "!!str '%s'"])
@pytest.mark.parametrize(
    "owner", ["queries:\n  q:", "sources:\n  q:\n    database: sqlite:///a.db"]
)
def test_a_comment_may_not_swallow_folded_lines(project, problems, owner, style):
    def with_sql(sql):
        return project(f"{owner}\n    sql: {style % sql}\n")

    [problem] = problems(with_sql("select 1 -- c\n      limit 0"))
    assert "Start the SQL with `|`" in problem
    assert "shop.q" in load_catalog([with_sql("select 1\n      limit 0 -- c")]).stages
