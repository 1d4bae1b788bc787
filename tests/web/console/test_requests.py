"""What the pages answer, where no browser is needed to see it."""

import re


async def test_a_bad_address_is_explained(api):
    for path, words in {
        "/stages/shop.order": "Did you mean",
        "/tracks/shop.nothing": "no track or process",
        "/strategies/nothing": "no data strategy",
        "/executions/999": "no execution 999",
        f"/executions/{2**63}": "number",
        "/executions?status=odd": "status",
        "/executions?name=%00": "name",
        "/branches/nothing": "no branch nothing",
        "/wizard?edit=shop.daily": "not a track that was made in the console",
    }.items():
        response = await api.get(path)
        assert response.is_client_error and words in response.text, path


async def test_editing_a_track_keeps_what_the_wizard_does_not_show(api, stocked):
    track = {"roots": ["shop.orders"], "late_after": "30m"}
    name = await stocked.client.save_track("mine", track)
    form = {"name": "mine", "roots": "shop.report"}
    assert "already" in (await api.post("/wizard", data=form)).text
    edit = {"edit": name, "version": (await stocked.client.tracks())[0].version}
    assert (await api.post("/wizard", data=form | edit)).is_success
    [saved] = (it.definition for it in (await stocked.client.graph()).tracks if it.is_editable)
    assert (saved.roots, saved.late_after) == (("shop.report",), 1800)


async def test_roots_run_without_a_track_and_their_stages_have_pages(api, stocked):
    started = await api.post("/wizard/run", data={"roots": "shop.orders"})
    await stocked.until("select finished_at from rerail.executions")
    assert "roots shop.orders" in (await api.get(started.json()["location"])).text
    for name in "orders", "revenue", "alerts", "big", "report", "daily", "close":
        response = await api.get(f"/named/shop.{name}", follow_redirects=True)
        assert f"<title>shop.{name}" in response.text


async def test_a_stage_page_says_whether_its_table_is_a_history(api):
    for name, kinds in {"revenue": ["derived"], "alerts": ["history"], "report": []}.items():
        page = (await api.get(f"/stages/shop.{name}")).text
        assert re.findall(r"<dt>Table</dt><dd>(\w+)", page) == kinds


async def test_periods_change_after_a_strategy_is_renamed(api, stocked):
    await stocked.client.save_strategy("old", {"processed": {"delete_after_days": 5}})
    for name, days in ("old", {"processed_days": 5}), ("new", {"extracted_days": 0}):
        [before] = await stocked.client.strategies(name)
        await api.post(
            f"/strategies/{name}", data={"name": "new", "version": before.version, **days}
        )
    [saved] = await stocked.client.strategies("new")
    assert saved.definition.periods == {"extracted": 0, "processed": None, "database": None}


async def test_rejects_have_a_page_and_show_in_their_execution(api, stocked):
    settings = "columns: {amount: int}, bad_rows: {to: rejects}"
    await stocked.define(f"sources: {{orders: {{file: orders.csv, {settings}}}}}")
    stocked.write("orders.csv", "id,amount\n1,5\n2,many\n3,7\n")
    execution = await stocked.run("orders")
    for path in "/stages/shop.orders", "/stages/shop.rejects", f"/executions/{execution.id}":
        response = await api.get(path)
        assert response.is_success and "rejects" in response.text, path


async def test_a_refusal_names_a_field_as_its_form_does(api):
    form = {"name": "s", "database": "existing", "processed_mode": "overwrite"}
    for field, value, words in [
        ("extracted_days", "-1", "The period of extracted data must be"),
        ("extracted_schema", "Raw data", "Data strategy s: the extracted schema must be"),
        ("extracted_schema", "shop", "Data strategy s would write to shop, a project's own"),
    ]:
        assert (await api.post("/strategies", data=form | {field: value})).text.startswith(words)
