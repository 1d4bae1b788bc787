"""From a run's end to the pager."""

import shutil

import pytest

from tests.alerts.conftest import all_told
from tests.alerts.pagers import PagerDuty
from tests.conftest import execute
from tests.engine.harness import ended, open_shop
from tests.formats.contents import FOLDER

EVERYONE = 'on_problem: ["${PAGERDUTY}", "${OPSGENIE}", "${JIRA}", "${SPLUNKONCALL}", "${CHAT}"]\n'
TRACKS = """
queries:
  q: {sql: "select 1 / param('n')::int as n"}
tracks: {a: {roots: q}, b: {roots: q}}
"""


async def fail(shop, name):
    await shop.run(name, params={"n": 0}, expect="failed")


async def succeed(shop, name):
    await shop.run(name, params={"n": 1})


def heard(chat):
    return [(it["title"], it["type"]) for it in chat.received]


@pytest.mark.slow
async def test_each_track_has_one_incident_which_any_coordinator_closes(
    servers, tmp_path, pagers, chat
):
    async with open_shop(servers, tmp_path) as shop, shop.services(workers=0):
        await shop.define(EVERYONE + TRACKS)
        for pager in pagers:
            pager.faults = ["answer lost"]
        for name in "aab":
            await fail(shop, name)
        await all_told(shop)
    assert [it.titles for it in pagers] == [["shop.a failed", "shop.b failed"]] * 4

    async with open_shop(servers, tmp_path) as shop:
        for pager in pagers:
            pager.faults = ["refused"]
        await succeed(shop, "a")
        await all_told(shop)
    assert [(it.opened, it.titles) for it in pagers] == [(2, ["shop.b failed"])] * 4
    assert heard(chat) == [
        ("shop.a failed", "failure"),
        ("shop.b failed", "failure"),
        ("shop.a succeeded again", "success"),
    ]
    assert chat.received[0]["message"] == "In shop.q.\nTo see it: rerail show 1"


@pytest.mark.slow
async def test_a_late_run_and_a_warning_are_incidents_of_their_own(shop, pagers, chat):
    definition = """
queries:
  q:
    sql: select nullif(param('n')::int, 0) as n from public.gate
    checks: [{not_null: n, severity: warn}]
tracks: {t: {roots: q, late_after: %s}}
"""
    await shop.db.execute("create table public.gate as select")
    await shop.define(EVERYONE + definition % 0.1)
    async with shop.connection() as holder, holder.transaction():
        await holder.execute("lock public.gate")
        handle = await shop.client.run("t", params={"n": 0})
        await shop.until("select count(*) from rerail.notices")
        await all_told(shop)
        assert [it.titles for it in pagers] == [["shop.t is late"]] * 4
    await ended(handle)
    await all_told(shop)
    assert [it.titles for it in pagers] == [["shop.t has a warning"]] * 4
    await shop.define(EVERYONE + definition % "1h")
    await succeed(shop, "t")
    await all_told(shop)
    assert [(it.opened, it.titles) for it in pagers] == [(2, [])] * 4
    assert [kind for _, kind in heard(chat)] == ["failure", "success", "warning", "success"]


@pytest.mark.slow
async def test_what_was_given_up_is_told_by_the_next_run(shop, services):
    pager = services[PagerDuty]
    await shop.define('on_problem: ["${PAGERDUTY}"]' + TRACKS)
    await shop.db.execute("alter table rerail.notices alter attempts set default 1000")
    for run, before, after in ((fail, [], ["shop.a failed"]), (succeed, ["shop.a failed"], [])):
        pager.faults = ["refused"]
        for expected in (before, after):
            await run(shop, "a")
            await all_told(shop)
            assert pager.titles == expected


async def test_an_incident_is_closed_where_it_was_opened_and_only_by_a_run(shop, services, chat):
    pager = services[PagerDuty]
    await shop.define('on_problem: ["${PAGERDUTY}"]' + TRACKS)
    await succeed(shop, "q")
    await fail(shop, "q")
    await ended(await shop.client.drop("q"))
    await all_told(shop)
    assert pager.titles == ["shop.q failed"]
    await shop.define('on_problem: ["${CHAT}"]' + TRACKS)
    await fail(shop, "q")
    await succeed(shop, "q")
    await all_told(shop)
    assert (pager.titles, [kind for _, kind in heard(chat)]) == ([], ["failure", "success"])


@pytest.mark.slow
async def test_an_incident_ends_though_on_problem_or_its_track_has_been_removed(shop, services):
    pager, paging = services[PagerDuty], 'on_problem: ["${PAGERDUTY}"]'
    await shop.define(paging + TRACKS)
    for name in "ab":
        await fail(shop, name)
    await all_told(shop)
    await shop.define(TRACKS)
    await succeed(shop, "a")
    await all_told(shop)
    assert pager.titles == ["shop.b failed"]
    await shop.define(TRACKS.replace(", b: {roots: q}", ""))
    await shop.until("select bool_and(state = 'closed') from rerail.incidents")
    await all_told(shop)
    assert pager.titles == []
    await shop.define(paging + TRACKS)
    await fail(shop, "a")
    await all_told(shop)
    assert pager.titles == ["shop.a failed"]


async def test_a_task_reaches_each_pager_once_however_often_it_is_tried(shop, pagers, chat):
    urls = ["${PAGERDUTY}", "${OPSGENIE}", "${JIRA}", "${SPLUNKONCALL}?action=critical", "${CHAT}"]
    task = "t%s: {notify: '%s', message: Look, retries: 1, retry_delay: 0.01}"
    tasks = ", ".join(task % it for it in enumerate(urls))
    await shop.define(f"processes: {{p: {{tasks: {{{tasks}}}}}}}")
    for pager in pagers:
        pager.faults = ["answer lost"]
    for _ in range(2):
        await shop.run("p")
    assert [it.titles for it in pagers] == [["shop.p"] * 2] * 4
    assert heard(chat) == [("shop.p", "info")] * 2


async def test_an_incident_of_format_1_reaches_the_pager_and_is_closed(servers, tmp_path, services):
    shutil.copytree(FOLDER / "1" / "shop", tmp_path / "shop")
    unsent = """
        insert into rerail.incidents values ('shop.closing', 'failed');
        insert into rerail.notices (execution_id, url, title, body)
        select max(id), '${PAGERDUTY}', 'shop.closing failed', 'Annabel is no number'
        from rerail.executions where target = 'shop.closing' and action = 'run'
    """
    execute(servers.database_url, (FOLDER / "1" / "database.sql").read_text(), unsent)
    pager = services[PagerDuty]
    async with open_shop(servers, tmp_path, services=False) as shop:
        file = shop.folder / "rerail.yaml"
        file.write_text(file.read_text() + EVERYONE)
        await shop.client.apply(shop.folder)
        async with shop.services():
            await all_told(shop)
            assert (pager.titles, "Annabel" in str(pager.open)) == (["shop.closing failed"], False)
            await shop.run("closing", params={"day": "2027-03-01"})
            await all_told(shop)
    assert pager.titles == []
