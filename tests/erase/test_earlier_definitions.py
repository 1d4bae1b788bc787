"""An erase goes by what was read and stored, whatever the definitions have become since."""

import pytest

from rerail.schemas.errors import RefusedError
from tests.destinations.support import FAR, define
from tests.erase.support import ADA, PEOPLE, PROJECT, STAGES, deliver, erase, load, traces

BOB = (2, "bob")
KEYLESS = "sources: {people: {file: in/*.csv, table_strategy: append, %s}}"
KEYED = KEYLESS.replace("append", "merge, key: id")


async def test_a_table_that_has_been_made_virtual_goes(shop):
    await shop.define(PROJECT)
    await load(shop, 1, f"1,{ADA}", "2,bob")
    await load(shop, 2, "3,cy")
    await shop.define(PROJECT.replace('from people"', 'from people", table_strategy: virtual'))
    await shop.run("daily")
    assert "deleted whole: shop.mails." in (await erase(shop)).notes[0]
    assert (await shop.rows("total"), await traces(shop)) == ([(2, "bob")], [])
    await shop.define(PROJECT)
    await shop.run("daily")
    assert await shop.rows("mails") == [BOB, (3, "cy")]


@pytest.mark.parametrize("has_run_since", [False, True])
async def test_a_table_that_reads_elsewhere_now_is_computed_again(shop, has_run_since):
    await shop.define(PROJECT)
    await load(shop, 1, f"1,{ADA}", "2,bob")
    await shop.define(PROJECT.replace("select id, email from people", "select 9 id, 'x' email"))
    if has_run_since:
        await shop.run(roots=["mails"])
    await erase(shop)
    assert (await shop.rows("total"), await traces(shop)) == ([(1, "x")], [])


async def test_a_removed_history_is_listed_and_a_store_keeps_its_other_writers_rows(shop):
    yaml = f"""
        sources: {{{PEOPLE}}}
        stores: {{found: {{}}}}
        analyses:
          fixed: {{outputs: {{found: "select 9 as id, 'x' as email"}}}}
    """
    await shop.define(f"""{yaml}
          copied: {{inputs: [people], outputs: {{found: table people}}}}
        queries: {{log: {{sql: select id from people, table_strategy: append}}}}
    """)
    deliver(shop, 1, f"1,{ADA}")
    await shop.run(roots=["people", "fixed"])
    await shop.define(yaml, accept=["log"])
    assert "erase of their own: shop.log." in (await erase(shop)).notes[0]
    assert (await shop.rows("found"), await shop.rows("log")) == ([(9, "x")], [(1,)])
    assert await traces(shop) == []


async def test_a_former_reader_of_a_copy_goes_from_its_destination(shop, far):
    await define(shop, FAR, stages=STAGES, track="roots: [mails]")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await shop.run("t")
    await shop.define(f"sources: {{{PEOPLE}}}")
    await erase(shop)
    assert (await far.rows("out.mails"), await traces(shop, far)) == (None, [])


@pytest.mark.parametrize("then", ["", "bad_rows: {to: worse}"])
async def test_former_rejects_and_their_readers_lose_the_row(shop, then):
    typed = "columns: {id: integer}, "
    reader = "\nqueries: {texts: {sql: select text from bad}}"
    await shop.define(KEYLESS % f"{typed}bad_rows: {{to: bad}}" + reader)
    deliver(shop, 1, "2,bob", f"x,{ADA}", "y,cy")
    await shop.run(roots=["people"])
    await shop.define(KEYLESS % (typed + then), accept=["people"])
    await erase(shop)
    assert ([row[3] for row in await shop.rows("bad")], await traces(shop)) == (["y,cy"], [])


@pytest.mark.parametrize("column", ["contact", "email"])
async def test_a_renamed_column_is_one_with_its_old_name(shop, column):
    await shop.define(KEYED % "")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await load(shop, 2, "1,new", name="people")
    await shop.define(KEYED % "rename_columns: {email: contact}")
    await shop.rebuild("people")
    await erase(shop, **{column: ADA})
    assert (await shop.rows("people"), await traces(shop)) == ([BOB], [])
    await shop.rollback("people")
    assert await shop.rows("people") == [BOB]


