"""Values arrive as the API wrote them, and a cursor goes by what its values mean."""

import json
import random
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

from tests.apis.conftest import FEEDS

MORE = """
def newest_first():
    since = {"start_param": "after", "cursor_path": "at", "row_order": "desc"}
    return rest_api_resources(config(incremental=since))

def hinted():
    types = {
        "price": "decimal", "code": "text", "zip": "text", "created_at": "timestamp",
        "day": "date", "long": "double", "declared": "bigint",
    }
    columns = {name: {"data_type": it} for name, it in types.items()}
    return rest_api_resources(config())[0].apply_hints(columns=columns)
"""
SOURCE = "sources: {issues: {dlt: 'feeds:%s', table_strategy: append%s}}"


async def test_numbers_keep_every_digit_and_integers_may_be_followed_by_fractions(shop, api):
    await shop.define(SOURCE % ("all_issues", ""))
    long, fine = "12345678901234567.89", "0.12345678901234567890123"
    api.pages = [f'[{{"id": 1, "a": {long}, "b": 0.10, "c": 10, "d": {{"x": {fine}}}}}]']
    await shop.run("issues")
    api.pages = ['[{"id": 2, "a": 0.1, "b": 2, "c": 0.30000000000000004, "d": null}]']
    await shop.run("issues")
    assert await shop.rows("issues") == [
        (1, Decimal(long), 0.1, 10, f'{{"x": {fine}}}'),
        (2, Decimal("0.1"), 2, Decimal("0.30000000000000004"), None),
    ]
    api.pages = [f'[{{"id": 3, "a": 1, "b": {long}, "c": 1, "d": null}}]']
    assert "`columns: {b: numeric}`" in (await shop.run("issues", expect="failed")).steps[0].error
    await shop.define(SOURCE % ("all_issues", ", columns: {b: numeric}"))
    await shop.run("issues")
    assert [row[2] for row in await shop.rows("issues")] == [Decimal("0.1"), 2, Decimal(long)]


async def test_hints_give_values_their_types(shop, api):
    shop.write("feeds.py", FEEDS + MORE)
    await shop.define(SOURCE % ("hinted", ", columns: {declared: text}"))
    row = {"id": 1, "price": "12.50", "code": "2027-01-02", "zip": 1234, "createdAt": 86400}
    api.pages = [json.dumps([{**row, "day": "2027-01-02", "long": 2**53 + 1, "declared": "007"}])]
    await shop.run("issues")
    at, day = datetime(1970, 1, 2, tzinfo=UTC), date(2027, 1, 2)
    assert await shop.rows("issues") == [
        (1, Decimal("12.50"), "2027-01-02", "1234", at, day, 2**53 + 1, "007")
    ]


async def test_a_cursor_of_text_loses_no_row_however_its_values_are_spelled(shop, api):
    chance = random.Random(0)

    def time(step):
        at = datetime(2027, 10, 31, tzinfo=UTC) + timedelta(seconds=step / 2)
        zone = timezone(timedelta(hours=chance.randrange(3)))
        return at.astimezone(zone).isoformat().replace("+00:00", "Z")

    shop.write("feeds.py", FEEDS + MORE)
    await shop.define(SOURCE % ("newest_first", ", columns: {at: text}"))
    for spelled in (time, str):
        rows, step = [], 7
        for turn in range(6):
            for _ in range(3):
                step += chance.random() < 0.4
                rows.append((-step, len(rows), spelled(step)))
            # One to a page, and among ties the known rows come first.
            api.pages = [json.dumps([{"id": id_, "at": at}]) for _, id_, at in sorted(rows)]
            await (shop.run if turn else shop.rebuild)("issues")
            assert await shop.rows("issues") == [row[1:] for row in rows]
        assert step > 10
