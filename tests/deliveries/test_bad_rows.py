"""`bad_rows`: what cannot be loaded goes to a table of its own, in the same commit."""

import json
from decimal import Decimal
from random import Random
from uuid import UUID

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import DefinitionError
from rerail.workers.sources.preview.files import preview_files
from tests.deliveries.support import APPEND, MERGE, deliver, refusal, source
from tests.destinations.conftest import far, far_admin_url
from tests.engine.harness import counts, ended
from tests.sources.test_xlsx import formula, workbook

__all__ = ["far", "far_admin_url"]

SETTING_ASIDE = "bad_rows: {to: rejects, max: 90%}"
TYPED = f"columns: {{n: 'numeric(4,1)'}}, {SETTING_ASIDE}"


async def lines(shop):
    return [(file, line) for file, line, *_ in await shop.rows("rejects")]


async def test_each_kind_of_bad_row_is_told_with_its_place_reason_and_text(shop):
    checks = "checks: [{not_null: state}, {values: {state: [open, paid]}}]"
    await source(
        shop, f"{MERGE}, columns: {{n: 'numeric(4,1)', ref: uuid}}, {checks}, {SETTING_ASIDE}"
    )
    ref = "0" * 32
    rows = {
        f"1,1.5,open,{ref}": None,
        "2,1.5": "It has 2 fields where the header has 4.",
        "3,many,open,": 'Column n: "many" does not fit numeric(4,1).',
        "4,1.25,open,": 'Column n: "1.25" does not fit numeric(4,1).',
        "5,1,lost,": "It fails the check values: state.",
        "6,1,,": "It fails the check not_null: state.",
        ",1,open,": "The key has no value in id.",
        '8,1,"op"en,': "Text follows a closing quote.",
        "9,1,open,x": 'PostgreSQL refused the row: invalid input syntax for type uuid: "x".',
        "10,2,paid,": None,
        "11,1,open,,extra": "It has 5 fields where the header has 4.",
    }
    execution = await deliver(shop, a="\n".join(["id,n,state,ref", *rows]))
    assert await shop.rows("s") == [(1, Decimal("1.5"), "open", UUID(ref)), (10, 2, "paid", None)]
    assert [*await shop.columns("rejects")] == ["file", "line", "reason", "text"]
    assert await shop.rows("rejects") == [
        ("in/a.csv", line, reason, text)
        for line, (text, reason) in enumerate(rows.items(), 2)
        if reason
    ]
    assert execution.steps[0].notes == ("9 bad rows went to shop.rejects.",)


@pytest.mark.parametrize("seed", range(4))
async def test_the_rows_and_the_rejects_are_together_the_files(shop, monkeypatch, seed):
    for module in "locations.storage", "batches":
        monkeypatch.setattr(f"rerail.workers.sources.{module}.BATCH_BYTES", 200)
    random, is_json = Random(seed), seed % 2
    end = random.choice(["\n", "\r\n"])
    await source(shop, f"{APPEND}, checks: [{{not_null: n}}], {TYPED}")
    texts, good, bad = {}, [], []
    for id_ in range(0, 600, 100):
        name = f"in/{random.randrange(2)}.{'jsonl' if is_json else 'csv'}"
        text = texts.get(name, "" if is_json else f"id,n{end}")
        for row in range(id_, id_ + 60):
            value = 1 if row == id_ else random.choice([1] * 12 + ["x", 1234567, None, "torn"])
            line = json.dumps({"id": row, "n": value}) if is_json else f"{row},{value or ''}"
            line = line.partition(",")[0] if value == "torn" else line
            text += line + end * random.choice([1, 1, 1, 2])
            place = name, text.count("\n", 0, text.rindex(line)) + 1
            good.append((row, 1)) if value == 1 else bad.append((*place, line))
        texts[name] = text
        (shop.folder / "in").mkdir(exist_ok=True)
        (shop.folder / name).write_bytes(text.encode())
        await (shop.rebuild if id_ == 400 else shop.run)("s")
        assert await shop.rows("s") == good
        assert [(*row[:2], row[3]) for row in await shop.rows("rejects")] == sorted(bad)


