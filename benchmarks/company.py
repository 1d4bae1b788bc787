"""`python -m benchmarks.company FOLDER`: four projects of 150 stages, on a bad morning.

Then run `rerail up` in that folder, to look at the console with something in it.
"""

import argparse
import asyncio
import random
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import yaml

from benchmarks.rig import open_rig, succeeded
from rerail import Client

FEEDS = {
    "storefront": ["orders", "order_lines", "returns", "gift_cards", "subscriptions", "baskets"],
    "fulfilment": ["shipments", "pickings", "stock_counts", "deliveries", "damages", "transfers"],
    "marketing_analytics": ["ad_spend", "coupons", "referrals", "leads", "mailings", "affiliates"],
    "finance": ["invoices", "payments", "refunds", "chargebacks", "card_fees", "payouts"],
}
SCHEDULES = {
    "storefront": {"cron": "0 5 * * *", "timezone": "Europe/Berlin"},
    "fulfilment": {"cron": "30 */4 * * *"},
    "marketing_analytics": {"cron": "0 7 * * 1-5", "timezone": "America/New_York"},
    "finance": {"cron": "0 6 * * *", "timezone": "Europe/London"},
}
REGIONS = ["north", "south", "east", "west"]
FIRST_DAY, DAYS = date(2027, 1, 1), 6

Definitions = dict[str, Any]


def _feed(name: str) -> tuple[Definitions, Definitions]:
    """Its source, and the queries that follow from that alone."""
    source = {
        "description": f"The {name.replace('_', ' ')} of each day, as they are delivered at night.",
        "file": f"data/{name}/*.csv",
        "table_strategy": "merge",
        "key": "id",
        "bad_rows": {"to": f"{name}_rejects"} if name in ("orders", "leads") else None,
        "checks": [{"not_null": "amount"}, {"values": {"region": REGIONS}, "severity": "warn"}],
    }
    totals = f"count(*) as records, sum(amount) as amount from {name}_cleaned group by 1"
    return source, {
        f"{name}_cleaned": {
            "sql": f"select id, day, region, amount from {name} where amount <> 0",
            "checks": [{"unique": "id"}, {"sql": f"select * from {name}_cleaned where amount < 0"}],
        },
        f"{name}_by_day": {"sql": f"select day, {totals}"},
        f"{name}_by_region": {"sql": f"select region, {totals}"},
        f"{name}_seven_day_average": {
            "sql": "select day, round(avg(amount) over (order by day rows 6 preceding), 2)"
            f" as amount from {name}_by_day"
        },
    }


def _project(name: str) -> Definitions:
    feeds, sources, queries = FEEDS[name], {}, {}
    for feed in feeds:
        sources[feed], own = _feed(feed)
        queries |= own
    pairs = {f"{a}_against_{b}": (a, b) for a, b in zip(feeds[::2], feeds[1::2], strict=True)}
    for pair, (a, b) in pairs.items():
        queries[pair] = {
            "sql": "select region, a.amount - b.amount as difference"
            f" from {a}_by_region a join {b}_by_region b using (region)"
        }
    differences = " union all ".join(f"select * from {pair}" for pair in pairs)
    queries["differences"] = {"sql": differences, "table_strategy": "virtual"}
    scorecard = "select region, sum(difference) as score from differences group by 1"
    if name == "finance":
        scorecard += " union all select * from storefront.regional_scorecard"
    queries["regional_scorecard"] = {"sql": scorecard, "shared": True}
    return {
        "project": name,
        "sources": sources,
        "queries": queries,
        "stores": {"alerts": {"description": "The regions that need a closer look."}},
        "analyses": {
            "find_outliers": {"outputs": {"alerts": "select * from regional_scorecard limit 2"}}
        },
        "exports": {"board_report": {"input": "regional_scorecard", "file": "out/board.csv"}},
        "tracks": {
            "nightly": {
                "roots": feeds,
                "exclude": [] if name == "finance" else ["finance.*"],
                "schedule": SCHEDULES[name],
                "late_after": "30m",
                "on_failure": "continue" if name == "marketing_analytics" else "hold",
            }
        },
    }


def _define(folder: Path, project: Definitions) -> None:
    (folder / project["project"]).mkdir(parents=True, exist_ok=True)
    (folder / project["project"] / "rerail.yaml").write_text(yaml.dump(project, sort_keys=False))


def _deliver(folder: Path, project: str, feed: str, number: int, *more: str) -> None:
    """Some of its rows correct those of the day before."""
    chance, day = random.Random(f"{feed} {number}"), FIRST_DAY + timedelta(days=number)
    ids = range(max(1, 300 * number - 190), 300 * number + chance.randint(120, 279))
    rows = [f"{it},{day},{chance.choice(REGIONS)},{chance.uniform(5, 400):.2f}" for it in ids]
    file = folder / project / "data" / feed / f"{day}.csv"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(["id,day,region,amount", *rows, *more, ""]))


async def build(client: Client, folder: Path) -> None:
    """Some good days, and then a warning, rejects, a held run, a failure, an edit and a branch."""
    projects = {name: _project(name) for name in FEEDS}
    for project in projects.values():
        _define(folder, project)
    await client.apply(folder)
    for day in range(DAYS):
        for name, feeds in FEEDS.items():
            if day == 0 or name == "storefront":
                for feed in feeds if day == 0 else feeds[:1]:
                    _deliver(folder, name, feed, day)
                await succeeded(client.run(f"{name}.nightly"))

    day = FIRST_DAY + timedelta(days=DAYS)
    _deliver(folder, "storefront", "orders", DAYS, f"9001,{day},nord,12.00", f"9002,{day},east,n/a")
    _deliver(folder, "fulfilment", "shipments", DAYS)
    _deliver(folder, "fulfilment", "damages", DAYS, f"9001,{day},west,-80.00")
    _deliver(folder, "marketing_analytics", "ad_spend", DAYS, f"9001,{day},west,12.00,EUR")
    for name in "storefront", "fulfilment", "marketing_analytics":
        await (await client.run(f"{name}.nightly")).wait()

    projects["storefront"]["queries"]["returns_cleaned"]["sql"] += " and region <> 'east'"
    _define(folder, projects["storefront"])
    await client.apply(folder, branch="without_east")
    await succeeded(client.run(branch="without_east"))
    _define(folder, _project("storefront"))


async def _main(folder: Path) -> None:
    folder.mkdir(parents=True)
    async with open_rig(folder) as rig:
        with rig.services():
            await build(rig.client, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.company")
    parser.add_argument("folder", type=Path, help="one that does not exist yet")
    asyncio.run(_main(parser.parse_args().folder.resolve()))
