import logging

from rerail.web.sign_in import COOKIE
from tests.web.conftest import serving

PAUSE = "/api/schedules/daily/pause"


async def test_nothing_is_shown_without_the_token(stranger, site, caplog):
    caplog.set_level(logging.DEBUG, "uvicorn")
    for path in ("/api/status", "/api/openapi.json", "/metrics", f"/api/graph?token={site.token}"):
        for headers in (
            {},
            {"Authorization": "Bearer wrong"},
            {"Cookie": f"{COOKIE}={site.token}"},
        ):
            assert (await stranger.get(path, headers=headers)).status_code == 401
    page = await stranger.get("/executions")
    assert page.headers["location"] == "/login?next=/executions"
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in page.headers["content-security-policy"]
    refused = await stranger.post("/login", data={"token": "wrong é"})
    assert (refused.headers["location"], refused.cookies) == ("/login?failed=1", {})
    assert not [it for it in caplog.records if it.name != "httpx" and site.token in it.getMessage()]


async def test_the_cookie_works_on_every_server_and_writes_only_from_its_own_pages(stranger, site):
    login = await stranger.post("/login", data={"token": site.token})
    cookie = login.headers["set-cookie"]
    assert login.headers["location"] == "/"
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and site.token not in cookie
    for token, status in ((site.token, 200), ("another token", 401)):
        async with serving(site.shop.client, token) as other:
            assert (await stranger.get(f"{other}/api/status")).status_code == status

    for headers, status in (
        ({}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": f"{site.url}0"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 204),
        ({"Origin": site.url}, 204),
    ):
        assert (await stranger.post(PAUSE, headers=headers)).status_code == status
    await stranger.post("/logout", headers={"Origin": site.url})
    assert (await stranger.get("/api/status")).status_code == 401


async def test_a_large_body_is_refused_whether_or_not_it_says_its_size(api):
    async def chunks():
        yield b" " * 2**20
        yield b"{}"

    for content in (b" " * 2**20 + b"{}", chunks()):
        assert (await api.post("/api/executions", content=content)).status_code == 413


async def test_a_redirect_leaves_the_scheme_and_the_host_to_the_client(api):
    """So it does not lead from a proxy that adds TLS to plain HTTP."""
    proxied = {"Host": "rerail.example:8443"}
    for call, location in (
        ("GET /api/executions/?limit=1&name=a%2Fb", "/api/executions?limit=1&name=a%2Fb"),
        ("POST /api/executions/", "/api/executions"),
        ("GET /executions/", "/executions"),
        ("GET /metrics/", "/metrics"),
        ("GET /static", "/static/"),
        ("POST /logout", "/login"),
    ):
        response = await api.request(*call.split(), headers=proxied)
        assert response.headers["location"] == location
    for path in ("/", "/executions", "/login", "/api/openapi.json"):
        assert "rerail.example" not in (await api.get(path, headers=proxied)).text
