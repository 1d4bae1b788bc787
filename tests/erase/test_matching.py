"""How a value is told by its digests."""

import random

import pytest

from rerail.ledger.erasures import ErasedSet
from rerail.schemas.erasures import ErasureKey
from rerail.schemas.errors import RefusedError
from rerail.schemas.tables import Column
from rerail.storage import erased_rows
from tests.engine.harness import ended
from tests.erase.support import ADA, PEOPLE, deliver, erase, load

KEY = ErasureKey(b"k" * 32)


async def matches(session, value, rows, *, was_text):
    """Of the values of `rows`, a typed array."""
    digests = KEY.digests("v", value)
    exact = digests.exact if was_text else digests.loose
    erased = ErasedSet(["v"], [was_text], False, [], KEY, [exact], [digests.loose])
    column = Column(name="v", type=rows.rpartition("::")[2].removesuffix("[]"))
    await session.execute("begin")
    where = await erased_rows.among_rows(session, [erased], [column], {})
    found = await session.select(f"select v::text from unnest({rows}) heap (v) where {where}")
    await session.execute("rollback")
    return [text for (text,) in found]


async def test_a_value_is_read_as_its_column_is_typed(session):
    uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
    for value, was_text, rows, expected in (
        ("042", False, "'{42,420,null}'::integer[]", ["42"]),
        ("42", False, "'{42.00,4.2}'::numeric[]", ["42.00"]),
        ("1.50", False, "'{1.5,NaN}'::double precision[]", ["1.5"]),
        ("042", True, "'{42,042}'::text[]", ["042"]),
        ("Ada", True, "'{ada,Ada}'::text[]", ["Ada"]),
        ("42", False, "'{42,042,x}'::text[]", ["42", "042"]),
        ("042", True, "'{42}'::bigint[]", ["42"]),
        (uuid.upper(), False, f"'{{{uuid}}}'::uuid[]", [uuid]),
        ("2027-03-01", False, "'{2027-03-01}'::date[]", ["2027-03-01"]),
        (uuid.replace("-", ""), False, f"'{{{uuid}}}'::uuid[]", [uuid]),
        (uuid, False, f"'{{{uuid.upper()},x}}'::text[]", [uuid.upper()]),
        ("2027-03-01T00:00", False, "'{2027-03-01}'::date[]", ["2027-03-01"]),
        ("2027-03-01 00:00:00", False, "'{2027-03-01}'::timestamp[]", ["2027-03-01 00:00:00"]),
        ("2027-03-01 09:00", False, "'{2027-03-01T10:00+01,x}'::text[]", ["2027-03-01T10:00+01"]),
    ):
        assert await matches(session, value, rows, was_text=was_text) == expected


async def test_python_and_postgres_agree_on_loose_forms(session):
    chance = random.Random(1)
    for _ in range(300):
        text = "".join(chance.choices("000119..-+ eAÉ\n", k=chance.randint(1, 5)))
        assert await matches(session, text, f"array['{text}']::text[]", was_text=False) == [text]


async def test_they_agree_on_times_too(session):
    chance = random.Random(1)
    parts = (
        ["2024-02-29", "2027-02-29", "2000-02-29", "2100-02-29", "2027-04-31", "2027-10-10"],
        ["", " 00:00", "T00:00:00", "t23:59:50", " 00:00:00.50", " 24:00", "T10:00:00.000"],
        ["", "Z", "+01", "-0530", "+14:00", "+99"],
    )
    for _ in range(100):
        text = "".join(map(chance.choice, parts))
        assert await matches(session, text, f"array['{text}']::text[]", was_text=False) == [text]


async def test_a_time_is_known_under_any_settings_of_the_session(session):
    await session.execute("set datestyle = german; set timezone = 'Asia/Tokyo'")
    rows = "'{2027-03-01 09:00:00.5+00,2027-03-01 09:00+00}'::timestamp with time zone[]"
    found = await matches(session, "2027-03-01T10:00:00.50+01:00", rows, was_text=False)
    assert found == ["01.03.2027 18:00:00.5 JST"]


