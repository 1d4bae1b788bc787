"""The manual's commands and programs do what it shows."""

import json
import re
import signal
import subprocess
import sys

import pytest

from tests.cli.conftest import applied, rerail, served
from tests.manual.pages import ROOT, blocks
from tests.manual.shell import Shell, exchanges
from tests.slow import slow_but

__all__ = ["applied", "rerail", "served"]

DOCS = ROOT / "docs"

# What the hooks in the manual talk to.
OUTSIDE_WORLD = """
from datetime import date
from pathlib import Path
from types import SimpleNamespace

ledger = SimpleNamespace(
    open_entry=lambda period, key: f"entry of {period}",
    post=lambda entry: Path(entry).touch(),
    reverse=lambda entry: Path(entry).unlink(),
)
RATE = SimpleNamespace(day=date(2027, 3, 1), currency="NOK", value=11.5)
bank = SimpleNamespace(rates=lambda after: [] if after else [RATE])
"""


def test_every_session_is_one_that_a_test_follows():
    pages = {block.page.name for block in blocks(language="console")}
    assert pages == {
        "README.md",
        "tutorial.md",
        "commits.md",
        "testing.md",
        "branches.md",
        "commands.md",
        "http.md",
    }


@pytest.mark.timeout(300)
@pytest.mark.parametrize(
    "page", slow_but(["tutorial.md"], ["tutorial.md", "commits.md", "testing.md", "branches.md"])
)
def test_a_page_is_followed_from_top_to_bottom(tmp_path, page):
    shell = Shell(tmp_path)
    for block in blocks(DOCS / page):
        shell.follow(block)


def test_the_readme_shows_what_happens_after_the_demo(tmp_path):
    assert "exactly as before" in Shell(tmp_path).run("rerail demo")
    for block in blocks(ROOT / "README.md", language="console"):
        Shell(tmp_path / "rerail-demo").follow(block)


def test_the_readme_begins_a_project(tmp_path):
    _, begin = blocks(ROOT / "README.md", language="sh")
    *commands, _serve = begin.text.splitlines()
    printed = Shell(tmp_path).run("set -e\n" + "\n".join(commands))
    assert re.search(r"rollback shop.daily.*Succeeded", printed, re.DOTALL), printed


def test_the_command_reference(rerail):
    rerail("init")
    for block in blocks(DOCS / "commands.md", language="console"):
        Shell(rerail.folder).follow(block)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["python.md", "queue.md"])
def test_a_program_runs_the_track(served, page):
    [block] = blocks(DOCS / page, language="python")
    subprocess.run([sys.executable, "-c", block.text], env=served.env, check=True)
    while not (executions := served.json("history")):
        pass
    execution = served.json("wait", executions[0]["id"])
    assert (execution["target"], execution["params"]) == ("shop.daily", {"region": "north"})


def test_the_request_over_http(applied):
    applied.env["RERAIL_TOKEN"] = "a token for this test alone"
    server = applied.start("serve", "--port", 0)
    address = re.search(r"http://\S+", server.stdout.readline())[0]
    [block] = blocks(DOCS / "http.md", language="console")
    [(command, _)] = exchanges(block.text.replace("http://127.0.0.1:8420", address))
    answer = Shell(applied.folder, **applied.env).run(f"{command} --silent --noproxy '*'")
    assert json.loads(answer)["status"] == "queued"
    server.send_signal(signal.SIGTERM)


@pytest.mark.slow
def test_the_hooks(rerail):
    [block] = blocks(DOCS / "hooks.md", language="python")
    rerail.write("jobs.py", OUTSIDE_WORLD + block.text)
    rerail.write(
        "rerail.yaml",
        """
        project: shop
        sources: {rates: {python: "jobs:fetch_rates", table_strategy: append}}
        queries: {orders: {sql: "select 1 as id, 5 as amount union all select 2, 5000"}}
        stores: {alerts: }
        analyses: {score: {python: "jobs:score", inputs: [orders], outputs: [alerts]}}
        processes:
          close:
            tasks:
              rates: {stage: rates}
              score: {stage: +score}
              book: {python: "jobs:book", undo: "jobs:unbook"}
        """,
    )
    rerail("run", "close", "--param", "period=march")
    rerail("run", "rates")
    found = rerail.json("sql", "select id, currency from shop.alerts, shop.rates")
    assert (found, "entry of march" in rerail.files()) == ([{"id": 2, "currency": "NOK"}], True)
    rerail("rollback", "close")
    assert "entry of march" not in rerail.files()
