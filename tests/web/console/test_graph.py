from itertools import pairwise
from random import Random

import pytest
from playwright.async_api import expect

from tests.engine.harness import ended
from tests.web.console.actions import node, press

pytestmark = pytest.mark.slow

LAY_OUT = """async (nodes) => {
    const { layOut, HEIGHT } = await import("/static/layout.js");
    return [[...layOut(nodes).boxes.values()].map(({ x, y }) => [x, y]), HEIGHT];
}"""
CUT_OFF = "(names) => names.filter((it) => it.scrollWidth > it.clientWidth).length"


async def test_the_graph_is_filtered_focused_and_walked_by_keyboard(demo, page):
    await page.goto("/graph")
    nodes = page.locator(".node")
    await expect(nodes).to_have_count(8)
    await page.get_by_label("Project", exact=True).select_option("shop")
    await expect(nodes).to_have_count(3)
    await page.get_by_label("Search stages").fill("ORD")
    await nodes.click()
    await press(page, "Focus on its neighbourhood")
    await expect(nodes).to_have_count(5)

    await node(page, "shop.orders").press("ArrowRight")
    await page.keyboard.press("Enter")
    await press(page, "Open stage")
    await expect(page.locator("h1")).to_contain_text("shop.sales")


async def test_a_large_graph_flows_one_way_and_nothing_overlaps(page):
    choose = Random(1).sample
    nodes = [
        {"name": n, "inputs": choose(range(max(n - 200, 0), n), min(n, n % 3))} for n in range(2000)
    ]
    boxes, height = await page.evaluate(LAY_OUT, nodes)
    assert all(boxes[read][0] < boxes[it["name"]][0] for it in nodes for read in it["inputs"])
    for (x, y), (next_x, next_y) in pairwise(sorted(boxes)):
        assert next_x > x or next_y >= y + height


async def test_the_graph_is_live_and_back_restores_its_view(shop, page):
    await shop.define("""
        queries:
          slow: {sql: select 1 / 0 as n from pg_advisory_xact_lock(7)}
          slow_too: {sql: select 1 as n from pg_advisory_xact_lock(7)}
          other: {sql: select 2 as n}
        tracks: {both: {roots: [slow, slow_too]}}
    """)
    await shop.db.execute("select pg_advisory_lock(7)")
    await page.goto("/graph")
    await page.get_by_label("Track", exact=True).select_option("shop.both")
    await expect(page.locator(".node strong")).to_have_text(["slow", "slow_too"])
    run = await shop.client.run("both")
    await expect(node(page, "shop.slow_too")).to_contain_text("running")
    await shop.db.execute("select pg_advisory_unlock(7)")
    await ended(run, "failed")
    await press(page, "1 failed")
    await page.get_by_label("Search stages").fill(" slo ")
    await page.locator(".node").click()
    await expect(page.locator("#inspector")).to_contain_text("division by zero")

    await press(page, "Open stage")
    await expect(page.locator("#failure")).to_contain_text("division by zero")
    await page.go_back()
    await expect(page.locator(".node strong")).to_have_text(["slow"])
    await expect(page.get_by_label("Track", exact=True)).to_have_value("shop.both")
    await expect(page.get_by_label("Search stages")).to_have_value(" slo ")
    await expect(page.locator("#inspector h2")).to_have_text("shop.slow")


async def test_many_stages_are_grouped_with_whole_names_and_a_plan_is_shown_alone(shop, page):
    long = "a_name_that_goes_on_for_as_long_as_postgresql_lets_it"
    for project in "early", "late":
        queries = "".join(f"  {long}_{n}: {{sql: select {n} as n}}\n" for n in range(110))
        reader = f"  reader: {{sql: select * from {long}_99}}\n"
        await shop.define(f"queries:\n{queries}{reader}", project)
    await page.goto("/graph")
    await expect(page.locator(".group")).to_contain_text(["111 not built"] * 2)
    await expect(page.locator(".node")).to_have_count(0)
    await press(page, "late")
    await page.reload()
    await expect(page.locator(".node")).to_have_count(111)
    assert await page.locator(".node strong").evaluate_all(CUT_OFF) == 0

    await node(page, f"late.{long}_99").click()
    await press(page, "Start a track here")
    await expect(page.locator(".node")).to_have_count(2)
    await expect(node(page, f"late.{long}_99")).to_be_in_viewport()
