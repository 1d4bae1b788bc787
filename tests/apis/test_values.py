"""Values arrive as the API wrote them, and a cursor goes by what its values mean."""

import json
import random
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

import pytest

from tests.apis.conftest import FEEDS

MORE = """
def newest_first():
    since = {"start_param": "after", "cursor_path": "at", "row_order": "desc"}
    return rest_api_resources(config(incremental=since))

def enriched():
    keyless = config(incremental=SINCE)
    del keyless["resources"][0]["primary_key"]

    @dlt.transformer(data_from=rest_api_resources(keyless)[0])
    def with_more(page):
        for row in page:
            row["title"] = "enriched"
        return page

    return with_more

@dlt.resource(primary_key="id")
def frames(at=dlt.sources.incremental("at")):
    import pyarrow, requests
    table = pyarrow.Table.from_pylist(requests.get(os.environ["API"]).json()["data"])
    yield table.cast(pyarrow.schema(field.with_nullable(False) for field in table.schema))

def hinted():
    types = {
        "price": "decimal", "code": "text", "zip": "text", "created_at": "timestamp",
        "day": "date", "long": "double", "declared": "bigint",
    }
    columns = {name: {"data_type": it} for name, it in types.items()}
    return rest_api_resources(config())[0].apply_hints(columns=columns)
"""
SOURCE = "sources: {issues: {dlt: 'feeds:%s', table_strategy: append%s}}"


@pytest.mark.slow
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


@pytest.mark.slow
async def test_a_cursor_of_text_loses_no_row_however_its_values_are_spelled(shop, api):
    chance = random.Random(0)

    def time(step):
        at = datetime(2026, 10, 25, tzinfo=UTC) + timedelta(seconds=step / 2)
        zone = timezone(timedelta(hours=chance.randrange(3)))
        return at.astimezone(zone).isoformat().replace("+00:00", "Z")

    shop.write("feeds.py", FEEDS + MORE)
    await shop.define(SOURCE % ("newest_first", ", columns: {at: text}"))
    for spelled in (time, str, lambda step: f"{step}.5"):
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


@pytest.mark.slow
async def test_text_that_sorts_otherwise_than_it_means_is_no_cursor(shop, api):
    shop.write("feeds.py", FEEDS + MORE)
    await shop.define(SOURCE % ("newest_first", ""))
    for at in ("12/30/2026", "30.12.2026 10:00", "Wed, 30 Dec 2026 10:00:00 GMT", "Dec 30, 2026"):
        api.pages = [json.dumps([{"id": 1, "at": at}])]
        error = (await shop.run("issues", expect="failed")).steps[0].error
        assert error.startswith(f"The cursor at has dates such as '{at}'")
    await shop.define(SOURCE % ("frames", ""))
    api.pages = ['[{"id": 1, "at": "9"}]']
    await shop.run("issues")
    api.pages = ['[{"id": 2, "at": "10"}]']
    assert "10 is before 9" in (await shop.run("issues", expect="failed")).steps[0].error


@pytest.mark.slow
async def test_a_frame_keeps_the_later_version_of_a_row_at_the_cursor(shop, api):
    shop.write("feeds.py", FEEDS + MORE)
    await shop.define(SOURCE % ("frames", ""))
    for versions in ([1], [1, 2], [1, 2]):
        api.pages = [json.dumps([{"id": 1, "at": it} for it in versions])]
        await shop.run("issues")
        assert await shop.rows("issues") == [(1, it) for it in versions]


async def test_a_row_at_the_cursor_that_a_transformer_changes_is_appended_once(shop, api):
    shop.write("feeds.py", FEEDS + MORE)
    await shop.define(SOURCE % ("enriched", ""))
    for id_ in range(12):
        api.put(id_, 1)
    for _ in range(2):
        await shop.run("issues")
        assert await shop.rows("issues") == [(id_, 1, "enriched") for id_ in range(12)]