async def test_rejects_are_published_undone_and_replaced_with_their_rows(shop):
    more = (
        "queries: {q: {sql: select 1 / (2 - count(*)) as x from rejects}}\ntracks: {t: {roots: s}}"
    )
    await source(shop, f"{APPEND}, changed_files: replace, {TYPED}", more)
    shop.write("in/a.csv", "id,n\n1,1\n2,x\n3,3\n")
    await shop.run("t")
    shop.write("in/b.csv", "id,n\n4,4\n5,x\n6,6\n")
    assert {it.action for it in (await shop.client.plan("t")).steps} == {"increment", "unknown"}
    held = await shop.run("t", expect="failed")
    assert await lines(shop) == [("in/a.csv", 3)]
    await shop.rollback(execution=held.id)
    shop.write("in/a.csv", "id,n\n1,1\n2,2\n3,3\n")
    mending = await shop.run("t")
    assert (len(await shop.rows("s")), await lines(shop)) == (5, [("in/b.csv", 3)])
    await shop.rollback(execution=mending.id)
    assert (len(await shop.rows("s")), await lines(shop)) == (2, [("in/a.csv", 3)])


async def test_a_line_that_was_cut_off_leaves_the_rejects_once_it_is_whole(shop):
    await source(shop, f"{MERGE}, {TYPED}")
    await deliver(shop, a="id,n\n1,1\n2")
    assert await lines(shop) == [("in/a.csv", 3)]
    await deliver(shop, a="id,n\n1,1\n2,2\n")
    assert (await shop.rows("s"), await lines(shop)) == ([(1, 1), (2, 2)], [])


@pytest.mark.parametrize(("limit", "passes"), [(1, 0), (2, 1), ("49.9%", 0), ("50%", 1), (0, 0)])
async def test_past_its_limit_the_step_fails_and_loads_nothing(shop, limit, passes):
    await source(shop, f"{APPEND}, columns: {{n: int}}, bad_rows: {{to: rejects, max: {limit}}}")
    execution = await deliver(shop, None, a="id,n\n1,1\n2,Ada\n3\n4,4\n")
    if passes:
        assert counts(execution) == (2, 0, 0)
    else:
        assert (
            f"2 of its 4 rows are bad, which is past the `max` of `bad_rows`, {limit}."
            in execution.error
        )
        assert "Ada" not in execution.error
        assert await shop.rows("s") is await shop.rows("rejects") is None


async def test_without_a_limit_some_row_has_to_be_good(shop):
    await source(shop, "columns: {n: int}, bad_rows: {to: rejects}")
    await deliver(shop, a="id,n\n1,1\n2,x\n3,x\n")
    assert "which is all of them" in await refusal(shop, a="id,n\n2,x\n3,x\n")
    await deliver(shop, a="id,n\n1,1\n")
    assert await lines(shop) == []


async def test_a_type_that_the_table_has_rejects_the_same_rows_in_a_rebuild(shop):
    await source(shop, f"{APPEND}, {SETTING_ASIDE}")
    await deliver(shop, a="id,n\n1,1\n")
    await deliver(shop, b="id,n\n2,two\n3,3.5\n4,4\n")
    before = await shop.rows("s"), await shop.rows("rejects")
    assert await lines(shop) == [("in/b.csv", 2)]
    await shop.rebuild("s")
    assert (await shop.rows("s"), await shop.rows("rejects")) == before
    assert not any(it.missing or it.extra for it in await shop.client.verify("s"))


async def test_a_doubt_about_a_whole_column_is_no_bad_row(shop):
    await source(shop, f"{APPEND}, columns: {{day: date}}, {SETTING_ASIDE}")
    await deliver(shop, a="id,day\n1,25/04/2027\n")
    assert "date_format" in await refusal(shop, b="id,day\n2,04/26/2027\n3,05/03/2027\n")


async def test_an_excluded_column_does_not_reach_the_rejects(shop):
    await source(shop, f"{APPEND}, exclude_columns: token, {TYPED}")
    await deliver(shop, a="id,token,n\n1,hush,1\n2,hush,x\n3,hush\n4,hush,4\n")
    assert [text for *_, text in await shop.rows("rejects")] == ['{"id": "2", "n": "x"}', None]


async def test_a_row_that_only_deletes_need_not_pass_the_checks(shop):
    await source(shop, f"{MERGE}, deleted_when: gone, checks: [{{not_null: n}}], {TYPED}")
    await deliver(shop, a="id,n,gone\n1,1,false\n2,2,false\n")
    await deliver(shop, b="id,n,gone\n1,,true\n")
    assert (await shop.rows("s"), await lines(shop)) == ([(2, 2, False)], [])


