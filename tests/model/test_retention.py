"""With little undo data and no history to speak of, whatever is run and rolled back:

- a rollback gives the tables and the file as they were, or is refused as its dry run said;
- the time that `status` gives for a track is one that it can go back to;
- pruning the history changes no status, plan or dry run, and no read of the past but to refuse it.
"""

from collections import Counter
from random import Random

import pytest

from rerail.schemas.errors import RefusedError
from tests.model.seeds import seeds
from tests.retention.test_expiry import upkeep
from tests.retention.test_history import prune

TABLES = ("events", "rates", "copy", "totals", "priced", "both")


def definitions(random):
    def keeps(*choices):
        return f"keep_runs: {random.choice(choices)}"

    return f"""
        keep_for: 0
        keep_history: 1d
        sources:
          events: {{file: events/*.csv, table_strategy: append, {keeps(3, 5)}}}
          rates: {{file: rates.csv, {keeps(3, 5)}}}
        queries:
          copy:
            {{sql: table events, table_strategy: append, inputs: {{events: {{load: new}}}},
             {keeps(0, 1)}}}
          totals:
            {{sql: "select team, sum(n)::int as n from copy group by team", {keeps(0, 1)},
             inputs: {{copy: {{load: changed, by: team}}}}}}
          priced: {{sql: "select team, n * rate as n{{}} from totals, rates", {keeps(0, 2)}}}
        stores: {{both: {{table_strategy: overwrite, {keeps(0, 1)}}}}}
        analyses:
          low: {{outputs: {{both: select min(n) as n from priced}}}}
          high: {{outputs: {{both: select max(n) as n from totals}}}}
        exports: {{report: {{input: both, file: out.csv, {keeps(0, 1)}}}}}
        tracks: {{all: {{roots: [events, rates]}}}}"""


async def state(shop):
    file = shop.folder / "out.csv"
    lines = sorted(file.read_text().split()) if file.exists() else None
    return [await shop.rows(it) for it in TABLES], lines


async def outlook(shop, runs):
    status = await shop.client.status()
    previews = {
        run.id: await shop.client.preview_rollback(execution=run.id, cascade=True) for run in runs
    }
    return status.stages, status.tracks, await shop.client.plan("all"), previews


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(1))
async def test_going_back_is_exact_or_refused(shop, seed):
    random, tally = Random(seed), Counter()
    text, standing, seen = definitions(random), [], []  # runs with the state before, and after
    await shop.define(text.replace("{}", ""))
    shop.write("rates.csv", "rate\n1\n")
    for number in range(60):
        if number >= 14 and tally >= Counter(undone=2, pruned=1):
            break
        if number % 7 == 4:
            await shop.define(text.replace("{}", random.choice(["", ", 1 as more"])))
        shop.write(f"events/{number}.csv", f"team,n\n{random.randint(1, 3)},{number + 1}\n")
        if random.random() < 0.8:
            shop.write("rates.csv", f"rate\n{number + 2}\n")
        before, run = await state(shop), await shop.run("all")
        standing.append((run, before))
        seen.append((run.finished_at, await shop.rows("priced")))
        if random.random() < 0.4:
            tally["pruned"] += await prune_unnoticed(shop, [run for run, _ in standing[-6:]], seen)
        if random.random() < 0.3:
            tally["undone"] += await go_back(shop, standing, random)
    assert tally >= Counter(undone=2, pruned=1)


async def prune_unnoticed(shop, runs, seen):
    await upkeep(shop)
    known = {id_ for (id_,) in await shop.db.fetch("select id from rerail.executions")}
    *before, previews = await outlook(shop, [run for run in runs if run.id in known])
    possible = [run for run in runs if run.id in known and not previews[run.id].refusal]
    left = await prune(shop, days=2)
    assert await outlook(shop, possible) == (*before, {it.id: previews[it.id] for it in possible})
    for time, rows in seen:
        try:
            assert sorted((await shop.client.sql("table shop.priced", as_of=time)).rows) == rows
        except RefusedError as refusal:
            assert "no longer kept" in str(refusal)
    return len(left) < len(known)


async def go_back(shop, standing, random):
    if random.random() < 0.5:  # or some of what has expired is still there
        await upkeep(shop)
    (track,) = (await shop.client.status()).tracks
    first = max(0, len(standing) - random.randint(1, 6))
    run, before = standing[first]
    present, to = await state(shop), run.created_at
    preview = await shop.client.preview_rollback("all", to=to)
    await shop.rollback("all", to=to, expect="rejected" if preview.refusal else "succeeded")
    assert bool(preview.refusal) == bool(track.undoable_since and to < track.undoable_since)
    assert await state(shop) == (present if preview.refusal else before)
    if not preview.refusal:
        del standing[first:]
    return not preview.refusal
