"""One SELECT: where it ends, and its syntax tree. The tree is only read, never made into SQL."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate

from sqlglot import exp
from sqlglot.dialects.postgres import Postgres
from sqlglot.errors import ParseError, TokenError
from sqlglot.tokenizer_core import Token, TokenType

SWALLOWED_LINE = "has a comment, and YAML joins the next line to it. Start the SQL with `|`"

_DIALECT = Postgres()
_OPENINGS = ("select", "with", "values", "table", "(")
_WRITES = (exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.Into)


class SqlError(Exception):
    """`lines` is how far below the first line of the SQL the problem is."""

    def __init__(self, text: str, lines: int = 0) -> None:
        super().__init__(text)
        self.lines = lines


class SwallowedLineError(SqlError):
    pass


@dataclass(frozen=True)
class Statement:
    text: str  # without its closing semicolon
    tokens: list[Token]
    tree: exp.Expr | SqlError  # or why the parser, which knows less than PostgreSQL, gave up


def parse_select(text: str) -> Statement:
    """Raises SqlError if the text is plainly something other than one SELECT."""
    tokenizer = _DIALECT.tokenizer()
    try:
        tokens = tokenizer.tokenize(text)
    except TokenError:
        after = tokenizer.tokens[-1].end + 1 if tokenizer.tokens else 0
        lines = text.count("\n", 0, len(text) - len(text[after:].lstrip()))
        unclosed = SqlError("cannot be read: a quote or a comment is not closed", lines)
        return Statement(text.rstrip().removesuffix(";"), [], unclosed)

    while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
        text = text[: tokens.pop().start]
    if not tokens:
        raise SqlError("is empty")
    if tokens[0].text.lower() not in _OPENINGS:
        raise _error(f"must be a SELECT, but starts with {tokens[0].text!r}", text, tokens[0].start)
    for token in tokens:
        if token.token_type == TokenType.SEMICOLON:
            raise _error("must be one SELECT, but goes on after a semicolon", text, token.start)
        # sqlglot takes these for spaces. PostgreSQL takes them for letters of a name.
        for neighbour in text[token.start - 1 : token.start] + text[token.end + 1 : token.end + 2]:
            if neighbour.isspace() and not neighbour.isascii():
                odd = unicodedata.name(neighbour, "control character").lower()
                raise _error(f"has a {odd}. Replace it with a plain space", text, token.start)

    tree = _parse(text, tokens)
    if not isinstance(tree, SqlError) and (write := tree.find(*_WRITES)):
        keyword = write.key.upper()
        start = next((token.start for token in tokens if token.token_type.name == keyword), 0)
        raise _error(f"must only read, but has {keyword}", text, start)
    return Statement(text.rstrip(), tokens, tree)


def line_of_brace(text: str) -> int | None:
    """How far below the first line a template starts. PostgreSQL has no use for a bare brace."""
    tokens = parse_select(text).tokens if "{" in text else ()
    for token in tokens:
        if text[token.start] == "{":
            return text.count("\n", 0, token.start)
    return None


def has_order_by(text: str) -> bool:
    """For its whole result. That of a subquery, a window or an aggregate does not count."""
    statement = parse_select(text)
    if isinstance(tree := statement.tree, SqlError):
        steps = {TokenType.L_PAREN: 1, TokenType.R_PAREN: -1}
        kinds = [token.token_type for token in statement.tokens]
        depths = accumulate(steps.get(kind, 0) for kind in kinds)
        return (TokenType.ORDER_BY, 0) in zip(kinds, depths, strict=True)
    while isinstance(tree, exp.Subquery) and not tree.args.get("order"):
        tree = tree.this
    return bool(tree.args.get("order"))


def unfold(folded: str, unfolded: str) -> str:
    """The SQL with the line breaks that YAML took out, so that errors point at the right line."""
    try:
        meant, read = ([t.text for t in _DIALECT.tokenize(sql)] for sql in (unfolded, folded))
    except TokenError:
        return unfolded
    if len(meant) > len(read) and "--" in folded:
        raise SwallowedLineError(SWALLOWED_LINE)
    return unfolded if meant == read else folded  # they differ if a string spans lines


def _parse(text: str, tokens: list[Token]) -> exp.Expr | SqlError:
    try:
        with _silenced(logging.getLogger("sqlglot")):
            [tree] = _DIALECT.parser().parse(list(tokens), text)
    except ParseError as error:
        detail = error.errors[0] if error.errors else {}
        near = re.sub(r"\s+", " ", detail.get("highlight") or tokens[-1].text)[:40]
        line = min(detail.get("line") or 1, tokens[-1].line)
        return SqlError(f"cannot be read near {near!r}", line - 1)
    except Exception:  # too deep for Python's stack, or a call that sqlglot misreads
        return SqlError("cannot be read")
    return tree or SqlError("cannot be read")


def _error(text: str, sql: str, offset: int) -> SqlError:
    return SqlError(text, sql.count("\n", 0, offset))


@contextmanager
def _silenced(logger: logging.Logger) -> Iterator[None]:
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled
