"""Removing or retyping a view's column, which takes dropping all that is built on it."""

from collections.abc import Mapping, Sequence

import asyncpg

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.storage import selecting_views, user_views
from rerail.storage.views import view_name

# A new view gets the role's default privileges, which the old one may not have had.
_DEFAULT_GRANTS = """
select distinct format('revoke all on %s from %s', $1::text,
                       case grantee when 0 then 'public' else grantee::regrole::text end)
from pg_class, aclexplode(relacl) where oid = $1::text::regclass and grantee <> relowner
"""


class ViewInTheWayError(StepError):
    """Something of a user's keeps a table's columns from changing."""


async def recreate(session: Session, wanted: Mapping[str, tuple[str, Sequence[str]]]) -> None:
    """Give published views new SELECTs and columns, and bring back all that stood on them."""
    selects = {view_name(name): select for name, (select, _) in wanted.items()}
    family = await user_views.lock_family(
        session, {view_name(name): columns for name, (_, columns) in wanted.items()}
    )
    tables = dict(zip(selects, wanted, strict=True))
    view = family[0]
    stages = await selecting_views.among(session, [it["name"] for it in family if it["body"]])

    def in_the_way(reason: str) -> ViewInTheWayError:
        return ViewInTheWayError(f"Cannot change the columns of {tables[view['root']]}: {reason}")

    for view in family:
        if not view["is_plain"]:
            raise in_the_way(f"the materialized view {view['name']} reads it. Drop that first.")
        if not view["is_ours"]:
            raise in_the_way(
                f"the view {view['name']} reads it, and Rerail's role may not recreate that. "
                "Drop the view first, or make Rerail's role a member of its owner."
            )
    try:
        for view in reversed(family):
            await session.execute(f"drop view {view['name']}")
        for view in family:
            body = view["body"] or selects[view["root"]]
            if stage := stages.get(view["name"]):  # it lets go of the columns that it does not use
                body = await selecting_views.definition(session, stage, stage.layout)
            await session.execute(f"create view {view['name']}{view['options']} as {body}")
            if view["body"] and not stage:
                await user_views.remember(session, view["name"], body)
            revokes = [row[0] for row in await session.select(_DEFAULT_GRANTS, view["name"])]
            for statement in (*revokes, *view["ownership"], *view["extras"]):
                await session.execute(statement)
    except asyncpg.DependentObjectsStillExistError as error:
        raise in_the_way(f"{error.detail}. Drop that first.") from None
    except asyncpg.SyntaxOrAccessError as error:
        fix = (
            "Run the two together, or drop it"
            if view["name"] in stages
            else "Change or drop it first"
        )
        raise in_the_way(f"the view {view['name']} would break ({error.message}). {fix}.") from None
