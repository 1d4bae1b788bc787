"""Every refusal of the readers has a case, and all advice in it works when it is followed."""

import ast
import re
import shutil
import sys
import traceback
from pathlib import Path
from threading import Event

import pytest
import yaml

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.storage.scratch import Scratch
from rerail.workers import sources
from rerail.workers.sources.deliveries.selection import Selector
from rerail.workers.sources.extraction import Asked
from rerail.workers.sources.files import extract_files
from tests.sources.advice_cases import CASES

SETTING = re.compile(r"`(\w+: [^`]+)`(?! is not)")
READERS = (
    *(
        f"{package}/*.py"
        for package in ("delimited", "edges", "inference", "json", "parquet", "xlsx")
    ),
    *(
        f"{name}.py"
        for name in ("formats", "limits", "null_word", "partitions", "rejections", "text")
    ),
)
# No file is known that the bulk parser refuses and the one that finds the line accepts.
UNREACHABLE = ["from here on, {error}"]
if sys.version_info >= (3, 13):  # every codec's error then names a byte
    UNREACHABLE.append("{error}. Check `encoding`.")


async def load(folder, case, files, options):
    """The rows of a run, after that of the case's earlier file."""

    async def run(files, options, known=(), state=None):
        shutil.rmtree(folder.path / "in", ignore_errors=True)
        for name, content in files.items():
            folder.write(f"in/{name}", content)
        source, scratch = Source(file="in", **options), Scratch(folder.session, 1)
        selection = Selector(source, {}, Event()).select(folder.path, "all")
        async with folder.session.connection.transaction():
            done = await extract_files(source, selection, Asked(scratch, known, state or {}))
            return done, await folder._rows(scratch, done.columns, False)

    if case.earlier is None:
        return (await run(files, options))[1]
    earlier, _ = await run({next(iter(case.files)): case.earlier}, {})
    return (
        await run(
            files, options, earlier.columns, {"notations": earlier.state.get("notations", {})}
        )
    )[1]


async def refusal(folder, case):
    with pytest.MonkeyPatch.context() as patch:
        for name, module in [*sys.modules.items()] if case.limit else ():
            if name.startswith(sources.__name__) and hasattr(module, case.limit[0]):
                patch.setattr(module, *case.limit)
        with pytest.raises(StepError) as raised:
            await load(folder, case, case.files, case.options)
    return str(raised.value)


@pytest.fixture(autouse=True)
def _with_every_limit_imported():
    import rerail.workers.sources.xlsx.reader  # noqa: F401


@pytest.mark.parametrize("case", CASES, ids=lambda case: next(iter(case.ways)))
async def test_the_advice_works(folder, case):
    message = await refusal(folder, case)
    named = {f"`{setting}`" for setting in SETTING.findall(message)}
    assert named <= case.ways.keys(), message
    for words, way in case.ways.items():
        assert words in message
        copied = yaml.safe_load(words.strip("`")) if words in named else {}
        options = case.options | copied | way.options
        assert await load(folder, case, way.files or case.files, options) == way.rows, words


def refusing_calls():
    """Each place in the readers that words an error: its file, its lines and its code."""
    for path in (it for pattern in READERS for it in Path(sources.__file__).parent.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and re.fullmatch(
                r".*\.error|StepError|RaggedRowError", ast.unparse(node.func)
            ):
                yield str(path), range(node.lineno, node.end_lineno + 1), ast.unparse(node)


@pytest.mark.slow
async def test_every_refusal_has_a_case(folder, monkeypatch):
    reached = set()

    def note(error, *arguments):
        Exception.__init__(error, *arguments)
        reached.update(
            (it.f_code.co_filename, line) for it, line in traceback.walk_stack(sys._getframe())
        )

    monkeypatch.setattr(StepError, "__init__", note)
    for case in CASES:
        await refusal(folder, case)
    calls = list(refusing_calls())
    missed = [
        code
        for path, lines, code in calls
        if not any((path, line) in reached for line in lines)
        and not any(words in code for words in UNREACHABLE)
    ]
    assert len(calls) > 70
    assert not missed, "\n".join(missed)