async def test_sources_share_a_store_and_each_keeps_its_own_rejects(shop):
    settings = f"{APPEND}, changed_files: replace, {TYPED}"
    await shop.define(f"""
        sources: {{s: {{file: in/a.csv, {settings}}}, t: {{file: in/b.csv, {settings}}}}}
        stores: {{rejects: {{checks: [{{min_rows: 1}}]}}}}""")
    await deliver(shop, a="id,n\n1,1\n2,x\n3,3\n", b="id,n\n1,1\n2,x\n3,3\n")
    await shop.run("t")
    await deliver(shop, a="id,n\n1,1\n")
    await shop.rebuild("s")
    assert await lines(shop) == [("in/b.csv", 3)]


async def test_a_cell_with_an_error_makes_a_bad_row(shop):
    await source(shop, SETTING_ASIDE)
    rows = [["id", "n"], [1, 1], [2, formula("#DIV/0!")], [3, 3]]
    shop.write("in/a.xlsx", "").write_bytes(workbook(rows))
    await shop.run("s")
    assert await shop.rows("s") == [(1, 1), (3, 3)]
    ((_, *told),) = await shop.rows("rejects")
    assert told == [3, "A cell is the error #DIV/0!.", '["2", "#DIV/0!"]']


async def test_a_hook_s_rows_are_set_aside_too(shop):
    rows = "[{'id': 1, 'n': 1}, {'id': 2, 'n': 'x'}, {'id': 3, 'n': 0.25}, {'id': None, 'n': 4}]"
    shop.write("jobs.py", f"def rows(ctx):\n    return {rows}")
    await shop.define(f"sources: {{s: {{python: 'jobs:rows', {MERGE}, {TYPED}}}}}")
    for _ in range(2):
        await shop.run("s")
        assert await shop.rows("s") == [(1, 1)]
        assert [row[2:] for row in await shop.rows("rejects")] == [
            ('Column n: "0.25" does not fit numeric(4,1).', '{"id":3,"n":"0.25"}'),
            ('Column n: "x" does not fit numeric(4,1).', '{"id":2,"n":"x"}'),
            ("The key has no value in id.", '{"id":null,"n":4.0}'),
        ]


async def test_a_cursor_tells_of_a_bad_row_once_and_keeps_its_last_good_version(shop, monkeypatch):
    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)
    await shop.db.execute(
        "create table up as select 1 as id, 1 as at, '1' as n union select 2, 1, '2'"
    )
    fetching = "postgres: '${UPSTREAM}', table: up, cursor: at, delete_missing: true"
    await shop.define(f"sources: {{s: {{{fetching}, {MERGE}, {TYPED}}}}}")
    await shop.run("s")
    await shop.db.execute("update up set at = 2, n = case id when 1 then 'x' else '3' end")
    for _ in range(2):
        await shop.run("s")
        assert await shop.rows("s") == [(1, 1, 1), (2, 2, 3)]
        assert len(await shop.rows("rejects")) == 1


async def test_rejects_go_where_their_source_does(shop, far, monkeypatch):
    monkeypatch.setenv("FAR", far.url)
    track = "tracks: {t: {roots: s, replicate: {connection: '${FAR}', schema: raw}}}"
    await source(shop, f"{MERGE}, {TYPED}", track)
    shop.write("in/a.csv", "id,n\n1,1\n2,x\n3,3\n")
    (step,) = (it for it in (await shop.run("t")).steps if it.stage)
    places = [(it.location.schema_name, it.location.table, it.rows.inserted) for it in step.outputs]
    assert places == [("raw", "s", 2), ("raw", "rejects", 1)]


@pytest.mark.parametrize(
    ("settings", "more", "problem"),
    [
        ("bad_rows: {to: s}", "", "which is taken by the source"),
        ("bad_rows: {to: r, max: 0.5}", "", "must be a number of rows, or a share"),
        ("bad_rows: {max: 1}", "", "to"),
        ("bad_rows: {to: r}", "stores: {r: {key: id}}", "so it cannot have key"),
        ("bad_rows: {to: r}, table_strategy: virtual", "", "keeps no rows"),
    ],
)
async def test_settings_that_cannot_work_are_refused(shop, settings, more, problem):
    with pytest.raises(DefinitionError, match=problem):
        await source(shop, settings, more)


