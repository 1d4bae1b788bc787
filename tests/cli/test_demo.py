import re


def test_the_demo_restores_everything_and_can_be_repeated(rerail, servers):
    rerail.use(servers)
    shown = rerail("demo").stdout
    good, bad, undone, rest = shown.split("\nfinance.revenue\n")[1:]
    assert good.split("\n\n")[0] == undone.split("\n\n")[0] != bad.split("\n\n")[0]
    assert (bad.count("changed\n"), (undone + rest).count("identical\n")) == (4, 6 + 6 + 6 + 8)
    assert re.search(r"Lisbon +3 +79.30 .*\n +Oslo +3 +100.30 .*\n +Turin +4 +146.50", rest)
    assert re.search(r"Nothing was published.*see +9 orders\n.*sees +11 orders", rest, re.DOTALL)
    assert re.search(r"rolled back +award .* 1 inserted\n +rolled back +book", rest)
    assert "unset RERAIL_DATABASE_URL RERAIL_REDIS_URL" in shown
    schemas = "select count(*) from pg_namespace where nspname in ('shop', 'finance')"
    assert rerail.json("sql", schemas) == [{"count": 0}]

    targets = rerail.folder / "rerail-demo/finance/data/targets.csv"
    edited = targets.read_text().replace("80.00", "77.77")
    targets.write_text(edited)
    # As an interrupted demo leaves it: a run is held, and the file that it loaded is gone.
    del rerail.env["RERAIL_DATABASE_URL"], rerail.env["RERAIL_REDIS_URL"]
    rerail.folder /= "rerail-demo"
    rerail.write("shop/data/orders/held.csv", (rerail.folder / "refunds.csv").read_text())
    assert rerail.json("run", "daily", status=1)["held"]
    (rerail.folder / "shop/data/orders/held.csv").unlink()
    again = rerail("demo", ".").stdout
    assert "77.77" in again
    assert "exactly as before" in again
    assert targets.read_text() == edited


def test_the_demo_keeps_out_of_a_folder_with_projects_of_its_own(rerail):
    (rerail.folder / "finance").mkdir()
    assert "finance is not the demo's own" in rerail("demo", ".", status=2).stderr
    assert rerail.files() == ["finance"]
