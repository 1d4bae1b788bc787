"""The words of rendered SQL, and the names of tables among them.

A render cannot wait for a syntax tree, and a parser would know less than PostgreSQL does.
"""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment> --[^\n\r]* | /\* )
      | (?P<string> [eE]'(?:[^'\\]|\\.|'')*' | '(?:[^']|'')*'
          | (?P<tag>\$(?:[^\W\d]\w*)?\$) .*? (?P=tag) )
      | (?P<quoted> "(?:[^"]|"")*" )
      | (?P<word> (?:[a-zA-Z_]|[^\0-\x7f]) (?:[\w$]|[^\0-\x7f])* )
      | (?P<other> \d+ | \S )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_FOLD = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # and no other letters
_AFTER_FROM = frozenset(
    {"where", "group", "having", "window", "order", "limit", "offset", "fetch", "for", "returning"}
    | {"union", "intersect", "except", "select"}
)
NO_ALIAS = _AFTER_FROM | frozenset(
    {"join", "inner", "left", "right", "full", "cross", "natural", "on", "using", "tablesample"}
)


class Token(NamedTuple):
    kind: str  # string, word, name or other. A name is quoted, or has several parts
    text: str  # of a word, in lower case
    start: int
    end: int
    parts: tuple[str, ...] = ()  # of a word or a name

    @property
    def keyword(self) -> str:
        return self.text if self.kind in ("word", "other") else ""


class TableName(NamedTuple):
    token: Token
    needs_alias: bool  # if it is renamed: it has none, and the syntax allows one


def tokenize(sql: str) -> list[Token]:
    """Without comments. The parts of `a.b.c` make one token."""
    tokens: list[Token] = []
    for kind, text, start, end in _pieces(sql):
        if kind not in ("word", "quoted"):
            tokens.append(Token(kind, text, start, end))
            continue
        part = text.translate(_FOLD) if kind == "word" else text[1:-1].replace('""', '"')
        if len(tokens) > 1 and tokens[-1].text == "." and (head := tokens[-2]).parts:
            tokens[-2:] = [Token("name", "", head.start, end, (*head.parts, part))]
        elif kind == "word":
            tokens.append(Token("word", part, start, end, (part,)))
        else:
            tokens.append(Token("name", "", start, end, (part,)))
    return tokens


def _pieces(sql: str) -> Iterator[tuple[str, str, int, int]]:
    position = 0
    while found := _TOKEN.search(sql, position):
        position = found.end()
        if found.lastgroup != "comment":
            yield found.lastgroup or "", found[0], found.start(), position
        elif found[0] == "/*":
            position = _end_of_comment(sql, position)


def _end_of_comment(sql: str, position: int) -> int:
    depth = 1
    for mark in _COMMENT_MARK.finditer(sql, position):
        if not (depth := depth + (1 if mark[0] == "/*" else -1)):
            return mark.end()
    return len(sql)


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
