"""After an erase the value is nowhere, and nothing brings it back."""

import pytest

from rerail.schemas.errors import RefusedError, UsageError
from tests.engine.harness import ended
from tests.erase.support import ADA, PEOPLE, PROJECT, analyse, deliver, erase, load, traces

BOB, CY = (2, "bob@example.org"), (3, "cy@example.org")


@pytest.mark.slow
@pytest.mark.parametrize("others", [0, 3000])
async def test_the_value_is_nowhere_whatever_follows(shop, home, others):
    await shop.define(PROJECT)
    crowd = [f"{100 + it},someone{it}@example.org" for it in range(others)]
    await load(shop, 1, "1,old@example.org", "2,bob@example.org", *crowd)
    await load(shop, 2, f"1,{ADA}")
    await analyse(home)
    await load(shop, 3, "1,new@example.org", "3,cy@example.org")
    await shop.physical_tables()  # which archives the undo data of a large table
    assert len(await traces(shop)) > 3

    preview = await shop.client.preview_erase("people", match={"email": ADA})
    assert (preview.tables, preview.kept_rows) == ({"shop.people": 1}, 2)
    assert preview.recomputed == ("shop.list", "shop.mails", "shop.passing", "shop.total")
    erasure = await erase(shop)
    assert "backups" in erasure.notes[-1]
    for value in (ADA, "old@example.org", "new@example.org"):
        assert await traces(shop, value=value) == []
    assert (await shop.rows("mails"))[:2] == [BOB, CY]
    assert await shop.rows("total") == [(2 + others, BOB[1])]
    assert (await shop.status("people")).rows == 2 + others
    assert (await shop.run("daily")).steps[1].action == "skip"

    await shop.rollback(execution=erasure.id, expect="rejected")
    await shop.rebuild("daily", full=True)
    await load(shop, 4, "1,newer@example.org", f"4,{ADA}")
    assert len(await shop.rows("people")) == 2 + others
    await analyse(home)
    assert await traces(shop) == []


async def test_the_past_of_the_table_stays_without_the_rows(shop):
    await shop.define(PROJECT)
    first = await load(shop, 1, f"1,{ADA}", "2,bob@example.org")
    await load(shop, 2, "1,new@example.org", "3,cy@example.org")
    await erase(shop)
    assert [*map(tuple, (await shop.client.sql("table shop.people", after=first.id)).rows)] == [BOB]
    with pytest.raises(RefusedError, match="no longer kept"):
        await shop.client.sql("table shop.mails", after=first.id)
    await shop.rollback("people")
    assert await shop.rows("people") == [BOB]
    assert await traces(shop) == []
    await shop.rollback("people")
    assert await shop.rows("people") is None


async def test_an_earlier_run_of_the_track_is_rolled_back_without_the_rows(shop):
    await shop.define(PROJECT)
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org")
    await load(shop, 2, "3,cy@example.org")
    await load(shop, 3, "1,new@example.org", "4,di@example.org")
    await erase(shop)
    for rows in ([BOB, CY], [BOB]):
        await shop.rollback("daily")
        assert await shop.rows("people") == await shop.rows("mails") == rows
        assert len((shop.folder / "out/list.csv").read_text().splitlines()) == 1 + len(rows)
        assert await traces(shop) == []


async def test_the_statistics_of_an_emptied_table_go(shop, home):
    await shop.define("sources: {people: {file: in/*.csv, table_strategy: append}}")
    await load(shop, 1, f"1,{ADA}", f"2,{ADA}", name="people")
    await analyse(home)
    await erase(shop)
    assert (await shop.rows("people"), await traces(shop)) == ([], [])


async def test_a_history_downstream_is_listed_and_goes_on(shop):
    await shop.define("""
        sources: {people: {file: in/*.csv, table_strategy: append}}
        queries:
          log: {sql: table people, inputs: {people: {load: new}}, table_strategy: append, history: true}
          of_log: {sql: table log}
        tracks: {daily: {roots: [people]}}
    """)  # noqa: E501
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org")
    assert "erase of their own: shop.log." in (await erase(shop)).notes[0]
    await load(shop, 2, "3,cy@example.org")
    assert await shop.rows("log") == [(1, ADA), BOB, CY]
    await erase(shop, "log")
    assert (await shop.rows("of_log"), await traces(shop)) == ([BOB, CY], [])


