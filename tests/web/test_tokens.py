"""Named tokens, and the sessions of browsers."""

import httpx
import pytest

from rerail import Client
from rerail.schemas.errors import ConflictError, NotFoundError, UsageError
from tests.engine.harness import open_shop
from tests.web.conftest import bearer, serving


async def status(http, url="", **options):
    return (await http.get(f"{url}/api/tracks", **options)).status_code


async def test_no_secret_is_stored(stranger, site, stocked, tokens):
    secrets = [site.token, *tokens.values()]
    for token in site.token, tokens["viewer"]:
        secrets += (await stranger.post("/login", data={"token": token})).cookies.values()
        stranger.cookies.clear()
    rows = await stocked.db.fetch(
        "select t::text from rerail.tokens t union all select s::text from rerail.sessions s"
    )
    assert (len(rows), len(secrets)) == (5, 6)
    assert not [it for it in secrets if it in str(rows) or it.encode().hex() in str(rows)]


async def test_a_revoked_token_and_its_sessions_end_at_once_on_every_server(stranger, site, tokens):
    client, token = site.shop.client, tokens["operator"]
    await stranger.post("/login", data={"token": token})
    async with serving(client, "another token") as other:

        async def statuses():
            ways = [(url, headers) for url in ("", other) for headers in ({}, bearer(token))]
            return {await status(stranger, url, headers=headers) for url, headers in ways}

        assert await statuses() == {200}
        await client.revoke_token("operator")
        assert await statuses() == {401}
        await client.create_token("operator", role="admin")
        assert await statuses() == {401}
    assert await status(stranger, headers=bearer(tokens["viewer"])) == 200


async def test_a_session_ends_with_its_time_and_with_signing_out(stranger, site, stocked):
    for end in (
        lambda: stocked.db.execute("update rerail.sessions set expires_at = now()"),
        lambda: stranger.post("/logout", headers={"Origin": site.url}),
    ):
        login = await stranger.post("/login", data={"token": site.token})
        copied = {"Cookie": login.headers["set-cookie"].partition(";")[0]}
        assert await status(stranger, headers=copied) == 200
        await end()
        assert await status(stranger, headers=copied) == 401


async def test_bad_names_and_roles_are_refused(shop):
    client = shop.client
    await client.create_token("ci", role="viewer")
    with pytest.raises(ConflictError, match="already"):
        await client.create_token("CI", role="admin")
    for name in "", "a b", "a\0", "a\n", "x" * 101, "schedule", "Expiry", "rerail_token":
        with pytest.raises(UsageError, match="name"):
            await client.create_token(name, role="viewer")
    with pytest.raises(UsageError, match="viewer, operator or admin"):
        await client.create_token("other", role="root")
    with pytest.raises(NotFoundError, match="Did you mean"):
        await client.revoke_token("cii")
    assert [(it.name, it.role) for it in await client.tokens()] == [("ci", "viewer")]


async def test_signing_in_leads_back_only_to_this_site(stranger, site):
    async def after_sign_in(way_back):
        answer = await stranger.post("/login", data={"token": site.token, "next": way_back})
        return answer.headers["location"]

    asked_for = "/stages/shop.%C3%A9%3F?name=a%26b&status=failed"
    way_back = httpx.URL((await stranger.get(asked_for)).headers["location"]).params["next"]
    assert await after_sign_in(way_back) == asked_for
    refused = await stranger.post("/login", data={"token": "wrong", "next": way_back})
    assert httpx.URL(refused.headers["location"]).params["next"] == asked_for
    for foreign in (
        "https://a.invalid",
        "//a.invalid",
        "/\\a.invalid",
        "/\t/a.invalid",
        "data:,",
        "",
    ):
        assert await after_sign_in(foreign) == "/"


async def test_two_consoles_on_one_host_do_not_sign_each_other_out(
    stranger, site, fresh_servers, tmp_path
):
    with fresh_servers() as servers:
        async with open_shop(servers, tmp_path, services=False) as second:
            await second.client.ping(create=True)
            async with serving(second.client) as other:
                await stranger.post("/login", data={"token": site.token})
                assert await status(stranger, other) == 401
                await stranger.post(f"{other}/login", data={"token": site.token})
                assert (await status(stranger), await status(stranger, other)) == (200, 200)
                await stranger.post(f"{other}/logout", headers={"Origin": other})
                assert (await status(stranger), await status(stranger, other)) == (200, 401)


async def test_without_the_ledger_nobody_is_let_in_or_told_where_it_is(tmp_path):
    urls = {
        "database_url": f"postgresql:///ledger?host={tmp_path}",
        "redis_url": f"unix://{tmp_path}/redis.sock",
    }
    async with (
        Client(**urls) as client,
        serving(client) as url,
        httpx.AsyncClient(base_url=url, trust_env=False) as http,
    ):
        for answer in (
            await http.get("/api/status", headers=bearer("rerail_guess")),
            await http.get("/", headers={"Cookie": "rerail_session=guess"}),
            await http.post("/login", data={"token": "rerail_guess"}),
        ):
            assert answer.status_code == 503 and "cannot tell who you are" in answer.text
            assert tmp_path.name not in answer.text
