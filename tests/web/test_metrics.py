"""What Prometheus reads, and what its own tool makes of that."""

import re
import subprocess

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.engine.harness import ended
from tests.manual.pages import ROOT, blocks

PAGE = ROOT / "docs/metrics.md"
PROJECT = """
    sources:
      orders: {file: orders.csv, checks: [{not_null: amount, severity: warn}]}
    queries:
      share: {sql: "select 1 / count(amount) * public.divided() as n from orders"}
      ids: {sql: select id from orders}
    tracks:
      daily: {roots: [orders], schedule: {at: "2999-01-01T06:00"}}
"""


@pytest.fixture
async def stocked(shop):
    await divide_by(shop, 1)
    shop.write("orders.csv", "id,amount\n1,5\n2,\n")
    await shop.define(PROJECT)
    return shop


async def divide_by(shop, n):
    await shop.db.execute(
        f"create or replace function public.divided() returns int language sql return 1 / {n}"
    )


async def scrape(api):
    families = text_string_to_metric_families((await api.get("/metrics")).text)
    return {
        " ".join([it.name.removeprefix("rerail_"), *it.labels.values()]): it.value
        for family in families
        for it in family.samples
    }


def counters(values):
    return {
        name: it for name, it in values.items() if re.match(r"\w+_(total|bucket|count|sum)\b", name)
    }


def promtool(*arguments, text=""):
    done = subprocess.run(["promtool", *arguments], input=text, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr


async def test_promtool_takes_them_and_the_manual_has_them_all(api, shop, tmp_path):
    promtool("check", "metrics", text=(await api.get("/metrics")).text)
    await shop.run("daily")
    text = (await api.get("/metrics")).text
    promtool("check", "metrics", text=text)
    config, rules = blocks(PAGE)
    for kind, block in (("config", config), ("rules", rules)):
        (tmp_path / kind).write_text(block.text)
        promtool("check", kind, tmp_path / kind)
    names = set(re.findall(r"# TYPE rerail_(\w+)", text))
    assert set(re.findall(r"rerail_(\w+)", rules.text)) <= names
    cells = re.findall(r"^\| `(?!rerail_)[^|]*", PAGE.read_text(), re.MULTILINE)
    assert set(re.findall(r"\w+", " ".join(cells))) == names


async def test_each_ending_counts_once_and_outlasts_the_history(api, shop):
    assert (await scrape(api))["runs_total shop.daily failed"] == 0
    await divide_by(shop, 0)
    failed = await shop.run("daily", expect="failed")
    assert (await scrape(api))["held_runs"] == 1
    await divide_by(shop, 1)
    await ended(await shop.client.resume(failed.id))
    await shop.rollback("daily")
    now = await scrape(api)
    steps = await shop.db.fetchval(
        "select count(*) from rerail.steps where status in ('succeeded', 'rolled_back')"
    )
    expected = {
        "held_runs": 0,
        "runs_total shop.daily failed": 1,
        "runs_total shop.daily succeeded": 1,
        "executions_total rollback succeeded": 1,
        "run_duration_seconds_count shop.daily": 2,
        "steps_total failed": 1,
        "steps_total succeeded": steps,
        "warnings_total": 1,
        "recent_executions succeeded": 2,
        "queue_depth default": 0,
        "live_workers": 1,
    }
    assert {name: now[name] for name in expected} == expected
    assert now["recent_step_seconds 0.5"] > 0 and now["undo_bytes"] > 0
    await shop.db.execute("delete from rerail.steps; delete from rerail.executions")
    assert counters(await scrape(api)) == counters(now)


async def test_a_bucket_includes_its_bound(api, shop):
    await shop.db.execute("""
        insert into rerail.executions
            (action, target_id, version_id, status, started_at, finished_at)
        select 'run', 'shop.daily', 1, 'succeeded', now() - make_interval(secs => seconds), now()
        from unnest('{0, 1, 1.000001, 100000}'::float8[]) seconds
    """)
    now = await scrape(api)
    bounds = ("0.01", "0.3", "1.0", "3.0", "14400.0", "+Inf")
    counts = [now[f"run_duration_seconds_bucket {it} shop.daily"] for it in bounds]
    assert counts == [1, 1, 2, 3, 3, 4]
    assert now["run_duration_seconds_sum shop.daily"] == pytest.approx(100002)


async def test_a_table_is_as_old_and_as_sound_as_readers_see_it(api, shop):
    async def figures(table):
        now = await scrape(api)
        names = (
            "last_success_timestamp_seconds",
            "last_change_timestamp_seconds",
            "rows",
            "warnings",
        )
        return [now.get(f"table_{it} shop.{table}") for it in names]

    assert await figures("orders") == [None] * 4
    run = await shop.run("daily")
    success, change, *rest = await figures("orders")
    assert run.started_at.timestamp() < change <= success <= run.finished_at.timestamp()
    assert rest == [2, 1]
    assert (await scrape(api))["schedule_last_success_timestamp_seconds shop.daily"] >= success

    before = await figures("ids")
    await shop.run("daily")
    skipped = await figures("ids")
    assert skipped[0] > before[0] and skipped[1:] == before[1:]

    before = await figures("orders")
    shop.write("orders.csv", "id,amount\n1,5\n")
    await divide_by(shop, 0)
    held = await shop.run("daily", expect="failed")
    assert await figures("orders") == before
    await ended(await shop.client.publish(held.id))
    success, change, *rest = await figures("orders")
    assert min(success, change) > held.finished_at.timestamp() and rest == [1, 0]
