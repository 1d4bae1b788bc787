"""Every page that a role can reach by links offers only what that role may do."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.engine.harness import ended
from tests.web.console.actions import sign_in
from tests.web.routes import writes

# A link whose words end in "…" begins an action, which its page sends to the same path.
# The wizard's has several, and the page shows those that apply.
OFFERS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const target = (it) => it.getAttribute("formaction") ?? it.form.getAttribute("action");
    const sends = (button) => button.type === "submit" && button.form?.method === "post";
    const address = (it) => new URL(it.getAttribute("href"), location).href;
    const links = all("a[href^='/'], a[href^='?']");
    return {
        links: links.map(address),
        writes: [
            ...all("button").filter(sends).map(target),
            ...links.filter((it) => it.textContent.trim().endsWith("…")).map(address)
                .filter((it) => !it.includes("/wizard?")),
        ],
        dead: all("[data-opens]").filter((it) => !document.getElementById(it.dataset.opens)).length,
    };
}"""


@pytest.fixture
async def busy(stocked):
    """With something for every control to act on."""
    await stocked.run("daily")
    await stocked.rollback("daily")
    await stocked.run("close")
    failing = "queries: {good: {sql: select 1 as n}, bad: {sql: select n / 0 from good}}"
    await stocked.define(failing, project="other")
    await stocked.run(roots=["good"], expect="failed")
    await stocked.client.save_strategy("yearly", {"processed": {"delete_after_days": 5}})
    await stocked.client.save_track("mine", {"roots": ["shop.orders"], "schedule": {"every": "1d"}})
    await ended(await stocked.client.run("orders", params={"unknown": "x"}), None)
    await stocked.edit("queries: {one: {sql: select 1}}", project="third")
    return stocked


@pytest.mark.slow
@pytest.mark.parametrize("role", ["viewer", "operator"])
async def test_no_page_offers_what_the_role_may_not_do(role, page, busy, tokens):
    await page.goto("/login")
    await sign_in(page, tokens[role])
    routes, offered, seen, unvisited = writes(busy.client), set(), set(), ["/"]
    while unvisited:
        address = unvisited.pop()
        assert (await page.goto(address)).ok, address
        if await page.locator(".node").count():
            await page.locator(".node").first.dispatch_event("click")  # scripts add its controls
        found = await page.evaluate(OFFERS)
        assert not found["dead"], address
        for path in (urlsplit(it).path for it in found["writes"]):
            route = next((it for it in routes if it.matches(path)), None)
            assert route is None or route.admits(role), f"{address} offers {path}"
            offered.add(route and route.path)
        for link in found["links"]:
            parts = urlsplit(link)
            options = sorted(parse_qs(parts.query))  # each set of them is tried on one page
            kind = (parts.path.split("/")[1], *options) if options else (parts.path,)
            if kind not in seen and not parts.path.startswith("/named/"):  # those only redirect
                seen.add(kind)
                unvisited.append(link)

    assert {("/tracks/console.mine",), ("/strategies/yearly",), ("/branches/b",)} <= seen
    if role == "viewer":
        assert offered == {"/logout"}
    else:
        assert {
            "/executions",
            "/wizard/run",
            "/rollback",
            "/redo",
            "/publish",
            "/resume",
        } <= offered
