from tests.web.test_api import submit


async def test_a_load_is_previewed_and_retracted(api, shop):
    await shop.define("sources: {ids: {file: ids.csv, table_strategy: append}}", "other")
    shop.write("../other/ids.csv", "id\n1\n")
    run = await submit(api, shop, action="run", target="ids")
    request = {"action": "retract", "execution": run["id"]}
    preview = (await api.post("/api/previews/retract", json=request)).json()
    assert [it["source"] for it in preview["sources"]] == ["other.ids"]
    assert (await submit(api, shop, **request))["published"]
    assert await shop.rows("other.ids") == []
    assert (await submit(api, shop, "rejected", **request))["error"].startswith("Nothing that")
