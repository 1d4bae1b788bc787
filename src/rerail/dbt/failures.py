"""dbt's errors in parsing, each as a short message with a file and a line."""

import os
import re
from pathlib import Path
from typing import Any

from dbt_common.exceptions import env_secrets, scrub_secrets

from rerail.schemas.dbt_facts import Failure

_FILE = re.compile(r"[\w./-]+\.(?:sql|ya?ml|csv|py|md)\b")
_LINE = re.compile(r"\bline (\d+)")
_NAMED = re.compile(r"named '([^']+)'|'(\w+)' is undefined|not provided: '(\w+)'|var '(\w+)'")
_HEADING = re.compile(r"^(\w+ Error|-+$|Error reading |\d+ *\||Raw Error|Vars supplied)")
# What dbt quotes from a profile may be a password.
_PROFILE_VALUE = re.compile(r"(?<=\" invalid: ).*(?= is not )|(?<=Could not render ).*(?=: )")
_MOST_CHARACTERS = 400


def failure_of(error: Exception, packages: dict[str, Path]) -> Failure:
    """`packages` are the folders of those that have been found so far."""
    text = scrub_secrets(str(error), env_secrets())
    text = _PROFILE_VALUE.sub("a value", text)
    node: Any = getattr(error, "node", None)
    folders = [Path(), *packages.values()]
    if path := getattr(node, "original_file_path", None):
        files = [packages.get(getattr(node, "package_name", ""), Path()) / path]
    else:
        names = _FILE.findall(text.partition("are allowed only in")[0])  # which are not at fault
        files = [folder / name for name in names for folder in folders]
        files += [it for name in names if name[0] != "/" for it in Path().glob(f"*/{name}")]
    file = next((it for it in files if it.is_file()), None)
    message = _short(text) or type(error).__name__
    if file is None:
        return Failure(message=message)
    return Failure(message=message, file=os.path.relpath(file), line=_line(text, file))


def _short(text: str) -> str:
    """Without the lines that dbt quotes from a YAML file, which may hold a password."""
    text = text.partition("Vars supplied")[0]
    if "Raw Error:" in text:
        said = text.partition("Raw Error:")[2].splitlines()
        problems = [
            it.strip() for it in said if re.match(r" *(found|expected|could|did|mapping)", it)
        ]
        return f"This is not valid YAML: {', '.join(problems)}."
    lines = [it.strip() for it in re.split(r"\n\s*line \d+\n", text)[0].splitlines()]
    message = " ".join(it for it in lines if it and not _HEADING.match(it))
    return message if len(message) <= _MOST_CHARACTERS else f"{message[:_MOST_CHARACTERS]}..."


def _line(text: str, file: Path) -> int:
    source = file.read_text("utf-8", "replace")
    if said := _LINE.search(text):  # dbt counts from the first line that is not blank
        return int(said[1]) + source[: len(source) - len(source.lstrip())].count("\n")
    if named := _NAMED.search(text):
        name = named[named.lastindex or 0].rpartition(".")[2]
        if found := re.search(rf"\b{re.escape(name)}\b", source):
            return source.count("\n", 0, found.start()) + 1
    return 1
