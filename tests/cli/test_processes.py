import os
import re
import signal
import time

import pytest

pytestmark = pytest.mark.slow

PROJECT = """
project: shop
queries:
  orders: {sql: "select id, id * 1.10 as amount from generate_series(1, 3) id"}
stores:
  alerts: {table_strategy: append}
analyses:
  big: {outputs: {alerts: "select id from orders where amount > 2"}}
processes:
  screening:
    tasks:
      flag: {stage: big}
      book: {python: "jobs:book", undo: "jobs:unbook", after: [flag]}
  close:
    params: {ending: {default: well}}
    tasks:
      load: {stage: orders}
      screen: {process: screening, after: [load]}
      finish: {python: "jobs:finish", after: [screen]}
"""
JOBS = """
import time
from pathlib import Path

def book(ctx):
    print("booking\\x1b[2J")
    return {"entry": 7}

def unbook(ctx):
    if Path("locked").exists():
        raise PermissionError("the books are locked")

def finish(ctx):
    if ctx.params["ending"] == "badly":
        raise ValueError("the sums differ")
    if ctx.params["ending"] == "never":
        Path("stuck").touch()
        time.sleep(600)
"""
TABLES = "select count(*) from pg_views where schemaname = 'shop'"


@pytest.fixture
def project(rerail):
    rerail.write("rerail.yaml", PROJECT)
    rerail.write("jobs.py", JOBS)
    return rerail


@pytest.fixture
def shop(served, project):
    served("apply")
    return served


def until_stuck(rerail):
    while not (rerail.folder / "stuck").exists():
        time.sleep(0.02)


def test_a_process_is_drawn_as_a_tree_and_undone_with_its_children(shop):
    assert "1 store, 2 processes" in shop("validate").stdout
    tree = (
        r"succeeded  screen .* execution 2: shop\.screening\n"
        r"  succeeded    flag \(shop\.big\) .* append in alerts: 2 inserted\n"
        r'  succeeded    book .* returned {"entry": 7}\n'
        r"  succeeded  finish"
    )
    assert re.search(tree, shop("run", "close").stdout)
    assert re.search(tree, shop("show", 1).stdout)
    assert re.search(r"shop\.alerts +store +history +2", shop("status").stdout)
    assert re.search(r"book +booking\\x1b\[2J$", shop("logs", 1).stdout)
    tables = shop.json("diff", 1)["tables"]
    assert {each["table"]: each["inserted"][0] for each in tables} == {
        "shop.orders": {"id": 1, "amount": "1.10"},
        "shop.alerts": {"id": 2},
    }

    assert "--children" in shop("rollback", "close", "--dry-run").stdout
    shop("rollback", "close", "--children", "--to", "1h")
    assert shop.json("sql", TABLES) == [{"count": 0}]
    assert "shop.alerts: created, 2 inserted" in shop("diff", 1).stdout


def test_a_failed_compensation_is_resumed_past_a_step_mended_by_hand(shop):
    shop.write("locked", "")
    failed = shop("run", "close", "--param", "ending=badly", status=1)
    assert re.search(r"finish failed.*sums differ.*Undoing.*are locked", failed.stderr, re.DOTALL)
    assert "automatic rollback of execution 1" in failed.stdout
    (undo,) = re.findall(r"rerail resume (\d+)$", failed.stdout)

    assert "reason" in shop("resume", undo, "--skip", "book", status=2).stderr
    shop("resume", undo, "--skip", "book", "--reason", "removed by hand")
    assert shop.json("show", 1)["undone"] == "all"
    assert shop.json("sql", TABLES) == [{"count": 0}]


def test_cancel_waits_for_the_compensation(shop):
    shop("run", "close", "--param", "ending=never", "--no-wait")
    until_stuck(shop)
    cancelled = shop.json("cancel", 1)
    assert (cancelled["status"], cancelled["undone"]) == ("cancelled", "all")
    assert "already ended: cancelled" in shop("cancel", 1).stderr


def test_ctrl_c_cancels_and_compensates_on_the_embedded_servers(project):
    run = project.start("run", "close", "--param", "ending=never", process_group=0)
    until_stuck(project)
    os.killpg(run.pid, signal.SIGINT)  # as a terminal sends it
    out, err = run.communicate()
    assert run.returncode == 130
    assert err.strip().startswith("Cancelling execution 1")
    assert re.search(r"rolled back +load", out)
    assert project.json("sql", TABLES) == [{"count": 0}]
