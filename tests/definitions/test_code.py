import pytest

from rerail.definitions.discovery import is_current
from rerail.definitions.loader import load_catalog

ANALYSIS = "stores: {s: }\nanalyses: {a: {python: 'jobs:score', outputs: s}}"
NEEDED = {
    "jobs.py": "import json, tools.maths\ndef score(ctx):\n    from rules.eu import vat\n",
    "tools/maths.py": "from . import tables",
    "tools/tables.py": "import jobs",
    "rules/__init__.py": "",
    "rules/eu/__init__.py": "from ..rates import *",
    "rules/eu/vat.py": "raise SystemExit('never run')",
    "rules/rates/__init__.py": "__all__ = ['low']",
    "rules/rates/low.py": "",
}
KEPT = {"other.py": "", "plugins/__init__.py": "", "plugins/late.py": ""}
IGNORED = {"venv/lib/big.py": "", ".venv/big.py": "", "data/fix.py": "", "one-off.py": ""}


@pytest.fixture
def folder(project):
    return project(ANALYSIS, files=NEEDED | KEPT | IGNORED)


def load(folder):
    return load_catalog([folder]).projects["shop"]


def test_a_project_holds_the_files_that_its_hooks_can_import(folder):
    assert load(folder).code == NEEDED | KEPT


def test_a_project_without_hooks_holds_no_code(project):
    folder = project(files={"jobs.py": ""})
    shop = load(folder)
    (folder / "jobs.py").write_text("changed = True")
    assert shop.code == {}
    assert is_current(shop)


def test_an_undo_hook_may_be_in_a_folder_of_its_own(project):
    body = "processes: {p: {tasks: {t: {python: 'do.it:f', undo: 'undo.it:f'}}}}"
    files = {"do/it.py": "", "undo/it.py": ""}
    assert load(project(body, files=files)).code == files


@pytest.mark.parametrize("file", [*NEEDED, *KEPT, *IGNORED, "new.py", "tools/new.py"])
def test_what_a_change_to_a_python_file_affects(folder, file):
    before = load(folder)
    assert is_current(before)
    with (folder / file).open("a") as text:
        text.write("\nchanged = True\n")
    assert is_current(before) == (file in IGNORED)
    after = load(folder)
    is_same = after.stages["shop.a"].contracts == before.stages["shop.a"].contracts
    assert is_same == (file not in NEEDED)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["def score(:", "def other(ctx): ...", "\0", "'\\d'", "-" * 9999])
def test_a_fault_in_a_hook_is_left_for_its_step_to_report(project, text):
    assert load(project(ANALYSIS, files={"jobs.py": text})).code == {"jobs.py": text}


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"\n# caf\xe9", "2: Not UTF-8"), (b"#" * 21 * 2**20, "1: Definitions are limited to 20 MB")],
    ids=["encoding", "size"],
)
def test_a_python_file_that_cannot_be_kept(project, problems, content, words):
    [problem] = problems(project(ANALYSIS, files={"jobs.py": content}))
    assert problem.startswith(f"shop/jobs.py:{words}")


def test_a_project_lists_its_variables(project):
    body = "sources: {a: {file: '${DIR}/${NAME}.csv'}, b: {file: '${DIR}/b.csv'}}"
    assert load(project(body)).variables == ("DIR", "NAME")


def test_any_module_counts_where_one_is_imported_by_its_name(folder):
    (folder / "tools/tables.py").write_text("from importlib import import_module")
    before = load(folder).stages["shop.a"].contracts
    (folder / "plugins/late.py").write_text("changed = True")
    assert load(folder).stages["shop.a"].contracts != before
