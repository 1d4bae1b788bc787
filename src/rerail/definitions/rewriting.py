"""The fewest edits that point a SELECT's references at its inputs' common table expressions."""

from itertools import count

from rerail.definitions.references import Reference, References
from rerail.postgres import quote
from rerail.schemas.selects import Edit
from rerail.schemas.values import MAX_NAME_BYTES


def rewrite(
    references: References, stages: dict[Reference, str]
) -> tuple[dict[str, str], tuple[Edit, ...]]:
    """`Sql.relations` and `Sql.edits`, given the stage that each table stands for."""
    meant = {q: table for q in references.qualifiers if (table := meant_by(q, stages))}
    # These cannot go by their last name, which only their schema told from another's.
    renamed = {table for table in stages if _has_namesake(table, stages)}
    renamed |= {table for qualifier, table in meant.items() if _is_shadowed(table, qualifier)}

    relations: dict[str, str] = {}
    expressions: dict[str, str] = {}
    edits: dict[int, Edit] = {}

    def replace(reference: Reference, text: str) -> None:
        edits[reference.start] = Edit(start=reference.start, end=reference.end, text=text)

    for table, stage in stages.items():
        if len(table.parts) == 1 and table not in renamed:
            relations[table.name] = stage
            continue
        if stage not in expressions:
            expressions[stage] = _free_name(stage, references.identifiers, relations)
            relations[expressions[stage]] = stage
        alias = f" as {quote(table.name)}" if table.needs_alias and table not in renamed else ""
        replace(table, quote(expressions[stage]) + alias)
    for qualifier, table in meant.items():
        if table in renamed:
            replace(qualifier, quote(expressions[stages[table]]))
        elif qualifier.parts[1:]:
            replace(qualifier, quote(table.name))
    return relations, tuple(edits[start] for start in sorted(edits))


def meant_by(qualifier: Reference, stages: dict[Reference, str]) -> Reference | None:
    """The table that a column belongs to, if that is a stage with no alias."""
    for items in qualifier.scope.lookup(qualifier.name):
        if len(qualifier.parts) == 1:
            return items[0] if len(items) == 1 and items[0] in stages else None
        for item in items:
            if item in stages and qualifier.parts in (item.parts, (*stages[item].split("."),)):
                return item
    return None


def _has_namesake(table: Reference, stages: dict[Reference, str]) -> bool:
    """As in `from shop.rates, finance.rates`. A bare name yields only to what is not a stage."""
    items = table.scope.items.get(table.name, [])
    if len(items) < 2 or table not in items:
        return False
    return len(table.parts) > 1 or any(item and item not in stages for item in items)


def _is_shadowed(table: Reference, qualifier: Reference) -> bool:
    """Whether, where the column stands, the table's last name would mean a nearer one."""
    return table not in next(qualifier.scope.lookup(table.name))


def _free_name(stage: str, identifiers: set[str], relations: dict[str, str]) -> str:
    """The stage's full name, which PostgreSQL's errors will show, cut to fit and made unique."""
    suffixes = (f"#{number}" if number else "" for number in count())
    names = (stage[: MAX_NAME_BYTES - len(suffix)] + suffix for suffix in suffixes)
    return next(name for name in names if name not in identifiers and name not in relations)
