"""A refused rollback names a retract, if that would serve."""

import pytest

from tests.retract.support import retract


@pytest.mark.parametrize(
    ("strategy", "serves"),
    [
        ("merge, key: id", True),
        ("scd2, key: id", True),
        ("merge, key: id, delete_missing: true", False),
        ("overwrite", False),
    ],
)
async def test_it_is_named_where_it_serves(shop, strategy, serves):
    await shop.define(f"sources: {{s: {{file: in/*.csv, table_strategy: {strategy}}}}}")
    runs = []
    for number in (1, 2, 3):
        shop.write(f"in/{number}.csv", f"id\n{number}\n")
        runs.append((await shop.run("s")).id)
    refused = await shop.rollback(execution=runs[1], expect="rejected")
    assert refused.error.endswith(f"rerail retract --execution {runs[1]}") == serves
    await retract(shop, execution=runs[1], expect="succeeded" if serves else "rejected")
