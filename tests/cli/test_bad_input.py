"""Each mistake takes a few lines, exits non-zero, and changes nothing."""

import socket

import pytest

from rerail.settings import Servers

pytestmark = pytest.mark.slow

EVERYTHING = "select * from shop.orders full join shop.revenue using (city) order by id"


def failure(rerail, *args):
    message = rerail(*args, status=1).stderr.strip()
    assert len(message.splitlines()) <= 8
    return message


def test_a_sql_error_names_the_file_the_line_and_the_hint(served):
    served("run", "daily")
    before = served.json("sql", EVERYTHING)
    served.write("queries/revenue.sql", "select city,\n  sum(amont) as revenue\nfrom orders")
    served("apply")

    message = failure(served, "run", "daily")
    assert "shop/queries/revenue.sql:2" in message
    assert 'Perhaps you meant to reference the column "orders.amount"' in message
    assert served.json("sql", EVERYTHING) == before


def test_a_bad_value_names_the_file_the_line_and_the_column(served):
    definitions = (served.folder / "rerail.yaml").read_text()
    typed = definitions.replace("key: [id]", "key: [id]\n    columns: {amount: numeric}")
    served.write("rerail.yaml", typed)
    served("apply")
    served("run", "daily")
    before = served.json("sql", EVERYTHING)
    served.write("data/orders_2.csv", "id,day,city,amount\n6,,Oslo,1\n7,,Oslo,lots\n")

    message = failure(served, "run", "daily", "--json")
    for part in ("data/orders_2.csv", "line 3", "amount", "lots"):
        assert part in message
    assert served.json("sql", EVERYTHING) == before


def test_an_unreachable_server_is_named_without_its_password(applied, servers):
    with socket.socket() as reserved:  # bound and not listening, so it refuses
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        for name, urls in {
            "PostgreSQL": Servers(f"postgresql://shop:s3cret@{address}/shop", servers.redis_url),
            "Redis": Servers(servers.database_url, f"redis://:s3cret@{address}/0"),
        }.items():
            applied.use(urls)
            message = failure(applied, "run", "daily")
            assert f"{name} at {address}" in message
            assert "s3cret" not in message


def test_names_and_numbers_that_do_not_exist(served):
    assert "daily?" in served("run", "dayly", status=2).stderr
    assert "needs the name of a stage or a track" in served("run", status=2).stderr
    assert "shop is a project" in served("run", "shop", status=2).stderr
    assert "PROJECT.orders" in served("sql", "table orders", status=2).stderr
    assert "404" in served("wait", 404, status=2).stderr
