"""After a retract, every table equals that of a second installation which never got the load."""

from random import Random

import pytest

from tests.engine.harness import ended, open_shop
from tests.model.seeds import seeds
from tests.retract.feeds import Deliveries, Fetches, project
from tests.retract.support import retract

TABLES = ("s", "totals", "by_label", "copied")
FEEDS = [
    *((Deliveries, strategy) for strategy in ("append", "merge", "scd2")),
    *((Fetches, strategy) for strategy in ("append", "merge")),
]


async def tables(shop):
    found = []
    for table in TABLES:
        # Under scd2 a replay puts these two last, as a rebuild does.
        columns = sorted((await shop.columns(table)).items(), key=lambda it: "valid_" in it[0])
        names = ", ".join(name for name, _ in columns)
        rows = await shop.db.fetch(f"select {names} from shop.{table} order by {names}")
        found.append((columns, [*map(tuple, rows)]))
    return found


@pytest.fixture
def elsewhere(fresh_servers, tmp_path_factory, shop, monkeypatch):
    """Gives the tables of a new installation that has only had what is not retracted."""
    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)

    async def tables_without(feed):
        with fresh_servers() as servers, monkeypatch.context() as environment:
            environment.setenv("UPSTREAM", servers.database_url)
            async with open_shop(servers, tmp_path_factory.mktemp("second")) as second:
                await second.define(project(feed))
                for gains in filter(None, feed.runs):
                    await feed.deliver(second, gains)
                    await second.run("s")
                await second.run("all")
                return await tables(second)

    return tables_without


async def load(shop, feed, random):
    """The execution that stands for it, which now and then has been rolled back and repeated."""
    await feed.deliver(shop, feed.next_run())
    execution = await shop.run("all")
    if random.random() < 0.15:
        undo = await shop.rollback(execution=execution.id)
        if random.random() < 0.5:
            return (await shop.run("all")).id
        await ended(await shop.client.redo(undo.id))
    return execution.id


def take_out(feed, executions, random):
    """Of the feed's record. Gives the retract that is to do the same."""
    index = random.choice([index for index, gains in enumerate(feed.runs) if gains])
    if isinstance(feed, Fetches) or random.random() < 0.5:
        feed.runs[index].clear()
        return {"execution": executions[index]}
    name = random.choice([*feed.runs[index]])
    for gains in feed.runs:
        gains.pop(name, None)
    return {"name": "s", "file": f"in/{name}"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize(("kind", "strategy"), FEEDS)
async def test_every_table_is_as_if_the_content_had_never_come(
    shop, elsewhere, kind, strategy, seed
):
    random = Random(f"{strategy} {seed}")
    feed, executions = kind(random, strategy), []
    await shop.define(project(feed))
    for round_ in range(2):
        for _ in range(random.randint(3, 4) - round_):
            executions.append(await load(shop, feed, random))
        before, what = await tables(shop), take_out(feed, executions, random)
        if not any(feed.runs):
            return
        retraction = await retract(shop, **what)
        if random.random() < 0.3:
            undo = await shop.rollback(execution=retraction.id)
            assert await tables(shop) == before
            is_redone = random.random() < 0.5
            await ended(
                await (shop.client.redo(undo.id) if is_redone else shop.client.retract(**what))
            )
        expected = await elsewhere(feed)
        assert await tables(shop) == expected, feed.settings
    await shop.run("all")
    assert await tables(shop) == expected
    if (kind, strategy) != (Fetches, "merge"):  # whose upstream table has only the last versions
        await shop.rebuild("s")
        assert (await tables(shop))[0][1] == expected[0][1]
