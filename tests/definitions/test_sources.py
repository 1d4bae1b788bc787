import pytest

from rerail.definitions.loader import load_catalog

CRM = "postgres: '${CRM}', table: t"
MERGE = "table_strategy: merge, key: id"


@pytest.fixture
def source(project):
    def load(settings, files=None):
        return load_catalog([project(f"sources: {{s: {{{settings}}}}}", files=files)])

    return load


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("shared: true", "needs one of the keys file, postgres, database, python and dlt"),
        ("file: a.csv, python: 'a:b'", "has both file and python"),
        (f"{CRM}, delimiter: ;", "delimiter, which is only for a file source"),
        ("file: a.csv, cursor: t", "cursor, which is only for a postgres or database source"),
        ("database: '${APP}'", "needs the key table or sql"),
        (f"{CRM}, database: '${{APP}}'", "has both postgres and database"),
        ("database: '${APP}', table: t, allow_row_security: true", "only for a postgres source"),
        (f"database: '${{APP}}', table: t, {MERGE}, cursor: t", "a cursor but no lookback"),
        ("database: 'postgresql://db/crm', table: t", "Use the key postgres"),
        ("database: 'mssql+pyodbc://${HOST}/crm', table: t", "with a dlt source"),
        ("database: app.db, table: t", "such as mysql://"),
        ("database: 'mysql://ann:hunter2@db/crm', table: t", "has a password in its URL"),
        ("postgres: '${CRM}'", "needs the key table or sql"),
        ("postgres: '${CRM}', tabel: t", "Did you mean table?"),
        (f"{CRM}, sql: select 1", "both table and sql"),
        ("postgres: '${CRM}', sql: delete from t", "must be a SELECT"),
        ("postgres: '${CRM}', sql: gone.sql", "Cannot read gone.sql"),
        (f"{CRM}, cursor: t, table_strategy: append", "a cursor but no key"),
        (f"{CRM}, cursor: t, key: id", "needs `table_strategy: merge`, `append` or `scd2`"),
        (f"{CRM}, lookback: 0", "lookback but no cursor"),
        (f"{CRM}, {MERGE}, exclude_columns: id", "which its key needs"),
        (f"{CRM}, {MERGE}, cursor: t, exclude_columns: [a, t]", "which its cursor needs"),
        (f"{CRM}, {MERGE}, latest_by: t, exclude_columns: t", "which its latest_by needs"),
        ("file: a.csv, deleted_when: gone", "needs `table_strategy: merge`"),
        ("file: a.csv, delete_missing: true", "needs `table_strategy: merge`"),
        (f"python: 'a:b', {MERGE}, delete_missing: true", "Use deleted_when"),
        ("file: a.csv, indexes: [[]]", "each item of indexes must not be empty"),
    ],
)
def test_settings_that_do_not_go_together(project, problems, settings, words):
    [problem] = problems(project(f"sources: {{s: {{{settings}}}}}"))
    assert words in problem


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:hunter2@db/crm",
        "postgresql://${USER}:hunter2/x@db/crm",
        "postgresql://ann:${FILE}hunter2@db/crm",
        "postgresql://db/crm?sslmode=require&password=hunter2",
        "host=db password = hunter2",
    ],
)
def test_a_password_is_refused_and_not_shown(project, problems, url):
    [problem] = problems(project(f"sources: {{s: {{postgres: '{url}', table: t}}}}"))
    assert "write ${NAME}" in problem
    assert "hunter2" not in problem


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann@db:5432/crm",
        "postgresql://ann:${PASSWORD}@db:5432/crm",
        "postgresql://db:5432/crm?user=ann@example.com&password=${PASSWORD}",
    ],
)
def test_a_url_without_a_password_is_kept(source, url):
    assert source(f"postgres: '{url}', table: t").stages["shop.s"].definition.postgres == url


def test_the_sql_of_another_server_is_read_but_not_bound(source):
    def stage(text):
        return source("postgres: '${CRM}', sql: crm.sql", {"crm.sql": text}).stages["shop.s"]

    people = stage("select * from people;\n")
    assert (people.definition.sql, people.inputs) == ("select * from people", {})
    assert people.contracts != stage("select id from people").contracts


def test_a_python_source_includes_its_code(source):
    one, two = (source("python: 'jobs:f'", {"jobs.py": f"rate = {n}"}) for n in (1, 2))
    assert one.projects["shop"].code == {"jobs.py": "rate = 1"}
    assert one.stages["shop.s"].contracts != two.stages["shop.s"].contracts


def test_the_ending_of_an_export(project, problems):
    body = "sources: {s: {file: s.csv}}\nexports: {e: {input: s, file: '%s'}}"
    for name in ("a.CSV", "{end:%Y}.ndjson.gz", "a.parquet", "a.xlsx"):
        assert load_catalog([project(body % name)]).stages["shop.e"].definition.file == name
    assert "Did you mean .xlsx?" in problems(project(body % "a.xls"))[0]
    assert "whose name ends in" in problems(project(body % "a.parquet.gz"))[0]


@pytest.mark.parametrize(
    "url",
    [
        "ftp://me:%s@host/a.csv",
        "https://%s@host/a.csv",
        "https://host/a.csv?pwd=%s",
        "https://host/a.csv?sort_key=id&X-Amz-Signature=%s",
    ],
)
def test_a_secret_in_the_url_of_a_file_is_refused(project, problems, url):
    body = f"sources: {{s: {{file: '{url}'}}}}"
    [problem] = problems(project(body % ("hunter2" * 3)))
    assert "definitions are stored" in problem
    assert "hunter2" not in problem
    assert load_catalog([project(body % "${THE_SECRET_OF_THIS_HOST}")]).stages
