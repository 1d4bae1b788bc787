"""What the first release stored of checks."""

import json
import shutil

from tests.conftest import execute
from tests.engine.harness import open_shop
from tests.formats.contents import FOLDER

ERROR = "The check not_null: n of shop.orders failed for 2 rows"
ROWS = ['{"city":"Annecy"}', '{"city":"Bern"}']


async def test_rows_leave_old_errors_and_what_a_check_read_is_no_input(servers, tmp_path):
    shutil.copytree(FOLDER / "1/shop", tmp_path / "shop")
    error = "\n  ".join([f"{ERROR}:", *ROWS])
    execute(servers.database_url, (FOLDER / "1/database.sql").read_text())
    stage = "projects,shop,stages,shop.orders"
    execute(
        servers.database_url,
        f"update rerail.steps set error = '{error}' where stage = 'shop.orders'",
        f"update rerail.executions set error = 'shop.orders: {error}\n1 more failed.'",
        f"""update rerail.versions set catalog = jsonb_set(
            jsonb_set(catalog::jsonb, '{{{stage},check_inputs}}', '["shop.alerts"]'),
            '{{{stage},inputs}}', '{{"shop.alerts": {{}}}}'
        )""",
    )
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.client.apply(shop.folder)
        execution = await shop.db.fetchval(
            "select execution_id from rerail.steps where stage = 'shop.orders'"
        )
        shown = await shop.client.show(execution)
        step = next(it for it in shown.steps if it.stage == "shop.orders")
        assert (step.error, step.rows_behind()) == (f"{ERROR}.", ROWS)
        assert shown.error == f"shop.orders: {ERROR}.\n1 more failed."
        for (catalog,) in await shop.db.fetch("select catalog::text from rerail.versions"):
            assert json.loads(catalog)["projects"]["shop"]["stages"]["shop.orders"]["inputs"] == {}
