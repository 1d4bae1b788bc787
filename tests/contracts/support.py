"""What the tests of contracts share."""

import pytest

from rerail.schemas.errors import DefinitionError

ORDERS = "sources: {orders: {file: 'in/*.csv', %s}}\n"
APPEND, MERGE = "table_strategy: append", "table_strategy: merge, key: id"
TRACK = "tracks: {t: {roots: [orders]}}\n"


def deliver(shop, number, text, header="id,n"):
    """Rows are written with spaces between them."""
    return shop.write(f"in/{number}.csv", "\n".join([header, *text.split(), ""]))


async def refused(shop, yaml, **options):
    """The problems of an edit, which the dry run finds too, and of which nothing is stored."""
    version, texts = (await shop.client.status()).version, []
    for dry_run in (True, False):
        with pytest.raises(DefinitionError) as raised:
            await shop.define(yaml, dry_run=dry_run, **options)
        texts.append(str(raised.value))
    assert texts[0] == texts[1]
    assert (await shop.client.status()).version == version
    return texts[0]


async def run_as_planned(shop, name, params=None, expect="succeeded"):
    """The action of each step, by its stage's bare name."""
    plan = await shop.client.plan(name, params=params)
    execution = await shop.run(name, params=params, expect=expect)
    done = {it.stage: "refuse" if it.status == "failed" else it.action for it in execution.steps}
    for step in plan.steps:
        assert step.action in ("unknown", done[step.stage]), step
    return {stage.partition(".")[2]: action for stage, action in done.items()}


async def kinds(shop, **options):
    stages = (await shop.client.status(**options)).stages
    return {stage.name.partition(".")[2]: stage.history for stage in stages}


def reader(sql="table orders", more=""):
    settings = f"{APPEND}, inputs: {{orders: {{load: new}}}}, {more}"
    return f"queries: {{log: {{sql: '{sql}', {settings}}}}}\n{TRACK}"


async def with_archive(shop, definition):
    """Three loads, of which only the last still has its file."""
    await shop.define(definition)
    for number, rows in enumerate(["1,1,false 2,1,true", "1,2,false", "3,1,false"]):
        file = deliver(shop, number, rows, "id,n,gone")
        await shop.run(roots=["orders"])
        if number < 2:
            file.unlink()
