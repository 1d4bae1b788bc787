"""An edit never makes a history lose, double or strand a row unasked."""

import shutil

import pytest

from rerail.schemas.errors import DefinitionError, NotFoundError
from tests.contracts.support import (
    APPEND,
    MERGE,
    ORDERS,
    TRACK,
    deliver,
    kinds,
    reader,
    refused,
    run_as_planned,
    with_archive,
)
from tests.engine.harness import ended


@pytest.mark.parametrize(
    ("before", "after", "cause", "rows"),
    [
        (APPEND, "", "from append to overwrite", [(3, 1)]),
        (APPEND, f"{APPEND}, history: false", "it becomes derived", [(3, 1)]),
        (MERGE, f"{MERGE}, delete_missing: true", "delete_missing", [(3, 1)]),
        (APPEND, MERGE, "from append to merge", [(1, 2), (2, 1), (3, 1)]),
        (MERGE, APPEND, "from merge to append", [(1, 2), (2, 1), (3, 1)]),
        (MERGE, "table_strategy: merge, key: n", "its key changes", [(1, 2), (3, 1)]),
        (MERGE, f"{MERGE}, deleted_when: gone", "new deleted_when", [(1, 2), (3, 1)]),
    ],
)
async def test_an_edit_of_a_history_is_refused_until_accepted(shop, before, after, cause, rows):
    await with_archive(shop, ORDERS % before)
    kept = await shop.rows("orders")
    problem = await refused(shop, ORDERS % after)
    assert problem.startswith("shop/rerail.yaml:2: Source orders")
    for part in (cause, f"its {len(kept)} rows", "`rerail apply --accept shop.orders`"):
        assert part in problem

    await shop.define(ORDERS % after, accept="orders")
    await run_as_planned(shop, "orders")
    assert [row[:2] for row in await shop.rows("orders")] == rows
    await shop.rollback("orders")
    assert await shop.rows("orders") == kept


async def test_an_acceptance_covers_no_later_edit(shop):
    await with_archive(shop, ORDERS % APPEND)
    await shop.define(ORDERS % MERGE, accept="orders")
    assert "to overwrite" in await refused(shop, ORDERS % "")
    await shop.define(ORDERS % APPEND)
    assert "to merge" in await refused(shop, ORDERS % MERGE)


async def test_a_table_is_a_history_from_the_apply_that_says_so(shop):
    await shop.define(ORDERS % f"{APPEND}, history: false")
    file = deliver(shop, 1, "1,1")
    await shop.run("orders")
    await shop.define(ORDERS % f"{APPEND}, history: true")
    file.unlink()
    deliver(shop, 2, "2,2")
    assert "to overwrite" in await refused(shop, ORDERS % "")
    await shop.define(ORDERS % f"{APPEND}, history: true, nulls: [none]")
    for _ in range(2):
        assert await run_as_planned(shop, "orders") == {"orders": "increment"}
        assert await shop.rows("orders") == [(1, 1), (2, 2)]
        await shop.rollback("orders")
    await shop.define(ORDERS % f"{APPEND}, history: false", accept="orders")
    for action in ("rebuild", "skip"):
        assert await run_as_planned(shop, "orders") == {"orders": action}


STORE = "stores: {s: {%s}}\nanalyses: {a: {outputs: {s: select 2 as n}}}\n"


@pytest.mark.parametrize(
    ("first", "second", "accept"),
    [
        (
            STORE.replace("}}}", "}}, b: {outputs: {s: select 1 as n}}}") % APPEND,
            STORE % APPEND,
            "b",
        ),
        (f"queries: {{s: {{sql: select 1 as n, {APPEND}}}}}", ORDERS % "", "s"),
    ],
)
async def test_the_rows_that_a_removed_history_has_left_go_only_when_accepted(
    shop, first, second, accept
):
    await shop.define(first)
    await shop.run(accept)
    await shop.define(second, accept=accept)
    assert f"the history shop.{accept} has left there" in await refused(shop, STORE % "")
    await shop.define(STORE % "", accept="s")
    await shop.run("a")
    assert await shop.rows("s") == [(2,)]


async def test_a_history_with_no_rows_may_be_edited(shop):
    await shop.define(ORDERS % APPEND)
    await shop.define(ORDERS % MERGE)
    deliver(shop, 1, "1,1")
    await shop.run("orders")
    await shop.rollback("orders")
    await shop.define(ORDERS % "")


async def test_an_acceptance_counts_once(shop):
    await with_archive(shop, ORDERS % APPEND)
    await shop.define(ORDERS % MERGE, accept="shop.orders")
    await shop.run("orders")
    assert "from merge to overwrite" in await refused(shop, ORDERS % "")
    with pytest.raises(NotFoundError, match="Did you mean orders"):
        await shop.define(ORDERS % "", accept="order")


async def test_a_run_refuses_what_an_apply_could_not_see(shop):
    """The rows of the history were away when the edit was applied."""
    await with_archive(shop, ORDERS % APPEND)
    shop.write("none/0.csv", "id,n,gone\n")
    await shop.define((ORDERS % APPEND).replace("in/", "none/"))
    await shop.rebuild("orders")
    await shop.define(ORDERS % "")
    await shop.rollback("orders")
    assert await run_as_planned(shop, "orders", expect="failed") == {"orders": "refuse"}
    assert len(await shop.rows("orders")) == 4


