import pytest
from playwright.async_api import expect

from rerail.web.throttle import GUESSES
from tests.web.console.actions import ends_as, press, sign_in
from tests.web.console.browsers import open_page
from tests.web.console.proxy import tls_proxy


async def try_token(page, token):
    await page.get_by_label("Token").fill(token)
    async with page.expect_navigation():
        await press(page, "Sign in")


@pytest.mark.slow
async def test_a_deep_link_survives_signing_in_and_revoking_ends_the_session(
    page, site, stocked, tokens
):
    await press(page, "Sign out")
    await page.get_by_label("Token").wait_for()
    link = f"{site.url}/executions?status=failed#main"
    await page.goto(link)
    await try_token(page, "wrong")
    await expect(page.get_by_role("alert")).to_contain_text("wrong")
    await sign_in(page, tokens["viewer"])
    await expect(page).to_have_url(link)
    await expect(page.locator("#caller")).to_contain_text("viewer")

    await stocked.client.revoke_token("viewer")
    await page.reload()
    await expect(page.get_by_label("Token")).to_be_visible()


@pytest.mark.slow
async def test_an_operator_signs_in_and_runs_behind_a_tls_proxy(
    browser, services, stocked, tokens, tmp_path_factory, console_errors
):
    services.env["RERAIL_TRUSTED_PROXIES"] = "127.0.0.1"
    services.kill("serve")
    await services.start("serve")
    async with tls_proxy(services.url, tmp_path_factory.mktemp("proxy")) as url:
        page = await open_page(browser, url, console_errors, ignore_https_errors=True)
        await page.goto("/tracks/shop.daily/")
        await sign_in(page, tokens["operator"])
        await expect(page).to_have_url(f"{url}/tracks/shop.daily")
        [cookie] = await page.context.cookies()
        assert cookie["secure"] and cookie["httpOnly"]

        await press(page, "Run…")
        await press(page, "Run")
        await ends_as(page, "succeeded")
        assert [it.requester for it in await stocked.client.history()] == ["operator"]
        await press(page, "Sign out")
        await expect(page).to_have_url(f"{url}/login")
        assert await page.context.cookies() == []

        for number in range(GUESSES):
            claimed = {"X-Forwarded-For": f"192.0.2.{number}"}
            await page.request.post("/login", form={"token": f"guess {number}"}, headers=claimed)
        await try_token(page, "one more")
        await expect(page.get_by_role("alert")).to_contain_text("Too many wrong tokens")
        assert "429" in console_errors.pop()
        await sign_in(page, tokens["viewer"])
