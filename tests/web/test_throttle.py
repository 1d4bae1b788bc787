"""Guesses are limited, and those who guess shut nobody else out."""

import pytest

from rerail.schemas.errors import UsageError
from rerail.settings import trusted_proxies
from rerail.web.throttle import GUESSES, WINDOW_SECONDS, Throttle, ThrottledError
from tests.web.conftest import bearer, serving


async def by_form(http, token, url="", **headers):
    return await http.post(f"{url}/login", data={"token": token}, headers=headers)


async def by_header(http, token, url="", **headers):
    return await http.get(f"{url}/api/tracks", headers=bearer(token) | headers)


def via_proxy(addresses):
    return {"X-Forwarded-For": addresses}


async def test_forms_and_headers_share_one_limit_that_spares_named_tokens_and_sessions(
    stranger, site, tokens
):
    await by_form(stranger, site.token)
    for number in range(GUESSES):
        send = by_form if number % 2 else by_header
        answer = await send(stranger, f"guess {number}", **via_proxy(f"192.0.2.{number}"))
        assert answer.status_code in (303, 401)
    for send in by_form, by_header:
        for token in "one more", site.token:  # a right guess must look like a wrong one
            refused = await send(stranger, token)
            assert refused.status_code == 429 and "Try again in" in refused.text
            assert 0 < int(refused.headers["retry-after"]) <= WINDOW_SECONDS
    assert (await stranger.get("/api/tracks")).status_code == 200
    assert (await by_header(stranger, tokens["viewer"])).status_code == 200
    assert (await by_form(stranger, tokens["viewer"])).headers["location"] == "/"


async def test_behind_a_trusted_proxy_each_client_has_its_own_limit(stranger, site):
    async with serving(site.shop.client, proxies=["127.0.0.0/8"]) as url:
        for number in range(GUESSES):
            claimed_and_seen = via_proxy(f"198.51.100.{number}, 192.0.2.1")
            await by_header(stranger, f"guess {number}", url, **claimed_and_seen)
        for address, status in ("192.0.2.1", 429), ("192.0.2.2", 200):
            answer = await by_header(stranger, site.token, url, **via_proxy(address))
            assert answer.status_code == status


def test_proxies_are_addresses_or_networks(monkeypatch):
    monkeypatch.setenv("RERAIL_TRUSTED_PROXIES", "::1, 10.1.2.3/8")
    assert trusted_proxies() == ["::1/128", "10.0.0.0/8"]
    monkeypatch.setenv("RERAIL_TRUSTED_PROXIES", "*")
    with pytest.raises(UsageError, match="RERAIL_TRUSTED_PROXIES"):
        trusted_proxies()


def test_guesses_count_by_network_until_they_are_forgiven():
    now = 0
    throttle = Throttle(lambda: now)
    for number in range(GUESSES):
        throttle.record(f"2001:db8::{number}", f"guess {number}")
        throttle.record("192.0.2.1", "the same old token")
    throttle.check("192.0.2.1")
    throttle.check("2001:db8:1::1")
    now = WINDOW_SECONDS - 5
    with pytest.raises(ThrottledError, match="in 5 seconds"):
        throttle.check("2001:db8::ffff")
    now = WINDOW_SECONDS
    throttle.check("2001:db8::ffff")