async def test_a_spelling_that_cannot_be_told_is_refused(shop):
    await shop.define("sources: {people: {file: in/*.csv, columns: {host: inet}}}")
    deliver(shop, 1, "1,2027-03-01,::1", "1000,2027-03-02,::2", header="id,born,host")
    await shop.run("people")
    for match in ({"id": "1e3"}, {"born": "3/1/2027"}, {"host": "0::1"}):
        with pytest.raises(RefusedError, match="may be spelled otherwise"):
            await shop.client.preview_erase("people", match=match)
    assert "Write it as 2027-03-01" in (await erase(shop, born="2027-3-1", expect="failed")).error
    assert await shop.db.fetchval("select count(*) from rerail.erasures") == 0
    for _ in range(2):
        await erase(shop, host="::1/128")
    await shop.rebuild("people")
    assert [row[0] for row in await shop.rows("people")] == [1000]


@pytest.mark.parametrize(
    ("stored", "asked", "other", "again", "wider"),
    [
        ("7", "007", "8", "7.0", "8.5"),
        ("1.5", "1.50", "2.5", "1.500", "x"),
        ("2027-03-01", "2027-03-01T00:00:00", "2027-03-02", "2027-03-01T00:00:00", "x"),
    ],
)
async def test_a_value_stays_gone_when_its_type_widens(shop, stored, asked, other, again, wider):
    await shop.define("sources: {people: {file: in/*.csv}}")
    await load(shop, 1, f"{stored},{ADA}", f"{other},bob", name="people")
    await erase(shop, id=asked)
    deliver(shop, 1, f"{again},{ADA}", f"{wider},cy")
    await shop.rebuild("people")
    assert [row[1] for row in await shop.rows("people")] == ["cy"]


async def test_a_row_is_known_after_its_type_has_changed(shop):
    await shop.define(f"sources: {{{PEOPLE}}}")
    await load(shop, 1, f"42,{ADA}", "2,bob", name="people")
    await erase(shop, id="042")
    deliver(shop, 2, "x1,cy")
    await shop.rebuild("people")
    assert await shop.rows("people") == [("2", "bob"), ("x1", "cy")]


async def test_a_row_is_known_under_another_name_or_the_run_fails(shop):
    source = "sources: {people: {file: in/*.csv, rename_columns: {%s}}}"
    await shop.define(source % "")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await erase(shop)
    await shop.define(source % "email: contact")
    await shop.rebuild("people")
    assert await shop.rows("people") == [(2, "bob")]
    deliver(shop, 1, f"1,{ADA}", "3,cy", header="id,mail")
    assert "would come back" in (await shop.rebuild("people", expect="failed")).error
    await shop.define(source % "mail: email")
    await shop.rebuild("people")
    assert await shop.rows("people") == [(3, "cy")]


async def test_a_key_from_the_environment_is_needed_to_load(shop, monkeypatch):
    await shop.define(f"sources: {{{PEOPLE}}}")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    monkeypatch.setenv("RERAIL_ERASURE_KEY", "a long secret")
    await erase(shop)
    monkeypatch.setenv("RERAIL_ERASURE_KEY", "another")
    assert "Set RERAIL_ERASURE_KEY" in (await shop.rebuild("people", expect="failed")).error
    monkeypatch.setenv("RERAIL_ERASURE_KEY", "a long secret")
    await shop.rebuild("people")
    assert await shop.rows("people") == [(2, "bob")]


@pytest.mark.parametrize(
    ("options", "written", "value"),
    [("date_format: '%d %b %Y'", "01 Feb 1990", "1990-02-01"), ("decimal: ','", "12,5", "12.5")],
)
async def test_a_value_does_not_come_back_as_text_in_its_notation(shop, options, written, value):
    source = f"sources: {{people: {{file: in/*.csv, table_strategy: append, {options}, "
    await shop.define(source + "}}")
    deliver(shop, 1, f'1,"{written}"', header="id,v")
    await shop.run("people")
    await erase(shop, v=value)
    await shop.define(source + "columns: {v: text}}}")
    assert "another notation" in (await shop.rebuild("people", expect="failed")).steps[0].error


async def test_earlier_dates_of_a_text_column_are_not_passed_over(shop):
    source = "sources: {people: {file: in/*.csv, table_strategy: append, date_format: '%d.%m.%Y', "
    await shop.define(source + "}}")
    deliver(shop, 1, "1,01.02.1990", "2,02.02.1990", header="id,v")
    await shop.run("people")
    await shop.define(source + "columns: {v: text}}}")
    await shop.rebuild("people")
    refused = await erase(shop, v="01.02.1990", expect=None)
    assert "has v as a date or a number" in refused.error
    await shop.define(source + "columns: {v: text}, keep_runs: 0, keep_for: 0}}")
    await ended(await shop.client.cleanup())
    await erase(shop, v="01.02.1990")
    assert await shop.rows("people") == [(2, "02.02.1990")]
