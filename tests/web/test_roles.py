"""What each role may do, through the pages and the API alike."""

import re
from typing import get_args

import pytest

from rerail.schemas.errors import ForbiddenError
from rerail.schemas.requests import Action
from rerail.schemas.tokens import ROLES, Caller
from rerail.web.access import role_needed
from tests.engine.harness import ended
from tests.web.conftest import bearer
from tests.web.routes import routes, writes

# The manual's rule, apart from what the routes say of themselves. Any other write is an operator's.
ROLE_BY_PATH = {
    r"/log(in|out)": None,
    r"/api/previews/.*": "viewer",
    r"(/api)?/strategies.*|/api/tracks/.*|/tracks/.*/delete|/wizard": "admin",
    r"/promote|/delete-branch": "admin",
}
REQUESTS = {
    "run": ("operator", {"target": "orders"}),
    "rebuild": ("operator", {"target": "orders"}),
    "backfill": ("operator", {"target": "orders", "start": "2027-01-01", "end": "2027-01-02"}),
    "rollback": ("operator", {"execution": 1}),
    "redo": ("operator", {"execution": 1}),
    "retract": ("operator", {"execution": 1}),
    "publish": ("operator", {"execution": 1}),
    "promote": ("admin", {"branch": "b"}),
    "cleanup": ("admin", {}),
    "drop": ("admin", {"target": "revenue"}),
    "erase": ("admin", {"target": "orders", "match": {"id": "1"}}),
    "reconcile": ("admin", {"execution": 1}),
    "adopt": ("admin", {}),
    "eject": ("admin", {"target": "shop"}),
}


async def session_of(http, token):
    """The headers of a browser that has signed in."""
    cookie = (await http.post("/login", data={"token": token})).headers["set-cookie"]
    http.cookies.clear()
    return {"Cookie": cookie.partition(";")[0], "Sec-Fetch-Site": "same-origin"}


async def test_every_write_states_the_role_that_the_manual_gives_it(shop):
    for route in writes(shop.client):
        found = (role for path, role in ROLE_BY_PATH.items() if re.fullmatch(path, route.path))
        assert route.role == next(found, "operator"), route


async def test_the_apis_description_has_the_roles(api):
    described = (await api.get("/api/openapi.json")).json()["paths"]
    assert {it: operation["x-role"] for it, operation in described["/api/executions"].items()} == {
        "get": "viewer",
        "post": "operator",
    }


async def test_the_apis_description_has_plain_names_for_generated_clients(api):
    """Two models of one name would both be named after their modules."""
    models = (await api.get("/api/openapi.json")).json()["components"]["schemas"]
    assert [name for name in models if "__" in name] == []


def test_a_write_that_states_no_role_is_nobodys():
    with pytest.raises(ForbiddenError):
        role_needed(print, "POST")


async def test_every_route_refuses_the_roles_below_it_and_no_others(stranger, shop, tokens):
    guarded = [it for it in routes(shop.client) if it.role]
    assert len(guarded) > 20
    for role, token in tokens.items():
        for headers in bearer(token), await session_of(stranger, token):
            for route in guarded:
                answer = await stranger.request(route.method, route.example, headers=headers)
                if route.admits(role):
                    assert answer.status_code not in (303, 401, 403, 500), (role, route)
                else:
                    assert answer.status_code == 403, (role, route)
                    assert f"is for an {route.role}" in answer.text


async def test_every_route_but_two_refuses_a_stranger(stranger, shop):
    for route in routes(shop.client):
        answer = await stranger.request(route.method, route.example)
        is_refused = answer.status_code == 401 or answer.is_redirect
        if route.path not in ("/login", "/healthz"):
            assert is_refused and answer.headers.get("location", "/login").startswith("/login")


async def test_each_action_needs_its_role_and_is_recorded_in_the_tokens_name(
    stranger, stocked, tokens
):
    assert set(REQUESTS) == set(get_args(Action))
    await stocked.run("daily")
    await stocked.edit("queries: {one: {sql: select 1}}", project="other")
    for action, (least, options) in REQUESTS.items():
        request = {"action": action, "requester": "someone else", **options}
        for role in ROLES[: ROLES.index(least) + 1]:
            answer = await stranger.post(
                "/api/executions", json=request, headers=bearer(tokens[role])
            )
            assert answer.status_code == (202 if role == least else 403), (action, answer.text)
        assert answer.json()["requester"] == least
    requesters = [it.requester for it in await stocked.client.history()]
    assert sum(it in ROLES for it in requesters) == len(REQUESTS)


async def test_a_page_records_the_tokens_name(stranger, stocked, tokens):
    headers = await session_of(stranger, tokens["operator"])
    form = {"action": "run", "name": "shop.orders"}
    assert (await stranger.post("/executions", data=form, headers=headers)).is_success
    assert [it.requester for it in await stocked.client.history()] == ["operator"]


async def test_the_servers_token_may_name_any_requester_but_a_token(api, tokens):
    for requester, status in ("a nightly job", 202), ("Operator", 403):
        request = {"action": "run", "target": "orders", "requester": requester}
        assert (await api.post("/api/executions", json=request)).status_code == status


async def test_an_operator_cannot_change_definitions_by_way_of_a_promote(shop):
    await shop.define("queries: {one: {sql: select 1 as n}}")
    await shop.run("one")
    await shop.edit("queries: {one: {sql: select 2 as n}}")
    promote = await shop.promote()
    operator, admin = (shop.client.acting_for(Caller(name=it, role=it)) for it in ROLES[1:])
    for attempt in operator.rollback(execution=promote.id), operator.resume(promote.id):
        with pytest.raises(ForbiddenError, match="promote"):
            await attempt
    tree = await shop.client.tree(promote.id)
    assert [(await it.options(tree)).actions for it in (operator, admin)] == [(), ("rollback",)]
    rollback = await ended(await admin.rollback(execution=promote.id))
    with pytest.raises(ForbiddenError, match="promote"):
        await operator.redo(rollback.id)
    assert await shop.rows("one") == [(1,)]
