import pytest

from rerail.definitions.loader import load_catalog


def test_scalars_mean_what_they_say(project):
    folder = project("""
        sources:
          no:
            file: ${DATA}/a.csv
            header: [no, on, 2027-01-01, 007, 1:30, 1.10]
            nulls: [NULL, ~, -999, ""]
            columns: {2027: int, true: text}
            skip_rows: 010
            trim: true
            keep_size: null
    """)
    source = load_catalog([folder]).stages["shop.no"].definition
    assert source.file == "${DATA}/a.csv"
    assert source.header == ("no", "on", "2027-01-01", "007", "1:30", "1.10")
    assert source.nulls == ("NULL", "~", "-999", "")
    assert source.columns == {"2027": "int", "true": "text"}
    assert (source.skip_rows, source.trim, source.keep_size) == (10, True, None)
    assert type(source.file) is str


def test_anchors_and_merge_keys(project):
    folder = project("""
        sources:
          a: &a {file: a.csv, table_strategy: merge, key: id}
          b: &b {file: b.csv, key: code, trim: true}
          c:
            file: c.csv
            <<: [*a, *b]
    """)
    c = load_catalog([folder]).stages["shop.c"].definition
    assert (c.file, c.table_strategy, c.key, c.trim) == ("c.csv", "merge", ("id",), True)


def test_a_file_saved_on_windows_gives_the_same_project(project):
    text = "project: shop\nqueries:\n  a:\n    sql: |\n      select 1\n      as x\n"
    plain = load_catalog([project(files={"rerail.yaml": text})])
    windows = "\ufeff" + text.replace("\n", "\r\n")
    assert load_catalog([project(files={"rerail.yaml": windows})]) == plain


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "project: NAME"),
        ("project:\xa0shop\nsources:", 2, "no-break spaces"),
        ("- a", 1, "project: NAME"),
        ("project: shop\nsources:\n\ta: 1", 3, "not tabs"),
        ("project: shop\nqueries:\n  a:\n    sql: select 'a: b'", 4, "quote text"),
        ("project: shop\nsources: {a: {file: *.csv}}", 2, "quote text"),
        ("project: shop\nsources: {a: {file: 'a}}\n\n", 4, "starts on line 2"),
        ("project: shop\nsources: &s {a: *s}", 2, "no anchor"),
        ("project: shop\nsources: {a: {file: !env X}}", 2, "Unknown tag !env"),
        ("project: shop\nsources: {<<: a}", 2, "<< takes a mapping"),
        ("project: shop\n---\nproject: other", 2, "one project"),
        ("project: shop\n\nproject: other", 3, "twice, first on line 1"),
        ("project: shop # ééééé\nkeep_for: \x00\n\n\n", 2, "control character"),
        (b"project: shop\n# K\xf6ln", 2, "Save the file as UTF-8"),
        pytest.param("project: shop\na: " + "[" * 99 + "]" * 99, 2, "limited to 50", id="deep"),
    ],
)
def test_bad_yaml_is_one_problem_at_its_line(project, problems, text, line, words):
    [problem] = problems(project(files={"rerail.yaml": text}))
    assert problem.startswith(f"shop/rerail.yaml:{line}: ")
    assert words in problem


def test_aliases_count_towards_the_size_limit(project, problems):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 30)]
    [problem] = problems(project("\n".join(["a0: &a0 x", *levels])))
    assert "limited to 20 MB" in problem


def test_sql_files_count_towards_the_size_limit(project, problems):
    [problem] = problems(project(files={"queries/a.sql": " " * 21 * 2**20}))
    assert problem.startswith("shop/queries/a.sql:1: Definitions are limited to 20 MB")
