"""`rerail test`, and `rerail preview` of a query, on the embedded servers."""

import pytest


@pytest.mark.slow
def test_neither_applies_the_local_files(rerail):
    rerail("init")
    rerail("run", "orders")
    rerail.write("queries/revenue.sql", "select city from orders where id = param('id')::int")
    yaml = (rerail.folder / "rerail.yaml").read_text()
    test = "{stage: revenue, params: {id: 1}, given: {orders: [{id: 1, city: Malmö}]}, expect: []}"
    rerail.write("rerail.yaml", f"{yaml}tests: {{t: {test}}}")

    assert rerail.json("preview", "revenue", "--param", "id=2")["rows"] == [["Oslo"]]
    (result,) = rerail.json("test", status=1)
    assert (result["passed"], result["differences"][0]["unexpected"]) == (False, [["Malmö"]])
    assert "no test or stage named x" in rerail("test", "x", status=2).stderr
    assert rerail.json("sql", "select count(*) from rerail.versions") == [{"count": 1}]
