from itertools import pairwise

from tests.deliveries.support import source

SCD2 = "table_strategy: scd2, key: id"


async def versioned(shop, settings="", more=""):
    await source(shop, f"{SCD2}, {settings}", more)


def put(shop, name, rows, header="id,at,city"):
    """Rows are written with spaces between them."""
    shop.write(f"in/{name}.csv", "\n".join([header, *rows.split(), ""]))


async def load(shop, name, rows, header="id,at,city", expect="succeeded"):
    put(shop, name, rows, header)
    return await shop.run("s", expect=expect)


async def refusal(shop, name, rows, header="id,at,city"):
    before = await shop.rows("s")
    execution = await load(shop, name, rows, header, "failed")
    assert await shop.rows("s") == before
    return execution.steps[0].error


async def versions(shop, columns="id, city, valid_from, valid_to", table="s"):
    """In order, once the timeline of each key has proved sound."""
    found = await shop.db.prepare(
        f"select id, valid_from, valid_to, {columns} from shop.{table} order by 1, 2"
    )
    rows = [tuple(row) for row in await found.fetch()]
    for _, start, end, *_ in rows:
        assert start is not None and (end is None or start < end)
    for one, following in pairwise(rows):
        assert one[0] != following[0] or (one[2] is not None and one[2] <= following[1])
    return [row[3:] for row in rows]


async def states(shop, table="s"):
    """Where the times are those of runs."""
    return await versions(shop, "id, city, valid_to is null", table)
