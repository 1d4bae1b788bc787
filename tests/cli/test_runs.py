import re
import signal

import pytest

pytestmark = pytest.mark.slow

LATE_ORDER = "id,day,city,amount\n6,2027-03-04,Oslo,100\n"
TOTAL = "select sum(revenue) as total from shop.revenue"


def test_the_starter_runs_at_once_on_embedded_servers(rerail):
    rerail("init")
    result = rerail("run", "daily")
    assert result.stderr == ""
    assert "\x1b" not in result.stdout
    assert re.search(r"succeeded +shop\.orders +[\d.]+ m?s +merge: 5 inserted", result.stdout)
    assert "3 rows to out/revenue.csv" in result.stdout
    assert re.fullmatch(
        r"Succeeded in [\d.]+ m?s: 3 steps\. Published at [\d :-]+\.",
        result.stdout.splitlines()[-1],
    )
    assert "Oslo,2,70.90" in (rerail.folder / "out/revenue.csv").read_text()


def test_reports_for_people_and_for_programs(served):
    plan = served.json("plan", "--root", "revenue_file")["steps"]
    assert [step["after"] for step in plan] == [[], ["shop.orders"], ["shop.revenue"]]
    cut = served("plan", "daily", "--exclude", "revenue").stdout
    assert re.search(r"shop\.revenue +shop\.orders", cut)

    run = served.json("run", "daily", "--param", "a=b=c", "--reason", "[red]\x1b[2J")
    assert (run["action"], run["target"], run["status"]) == ("run", "shop.daily", "succeeded")
    assert run["params"] == {"a": "b=c"}
    (output,) = run["steps"][0]["outputs"]
    assert output["rows"] == {"inserted": 5, "updated": 0, "deleted": 0}
    assert (output["location"]["schema"], output["location"]["table"]) == ("shop", "orders")

    shown = served("show", run["id"]).stdout
    assert r"[red]\x1b[2J" in shown
    assert "data/orders.csv" in shown
    assert re.search(r"shop\.orders +source +history +5 .* 1 run", served("status").stdout)

    rebuild = served.json("rebuild", "daily", "--full")
    history = served.json("history", "--since", "1h", "--status", "succeeded")
    assert [execution["id"] for execution in history] == [rebuild["id"], run["id"]]
    assert len(served("history", "daily", "--limit", 1).stdout.splitlines()) == 2


def test_a_rollback_is_previewed_refused_cascaded_and_redone(served):
    served("run", "daily")
    served.write("data/orders_late.csv", LATE_ORDER)
    second = served.json("run", "daily")["id"]
    served.write("data/orders_late.csv", LATE_ORDER.replace("100", "200"))
    third = served.json("run", "orders")["id"]

    assert "1 updated" in served("rollback", "orders", "--dry-run").stdout
    undo_second = ("rollback", "--execution", second)
    assert served.json(*undo_second, "--dry-run", status=3)["blockers"] == [third]
    assert str(third) in served(*undo_second, status=3).stderr
    assert served.json("sql", TOTAL) == [{"total": "246.35"}]

    rollback = served.json(*undo_second, "--cascade")["id"]
    assert "1 updated" in served("redo", rollback, "--dry-run").stdout
    assert "is no rollback" in served("redo", second, status=3).stderr
    assert served.json("sql", TOTAL) == [{"total": "146.35"}]

    served("redo", rollback)
    assert served.json("sql", TOTAL) == [{"total": "246.35"}]


def test_a_diff_shows_rows_columns_and_files(served):
    served("run", "daily")
    served.write(
        "data/orders_2.csv", "id,day,city,amount,note\n1,,Oslo,1.50,\x1b\n6,,Oslo,2,\n7,,Oslo,3,\n"
    )
    second = served.json("run", "daily")["id"]

    shown = served("diff", second, "--limit", 1).stdout
    assert "shop.orders: 2 inserted, 1 updated\n  column note (text) added" in shown
    assert re.search(r"~ +1 .* -> 1\.50 +-> \\x1b\n +and 1 inserted;", shown)
    assert "rows to out/revenue.csv" in shown
    (update,) = served.json("diff", second)["tables"][0]["updated"]
    assert ("note" in update["before"], update["after"]["amount"]) == (False, "1.50")


def test_work_waits_for_the_services_which_stop_on_a_signal(applied):
    queued = applied.json("run", "daily", "--no-wait", "--idempotency-key", "monday")
    assert queued["status"] == "queued"

    waiting = applied.start("run", "daily", "--idempotency-key", "monday")
    assert "No coordinator is running" in waiting.stderr.readline()
    waiting.send_signal(signal.SIGINT)
    assert waiting.stderr.read().endswith(f"rerail wait {queued['id']}\n")
    assert waiting.wait() == 130

    coordinator = applied.start("coordinator")
    worker = applied.start("worker", "--concurrency", 1, "--queue", "default")
    assert applied.json("wait", queued["id"])["status"] == "succeeded"
    for service, stop in ((coordinator, signal.SIGINT), (worker, signal.SIGTERM)):
        service.send_signal(stop)
        assert "Traceback" not in service.communicate()[1]
        assert service.returncode == 0


def test_files_that_were_not_applied_are_pointed_out(applied):
    assert applied("plan", "daily").stderr == ""
    applied.write("queries/extra.sql", "select 1 as one")
    assert "rerail apply" in applied("status", "--json").stderr
    assert applied.json("apply")["changed"]


def test_an_incremental_table_is_verified_and_a_new_definition_tried(served):
    project = """
        project: shop
        sources: {orders: {file: data/orders*.csv, table_strategy: merge, key: [id]}}
        queries: {revenue: {inputs: {orders: {load: changed, by: city}}}}
    """
    served.write("rerail.yaml", project)
    served.write("queries/revenue.sql", "select city, count(*) from orders group by 1")
    served("apply")
    served("run", "+revenue")
    assert served("verify", "revenue").stdout == "matches  shop.revenue: 3 rows in a rebuild\n"

    served.write("data/orders_late.csv", LATE_ORDER)
    served("run", "orders")
    shown = served("verify", "revenue", status=1).stdout
    assert re.search(r"1 row only in the rebuild\n.*Oslo.*3.*\n  1 row only in the table", shown)
    assert served.json("verify", "revenue", status=1)[0]["matches"] is False

    served.write("queries/revenue.sql", "select city, sum(amount) from orders group by 1")
    rebuild = "changed  query  shop.revenue  derived  its next run rebuilds it"
    assert rebuild in served("apply", "--dry-run").stdout
    assert rebuild in served("apply").stdout


def test_a_postgres_source_is_previewed(rerail, servers):
    rerail.env["CRM_URL"] = servers.database_url
    source = "{postgres: '${CRM_URL}', sql: 'select generate_series(1, 5) as id'}"
    rerail.write("rerail.yaml", f"project: shop\nsources:\n  people: {source}")
    shown = rerail.json("preview", "people", "--limit", 2)
    assert (shown["columns"][0]["type"], shown["rows"]) == ("integer", [["1"], ["2"]])


def test_inside_one_of_several_projects_it_is_the_same_installation(rerail):
    rerail("init", "north")
    rerail("run", "daily")
    rerail.folder /= "north"
    assert [it["target"] for it in rerail.json("history")] == ["north.daily"]
    assert ".rerail" not in rerail.files()
