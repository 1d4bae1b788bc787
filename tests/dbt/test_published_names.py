import pytest

from rerail.schemas.errors import DefinitionError
from tests.dbt.projects import KEY, write_dbt

ODD = 'marts."Odd name"'


def model(alias, n):
    return f"{{{{ config(alias='{alias}') }}}} select {n} as n"


@pytest.mark.slow
async def test_a_model_goes_by_its_published_name(shop):
    def define(more="", **options):
        return shop.define(
            f"{KEY}queries: {{q: {{sql: 'select {ODD}.n from {ODD}'}}}}\n{more}", **options
        )

    async def value(sql, **when):
        return (await shop.client.sql(sql, **when)).cells[0][0]

    write_dbt(shop.root, {"models/a.sql": model("Odd name", 1), "models/b.sql": model("other", 2)})
    await define()
    first = await shop.run("build")
    assert (await shop.rows(ODD), await shop.rows("a")) == ([(1,)], None)
    await shop.run("q")
    detail = await shop.client.stage("a")
    assert (detail.readers, detail.sample.cells) == (("shop.q",), [("1",)])
    assert detail.status.published_as == "marts.Odd name"
    assert len((await shop.client.blame("a", where="n = 1")).versions) == 1
    for name in ("shop.a", "marts.Odd name"):
        assert (await shop.client.diff(first.id, table=name)).tables

    write_dbt(shop.root, {"models/a.sql": model("Odd name", 3)})
    await define(branch="b")
    await shop.run(branch="b")
    assert (await value(f"table {ODD}", branch="b"), await value(f"table {ODD}")) == ("3", "1")
    await shop.promote()
    assert (await value(f"table {ODD}", after=first.id), await shop.rows("q")) == ("1", [(3,)])

    await shop.db.execute(f"create view public.mine as table {ODD}")
    write_dbt(shop.root, {"models/a.sql": model("other", 3), "models/b.sql": model("Odd name", 2)})
    await define()
    assert (await shop.rows("marts.other"), await shop.rows("public.mine")) == ([(3,)], [(3,)])
    await shop.run("q")
    assert await shop.rows("q") == [(2,)]

    strategy = "data_strategies: {s: {extracted: {mode: overwrite, schema: marts}}}"
    with pytest.raises(DefinitionError, match="would write to marts"):
        await define(strategy)
    write_dbt(shop.root, {"models/a.sql": model("x" * 64, 3)})
    with pytest.raises(DefinitionError, match=r"a\.sql.*63 bytes"):
        await define()
