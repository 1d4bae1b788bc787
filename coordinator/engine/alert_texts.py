"""What an alert may say of a problem, and how it knows one again. Pure."""

import re

# From the first quotation or key's value to the last, since a value may hold quotes itself.
_FIRST_QUOTE = re.compile(r"""(?<!\w)['"]|(?<=\)) ?= ?\(""")
_LAST_QUOTE = re.compile(r"""['")][^'")]*\Z""")
_TRACEBACK = re.compile(r"Traceback \(most recent call last\):\n(?: .*\n)*([\w.]*)")


def without_values(problem: str) -> str:
    """Its first line, less what it quotes. Of a Python exception, only the type is told."""
    if traceback := _TRACEBACK.search(problem):
        problem = f"{problem[: traceback.start()].rstrip()} {traceback[1]}"
    if quoted := _FIRST_QUOTE.search(problem):
        end = _LAST_QUOTE.search(problem, quoted.end())
        problem = f"{problem[: quoted.start()].rstrip()} [...]{end[0][1:] if end else ''}"
    return problem.partition("\n")[0]


def gist(warning: str) -> str:
    """It up to its first figure, since counts and times differ from run to run."""
    return re.split(r" \d", warning, maxsplit=1)[0][:500]
