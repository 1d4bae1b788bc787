"""Ties the names of tables in rendered SQL to the rows that a step sees."""

from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import pairwise

from rerail.postgres import quote
from rerail.schemas.contracts import CHANGING_FUNCTIONS, CHANGING_KEYWORDS, MOVING_DATE
from rerail.schemas.selects import Edit, Place, Sql
from rerail.schemas.sql_tokens import Token, tokenize
from rerail.schemas.values import MAX_NAME_BYTES
from rerail.workers.dbt.table_names import table_names

_END = Token("other", "", 0, 0)


class RenderedSql(Sql):
    """Its `place` is the start of the node's file. `reads` has the keys of what it is bound to."""

    files: tuple[tuple[str, str], ...] = ()  # the path and text of each that it was rendered from
    opening: str = ""  # its first word

    def place_at(self, offset: int) -> Place:
        """The line of a template that is most like the rendered one, among those in its place."""
        written = [
            (Place(file=file, line=number), line.strip())
            for file, text in self.files
            for number, line in enumerate(text.split("\n"), start=1)
            if line.strip()
        ]
        if not written:
            return self.place
        rendered = [line for line in map(str.strip, self.text.split("\n")) if line]
        passed = sum(bool(line.strip()) for line in self.text[:offset].split("\n")[:-1])
        index = min(passed, len(rendered) - 1)
        matcher = SequenceMatcher(None, [line for _, line in written], rendered, autojunk=False)
        how, start, end, first, _ = next(it for it in matcher.get_opcodes() if index < it[4])
        if how == "equal":
            return written[start + index - first][0]
        # A loop repeats its lines, and only one round of it can be lined up.
        same = [it for it in written if it[1] == rendered[index]]
        candidates = same or written[start:end] or written
        return max(candidates, key=lambda it: _likeness(it[1], rendered[index]))[0]


def _likeness(template: str, rendered: str) -> float:
    """A line that prints something is the likely origin of one that looks like no other."""
    return SequenceMatcher(None, template, rendered).ratio() + ("{{" in template) / 2


def bind(
    text: str,
    place: Place,
    tables: Mapping[str, str],
    database: str,
    files: Sequence[tuple[str, str]] = (),
) -> RenderedSql:
    """`tables` has a key for each `schema.identifier` that is to be bound.

    dbt's `database` is taken out of the other names, as the step's may be another.
    """
    tokens = tokenize(text)
    while tokens and tokens[-1].keyword == ";":
        text = text[: tokens.pop().start]
    expressions: dict[str, str] = {}  # their names, by key
    edits: dict[int, Edit] = {}
    unbound = []
    for token, needs_alias in table_names(tokens):
        parts = token.parts[1:] if token.parts[:-2] == (database,) else token.parts
        name = ".".join(parts)
        if "." not in parts[0] and (key := tables.get(name)):
            expression = expressions.setdefault(key, _expression(name, len(expressions)))
            alias = f" as {quote(parts[-1])}" if needs_alias else ""
            edits[token.start] = _edit(token, quote(expression) + alias)
        else:
            unbound.append(parts)
    bound = {name for name, key in tables.items() if key in expressions} if expressions else ()
    for token, following in pairwise([*tokens, _END]):
        if len(token.parts) > 1 and token.start not in edits:
            is_starred = following.keyword == "."
            if edit := shortened(token, bound, database, is_starred=is_starred):
                edits[token.start] = edit
    return RenderedSql(
        text=text,
        place=place,
        files=files,
        opening=tokens[0].keyword if tokens else "",
        relations={name: key for key, name in expressions.items()},
        edits=[edits[start] for start in sorted(edits)],
        reads=[*expressions],
        digest=sha256(text.encode(errors="replace")).hexdigest()[:16],
        reads_unmanaged=bool(unbound),
        outside=sorted({parts[-2:] for parts in unbound if parts[1:]}),
        reads_clock=_reads_clock(tokens),
    )


def _expression(name: str, number: int) -> str:
    """PostgreSQL's errors may show it."""
    cut = name.encode()[: MAX_NAME_BYTES - 8].decode(errors="ignore")
    return name if cut == name else f"{cut}#{number}"


def shortened(
    token: Token, bound: Collection[str], database: str, *, is_starred: bool
) -> Edit | None:
    """A column of a bound table goes by that table's alias, and nothing by dbt's database."""
    parts = token.parts
    table = parts if is_starred else parts[:-1]
    if table[:-2] in ((), (database,)) and ".".join(table[-2:]) in bound:
        return _edit(token, quote(*parts[len(table) - 1 :]))
    if len(parts) > 2 and parts[0] == database:
        return _edit(token, quote(*parts[1:]))
    return None


def _edit(token: Token, text: str) -> Edit:
    return Edit(start=token.start, end=token.end, text=text)


def _reads_clock(tokens: list[Token]) -> bool:
    """When in doubt it does, which costs only a rebuild."""
    for token, following in pairwise([*tokens, _END]):
        if token.keyword in CHANGING_KEYWORDS:
            return True
        if token.kind == "string" and MOVING_DATE.match(token.text.lstrip("eE")):
            return True
        is_call = token.parts and following.keyword == "("
        if is_call and (token.parts[-1] == "age" or CHANGING_FUNCTIONS.fullmatch(token.parts[-1])):
            return True
    return False
