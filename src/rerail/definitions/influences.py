"""What a SELECT's result depends on besides the tables that it names.

Calls are found among the tokens, as the tree gives many functions a name of its own.
"""

from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp
from sqlglot.tokenizer_core import Token, TokenType

from rerail.schemas.contracts import CHANGING_FUNCTIONS, CHANGING_KEYWORDS, MOVING_DATE

_STRINGS = (exp.Literal, exp.RawString, exp.ByteString, exp.UnicodeString)
_TAKES_TEXT = (exp.Select, exp.Alias, exp.DPipe, exp.Like, exp.ILike)
_QUOTED = (TokenType.STRING, TokenType.IDENTIFIER)


def reads_clock(tree: exp.Expr, tokens: list[Token]) -> bool:
    """Or anything else that differs from run to run."""
    may_be_relative = any(t.text.lower() == "age" or MOVING_DATE.match(t.text) for t in tokens)
    return (
        any(t.text.lower() in CHANGING_KEYWORDS and t.token_type not in _QUOTED for t in tokens)
        or any(CHANGING_FUNCTIONS.fullmatch(name) for name, _ in _calls(tokens))
        or (may_be_relative and any(map(_is_relative_to_today, tree.walk())))
    )


def parameters(tokens: list[Token]) -> tuple[str, ...] | None:
    """The names given to param(); None if one is computed."""
    names = set()
    for function, position in _calls(tokens):
        if function == "param":
            argument = tokens[position + 2 : position + 4]
            if [token.token_type for token in argument] != [TokenType.STRING, TokenType.R_PAREN]:
                return None
            names.add(argument[0].text)
    return tuple(sorted(names))


def calls_unknown_function(tree: exp.Expr, tokens: list[Token]) -> bool:
    """One that may be a user's. PostgreSQL's rarer ones count too."""
    calls = tree.find_all(exp.Anonymous) if functions_called(tokens) else ()
    return any(call.name.lower() != "param" for call in calls)


def functions_called(tokens: list[Token]) -> set[str]:
    return {name for name, _ in _calls(tokens)}


def _calls(tokens: list[Token]) -> Iterator[tuple[str, int]]:
    for position, (name, following) in enumerate(pairwise(tokens)):
        if following.token_type == TokenType.L_PAREN:
            yield name.text.lower(), position


def _is_relative_to_today(node: exp.Expr) -> bool:
    if isinstance(node, exp.Anonymous):
        return node.name.lower() == "age" and len(node.expressions) == 1
    if not isinstance(node, _STRINGS) or not MOVING_DATE.match(node.name):
        return False
    # PostgreSQL types a literal by what it meets, so it counts unless it is plainly text.
    is_text = False
    while isinstance(node.parent, exp.Cast | exp.Paren):
        node = node.parent
        if isinstance(node, exp.Cast) and not (
            is_text := node.to.is_type(*exp.DataType.TEXT_TYPES)
        ):
            return True
    return not (is_text or isinstance(node.parent, _TAKES_TEXT))
