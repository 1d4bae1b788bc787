"""An upgrade that cannot go ahead says why, and changes nothing."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from rerail.schemas.errors import DefinitionError, UsageError
from tests.conftest import execute
from tests.engine.harness import ended, open_shop
from tests.formats.contents import FOLDER, contents

STORED_FORMATS = (
    "select max(number) from rerail.migrations"
    " union all select max(number) from rerail_data.migrations"
)
LIVE_WORKER = """
insert into rerail.services (id, kind, host, pid, redis, queues, slots, seen_at)
values (gen_random_uuid(), 'worker', 'attic', 41, '', '{default}', 4, now() + interval '1 hour')
"""
# PostgreSQL's own error. Filling its lock table would fail the other tests on that server too.
FULL_LOCK_TABLE = """
create function run_out() returns trigger language plpgsql as $$ begin
    raise out_of_memory using hint = 'You might need to increase max_locks_per_transaction.';
end $$;
create trigger run_out before insert on rerail.migrations execute function run_out();
"""


@pytest.mark.parametrize(
    ("obstacle", "advice", "remedy"),
    [
        (
            LIVE_WORKER,
            r"Stop the worker on attic \(pid 41\)",
            "update rerail.services set seen_at = now() - interval '1 minute'",
        ),
        (
            FULL_LOCK_TABLE,
            r"Set max_locks_per_transaction to \d+",
            "drop trigger run_out on rerail.migrations",
        ),
    ],
    ids=["an earlier release runs", "too few locks"],
)
async def test_it_goes_ahead_once_the_obstacle_is_gone(servers, tmp_path, obstacle, advice, remedy):
    shutil.copytree(FOLDER / "1/shop", tmp_path / "shop")
    execute(servers.database_url, (FOLDER / "1/database.sql").read_text())
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.db.execute(obstacle)
        with pytest.raises(UsageError, match=advice):
            await shop.client.apply(shop.folder)
        assert [number for (number,) in await shop.db.fetch(STORED_FORMATS)] == [1, 1]

        await shop.db.execute(remedy)
        await shop.client.apply(shop.folder)
        assert [number for (number,) in await shop.db.fetch(STORED_FORMATS)] == [2, 2]


async def test_an_old_run_is_computed_again_once_its_undo_data_has_expired(servers, tmp_path):
    shutil.copytree(FOLDER / "1/shop", tmp_path / "shop")
    execute(servers.database_url, (FOLDER / "1/database.sql").read_text())
    file = tmp_path / "shop/rerail.yaml"
    file.write_text(file.read_text().replace("by id}", "by id, keep_runs: 0, keep_for: 0}"))
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.client.apply(shop.folder)
        async with shop.services():
            await ended(await shop.client.cleanup(as_of=datetime.now(UTC) + timedelta(days=1)))
            rollback = await shop.rollback("closing", children=True)
            assert any(step.recomputed for step in rollback.steps)
            earlier = json.loads((FOLDER / "1/executions.json").read_text())[-2]
            assert await contents(shop) == earlier["left"]


async def test_applied_sql_whose_comment_takes_in_a_line_gets_a_warning(servers, tmp_path):
    shutil.copytree(FOLDER / "1/shop", tmp_path / "shop")
    sql, dump = "select id from orders order by id", (FOLDER / "1/database.sql").read_text()
    execute(servers.database_url, dump.replace(sql, f"{sql} -- few limit 1"))
    file = tmp_path / "shop/rerail.yaml"
    file.write_text(file.read_text().replace(sql, f'"{sql} -- few\n    limit 1"'))
    async with open_shop(servers, tmp_path, services=False) as shop:
        applied = await shop.client.apply(shop.folder)
        assert {it.kind for it in applied.changes} <= {"track"}
        assert any("Start the SQL with `|`" in it for it in applied.warnings)
        file.write_text(file.read_text().replace("limit 1", "limit 2"))
        with pytest.raises(DefinitionError, match="joins the next line"):
            await shop.client.apply(shop.folder)
