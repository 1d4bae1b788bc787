"""The words of SQL that dbt has rendered.

A render cannot wait for a syntax tree, and a parser would know less than PostgreSQL does.
"""

import re
import string
from collections.abc import Iterator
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
FOLD = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # and no other letters


class Token(NamedTuple):
    kind: str  # string, word, name or other. A name is quoted, or has several parts
    text: str  # of a word, in lower case
    start: int
    end: int
    parts: tuple[str, ...] = ()  # of a word or a name

    @property
    def keyword(self) -> str:
        return self.text if self.kind in ("word", "other") else ""


def tokenize(sql: str) -> list[Token]:
    """Without comments. The parts of `a.b.c` make one token."""
    tokens: list[Token] = []
    for kind, text, start, end in _pieces(sql):
        if kind not in ("word", "quoted"):
            tokens.append(Token(kind, text, start, end))
            continue
        part = text.translate(FOLD) if kind == "word" else text[1:-1].replace('""', '"')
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
