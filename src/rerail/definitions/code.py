"""A project's Python files, and what they import. They are parsed, and never run."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import accumulate

from rerail.definitions.discovery import python_files
from rerail.definitions.files import Files

_IMPORTS_BY_NAME = re.compile(
    r"\b(?:import_module|__import__|spec_from_file_location|run_module|run_path|resolve_name)\b"
)


class Code:
    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts  # by relative path
        self._imports: dict[str, set[str]] = {}

    def imports(self, file: str) -> set[str]:
        if file not in self._imports:
            self._imports[file] = _with_packages(_imported(file, self.texts[file]))
        return self._imports[file]

    def needed_by(self, hook: str) -> dict[str, str]:
        """The hook's module and those of the project that it imports, however indirectly."""
        needed: dict[str, str] = {}
        modules = _modules_of([hook])
        while modules:
            for file in self._files_of(modules.pop()):
                if _IMPORTS_BY_NAME.search(self.texts[file]):  # which may be any of them
                    return self.texts
                if file not in needed:
                    needed[file] = self.texts[file]
                    modules |= self.imports(file)
        return needed

    def _files_of(self, module: str) -> list[str]:
        path = module.replace(".", "/")
        if path.endswith("/*"):  # the package's __all__ may name any of its modules
            return [file for file in self.texts if file.rpartition("/")[0] == path[:-2]]
        return [file for file in (f"{path}.py", f"{path}/__init__.py") if file in self.texts]


def read_code(files: Files, hooks: Iterable[str]) -> tuple[Code, set[str]]:
    """The files that hooks can need, and every module that is named on the way."""
    code, imports = Code({}), _modules_of(hooks)
    seen: set[str] = set()
    # An import may lead into a folder that has no __init__.py, and so to further files.
    while found := set(python_files(files.folder, imports)) - seen:
        seen |= found
        for file in sorted(found):
            if (text := files.text(file, files.place(file))) is not None:
                code.texts[file] = text
                imports |= code.imports(file)
    return code, imports


def _modules_of(hooks: Iterable[str]) -> set[str]:
    return _with_packages(hook.partition(":")[0] for hook in hooks)


def _with_packages(modules: Iterable[str]) -> set[str]:
    """Importing a.b runs a first."""
    return {name for module in modules for name in accumulate(module.split("."), "{}.{}".format)}


def _imported(file: str, text: str) -> Iterator[str]:
    """Each name in an import statement. That of `from a import b` is a.b, module or not."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # the step that imports it fails, with Python's own account of why
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.split("/")[: -node.level] if node.level else []
            origin = [*package, node.module] if node.module else package
            yield from (".".join([*origin, alias.name]) for alias in node.names)
