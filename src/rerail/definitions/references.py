"""The names of tables in a SELECT, found by PostgreSQL's rules of scope and case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sqlglot import exp
from sqlglot.tokenizer_core import Token, TokenType

from rerail.schemas.sql_tokens import FOLD

# Functions that are called without parentheses, in a FROM clause too.
_BARE_FUNCTIONS = frozenset(
    {"current_catalog", "current_date", "current_role", "current_schema", "current_time"}
    | {"current_timestamp", "current_user", "localtime", "localtimestamp", "session_user", "user"}
)

# By the id of a table's node: its name as written, or the WITH query that the name means.
Meanings = dict[int, str | exp.CTE]


@dataclass(eq=False)
class Scope:
    """The FROM clause of one SELECT."""

    outer: "Scope | None" = None
    # By the name that columns use. None stands for an alias, or for a name from a WITH clause.
    items: dict[str, list["Reference | None"]] = field(default_factory=dict)

    def lookup(self, name: str) -> Iterator[list["Reference | None"]]:
        """What a name could mean here, from the nearest clause outwards."""
        scope: Scope | None = self
        while scope:
            if name in scope.items:
                yield scope.items[name]
            scope = scope.outer


@dataclass(eq=False)
class Reference:
    parts: tuple[str, ...]
    start: int
    end: int
    scope: Scope
    needs_alias: bool = False  # if it is renamed: it has none, and the syntax allows one

    @property
    def name(self) -> str:
        return self.parts[-1]


@dataclass
class References:
    tables: list[Reference] = field(default_factory=list)  # in the order of the text
    qualifiers: list[Reference] = field(default_factory=list)  # `a.b` of the column `a.b.c`
    identifiers: set[str] = field(default_factory=set)
    meanings: Meanings = field(default_factory=dict)

    def in_full(self, project: str) -> Meanings:
        """The meanings, with the bare names taken as this project's."""
        return {
            node: f"{project}.{it}" if isinstance(it, str) and "." not in it else it
            for node, it in self.meanings.items()
        }


def find_references(tree: exp.Expr, tokens: list[Token]) -> References:
    found = References()
    after_table = _after_table_keyword(tokens)
    pending: list[tuple[exp.Expr, Scope, dict[str, exp.CTE]]] = [(tree, Scope(), {})]
    while pending:
        node, scope, ctes = pending.pop()
        children = list(node.iter_expressions())
        for clause in (child for child in children if isinstance(child, exp.With)):
            names = [fold(cte.args["alias"].this) for cte in clause.expressions]
            found.identifiers.update(names)
            if clause.recursive:
                ctes = ctes | dict(zip(names, clause.expressions, strict=True))
            for name, cte in zip(names, clause.expressions, strict=True):
                pending.append((cte.this, scope, ctes))
                ctes = ctes | {name: cte}

        if isinstance(node, exp.Select):
            scope = Scope(scope)
        elif isinstance(node, exp.Identifier):
            found.identifiers.add(fold(node))
        elif isinstance(node, exp.TableAlias) and isinstance(node.this, exp.Identifier):
            scope.items.setdefault(fold(node.this), []).append(None)
        elif isinstance(node, exp.Column):
            if qualifier := _reference(node.parts[:-1], scope):
                found.qualifiers.append(qualifier)
        elif isinstance(node, exp.Table) and (table := _table(node, scope)):
            is_cte = len(table.parts) == 1 and table.name in ctes
            found.meanings[id(node)] = ctes[table.name] if is_cte else ".".join(table.parts)
            if not node.args.get("alias"):
                table.needs_alias = table.start not in after_table
                scope.items.setdefault(table.name, []).append(None if is_cte else table)
            if not is_cte:
                found.tables.append(table)
        # FOR UPDATE OF names items of the FROM clause, not tables.
        pending += [(c, scope, ctes) for c in children if not isinstance(c, exp.With | exp.Lock)]
    found.tables.sort(key=lambda table: table.start)
    return found


def _table(node: exp.Table, scope: Scope) -> Reference | None:
    name = node.this
    if not isinstance(name, exp.Identifier):  # a function
        return None
    if not node.db and not name.quoted and fold(name) in _BARE_FUNCTIONS:
        return None
    return _reference(node.parts, scope)


def _reference(parts: Sequence[exp.Expr], scope: Scope) -> Reference | None:
    names = [part for part in parts if isinstance(part, exp.Identifier) and "start" in part.meta]
    if not names or len(names) != len(parts):
        return None
    start, end = names[0].meta["start"], names[-1].meta["end"] + 1
    return Reference(tuple(fold(name) for name in names), start, end, scope)


def fold(identifier: exp.Identifier) -> str:
    return identifier.name if identifier.quoted else identifier.name.translate(FOLD)


def _after_table_keyword(tokens: list[Token]) -> set[int]:
    """Where the name starts in each `TABLE name`, which the tree shows as a SELECT."""
    words = [token for token in tokens if token.token_type != TokenType.ONLY]
    return {name.start for word, name in pairwise(words) if word.token_type == TokenType.TABLE}
