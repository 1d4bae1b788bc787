"""Follows a page as its reader would: saves the files, types the commands, compares the output."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

_TIME = re.compile(r"\b[\d.,]+ (ms|s)\b|\b\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\b")
# What a command says while it waits for seconds.
_SLOW = re.compile(r"^( +running|Execution \d+ has not started a step) .*\n", re.MULTILINE)
_MATCHING = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Shell:
    def __init__(self, folder, **variables):
        self.folder = folder
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self._environment = {**os.environ, **variables, "PATH": path, "LC_ALL": "C.UTF-8"}

    def run(self, command):
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return ""
        return subprocess.run(
            ["bash", "-c", command],
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ).stdout

    def follow(self, block):
        if block.saved_as:
            (self.folder / block.saved_as).parent.mkdir(exist_ok=True)
            (self.folder / block.saved_as).write_text(block.text)
            return
        assert block.language == "console", block
        for command, shown in exchanges(block.text):
            printed = self.run(command)
            expected, got = (_TIME.sub("TIME", _SLOW.sub("", it)) for it in (shown, printed))
            is_same = doctest.OutputChecker().check_output(expected, got, _MATCHING)
            assert is_same, f"{block}: {command}\n{printed}"


def exchanges(console):
    """Each command, and the output that is shown for it. `...` stands for anything."""
    for part in re.split(r"^\$ ", console.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, shown = part.partition("\n")
        yield command, shown
