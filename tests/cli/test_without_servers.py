import os
from importlib.metadata import version

import pytest


def test_help_imports_nothing_heavy(rerail):
    rerail.env["PYTHONPROFILEIMPORTTIME"] = "1"
    result = rerail("--help")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "rollback" in result.stdout
    assert "typer" in imported
    assert not imported & {"asyncio", "asyncpg", "pydantic", "pydantic_core", "redis", "rich"}


def test_version(rerail):
    assert rerail("--version").stdout == f"rerail {version('rerail')}\n"


def test_init_writes_valid_projects_named_after_their_folders(rerail):
    for folder in ("Corner Shop", "2027", "null"):
        rerail("init", folder)
    assert rerail.json("validate")["projects"] == ["corner_shop", "null", "starter"]
    assert not (rerail.folder / ".rerail").exists()


def test_init_overwrites_nothing(rerail):
    rerail.write(".gitignore", "mine")
    rerail.write("rerail.yaml", "mine")
    assert "rerail.yaml already exists" in rerail("init", status=2).stderr
    assert rerail.files() == [".gitignore", "rerail.yaml"]

    (rerail.folder / "rerail.yaml").unlink()
    rerail("init")
    assert (rerail.folder / ".gitignore").read_text() == "mine"


def test_validate_reports_on_standard_error(rerail):
    assert "rerail init" in rerail("validate", status=2).stderr

    rerail.write("rerail.yaml", "project: shop\nsorces: {}\n")
    result = rerail("validate", "--json", status=2)
    assert result.stdout == ""
    assert "shop/rerail.yaml:2" in result.stderr


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        ("run daily --param day", "KEY=VALUE"),
        ("run daily --param a=1 --param a=2", "twice"),
        ("history --since yesterday", "2h"),
        ("history --status done", "succeeded"),
        ("show 99999999999999999999", "too large"),
    ],
)
def test_bad_usage_starts_no_server(rerail, args, complaint):
    assert complaint in rerail(*args.split(), status=2).stderr
    assert not (rerail.folder / ".rerail").exists()


def test_a_closed_pipe_is_quiet(rerail):
    reader, writer = os.pipe()
    os.close(reader)
    process = rerail.start("init", stdout=writer)
    os.close(writer)
    assert process.communicate() == (None, "")
    assert process.returncode == 0


@pytest.mark.slow
def test_a_preview_shows_types_and_rows_and_starts_no_server(rerail):
    rerail.write("rerail.yaml", "project: shop\nsources: {orders: {file: a.csv}}")
    rerail.write("a.csv", "Zip,Amount\n007,\n\x1b,2.50\n009,3\n")
    assert rerail("preview", "orders", "--limit", 2).stdout.splitlines() == [
        "zip    amount",
        "text  numeric",
        "007      NULL",
        r"\x1b     2.50",
        "",
        "2 of 3 rows in a.csv. Nothing was loaded.",
    ]
    assert rerail.json("preview", "orders")["rows"][0] == ["007", None]
    assert rerail.files() == ["a.csv", "rerail.yaml"]


def test_a_preview_runs_no_python(rerail):
    rerail.write("rerail.yaml", "project: shop\nsources: {rates: {python: 'jobs:rates'}}")
    rerail.write("jobs.py", "open('ran', 'w')\ndef rates(ctx): ...")
    assert "would run its code" in rerail("preview", "rates", status=2).stderr
    assert rerail.files() == ["jobs.py", "rerail.yaml"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("roll", ["rollback"]),
        ("rollback --ch", ["--children"]),
        ("run ", ["daily", "orders", "revenue", "revenue_file"]),
        ("plan --root shop.o", ["shop.orders"]),
    ],
)
def test_the_shell_completes_commands_options_and_names(rerail, typed, offered):
    rerail("init")
    words = {"COMP_WORDS": f"rerail {typed}", "COMP_CWORD": str(len(typed.split(" ")))}
    rerail.env |= {"_RERAIL_COMPLETE": "complete_bash", **words}
    assert rerail().stdout.split() == offered
    assert not (rerail.folder / ".rerail").exists()
