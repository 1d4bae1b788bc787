"""A row's blame is found by its values, whatever their types, and they stay values."""

import re
from html import unescape

import pytest

from rerail.schemas.errors import UsageError

ODD = r"""
    queries:
      odd:
        sql: |
          select n, repeat('it''s \', n) || $$' or true --$$ as "a "" b", n * 1.10 as exact,
                 n / 3::float8 as near, array[n, null]::numeric[] as list, point(n, 2) as place,
                 json_build_object('n', n) as document, null::text as nothing, '' as blank,
                 timestamptz '2027-01-01 00:00:00.123456Z' + n * interval '1 day' as at,
                 n * interval '1 day' as span, int4send(n) as bytes, n = 1 as flag,
                 'x'::char(3) as padded
          from generate_series(1, 2) n
"""


async def test_each_row_links_to_its_own_versions(api, shop):
    await shop.define(ODD)
    await shop.run("odd")
    page = await api.get("/stages/shop.odd/rows")
    links = re.findall(r'href="(/stages/shop.odd/blame[^"]*)"', page.text)
    assert len(links) == 2
    for link in links:
        assert (await api.get(unescape(link))).text.count("in the table") == 1

    blame = shop.client.blame
    assert (await blame("odd", where={'a " b': "' or true --"})).versions == ()
    for where, said in [
        ({"n = n or n": "1"}, "There is no column"),
        ({"n": "1 or true"}, "invalid input syntax"),
        ({"blank": "\0"}, "NUL"),
    ]:
        with pytest.raises(UsageError, match=said):
            await blame("odd", where=where)
    for query in "", "?column=n", "?column=n&value=x":
        assert (await api.get(f"/stages/shop.odd/blame{query}")).status_code == 400
