"""A hook may label its rows by its window, so it never gets one window beside all rows."""

import pytest

from rerail.schemas.errors import DefinitionError
from tests.engine.harness import ended
from tests.windows.support import EVENTS, TRACK, day, one_a_day, totals, window

LABELS = """
from datetime import date

def daily(ctx):
    n = sum(ctx.inputs["events"].read_all()["n"].to_pylist()) * %d
    return {"daily": [{"at": date.fromisoformat(ctx.params["start"][:10]), "n": n}]}
"""


def analysis(store="", more=""):
    return f"""{EVENTS}  rates: {{file: rates.csv}}
{TRACK}stores: {{daily: {{{store}}}}}
analyses:
  a:
    python: hooks:daily
    outputs: [daily]
    inputs: {{events: {{load: window, column: at}}, {more}}}
"""


async def test_a_hook_beside_a_whole_input_has_to_say_what_it_is(shop):
    shop.write("hooks.py", LABELS % 1)
    with pytest.raises(DefinitionError, match=r"gives its hook all of shop\.rates"):
        await shop.define(analysis(more="rates: {load: all}"))
    await shop.define(analysis("history: true", "rates: {load: all}"))
    one_a_day(shop, 2)
    for number in (1, 2):
        shop.write("rates.csv", f"rate\n{number}\n")
        await shop.run("+a", params=window(number))
    assert await totals(shop) == {1: 1, 2: 2}


async def test_a_rebuild_that_nobody_asked_for_gives_a_hook_no_window(shop):
    shop.write("hooks.py", LABELS % 1)
    await shop.define(analysis())
    one_a_day(shop, 2)
    await shop.run("t", params=window(1))
    shop.write("hooks.py", LABELS % 10)
    await shop.define(analysis())
    assert "rerail drop" in (await shop.run("t", params=window(2), expect="failed")).error
    assert await totals(shop) == {1: 1}
    await ended(await shop.client.drop("daily"))
    await ended(await shop.client.backfill("t", day(1), day(3)))
    assert await totals(shop) == {1: 10, 2: 20}
