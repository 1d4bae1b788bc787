from rerail import Client
from rerail.definitions.changes import changes_between
from rerail.definitions.loader import load_catalog

SHOP = """
    sources:
      orders: {file: o.csv, table_strategy: append}
    queries:
      big: {sql: select * from orders where x > 1, inputs: {orders: {load: changed, by: id}}}
      bigger: {sql: table big, inputs: {big: {load: changed, by: id}}}
      whole: {sql: table big}
      history:
        sql: select * from whole where x > 1
        inputs: {whole: {load: new}}
        table_strategy: append
    tracks:
      daily: {roots: orders}
"""


def listed(changes):
    return [(it.name, it.change, it.rebuild) for it in changes]


def test_a_changed_definition_rebuilds_incremental_stages_in_turn(project):
    before = load_catalog([project(SHOP)])
    after = load_catalog([project(SHOP.replace("x > 1", "x > 2").replace("daily", "weekly"))])
    assert listed(changes_between(before, after)) == [
        ("shop.big", "changed", "its definition changed"),
        ("shop.bigger", "changed", "it reads the rows of shop.big, which will be rebuilt"),
        ("shop.daily", "removed", None),
        ("shop.history", "changed", None),
        ("shop.weekly", "added", None),
    ]


def test_moving_is_no_change_and_an_index_is_no_rebuild(project):
    before = load_catalog([project(SHOP)])
    edited = "    # moved down\n" + SHOP.replace("bigger: {", "bigger: {indexes: id, ")
    assert listed(changes_between(before, load_catalog([project(edited)]))) == [
        ("shop.bigger", "changed", None)
    ]


async def test_a_dry_run_stores_and_creates_nothing(project, servers, session):
    folder = project(SHOP)
    schemas = "select count(*) from pg_namespace where nspname in ('rerail', 'shop')"
    async with Client(database_url=servers.database_url, redis_url=servers.redis_url) as client:
        planned = await client.apply(folder, dry_run=True)
        assert (planned.version, planned.changed, len(planned.changes)) == (None, True, 6)
        assert await session.fetchval(schemas) == 0

        applied = await client.apply(folder)
        assert applied.changes == planned.changes
        assert not (await client.apply(folder, dry_run=True)).changed

        planned = await client.apply(project(SHOP.replace("daily", "weekly")), dry_run=True)
        assert (planned.version, len(planned.changes)) == (applied.version, 2)
        assert await session.fetchval("select count(*) from rerail.versions") == 1
