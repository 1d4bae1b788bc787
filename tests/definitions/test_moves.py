"""A project that is applied from another folder, as a CI job does from its checkout."""

import shutil

import pytest

from tests.engine.conftest import shop

__all__ = ["shop"]

SHOP = """
sources:
  orders: {file: data/*.csv, table_strategy: append}
  rates: {file: rates.csv}
queries:
  one: {sql: select 1 as n}
exports:
  report: {input: one, file: out/report.csv}
"""


@pytest.fixture
async def checkout(shop, tmp_path_factory):
    """The definitions of a shop that has run, in another folder and without its data."""
    shop.write("data/1.csv", "n\n1\n")
    shop.write("rates.csv", "n\n1\n")
    assert (await shop.define(SHOP)).moved == ()
    await shop.run("orders")
    await shop.run("one")
    checkout = tmp_path_factory.mktemp("checkout") / "shop"
    checkout.mkdir()
    shutil.copy(shop.root / "shop/rerail.yaml", checkout)
    return checkout


async def test_apply_says_once_that_the_data_folder_has_moved(shop, checkout):
    for dry_run in (True, False):
        [move] = (await shop.client.apply(checkout, dry_run=dry_run)).moved
        assert (move.old_folder, move.new_folder) == (str(shop.folder), str(checkout))
    again = await shop.client.apply(checkout)
    assert (again.changed, again.moved) == (False, ())


async def test_a_run_says_that_the_folder_is_gone_and_does_not_make_it_anew(shop, checkout):
    await shop.client.apply(checkout)
    shutil.rmtree(checkout)
    for stage in ("orders", "rates", "report"):
        failed = await shop.run(stage, expect="failed")
        assert f"The project's folder {checkout} is gone" in failed.error
    assert not checkout.exists()
    await shop.rebuild("one")


async def test_absolute_paths_need_no_folder(shop, checkout):
    data = shop.folder
    text = (checkout / "rerail.yaml").read_text().replace("file: ", f"file: {data}/")
    (checkout / "rerail.yaml").write_text(text)
    await shop.client.apply(checkout)
    shutil.rmtree(checkout)
    await shop.run("rates")
    await shop.run("report")
    assert (data / "out/report.csv").read_text() == "n\n1\n"


async def test_under_a_projects_dir_a_checkout_is_no_move(shop, checkout, monkeypatch):
    monkeypatch.setenv("RERAIL_PROJECTS_DIR", str(shop.root))
    assert (await shop.client.apply(checkout)).moved == ()
    shutil.rmtree(checkout)
    shop.write("data/2.csv", "n\n2\n")
    await shop.run("orders")
    assert await shop.rows("orders") == [(1,), (2,)]


@pytest.mark.parametrize("way_on", ["move", "apply", "accept"])
async def test_a_history_does_not_miss_files_that_arrive_where_it_was(shop, checkout, way_on):
    await shop.client.apply(shutil.copytree(checkout, checkout.with_name("earlier")))
    await shop.client.apply(checkout)
    await shop.run("orders")  # what is left there has been loaded
    shop.write("data/2.csv", "n\n2\n")
    failed = await shop.run("orders", expect="failed")
    assert f"data/2.csv waits in {shop.folder}" in failed.error

    if way_on == "move":
        shutil.move(shop.root / "shop/data", checkout)
    elif way_on == "apply":
        await shop.client.apply(shop.folder)
    else:
        await shop.client.apply(checkout, accept=["shop"])
    await shop.run("orders")
    assert await shop.rows("orders") == ([(1,)] if way_on == "accept" else [(1,), (2,)])
