"""Every stored format opens whole, and its runs can be continued and undone."""

import json
import shutil

import pytest

from rerail.ledger.migrate import FORMAT
from tests.conftest import execute
from tests.engine.harness import open_shop
from tests.formats.contents import FOLDER, contents


@pytest.fixture(params=range(1, FORMAT + 1))
async def recorded(request, servers, tmp_path):
    """The installation after the upgrade that the manual describes, and what each run left."""
    kept = FOLDER / str(request.param)
    shutil.copytree(kept / "shop", tmp_path / "shop")
    execute(servers.database_url, (kept / "database.sql").read_text())
    async with open_shop(servers, tmp_path, services=False) as shop:
        changes = (await shop.client.apply(shop.folder)).changes
        assert {it.kind for it in changes} <= {"track"}  # by the default of `on_failure`
        async with shop.services():
            yield shop, json.loads((kept / "executions.json").read_text())


async def test_its_history_can_be_read(recorded):
    shop, executions = recorded
    assert await contents(shop) == executions[-1]["left"]
    for execution in await shop.client.history():
        assert (await shop.client.show(execution.id)).steps
    last = executions[-1]["id"]
    assert [line.text for line in await shop.client.logs(last)] == ["booking"]
    assert "shop.orders" in [it.table for it in (await shop.client.diff(last)).tables]
    assert [it.name for it in (await shop.client.status()).stages if it.stale] == []


async def test_its_next_run_goes_on_from_where_it_was(recorded):
    shop, _ = recorded
    shop.write("in/9.csv", "id,city,n\n9,Bern,9\n")
    steps = {it.stage: it for it in (await shop.run(roots=["orders"])).steps}
    for name in ("shop.orders", "shop.totals", "shop.high"):
        rows = steps[name].outputs[0].rows
        assert (rows.inserted, rows.updated, rows.deleted, steps[name].notes) == (1, 0, 0, ())


async def test_its_runs_roll_back(recorded):
    shop, executions = recorded
    for earlier in reversed(executions[:-1]):
        await shop.rollback("closing", children=True)
        assert await contents(shop) == earlier["left"]
