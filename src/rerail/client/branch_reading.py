"""Reads tables as a branch has them."""

from rerail.client.rebinding import with_tables
from rerail.ledger import branches, executions
from rerail.ledger.versions import stored_catalog
from rerail.postgres import Session
from rerail.schemas.addresses import Addresses
from rerail.schemas.records import Dataset
from rerail.storage import past, surveys


async def in_branch(session: Session, sql: str, branch: str) -> str:
    """The SELECT to run in this session in its place."""
    catalog = await stored_catalog(session, await branches.require(session, branch))
    now, _ = await executions.active_ids(session)
    present = await past.moment_at(session, now)
    await past.hide_the_present(session)

    async def named(name: str) -> Dataset | None:
        emptied = None
        for it in (catalog, catalog.without_branch) if name in catalog.writers else ():
            survey = await surveys.survey(session, Addresses(it), (), [name])
            if found := survey.input(name):
                return await over_named(found)
            emptied = survey.datasets.get(survey.addresses.of(name).key)
        # Once its first run is undone, a table stays in production, empty, for the views on it.
        is_shown = emptied and emptied.has_view and not emptied.branch
        return (
            emptied.as_stored.model_copy(update={"built": True}) if emptied and is_shown else None
        )

    async def over_named(view: Dataset) -> Dataset:
        """In place of an input that is not built, a view reads what that name means here."""
        behind = []
        for it in view.behind:
            found = await (over_named(it) if it.built else named(catalog.name_of(it.definition_id)))
            behind.append((found or it).model_copy(update={"scope": it.scope}))
        return view.model_copy(update={"behind": tuple(behind)})

    async def table_for(view: str) -> Dataset | None:
        name = catalog.published_elsewhere.get(view, view)
        if found := await named(name):
            return found
        published = await past.table_at(session, view, present)
        if published and not published.scope and name not in catalog.writers:
            # By id, since the branch may have renamed a table that a user's view reads.
            return await named(catalog.name_of(published.definition_id)) or published
        return published

    return await with_tables(session, sql, table_for, "a branch")
