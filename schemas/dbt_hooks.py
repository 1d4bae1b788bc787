"""The statements of dbt hooks, and what is done with each. Pure."""

import re
from collections.abc import Container
from itertools import pairwise
from typing import Literal, NamedTuple, Self

from rerail.schemas.sql_tokens import tokenize

Kind = Literal[
    "needless",
    "setting",
    "own rows",  # it changes rows of the hook's own model
    "on published",  # a grant or a view, which refers to tables as their readers see them
    "outside",  # it may read Rerail's tables, and changes others
]

_FLAGS = re.IGNORECASE | re.DOTALL
_KIND_OF_TABLE = r"(?:table|view|materialized\s+view)(?:\s+if\s+(?:not\s+)?exists)?"
_WRITE = re.compile(
    r"(?:(?P<of_rows>delete\s+from|update|insert\s+into)|merge\s+into|truncate(?:\s+table)?|cluster"
    rf"|(?:alter|drop|create(?:\s+or\s+replace)?|refresh|comment\s+on)\s+{_KIND_OF_TABLE}|comment\s+on\s+column"
    r"|create\s+(?P<index>(?:unique\s+)?index)\b.*?\bon)"
    r'\s+(?:only\s+)?(?=["\w])',
    _FLAGS,
)
# Rerail begins and ends the transaction, and looks after statistics and dead rows.
_NEEDLESS = re.compile(r"(begin|commit|end|start\s+transaction|vacuum|analy[sz]e)\b", _FLAGS)
_SETTING = re.compile(r"set\s+(?:session\s+|local\s+)?", _FLAGS)
_OF_SESSION = re.compile(
    r"(rollback|abort|savepoint|release|prepare\s+transaction|discard|reset"
    r"|set\s+(session\s+|local\s+)?(role|(session_)?authorization|transaction|characteristics))\b",
    _FLAGS,
)
_ON_PUBLISHED = re.compile(r"(grant|revoke|create\s+(or\s+replace\s+)?view)\b", _FLAGS)
_BLOCK, _WITH = re.compile(r"do\b", _FLAGS), re.compile(r"with\b", _FLAGS)
_NESTED_WRITE = re.compile(r"[()]\s*(delete|update|insert|merge)\s", _FLAGS)
_BEFORE_WRITE = re.compile(r"\s*(?=(delete|update|insert|merge)\b)", _FLAGS)


class HookError(Exception):
    """Why a statement cannot be run exactly, as a clause that follows its subject."""

    @classmethod
    def changing(cls, table: str, fix: str = "Do that in the model's SQL") -> Self:
        return cls(f"changes {table}, which could not be undone. {fix}")


class Statement(NamedTuple):
    kind: Kind
    text: str
    table_at: int | None = None  # where it names the model whose rows it changes


def statements(hook: str, managed: Container[str], this: str | None = None) -> list[Statement]:
    """Tables go by `schema.identifier`. `this` is the one whose rows the hook may change."""
    return [_classified(text, managed, this) for text in _split(hook)]


def settings_in(header: str) -> list[Statement]:
    found = statements(header, ())
    if any(it.kind != "setting" for it in found):
        raise HookError("has a statement other than SET. Move that to a pre-hook")
    return found


def _split(hook: str) -> list[str]:
    """Without the comments between their tokens."""
    texts, end = [""], 0
    for token in tokenize(hook):
        gap, end = hook[end : token.start], token.end
        if gap.strip():  # two strings are joined only across a line break
            gap = "\n" if "\n" in gap else " "
        if token.keyword == ";":
            texts.append("")
        else:
            texts[-1] += gap + hook[token.start : end]
    return [text.strip() for text in texts if text.strip()]


def _classified(text: str, managed: Container[str], this: str | None) -> Statement:
    if control := _OF_SESSION.match(text):
        raise HookError(f"runs {control[0].upper()}, which would upset the step. Take that out")
    if _NEEDLESS.match(text):
        return Statement("needless", text)
    if setting := _SETTING.match(text):  # it must not outlast the step, in a shared connection
        return Statement("setting", f"set local {text[setting.end() :]}")
    harmless = Statement("on published" if _ON_PUBLISHED.match(text) else "outside", text)
    if this and _BLOCK.match(text) and '"{}"."{}"'.format(*this.split(".", 1)) in text:
        raise HookError("names its model in a DO block, which would not see this run's rows")
    if not (write := _WRITE.match(text, _main_part(text))):
        return harmless
    tables = map(".".join, pairwise(tokenize(text[write.end() :])[0].parts))
    if (table := next((it for it in tables if it in managed or it == this), None)) is None:
        return harmless
    if write["of_rows"] and table == this:
        if _NESTED_WRITE.search(text, 0, write.start()):
            raise HookError("changes its model and, in its WITH, another table. Make it two")
        return Statement("own rows", text, write.end())
    if write["index"]:
        raise HookError.changing(table, "List the index under `indexes`")
    raise HookError.changing(table)


def _main_part(text: str) -> int:
    """Where the statement goes on after its WITH, if it changes rows there."""
    depth = 0
    for token in tokenize(text) if _WITH.match(text) else ():
        depth += {"(": 1, ")": -1}.get(token.keyword, 0)
        if token.keyword == ")" and not depth and (gap := _BEFORE_WRITE.match(text, token.end)):
            return gap.end()
    return 0
