from tests.destinations.support import FAR, age, clean_up
from tests.engine.harness import ended
from tests.windows.support import day, deliver, one_a_day, project, tick, totals, window


def placed(extracted, roots="events"):
    return f"""data_strategies:
  s:
    extracted: {{schema: raw, mode: delta_merge, {extracted}}}
    processed: {{schema: out, mode: incremental}}
tracks:
  t: {{roots: [{roots}], data_strategy: s, schedule: {{every: 1d}}}}
"""


def rows(**totals):
    return [(day(int(name[1:])), n) for name, n in totals.items()]


async def test_a_destination_has_its_own_gaps_and_late_rows_in_a_copy(shop, far):
    await shop.define(project(rest=placed(FAR, "daily")))
    one_a_day(shop, 5)
    await shop.run("events")
    await tick(shop, 1)
    await tick(shop, 2, outcome="skipped")
    await shop.run("daily", params=window(5))
    assert await totals(shop) == {5: 5}
    (status,) = (await shop.client.status(track="t")).stages
    assert (len(status.covered), len(status.gaps)) == (1, 1)

    deliver(shop, (10, 1, 10))
    await shop.run("events")
    await tick(shop, 3)
    assert await far.rows("out.daily") == rows(d1=11, d2=2, d3=3)
    deliver(shop, (2, 2, None))
    await shop.run("events")
    await ended(await shop.client.backfill("t", day(4), day(6)))
    assert await far.rows("out.daily") == rows(d1=11, d3=3, d4=4, d5=5)


async def test_rows_that_expire_are_not_late(shop, home):
    definition = project(more="history: false", rest=placed("delete_after_days: 10"))
    merge = "merge\n    key: id\n    deleted_when: gone"
    await shop.define(definition.replace(merge, "append"))
    for number in (1, 2):
        deliver(shop, (number, number, number))
        await age(shop, await tick(shop, number), days=20 if number == 1 else 0)
    await clean_up(shop)
    assert len(await home.rows("raw.events")) == 1
    deliver(shop, (3, 3, 3), (4, 2, 10))
    await tick(shop, 3)
    assert await home.rows("out.daily") == rows(d1=1, d2=12, d3=3)


async def test_a_schema_for_each_run_has_no_gaps_and_no_backfill(shop):
    await shop.define(project(rest=placed("").replace("incremental", "new_result_set")))
    one_a_day(shop, 2)
    await tick(shop, 1, outcome="missed")
    assert await shop.db.fetchval("select count(*) from rerail.due_windows") == 0
    handle = await shop.client.backfill("t", day(1), day(3))
    assert "Run it once" in (await ended(handle, "rejected")).error