async def test_the_undo_data_loses_it_under_a_name_that_nothing_maps(shop):
    await shop.define("sources: {people: {file: in/*.csv}}")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    deliver(shop, 1, f"1,{ADA}", "2,bob", header="id,contact")
    await shop.rebuild("people")
    with pytest.raises(RefusedError, match="Erase by contact"):
        await shop.client.preview_erase("people", match={"email": ADA})
    await erase(shop, contact=ADA)
    assert (await shop.rows("people"), await traces(shop)) == ([BOB], [])
    await shop.rollback("people")
    assert await shop.rows("people") == [BOB]


async def test_an_equal_value_in_a_dropped_column_takes_no_other_row(shop):
    await shop.define(KEYED % "")
    deliver(shop, 1, "1,2", "2,1", header="id,visits")
    await shop.run("people")
    await shop.define(KEYED % "exclude_columns: visits")
    await shop.run("people")
    await erase(shop, id=1)
    await shop.rollback("people")
    assert await shop.rows("people") == [(2, 1)]


async def test_an_erase_by_a_dropped_column_stops_no_run(shop):
    await shop.define(KEYLESS % "")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await shop.define(KEYLESS % "exclude_columns: email")
    await shop.run("people")
    await erase(shop)
    await load(shop, 2, "3,cy", name="people")
    assert ((3,) in await shop.rows("people"), await traces(shop)) == (True, [])


async def test_the_value_does_not_arrive_under_another_name_and_key(shop):
    await shop.define(KEYED % "")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await erase(shop)
    await shop.define(KEYED % "columns: {contact: text}")
    deliver(shop, 2, f"7,{ADA}", "3,cy", header="id,contact")
    assert "{contact: email}" in (await shop.run("people", expect="failed")).error
    await shop.define(KEYED % "rename_columns: {contact: email}")
    await shop.run("people")
    assert (await shop.rows("people"), await traces(shop)) == ([BOB, (3, "cy")], [])


async def test_rows_with_no_key_need_the_column_unless_it_is_declared(shop):
    await shop.define(KEYLESS % "")
    await load(shop, 1, f"1,{ADA}", "2,bob", name="people")
    await erase(shop)
    deliver(shop, 2, "3", header="id")
    assert "declare it" in (await shop.run("people", expect="failed")).error
    await shop.define(KEYLESS % "columns: {email: text}")
    await shop.run("people")
    assert await shop.rows("people") == [BOB, (3, None)]


async def test_a_virtual_input_gets_the_parameters_of_each_reader(shop):
    await shop.define(f"""
        sources: {{{PEOPLE}}}
        queries:
          few: {{sql: "select * from people where id <= param('most')::int", table_strategy: virtual}}
          one: {{sql: table few}}
          other: {{sql: table few}}
    """)  # noqa: E501
    await load(shop, 1, f"1,{ADA}", "2,bob", "3,cy", name="people")
    await shop.run("one", params={"most": 2})
    await shop.run("other", params={"most": 3})
    await erase(shop)
    assert (await shop.rows("one"), await shop.rows("other")) == ([BOB], [BOB, (3, "cy")])
    assert await traces(shop) == []


async def test_it_does_not_come_back_in_a_view_or_stay_unnoticed_in_a_materialized_one(shop):
    await shop.define(STAGES)
    await load(shop, 1, f"1,{ADA}", "2,bo@example.org", name=None, roots=["people"])
    await shop.db.execute("create materialized view public.copy as table shop.mails")
    assert "what has read them: public.copy." in " ".join((await erase(shop, "mails")).notes)
    await shop.define(STAGES.replace("table people", "table people, table_strategy: view"))
    assert "would show them again" in (await shop.run("mails", expect="failed")).error
    assert await shop.rows("mails") == [(2, "bo@example.org")]
