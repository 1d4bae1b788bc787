"""Each destination has kinds of its own, and an edit is judged for each."""

import pytest

from rerail import Client
from tests.contracts.support import (
    APPEND,
    MERGE,
    ORDERS,
    TRACK,
    deliver,
    kinds,
    reader,
    refused,
    run_as_planned,
)
from tests.destinations.support import clean_up


def placed(strategy="schema: raw", track="data_strategy: s", settings=APPEND):
    tracks = f"tracks: {{t: {{roots: [orders], {track}}}}}" if track else ""
    log = reader().removesuffix(TRACK)
    return (
        f"{ORDERS % settings}{log}data_strategies: {{s: {{extracted: {{{strategy}}}}}}}\n{tracks}"
    )


@pytest.mark.parametrize(
    ("strategy", "histories"),
    [
        ("schema: raw", (True, False)),
        ("delete_after_days: 9", (True, True)),
        ("mode: overwrite", (False, False)),
    ],
)
async def test_each_destination_has_its_own_kinds(shop, strategy, histories):
    await shop.define(placed(strategy))
    deliver(shop, 1, "1,1")
    await run_as_planned(shop, "t")
    assert await kinds(shop, track="t") == dict(zip(("orders", "log"), histories, strict=True))
    assert await kinds(shop) == {"orders": True, "log": False}


async def test_a_history_in_another_database_is_guarded_too(shop, far):
    there = "connection: '${FAR}', schema: raw"
    await shop.define(placed(there))
    deliver(shop, 1, "1,1 2,1")
    await run_as_planned(shop, "t")
    assert await run_as_planned(shop, "t") == {"orders": "skip", "log": "skip"}
    problem = await refused(shop, placed(there, settings=MERGE))
    assert "in the destination of shop.t: " in problem
    assert "its 2 rows" in problem
    for track in ("", "exclude: []"):
        assert "would no longer write its 2 rows" in await refused(shop, placed(there, track))
    await shop.define(placed(there, ""), accept="t")


@pytest.mark.slow
async def test_a_destination_that_an_apply_cannot_reach_refuses_at_its_run(shop, far, monkeypatch):
    there = "connection: '${FAR}', schema: raw"
    await shop.define(placed(there))
    deliver(shop, 1, "1,1")
    await shop.run("t")
    shop.write("rerail.yaml", f"project: shop\n{placed(there, settings='')}")
    with monkeypatch.context() as patch:
        patch.delenv("FAR")
        async with Client(
            database_url=shop.servers.database_url, redis_url=shop.servers.redis_url
        ) as client:
            (warning,) = (await client.apply(shop.folder)).warnings
    assert "shop.t were not looked at" in warning
    assert "--accept shop.orders" in (await shop.run("t", expect="failed")).error


async def test_the_data_of_a_removed_strategy_still_expires(shop, home):
    await shop.define(
        placed("schema: raw, delete_after_days: 30", settings="").replace("load: new", "load: all")
    )
    deliver(shop, 1, "1,1")
    await shop.run("t")
    await shop.define(ORDERS % "", accept="t")
    await clean_up(shop, days=29)
    assert await home.rows("raw.orders") == [(1, 1)]
    await clean_up(shop, days=31)
    assert await home.rows("raw.orders") is None