async def test_removed_tables_go_and_the_files_of_removed_exports_are_named(shop):
    await shop.define(PROJECT)
    await load(shop, 1, f"1,{ADA}")
    await load(shop, 2, "2,bob@example.org")
    await shop.define(f"sources: {{{PEOPLE}}}")
    preview = await shop.client.preview_erase("people", match={"email": ADA})
    assert preview.histories == ()
    assert any(note.endswith(": out/list.csv.") for note in preview.notes)
    [warning] = (text for it in (await erase(shop)).steps for text in it.warnings)
    assert warning.startswith("out/list.csv cannot be written again")
    assert await traces(shop) == [str(shop.folder / "out/list.csv")]


async def test_each_stage_is_computed_with_the_parameters_of_its_last_run(shop):
    await shop.define(f"""
        sources: {{{PEOPLE}}}
        queries: {{few: {{sql: "select * from people where id <= param('most')::int"}}}}
        exports: {{list: {{input: few, file: "out/{{most}}.csv"}}}}
        tracks: {{daily: {{roots: [people]}}}}
    """)
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org", "3,cy@example.org", params={"most": 3})
    await shop.run("daily", params={"most": 2})
    assert (await erase(shop)).notes[0].endswith(": out/3.csv.")
    assert (await shop.rows("few"), await traces(shop)) == ([BOB], [])
    lines = (shop.folder / "out/3.csv").read_text().splitlines()
    assert lines == ["id,email", "2,bob@example.org", "3,cy@example.org"]
    for _ in range(2):
        await shop.rollback("daily")
    assert [*shop.folder.glob("out/*.csv")] == []


async def test_an_earlier_file_that_cannot_be_written_again_stays_and_is_named(shop):
    project = f"""
        sources: {{{PEOPLE}}}
        queries: {{other: {{sql: select 1 as n}}, stamped: {{sql: "select *, now() from people"}}}}
        exports: {{list: {{input: INPUT, file: "out/{{day}}.csv"}}}}
        tracks: {{daily: {{roots: [people, other]}}}}
    """
    await shop.define(project.replace("INPUT", "other"))
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org", params={"day": "unrelated"})
    await shop.define(project.replace("INPUT", "stamped"))
    for day in ("earlier", "edited", "last"):
        await shop.run("daily", params={"day": day})
    shop.write("out/edited.csv", "mine")
    steps = (await erase(shop)).steps
    assert len([*shop.folder.glob("out/*.csv")]) == 4
    assert await traces(shop) == [str(shop.folder / "out/earlier.csv")]
    named = [text.split()[0] for it in steps for text in it.warnings]
    assert named == ["out/earlier.csv", "out/edited.csv"]


@pytest.mark.parametrize(
    "load_config", ["load: changed, by: id", "load: new", "load: window, column: id"]
)
async def test_an_incremental_reader_loses_the_rows(shop, load_config):
    strategy = ", table_strategy: append" * ("new" in load_config)
    await shop.define(f"""
        sources: {{people: {{file: in/*.csv, table_strategy: append}}}}
        queries: {{copy: {{sql: table people, inputs: {{people: {{{load_config}}}}}{strategy}}}}}
        tracks: {{daily: {{roots: [people]}}}}
    """)
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org", params={"start": 0, "end": 3})
    await load(shop, 2, "3,cy@example.org", params={"start": 3, "end": 4})
    await erase(shop)
    assert (await shop.rows("copy"), await traces(shop)) == ([BOB, CY], [])
    await load(shop, 3, "4,di@example.org", params={"start": 4, "end": 5})
    assert len(await shop.rows("copy")) == 3


async def test_rejects_errors_and_samples_go(shop):
    await shop.define("""
        sources:
          people: {file: in/*.csv, table_strategy: append, columns: {id: integer}, bad_rows: {to: bad, max: 9}}
        queries: {numbers: {sql: "select email::int from people"}}
    """)  # noqa: E501
    await load(shop, 1, f"1,{ADA}", f"x,{ADA}", "y,bob@example.org", name="people")
    assert ADA in (await shop.run("numbers", expect="failed")).error
    await erase(shop)
    assert [row[3] for row in await shop.rows("bad")] == ["y,bob@example.org"]
    await load(shop, 2, "3,cy@example.org", f'z,"{ADA}"', name="people")
    await shop.rebuild("people")
    assert (len(await shop.rows("bad")), await traces(shop)) == (1, [])


