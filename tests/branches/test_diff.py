from rerail.cli.views.markdown import as_markdown
from tests.branches.support import WITH_REFUNDS, deliver, in_production, tried


async def test_definitions_columns_and_rows_by_key(shop):
    await in_production(shop)
    await tried(shop, WITH_REFUNDS.replace("max(total) as total", "max(total) as most"))
    diff = await shop.client.diff(branch="b")
    assert [(it.name, it.change) for it in diff.definitions] == [
        ("shop.best", "changed"),
        ("shop.paid", "changed"),
    ]
    assert "\n+select id, customer, amount from orders" in diff.definitions[1].patch
    best, paid, revenue = diff.tables
    assert [it.name for it in best.columns] == ["total", "most"]
    assert (paid.table, paid.inserted.rows) == ("shop.paid", [(2, "a", -4)])
    assert (revenue.updated.before.rows, revenue.updated.after.rows) == ([("a", 10)], [("a", 6)])
    assert ([it.rows for it in diff.files], diff.notes) == ([2], ())


async def test_it_says_what_is_unbuilt_or_behind(shop):
    await in_production(shop)
    await shop.edit(WITH_REFUNDS)
    await shop.run("revenue", branch="b")
    deliver(shop, 2, (4, "b", 5))
    await shop.run("daily")
    diff = await shop.client.diff(branch="b")
    assert [it.table for it in diff.unknown] == ["shop.best", "shop.report"]
    assert "behind their inputs" in diff.notes[0]


async def test_in_markdown_users_text_stays_text(shop):
    await in_production(shop)
    value = "<b>|x\n@all [a](http://b) ```"
    await tried(
        shop, WITH_REFUNDS.replace("max(total)", f"E'{value.replace(chr(10), chr(92) * 2 + 'n')}'")
    )
    text = as_markdown(await shop.client.diff(branch="b"))
    assert "| &#126; | a | 10 -&#62; 6 |" in text
    assert "````diff" in text
    row = next(line for line in text.splitlines() if line.startswith("| + | &#60;b"))
    assert row.count("|") == 3
    assert not any(mark in row for mark in ("<", "@", "[", "://", "`"))
