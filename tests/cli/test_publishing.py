"""What the command says of runs that are held, published, taken over or waiting."""

import re
import shlex

import pytest

from tests.cli.test_terminal import Screen

PROJECT = """
project: shop
sources:
  orders: {file: data/orders*.csv, table_strategy: merge, key: [id]}
queries:
  revenue: {checks: [{sql: select city from revenue where revenue > 1000}]}
  gated: {sql: select 1 as n from pg_advisory_xact_lock_shared(1)}
tracks:
  daily: {roots: [orders]}
  lenient: {roots: [orders], on_failure: continue}
  strict: {roots: [orders], on_failure: rollback}
processes:
  inner: {on_failure: continue, tasks: {load: {track: daily}}}
  outer: {on_failure: continue, tasks: {child: {process: inner}}}
"""
IN_CENTS = "id,day,city,amount\n6,2027-03-04,Turin,4800\n"
TIME = r"\d\d:\d\d:\d\d"


@pytest.fixture
def shop(served):
    """Execution 1 has published five orders. A sixth, which fails a check, is still to come."""
    served.write("rerail.yaml", PROJECT)
    served("apply")
    assert re.search(rf"Published at .* {TIME}\.$", served("run", "daily").stdout)
    served.write("data/orders_2.csv", IN_CENTS)
    return served


def orders(shop, *options):
    return shop.json("sql", "select count(*) from shop.orders", *options)[0]["count"]


def ways_on(shown):
    """The commands that it offers, by name."""
    offered = map(shlex.split, re.findall(r"^  rerail (.*?) +#", shown, re.MULTILINE))
    return {command[0]: command for command in offered}


def test_a_held_run_is_shown_read_and_published(shop):
    ending = shop("run", "daily", status=1).stdout
    assert "Nothing was published.\n\nIts work is held" in ending
    ways, status = ways_on(ending), shop("status").stdout
    assert ways.keys() == {"diff", "resume", "publish", "rollback"}
    assert ways_on(status) == ways_on(shop("show", 2).stdout) == ways
    assert re.search(r"shop\.orders +source +history +5 .* held by execution 2", status)
    assert re.search(r"\n 2 .* failed .* held\n", shop("history").stdout)
    assert (orders(shop), orders(shop, "--held")) == (5, 6)
    assert "shop.orders: 1 inserted" in shop(*ways["diff"]).stdout

    published = shop(*ways["publish"]).stdout
    assert re.search(r"Succeeded in [\d.]+ m?s\. Published at", published)
    assert "what execution 2 held" in published
    assert "without shop.revenue. To go on: rerail resume 2" in published
    assert orders(shop) == 6
    assert "Partly published at" in shop("show", 2).stdout
    assert re.search(rf"\n 2 .* failed .* {TIME}\n", shop("history").stdout)
    assert "held" not in shop("status").stdout.lower()
    assert shop(*ways["publish"], status=3).stdout == ""


@pytest.mark.slow
def test_a_held_run_is_taken_over(shop):
    shop("run", "daily", status=1)
    shop.write("data/orders_2.csv", IN_CENTS.replace("4800", "48.00"))
    assert "from execution 2" in shop("run", "daily").stdout
    shown = shop("show", 2).stdout
    assert ("Execution 3 has taken over what it held." in shown, ways_on(shown)) == (True, {})
    assert "taken over by 3" in shop("history").stdout
    assert "Execution 3 has taken over" in shop("publish", 2, status=3).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("track", "said", "seen"),
    [("lenient", "Partly published at", 6), ("strict", "Nothing was published.", 5)],
)
def test_a_track_that_does_not_hold_offers_no_ways_on(shop, track, said, seen):
    ending = shop("run", track, status=1).stdout
    assert (said in ending, ways_on(ending)) == (True, {})
    assert orders(shop) == orders(shop, "--held") == seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "way", "seen"),
    [("daily", "rollback", 5), ("outer", "rollback", 5), ("outer", "publish", 6)],
)
def test_a_way_on_works_as_it_is_printed(shop, name, way, seen):
    shop(*ways_on(shop("run", name, status=1).stdout)[way])
    assert orders(shop) == orders(shop, "--held") == seen
    assert shop.json("status")["held"] == []


@pytest.mark.slow
def test_status_offers_a_rollback_that_reaches_a_held_child(shop):
    shop("run", "outer", status=1)
    assert "held, as part of execution 2" in shop("show", 3).stdout
    shop(*ways_on(shop("status").stdout)["rollback"])
    assert orders(shop, "--held") == 5


@pytest.mark.slow
async def test_an_execution_says_whose_turn_it_waits_for(shop, session):
    await session.execute("select pg_advisory_lock(1)")
    first = Screen(shop, "run", "gated")
    first.read_until("1 running")
    second = shop.start("run", "gated", "--json")
    assert second.stderr.readline() == "Execution 3: It waits for its turn, behind execution 2.\n"
    status = shop("status").stdout
    assert "being written by execution 2 (shop.gated)" in status
    assert re.search(r"\n 3 .* queued +waits for 2\n", status)
    assert "behind execution 2" in shop("show", 3).stdout
    watching = Screen(shop, "wait", 3)
    watching.read_until("waiting for execution 2")

    await session.execute("select pg_advisory_unlock(1)")
    assert (first.finish()[0], watching.finish()[0]) == (0, 0)
    assert (second.communicate()[1], second.returncode) == ("", 0)


@pytest.mark.slow
async def test_a_change_of_columns_names_the_reader_in_its_way(shop, session):
    shop.write("data/orders_2.csv", "id,day,city,amount,unit\n6,2027-03-04,Turin,48,euros\n")
    await session.execute("begin; select from shop.orders")
    reader = f"session {await session.fetchval('select pg_backend_pid()')} "
    run = shop.start("run", "daily")
    assert reader in next(it for it in run.stderr if "Columns change" in it)
    assert reader in shop("status").stdout
    assert reader in shop("show", 2).stdout
    await session.execute("commit")
    assert "Published at" in run.communicate()[0]


@pytest.mark.slow
def test_a_check_before_the_commit_shows_its_rows_as_a_warning_or_an_error(served):
    sources = "sources: {orders: {file: data/orders.csv}}"

    def define(severity):
        check = f"{{references: {{id: known.id}}, severity: {severity}}}"
        queries = f"known: {{sql: select 1 as id}}, q: {{sql: select 2 as id, checks: [{check}]}}"
        served.write("rerail.yaml", f"project: shop\n{sources}\nqueries: {{{queries}}}")
        served("apply")

    said = "The check references: id of shop.q failed for 1 row."
    define("warn")
    served("run", "known")
    output = served("run", "q").stdout
    assert re.search(rf'Warning: {said}\n +{{"id":2}}', output)
    assert (output.count("succeeded  shop.q"), "with 1 warning" in output) == (1, True)
    assert f"Warning: {said}" in served("status").stdout
    define("error")
    assert "Not known to hold until shop.q runs" in served("status").stdout
    assert f'{said}\n    {{"id":2}}' in served("run", "q", status=1).stderr


@pytest.mark.slow
def test_a_rollback_that_stops_halfway_says_how_to_go_on(served):
    served.write("rerail.yaml", PROJECT + "exports: {report: {input: orders, file: out/n.csv}}")
    served("apply")
    served("run", "report", "--upstream")
    (file := served.folder / "out/n.csv").unlink()
    file.mkdir()
    stopped = served("rollback", "--execution", 1, status=1).stdout
    assert stopped.endswith("The rollback is not finished. To go on: rerail resume 2\n")
    file.rmdir()
    assert "not finished" not in served("resume", 2).stdout