@pytest.mark.parametrize("key", ["id", "[id, shop]"])
async def test_a_reject_that_may_be_a_version_of_an_erased_key_loses_its_text(shop, key):
    await shop.define(f"""
        sources:
          people:
            {{file: in/*.csv, table_strategy: merge, key: {key}, columns: {{age: integer}},
              bad_rows: {{to: bad, max: 9}}}}
    """)
    header, bob = "id,shop,email,age", "72,x,bob@example.org,old"
    deliver(shop, 1, f"71,x,{ADA},30", "71,x,lovelace@example.org,lovelace", bob, header=header)
    await shop.run("people")
    await erase(shop)
    assert await traces(shop, value="lovelace") == []
    deliver(shop, 2, "73,x,cy@example.org,9", "71,x,lovelace@example.com,lovelace", header=header)
    await shop.run("people")
    told = [(row[0], row[1], row[3]) for row in await shop.rows("bad")]
    assert told == [("in/1.csv", 3, None), ("in/1.csv", 4, bob), ("in/2.csv", 3, None)]
    assert await traces(shop, value="lovelace") == []


@pytest.mark.parametrize(
    ("stored", "asked", "other"),
    [("7", "07", "8"), ("Ada L", "Ada L", "Bob"), ("1990-02-01", "1990-02-01", "1991-01-01")],
)
async def test_the_tombstone_goes_of_a_key_that_has_no_row(shop, stored, asked, other):
    await shop.define(
        "sources: {people: {file: in/*.csv, table_strategy: merge, key: id, deleted_when: gone}}"
    )
    deliver(shop, 1, f"{stored},true", f"{other},true", header="id,gone")
    await shop.run("people")
    await erase(shop, id=asked)
    assert await shop.db.fetchval("select count(*) from rerail_data.tombstones") == 1


async def test_the_tombstones_of_its_keys_go(shop):
    await shop.define(
        "sources: {people: {file: in/*.csv, table_strategy: merge, key: id, deleted_when: gone}}"
    )
    for number, gone in ((1, "false"), (2, "true")):
        deliver(shop, number, f"1,{ADA},{gone}", f"2,bob,{gone}", header="id,email,gone")
        await shop.run("people")
    await erase(shop)
    assert await shop.db.fetchval("select count(*) from rerail_data.tombstones") == 1


async def test_a_cursor_that_stands_on_the_value_is_moved_back(shop, monkeypatch):
    monkeypatch.setenv("APP", shop.servers.database_url)
    await shop.db.execute(
        "create schema app; create table app.users as select unnest(array[5, 7001007]) as id"
    )
    await shop.define("""
        sources:
          people: {postgres: "${APP}", table: app.users, table_strategy: append, key: id, cursor: id}
    """)  # noqa: E501
    await shop.run("people")
    await shop.db.execute("update app.users set id = 6 where id > 5")
    await erase(shop, id=7001007)
    assert await traces(shop, value="7001007") == []
    await shop.run("people")
    assert await shop.rows("people") == [(5,), (6,)]


async def test_a_file_that_grows_or_is_replaced_keeps_its_other_rows(shop):
    await shop.define(
        "sources: {people: {file: in/*.csv, table_strategy: append, changed_files: replace}}"
    )
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org", name="people")
    await erase(shop)
    await load(shop, 1, f"1,{ADA}", "2,bob@example.org", "3,cy@example.org", name="people")
    assert await shop.rows("people") == [BOB, CY]
    await load(shop, 1, "3,cy@example.org", f"1,{ADA}", name="people")
    assert await shop.rows("people") == [CY]


async def test_bad_requests_change_nothing(shop):
    await shop.define(PROJECT)
    assert (await erase(shop, expect="rejected")).exit_status == 3
    await load(shop, 1, f"1,{ADA}")
    assert "Did you mean email?" in (await erase(shop, expect="rejected", emial=ADA)).error
    for name in ("daily", "list", "passing"):
        assert "has no table" in (await erase(shop, name, expect="rejected")).error
    for match in ({}, {"email": ""}, {"email": ADA, "id": 1}):
        with pytest.raises(UsageError):
            await shop.client.erase("people", match=match)
    with pytest.raises(UsageError, match="reason is stored"):
        await ended(await shop.client.erase("people", match={"email": ADA}, reason=f"for {ADA}"))
    assert await shop.rows("people") == [(1, ADA)]
    assert ADA not in str(await shop.db.fetch("select it::text from rerail.executions it"))
