"""The names of tables among the tokens of a SELECT."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rerail.schemas.sql_tokens import Token

_AFTER_FROM = frozenset(
    {"where", "group", "having", "window", "order", "limit", "offset", "fetch", "for", "returning"}
    | {"union", "intersect", "except", "select"}
)
NO_ALIAS = _AFTER_FROM | frozenset(
    {"join", "inner", "left", "right", "full", "cross", "natural", "on", "using", "tablesample"}
)


class TableName(NamedTuple):
    token: Token
    needs_alias: bool  # if it is renamed: it has none, and the syntax allows one


@dataclass
class _Level:
    """What lies between two brackets."""

    clause: str = ""  # with, select, from, or none of them
    expressions: set[str] = field(default_factory=set)  # those of its WITH that can be read by now
    unfinished: str | None = None  # the expression that is being defined
    is_recursive: bool = False


def table_names(tokens: list[Token]) -> Iterator[TableName]:
    """Those that a SELECT reads, other than its own common table expressions."""
    levels, is_table_next = [_Level()], False
    keywords = ["(", *(token.keyword for token in tokens), ")"]
    for index, token in enumerate(tokens):
        before, word, after = keywords[index : index + 3]
        level, is_table_here, is_table_next = levels[-1], is_table_next, False
        if before == "as" and token.parts:  # a label, even if it is a keyword
            continue
        if word in ("(", "["):
            levels.append(_Level("from" if is_table_here else ""))
            is_table_next = is_table_here
        elif word in (")", "]"):
            del levels[max(1, len(levels) - 1) :]
        elif word == "with" and before in ("(", "explain"):
            level.clause, level.is_recursive = "with", after == "recursive"
        elif level.clause == "with" and before in ("with", "recursive", ",") and token.parts:
            level.unfinished = token.parts[0]
            if level.is_recursive:
                level.expressions.add(level.unfinished)
        elif word in (",", "table") or word in _AFTER_FROM or (word, after) == ("values", "("):
            if level.clause == "with" and level.unfinished:
                level.expressions.add(level.unfinished)
            level.clause = level.clause if word == "," else word
            is_table_next = level.clause in ("from", "table")
        elif word == "from" and level.clause == "select" and before != "distinct":
            level.clause, is_table_next = "from", True
        elif word == "join" or (is_table_here and word in ("only", "lateral")):
            is_table_next = True
        elif is_table_here and token.parts and after != "(" and (word, after) != ("rows", "from"):
            is_bare = len(token.parts) == 1
            if not (is_bare and any(token.parts[0] in it.expressions for it in levels)):
                following = tokens[index + 1].parts if index + 1 < len(tokens) else ()
                has_alias = bool(following) and after not in NO_ALIAS
                yield TableName(token, not has_alias and level.clause != "table")
        if word == "group" and before == "within":  # an aggregate, so the clause goes on
            level.clause = "select"
