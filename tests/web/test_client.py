"""The client's operations that the API and the console stand on."""

from textwrap import indent

import pytest

from rerail.schemas.errors import ConflictError, FieldError, NotFoundError
from tests.web.conftest import PROJECT


async def test_the_graph_and_a_stage_show_how_things_stand(stocked):
    client = stocked.client
    assert (await client.stage("revenue")).sample.rows == []
    run = await stocked.run("daily")
    stocked.write("orders.csv", "id,amount\n1,6\n")
    await stocked.run("orders")

    graph = await client.graph()
    nodes = {node.name: node for node in graph.nodes}
    alerts = nodes["shop.alerts"]
    assert (alerts.kind, alerts.inputs, alerts.rows) == ("store", ("shop.big",), 1)
    assert {node.last_status for node in graph.nodes} == {"succeeded"}
    assert nodes["shop.revenue"].stale == "shop.orders has changed"
    assert [(it.last_execution, it.is_editable) for it in graph.tracks] == [(run.id, False)]
    assert [it.last_status for it in graph.processes] == [None, None]

    revenue = await client.stage("revenue")
    assert (revenue.inputs, revenue.readers) == (("shop.orders",), ("shop.report",))
    assert [column.name for column in revenue.columns] == ["total"]
    assert (len(revenue.sample.rows), revenue.status.undoable_runs) == (1, 1)
    assert (await client.stage("big")).sql.startswith("-- shop.alerts\nselect id")
    assert "file: report.csv" in (await client.stage("report")).definition
    with pytest.raises(NotFoundError):
        await client.stage("daily")


async def test_history_is_filtered_and_paged(stocked):
    async def ids(*args, **filters):
        return [it.id for it in await stocked.client.history(*args, **filters)]

    close = await stocked.run("close")
    rebuild = await stocked.rebuild("revenue")
    assert await ids(roots_only=True) == [rebuild.id, close.id]
    assert await ids(action="rebuild") == await ids("revenue", action="rebuild") == [rebuild.id]
    assert await ids(before=rebuild.id) == [*close.children, close.id]
    assert rebuild.id not in await ids("revenue", before=rebuild.id)

    # With many executions that pass the filters, a stage's are found the other way round.
    of_revenue = await ids("revenue")
    await stocked.db.execute(
        "insert into rerail.executions (action, status, finished_at)"
        " select 'run', 'succeeded', now() from generate_series(1, 2000)"
    )
    assert await ids("revenue", status="succeeded") == of_revenue == [rebuild.id, *close.children]


async def test_what_the_console_makes_runs_survives_apply_and_can_be_copied_out(stocked):
    client = stocked.client
    await client.save_strategy("copy", {"extracted": {"schema": "raw"}})
    track = {"roots": ["+revenue"], "data_strategy": "copy", "schedule": {"every": "9000d"}}
    assert await client.save_track("mine", track) == "console.mine"
    await stocked.define(PROJECT)
    await stocked.run("mine")
    assert len(await stocked.rows("raw.shop__orders")) == 2
    assert not await stocked.db.fetchval("select to_regnamespace('console')")
    assert await client.unapplied() == []

    await client.save_strategy(
        "kept", {"renamed_from": "copy", "extracted": {"delete_after_days": 3}}
    )
    (kept,) = await client.strategies("kept")
    assert (kept.tracks, kept.is_used) == (("console.mine",), True)
    assert kept.definition.extracted.schema_name == "raw"
    await client.save_strategy("copy", {})

    text = await client.as_yaml("mine") + await client.as_yaml("kept")
    await client.delete_track("mine")
    await client.delete_strategy("kept")
    await stocked.define(indent(text, "  "), project="pasted")
    pasted = next(it for it in (await client.graph()).tracks if it.name == "pasted.mine")
    assert pasted.definition.roots == ("+shop.revenue",)


async def test_a_console_track_follows_a_rename_in_a_file(stocked):
    await stocked.client.save_track("mine", {"roots": ["orders"], "data_strategy": "audit"})
    await stocked.define(PROJECT.replace("audit: {", "review: {renamed_from: audit, "))
    assert "data_strategy: review" in await stocked.client.as_yaml("mine")


async def test_problems_name_their_field(stocked):
    client, roots = stocked.client, {"roots": ["shop.orders"]}
    await client.save_strategy("old", {"extracted": {"connection": "${AUDIT_URL}"}})
    assert await client.connections() == ["${AUDIT_URL}"]
    track, strategy = client.save_track, client.save_strategy
    for save, name, written, field in [
        (track, "Bad name", roots, "name"),
        (track, "t", {}, "roots"),
        (track, "t", {"roots": ["shop.orders", "shop.ordes"]}, "roots"),
        (track, "t", roots | {"schedule": {"cron": "often"}}, "schedule.cron"),
        (track, "t", roots | {"data_strategy": "none"}, "data_strategy"),
        (track, "t", roots | {"on_problem": "json://localhost"}, "on_problem"),
        (track, "t", roots | {"schedule": {"params": {"a": "${HOME}"}}}, "schedule.params.a"),
        (track, "t", roots | {"replicate": {"connection": "${X}"}}, "replicate.connection"),
        (strategy, "s", {"extracted": {"connection": "${OTHER}"}}, "extracted.connection"),
        (strategy, "s", {"extracted": {"database": "new", "mode": "overwrite"}}, "extracted.mode"),
        (strategy, "s", {"renamed_from": "none"}, "renamed_from"),
        (strategy, "audit", {"renamed_from": "old"}, "name"),
        (strategy, "old", {"extracted": {"schema": "other"}}, "extracted.schema"),
    ]:
        with pytest.raises(FieldError) as raised:
            await save(name, written)
        assert [it for it, _ in raised.value.fields] == [field], raised.value


async def test_what_files_declare_is_read_only(stocked):
    client = stocked.client
    for edit in (
        client.save_track("shop.daily", {"roots": ["shop.orders"]}),
        client.save_track("daily", {"roots": ["shop.orders"]}),
        client.delete_track("daily"),
        client.save_strategy("audit", {}),
        client.save_strategy("mine", {"renamed_from": "audit"}),
        client.delete_strategy("audit", console_only=True),
    ):
        with pytest.raises(ConflictError, match="declared in a project's file"):
            await edit
