"""Data tests, unit tests and freshness, on the project in the folder `tested`."""

import shutil
from pathlib import Path

import pytest

from rerail import Client
from rerail.cli.views import executions, freshness
from rerail.workers.checks import making
from tests.dbt.projects import KEY, write_dbt

STORED = "accepted_values_orders_city__Oslo__Rome__a_name_that_is_long_enough_to_take_that_of_the_test_past_the_limit"  # noqa: E501
WARNED = {STORED: 1, "repeated_cities": 2, "limited": 2, "none_from_rome": 1}
PASSED = {
    *("source_not_null_web_visits_id", "unique_cities_city", "positive_paid_amount", "arithmetic"),
    *("unique_orders_id", "not_null_orders_id", "relationships_orders_city__city__ref_cities_"),
    *("positive_in_oslo", "below_both_thresholds", "by_the_clock"),
    *("applies_the_rate", "from_csv", "from_sql", "takes_only_later_orders"),
}
RESULTS = dict.fromkeys(PASSED, ("pass", 0)) | {name: ("warn", n) for name, n in WARNED.items()}


@pytest.fixture
async def project(shop):
    shutil.copytree(Path(__file__).with_name("tested"), shop.root / "analytics")
    await shop.db.execute("""
        create schema web;
        create table web.visits (id, seen_at) as
        values (1, now()), (2, now() - interval '3 hours'), (3, now() - interval '5 days')
    """)
    folder = write_dbt(shop.root, {})
    await shop.define(KEY)
    return folder


@pytest.fixture
def made(monkeypatch):
    """The names of the tests that were really made."""
    names, examine = set(), making.examine_test

    async def noting(attempt, session, check, tables):
        names.add(check.test.name)
        return await examine(attempt, session, check, tables)

    monkeypatch.setattr(making, "examine_test", noting)
    return names


def results(execution):
    return {it.name: (it.status, it.failures) for step in execution.steps for it in step.tests}


def failed_step(execution):
    (step,) = (it for it in execution.steps if it.status == "failed")
    return step


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def text(lines):
    return "\n".join("".join(span.text for span in spans) for spans in lines)


@pytest.mark.slow
async def test_tests_are_checks(shop, project, made):
    first = await shop.run("build")
    assert results(first) == RESULTS
    assert "18 tests: 14 passed, 4 warned." in text(executions.ending({first.id: first}, first))
    stored = await shop.db.fetchval(
        "select table_schema || '.' || quote_ident(table_name) from information_schema.tables"
        " where table_schema = 'marts_dbt_test__audit'"
    )
    assert await shop.rows(stored) == [("Lima", 2)]
    checks = (await shop.client.stage("orders")).checks
    assert {it.label: it.problem for it in checks if it.label.startswith("lim")} == {
        "limited at analytics/models/schema.yml:56": "failed for 2 rows."
    }

    # Only those that read the clock, an outside table or nothing are made again.
    made.clear()
    assert results(await shop.run("build")) == RESULTS
    assert made == {"by_the_clock", "source_not_null_web_visits_id", "from_sql", "arithmetic"}

    # All the tests of a step are made, and new rows are no reason for a unit test.
    made.clear()
    edit(project / "seeds/raw_orders.csv", "2,Rome,20", "1,Oslo,0")
    await shop.define(KEY)
    broken = await shop.run("build", expect="failed")
    step = failed_step(broken)
    assert step.error.splitlines()[:2] == [
        "The test positive_in_oslo at analytics/models/schema.yml:53 failed for 1 row.",
        "The test unique_orders_id at analytics/models/schema.yml:38 failed for 1 row.",
    ]
    assert step.samples[0].rows == ('{"id":1,"city":"Oslo","amount":0}',)
    assert results(broken)["unique_orders_id"] == ("fail", 1)
    assert results(broken)["below_both_thresholds"] == ("warn", 2)
    assert "applies_the_rate" not in made
    assert broken.held
    assert (2, "Rome", 40) in await shop.rows("marts.orders")

    # Before the commit: a threshold, another table and an outside source.
    edit(project / "seeds/raw_orders.csv", "1,Oslo,0", "2,Bern,20")
    await shop.db.execute("insert into web.visits values (null, null)")
    await shop.define(KEY)
    step = failed_step(await shop.run("build", expect="failed"))
    assert step.task == "publishing"
    assert {it.name: it.failures for it in step.tests if it.status == "fail"} == {
        STORED: 2,
        "relationships_orders_city__city__ref_cities_": 1,
        "source_not_null_web_visits_id": 1,
    }
    assert await shop.rows(stored) == [("Lima", 2)]
    assert (
        "source_not_null_web_visits_id"
        in failed_step(await shop.run("traffic", expect="failed")).error
    )


@pytest.mark.slow
async def test_unit_tests_and_freshness_from_local_files(shop, project):
    await shop.run("build")
    edit(project / "models/orders.sql", "amount * ", "amount + ")
    urls = {"database_url": shop.servers.database_url, "redis_url": shop.servers.redis_url}
    async with Client(**urls, projects=[shop.folder]) as client:
        found = {it.name: it for it in await client.test()}
        measured = await client.freshness()
    assert {name for name, it in found.items() if it.passed} == {
        "shop.from_sql",
        "shop.takes_only_later_orders",
    }
    rows = ('missing     {"id": 1, "amount": 15}', 'unexpected  {"id": 1, "amount": 8}')
    assert tuple(found["shop.applies_the_rate"].error.splitlines()[1:]) == rows
    assert {it.source: it.status for it in measured} == {
        "web.visits": "pass",
        "web.old_visits": "warn",
        "web.oldest_visits": "error",
    }
    assert "newest row 5 days old  analytics/models/schema.yml:15" in text(
        freshness.results(measured)
    )

    await shop.define(KEY)
    step = failed_step(await shop.run("build", expect="failed"))
    assert (step.stage, step.samples[0].rows) == ("shop.orders", rows)
    assert {it.name: it.status for it in step.tests} == {
        "applies_the_rate": "fail",
        "from_csv": "fail",
    }

    edit(project / "models/orders.sql", "amount + ", "amount * ")
    edit(project / "tests/none_from_rome.sql", "where city", "where town")
    edit(project / "dbt_project.yml", "vars:", "flags: {warn_error: true}\nvars:")
    await shop.define(KEY)
    step = failed_step(await shop.run("build", expect="failed"))
    assert 'none_from_rome.sql:3: column "town" does not exist' in step.error
    assert step.tests[-1].status == "error"
    assert ("limited", "fail") in [(it.name, it.status) for it in step.tests]