async def test_a_merge_cannot_choose_among_the_rows_of_one_load(shop):
    await shop.define(ORDERS % APPEND)
    deliver(shop, 1, "1,1 1,2")
    await shop.run("orders")
    await shop.define(ORDERS % MERGE, accept="orders")
    assert "Two different rows" in (await shop.run("orders", expect="failed")).error
    await shop.define(ORDERS % f"{MERGE}, latest_by: n")
    await shop.run("orders")
    assert await shop.rows("orders") == [(1, 2)]


async def test_a_derived_table_keeps_its_rows_when_it_becomes_a_history(shop):
    await shop.define(ORDERS % "")
    first = deliver(shop, 1, "1,1")
    await shop.run("orders")
    await shop.define(ORDERS % APPEND)
    first.unlink()
    deliver(shop, 2, "2,1")
    await shop.run("orders")
    assert await shop.rows("orders") == [(1, 1), (2, 1)]


async def test_older_files_do_not_overwrite_what_a_complete_set_gave(shop):
    await shop.define(ORDERS % f"{MERGE}, delete_missing: true")
    deliver(shop, 1, "1,1")
    deliver(shop, 2, "1,2")
    await shop.run("orders")
    await shop.define(ORDERS % MERGE)
    await shop.run("orders")
    assert await shop.rows("orders") == [(1, 2)]


async def test_a_derived_reader_follows_a_neighbour_that_comes_to_overwrite(shop):
    await with_archive(shop, ORDERS % APPEND + reader())
    await shop.define(ORDERS % "" + reader(), accept="orders")
    for number in (4, 5):
        deliver(shop, number, f"{number},1,false", "id,n,gone")
        await run_as_planned(shop, "t")
        assert await shop.rows("log") == await shop.rows("orders")
    assert await kinds(shop) == {"orders": False, "log": False}


async def test_a_neighbour_may_not_make_a_history_take_every_row_each_time(shop):
    await with_archive(shop, ORDERS % MERGE + reader())
    problem = await refused(shop, ORDERS % "" + reader(), accept="orders")
    assert "Query log" in problem
    assert "its 4 rows, and could append them again" in problem


async def test_an_edit_that_rebuilds_its_input_may_not_double_a_history(shop):
    definition = f"""{ORDERS % MERGE}queries:
      now: {{sql: "select id, %s from orders", inputs: {{orders: {{load: changed, by: id}}}}}}
      log: {{sql: select id from now, {APPEND}, inputs: {{now: {{load: new}}}}}}
{TRACK}"""
    await with_archive(shop, definition % "n")
    kept = await shop.rows("log")
    assert "--accept shop.log" in await refused(shop, definition % "n * 2 as n")
    await shop.define(definition % "n /* as it is */")
    await shop.define(definition % "n * 2 as n", accept="log")
    deliver(shop, 4, "4,1,false", "id,n,gone")
    await run_as_planned(shop, "t")
    assert await shop.rows("log") == [*kept, (4,)]


async def test_an_edit_of_its_sql_applies_to_a_history_from_then_on(shop):
    await with_archive(shop, ORDERS % MERGE + reader("select id, n from orders"))
    await shop.define(ORDERS % MERGE + reader("select id, n * 10 as n from orders"))
    deliver(shop, 4, "4,1,false", "id,n,gone")
    await run_as_planned(shop, "t")
    assert await shop.rows("log") == [(1, 1), (1, 2), (2, 1), (3, 1), (4, 10)]


async def test_a_rebuild_keeps_histories_unless_it_names_them(shop):
    await with_archive(shop, ORDERS % MERGE + reader())
    orders, log = await shop.rows("orders"), await shop.rows("log")
    (note,) = (await shop.rebuild("t")).notes
    assert "only run: shop.orders, shop.log." in note
    assert (await shop.rows("orders"), await shop.rows("log")) == (orders, log)

    await shop.rebuild("orders")  # its one row is as it was, so the log has nothing to take
    await shop.run("log")
    assert await shop.rows("log") == log
    await shop.rebuild("t", full=True)
    assert await shop.rows("log") == await shop.rows("orders") == orders[-1:]


@pytest.mark.parametrize("way_on", ["rollback", "accept", "rebuild"])
async def test_a_history_that_holds_undone_rows_names_the_ways_on(shop, way_on):
    await with_archive(shop, ORDERS % MERGE + reader("select id, n from orders"))
    good, bad = await shop.rows("log"), deliver(shop, 3, "1,666,false", "id,n,gone")
    spoiled = await shop.run("t")
    await shop.rollback("orders")
    bad.unlink()
    assert (await shop.status("log")).stale == "shop.orders was rolled back"
    assert (await run_as_planned(shop, "log", expect="failed"))["log"] == "refuse"
    assert (
        f"execution {spoiled.id} took from shop.orders"
        in (await shop.client.plan("log")).steps[0].why
    )

    if way_on == "accept":
        await shop.client.apply(shop.folder, accept="log")
    elif way_on == "rollback":
        await shop.rollback("log", to=spoiled.created_at)
    else:
        await shop.rebuild("log")
    expected = {"rollback": good, "accept": [*good, (1, 666)], "rebuild": good[1:]}[way_on]
    for _ in range(2):
        await run_as_planned(shop, "t")
        assert await shop.rows("log") == sorted(expected)
    assert (await shop.status("log")).stale is None