async def test_under_merge_a_reject_follows_its_file_through_corrections(shop):
    settings = "changed_files: replace, columns: {n: int}, bad_rows: {to: rejects, max: 2}"
    await source(shop, f"{MERGE}, {settings}")
    for last, rejects in ("2,x\n3,3", 1), ("2,x", 1), ("2,x\n4", 2), ("2,x\n4,4", 1), ("2,2", 0):
        await deliver(shop, a=f"id,n\n1,1\n{last}")
        assert len(await lines(shop)) == rejects


async def test_a_new_check_is_still_made_of_the_rows_that_are_there(shop):
    await source(shop, f"{APPEND}, {TYPED}")
    await deliver(shop, a="id,n\n1,\n")
    await source(shop, f"{APPEND}, checks: [{{not_null: n}}], {TYPED}")
    assert "not_null: n of shop.s failed for 1 row" in await refusal(shop, b="id,n\n2,2\n")


async def test_a_source_that_is_dropped_and_loaded_again_tells_of_each_row_once(shop):
    await source(shop, f"{APPEND}, {TYPED}")
    await deliver(shop, a="id,n\n1,1\n2,x\n3,3\n")
    await ended(await shop.client.drop("s"))
    await deliver(shop)
    assert await lines(shop) == [("in/a.csv", 3)]


def numbers_with(odd):
    return "id,n\n" + "".join(f"{row},{odd.get(row, row)}\n" for row in range(200))


@pytest.mark.parametrize("row", [0, 100, 199])
async def test_a_word_among_numbers_is_a_bad_row_in_a_first_load_too(shop, row):
    await source(shop, f"{APPEND}, bad_rows: {{to: rejects, max: 5}}")
    await deliver(shop, a=numbers_with({row: "abc"}))
    assert await shop.rows("s") == [(n, n) for n in range(200) if n != row]
    assert await lines(shop) == [("in/a.csv", row + 2)]
    preview = preview_files(Source(file="in/a.csv", bad_rows={"to": "rejects"}), shop.folder, 1)
    assert (preview.columns[1].type, preview.total, preview.bad) == ("bigint", 199, 1)


@pytest.mark.parametrize(
    "odd", [{100: "A7"}, {100: "abc", 101: "007"}, dict.fromkeys(range(90, 110), "abc")]
)
async def test_codes_and_many_words_still_make_a_column_text(shop, odd):
    await source(shop, f"{APPEND}, {SETTING_ASIDE}")
    await deliver(shop, a=numbers_with(odd))
    assert await shop.rows("s") == [(n, odd.get(n, str(n))) for n in range(200)]


async def test_a_row_of_units_is_no_bad_row(shop):
    await source(shop, f"{APPEND}, {SETTING_ASIDE}")
    assert "`skip_rows: 2`" in await refusal(shop, a=numbers_with({}).replace("\n", "\n,kg\n", 1))


@pytest.mark.parametrize("strategy", ["scd2", "merge, history: true"])
async def test_a_history_does_not_take_the_key_of_a_bad_row_for_missing(
    shop, strategy, monkeypatch
):
    async def present(table="s"):
        rows = await shop.db.fetch(f"select to_jsonb(t) ->> 'valid_to', id from shop.{table} t")
        return sorted(id_ for valid_to, id_ in rows if valid_to is None)

    monkeypatch.setenv("UPSTREAM", shop.servers.database_url)
    settings = f"table_strategy: {strategy}, key: id, delete_missing: true, {TYPED}"
    fetched = f"  u: {{postgres: '${{UPSTREAM}}', table: up, {settings}}}"
    await shop.define(f"sources:\n  s: {{file: 'in/*', {settings}}}\n{fetched}")
    await deliver(shop, a="id,n\n1,1\n2,2\n3,3\n4,4\n")
    await deliver(shop, b="id,n\n1,1\n2,x\n4,4\n5,x\n,6\n")
    assert await present() == [1, 2, 4]
    await deliver(shop, c="id,n\n1,1\n2,2\n7,7,7\n4,4\n")
    for unread in ("2,2,2", "two,2", "02,x"):
        error = await refusal(shop, d=f"id,n\n1,1\n{unread}\n4,4\n")
        assert "the key of a bad row cannot be read" in error
    await shop.db.execute(
        "create table up as select n as id, '1' as n from generate_series(1, 3) n"
    )
    await shop.run("u")
    await shop.db.execute("update up set n = 'x' where id = 2; delete from up where id = 3")
    await shop.run("u")
    assert await present("u") == [1, 2]
