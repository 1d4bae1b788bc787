import subprocess
import sys

import pytest

from rerail.definitions.discovery import digest, find_projects, is_current
from rerail.definitions.loader import load_catalog


def test_projects_are_found_in_and_just_below_a_folder(project, tmp_path):
    shop, finance = project(), project(name="finance")
    project(folder="deep/down")
    project(folder=".hidden")
    assert find_projects([tmp_path, shop, tmp_path / "missing"]) == [finance, shop]
    assert find_projects([shop / "rerail.yaml"]) == []


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("rerail.yaml", True),
        ("queries/b.sql", True),
        ("queries/new.sql", True),
        ("sql/a.sql", True),
        ("sql/unused.sql", False),
        ("queries/.#b.sql", False),
        ("orders.csv", False),
    ],
)
def test_only_definition_files_make_a_project_out_of_date(project, file, matters):
    files = {"sql/a.sql": "select 1", "queries/b.sql": "select 2"}
    folder = project("queries: {a: {sql: sql/a.sql}}", files=files)
    shop = load_catalog([folder]).projects["shop"]
    assert shop.digest == digest(folder, ["sql/a.sql"])
    (folder / file).write_text("select 3")
    assert is_current(shop) != matters


def test_a_project_whose_file_is_gone_is_not_current(project):
    folder = project()
    shop = load_catalog([folder]).projects["shop"]
    (folder / "rerail.yaml").unlink()
    assert not is_current(shop)


def test_discovery_imports_no_parser():
    code = "import sys, rerail.definitions.discovery; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"yaml", "sqlglot", "pydantic"}.intersection(modules)