async def test_a_history_that_keeps_undone_rows_does_not_take_the_good_ones_twice(shop):
    await shop.define(ORDERS % MERGE + reader())
    for number, rows in enumerate(["1,1", "2,1 3,666"]):
        deliver(shop, number, rows)
        await shop.run("t")
    await shop.rollback("orders")
    deliver(shop, 1, "2,1 3,6")
    await shop.client.apply(shop.folder, accept="log")
    await shop.run("t")
    assert await shop.rows("log") == [(1, 1), (2, 1), (3, 6), (3, 666)]


async def test_an_input_that_comes_out_the_same_without_the_undone_rows_is_sound(shop):
    await shop.define(f"""{ORDERS % APPEND}queries:
      least: {{sql: select min(n) from orders}}
      twice: {{sql: select 2 * min from least}}
      log: {{sql: table twice, {APPEND}}}
{TRACK}""")
    deliver(shop, 1, "1,1")
    await shop.run("orders")
    bad = deliver(shop, 2, "2,666")
    await shop.run("t", exclude=["log"])
    await shop.rollback("orders")
    bad.unlink()
    assert "shop.twice still holds" in (await shop.run("log", expect="failed")).error
    assert (await run_as_planned(shop, "t"))["twice"] == "skip"
    deliver(shop, 3, "3,0")
    await shop.run("t")
    assert await shop.rows("log") == [(0,), (2,)]


@pytest.mark.parametrize("edit", ["removed", "virtual", "a store"])
async def test_a_history_is_not_left_behind_unasked(shop, edit):
    await with_archive(shop, ORDERS % APPEND)
    after = {
        "removed": "",
        "virtual": ORDERS % "table_strategy: virtual",
        "a store": f"stores: {{orders: {{{APPEND}}}}}",
    }[edit]
    assert "its 4 rows would stay behind" in await refused(shop, after)
    await shop.define(after, accept="orders")
    assert len(await shop.rows("orders")) == 4


async def test_a_source_that_is_no_history_holds_what_its_files_give(shop):
    await shop.define(ORDERS % f"{MERGE}, history: false")
    first = deliver(shop, 1, "1,1 2,1")
    await shop.run("orders")
    deliver(shop, 3, "1,3")
    assert await run_as_planned(shop, "orders") == {"orders": "increment"}
    deliver(shop, 2, "1,2")
    assert await run_as_planned(shop, "orders") == {"orders": "rebuild"}
    assert await shop.rows("orders") == [(1, 3), (2, 1)]
    first.unlink()
    await run_as_planned(shop, "orders")
    assert await shop.rows("orders") == [(1, 3)]


async def test_a_derived_merge_fails_where_its_rebuild_would(shop):
    definition = f"""{ORDERS % APPEND}queries:
      last: {{sql: table orders, {MERGE}, inputs: {{orders: {{load: new}}}}, %s}}
{TRACK}"""
    await shop.define(definition % "")
    deliver(shop, 1, "1,2")
    await shop.run("t")
    deliver(shop, 2, "1,1")
    assert "latest_by" in (await shop.run("t", expect="failed")).error
    await shop.define(definition % "history: true")
    await shop.run("t")
    assert await shop.rows("last") == [(1, 1)]


async def test_a_complete_set_wins_against_a_later_stored_row(shop):
    await shop.define(ORDERS % f"{MERGE}, delete_missing: true, latest_by: n")
    for number, rows in enumerate(["1,5", "1,4"]):
        deliver(shop, number, rows)
        await shop.run("orders")
    assert await shop.rows("orders") == [(1, 4)]


async def test_applying_a_folder_retires_the_projects_that_are_gone_from_it(shop, tmp_path_factory):
    ticking = "queries: {q: {sql: select 1}}\ntracks: {t: {roots: [q], schedule: {every: 1w}}}"
    for name in ("old", "kept"):
        await shop.define(ticking, name)
    await with_archive(shop, ORDERS % APPEND)
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (elsewhere / "rerail.yaml").write_text("project: elsewhere")
    await shop.client.apply(elsewhere)
    for folder in (elsewhere, shop.root / "old"):
        shutil.rmtree(folder)

    assert (await shop.client.apply(shop.folder)).retired == ()
    assert (await shop.client.apply(shop.root)).retired == ("old",)
    assert [it.name for it in await shop.client.schedules()] == ["kept.t"]

    shutil.rmtree(shop.folder)
    with pytest.raises(DefinitionError, match="its 4 rows would stay behind"):
        await shop.client.apply(shop.root)
    assert (await shop.client.apply(shop.root, accept="shop")).retired == ("shop",)
    assert len(await shop.rows("orders")) == 4
    await ended(await shop.client.drop("shop.orders"))
