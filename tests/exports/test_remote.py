"""Exports to a URL."""

import sys
from datetime import timedelta
from importlib import import_module

import pytest

from rerail.schemas.errors import DefinitionError, StepError, UnreachableError
from rerail.workers.exports.file_swap import FileSwap
from rerail.workers.runtime import attempts
from tests.destinations.support import notes
from tests.engine.conftest import idle_shop
from tests.engine.harness import ended
from tests.erase import support as erasing
from tests.exports.stores import HANG_UP, SECRET, delivered, ftp, kept, s3, store
from tests.redo.support import redo

__all__ = ["ftp", "idle_shop", "s3", "store"]

FILE = "out/n.csv"
ONE, TWO, THREE = b"n\n1\n", b"n\n2\n", b"n\n3\n"


async def define(shop, file=f"${{STORE}}/{FILE}", settings="", more="", **options):
    yaml = f"""
queries:
  number: {{sql: "select param('n')::int as n"}}
  inverse: {{sql: "select 1 / n as n from number"}}
exports:
  report: {{input: number, file: "{file}", {settings}}}
tracks:
  daily: {{roots: [number]}}
{more}"""
    return await shop.define(yaml, **options)


async def run(shop, n, **options):
    return await shop.run("daily", params={"n": str(n)}, **options)


def action(execution):
    return next(step.action for step in execution.steps if step.stage == "shop.report")


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(attempts, "_pause", lambda claim: timedelta())


async def test_it_is_written_skipped_undone_and_redone(shop, store):
    await define(shop)
    await run(shop, 1)
    await run(shop, 2)
    assert (delivered(store), kept(store)) == ({FILE: TWO}, [ONE])
    assert action(await run(shop, 2)) == "skip"
    await shop.rollback("report")  # the run that did nothing
    undo = await shop.rollback("report")
    assert (delivered(store), kept(store)) == ({FILE: ONE}, [TWO])
    await redo(shop, undo)
    assert (delivered(store), kept(store)) == ({FILE: TWO}, [ONE])
    await shop.rollback("report")
    await shop.rollback("report")
    assert delivered(store) == {}
    assert await erasing.traces(shop, value=SECRET) == []


@pytest.mark.slow
async def test_what_others_have_done_is_not_skipped_and_not_undone(shop, store):
    await define(shop)
    await run(shop, 1)
    for meddle in (lambda: store.delete(FILE), lambda: store.write(FILE, THREE)):
        meddle()
        assert (action(await run(shop, 1)), delivered(store)) == ("rebuild", {FILE: ONE})
    await run(shop, 2)
    store.write(FILE, THREE)
    foreseen = (await shop.client.preview_rollback("daily")).notes
    (said,) = notes(await shop.rollback("daily"))
    assert said.startswith("${STORE}/out/n.csv has been changed since it was exported")
    assert (foreseen, delivered(store)) == ((said,), {FILE: THREE})
    assert await shop.rows("number") == [(1,)]


@pytest.mark.slow
async def test_a_held_file_is_seen_by_no_source_until_it_is_published(shop, s3):
    reader = "sources: {back: {file: '${STORE}/out'}, all: {file: '${STORE}/**'}}"
    await define(shop, more=reader)
    await run(shop, 1)
    await shop.rollback(execution=(await run(shop, 0, expect="failed")).id)
    assert (delivered(s3), kept(s3)) == ({FILE: ONE}, [])
    held = await run(shop, 0, expect="failed")
    assert (delivered(s3), kept(s3)) == ({FILE: ONE}, [b"n\n0\n", ONE])
    await shop.run(roots=["back", "all"])
    assert await shop.rows("back") == await shop.rows("all") == [(1,)]
    await ended(await shop.client.publish(held.id))
    assert (delivered(s3), kept(s3)) == ({FILE: b"n\n0\n"}, [ONE])


@pytest.mark.slow
async def test_a_held_file_that_has_been_deleted_is_not_said_to_be_published(shop, s3):
    await define(shop)
    held = await run(shop, 0, expect="failed")
    s3.delete(*s3.names())
    failed = await ended(await shop.client.publish(held.id), "failed")
    assert "is not in .rerail-undo" in failed.error
    await shop.run("report")
    assert delivered(s3) == {FILE: b"n\n0\n"}


@pytest.mark.slow
async def test_kept_files_expire_and_are_written_again_for_a_rollback(shop, s3):
    await shop.define("""
        sources: {orders: {file: in/*.csv, table_strategy: append}}
        exports: {report: {input: orders, file: '${STORE}/n.csv', keep_runs: 1, keep_for: 0}}
    """)
    loads = []
    for n in (1, 2, 3):
        shop.write(f"in/{n}.csv", f"n\n{n}\n")
        loads.append(await shop.run(roots=["orders"]))
    await ended(await shop.client.cleanup())
    assert kept(s3) == [b"n\n1\n2\n"]
    await shop.rollback(execution=loads[1].id, cascade=True)
    assert delivered(s3) == {"n.csv": ONE}


@pytest.mark.slow
async def test_a_retraction_writes_the_file_again(shop, s3):
    await shop.define("""
        sources: {orders: {file: in/*.csv, table_strategy: append}}
        exports: {report: {input: orders, file: '${STORE}/n.csv'}}
    """)
    shop.write("in/1.csv", "n\n1\n")
    shop.write("in/2.csv", "n\n2\n")
    await shop.run(roots=["orders"])
    await ended(await shop.client.retract("orders", file="in/1.csv"))
    assert delivered(s3) == {"n.csv": TWO}


@pytest.mark.slow
async def test_an_erase_purges_the_kept_files(shop, s3):
    await shop.define(erasing.PROJECT.replace("out/list.csv", "'${STORE}/list.csv'"))
    for number, line in enumerate([f"1,{erasing.ADA}", "2,bo", "3,cy"]):
        await erasing.load(shop, number, line)
    await shop.rollback("daily")
    assert len(kept(s3)) == 2
    await erasing.erase(shop)
    assert (delivered(s3), kept(s3)) == ({"list.csv": b"id,email\n2,bo\n"}, [])


@pytest.mark.slow
async def test_a_branch_asks_nothing_of_the_store_until_it_is_promoted(shop, s3):
    async def select(n, **options):
        yaml = "exports: {report: {input: q, file: '${STORE}/n.csv'}}\n"
        await shop.define(f"{yaml}queries: {{q: {{sql: select {n} as n}}}}", **options)

    await select(1)
    await shop.run(roots=["q"])
    asked = []
    s3.fault = asked.append
    await select(2, branch="b")
    await shop.run(branch="b")
    assert (shop.folder / ".rerail/branches/b/shop.report/n.csv").read_bytes() == TWO
    assert asked == []
    promotion = await shop.promote()
    assert delivered(s3) == {"n.csv": TWO}
    await shop.rollback(execution=promotion.id)
    assert delivered(s3) == {"n.csv": ONE}


@pytest.mark.slow
@pytest.mark.parametrize("earlier", [{}, {FILE: ONE}], ids=["new", "replacing"])
async def test_each_move_can_be_cut_short_at_each_write_and_made_again(s3, tmp_path, earlier):
    def refuse_once(request):
        if request.method in ("PUT", "DELETE") and (request.method, request.path) not in refused:
            refused.add((request.method, request.path))
            return 503
        return None

    async def insist(move):
        refused.clear()
        while True:
            try:
                return await move(file)
            except UnreachableError:
                assert delivered(s3) in (earlier, {FILE: TWO})

    for name, content in earlier.items():
        s3.write(name, content)
    swap, refused = FileSwap(tmp_path, f"${{STORE}}/{FILE}", 7), set()
    async with swap.staging(1) as staged:
        staged.draft.write_bytes(TWO)
        file, _ = await swap.prepare(staged)
    s3.fault = refuse_once
    for _ in range(2):  # the staged object is still there after the second
        with pytest.raises(UnreachableError):
            await swap.put_in_place(file)
    assert delivered(s3) == {FILE: TWO}
    for _ in range(2):
        assert [await insist(swap.undo), await insist(swap.undo)] == [None, None]
        assert (delivered(s3), kept(s3)) == (earlier, [TWO])
        await insist(swap.redo)
        assert (delivered(s3), kept(s3)) == ({FILE: TWO}, [*earlier.values()])


@pytest.mark.slow
async def test_an_outage_is_outlasted_or_resumed(shop, s3, hurried):
    def is_placing(request):
        return request.method == "PUT" and request.path.endswith(FILE)

    await define(shop)
    statuses = [429, HANG_UP]
    s3.fault = lambda request: request.method == "PUT" and statuses and statuses.pop()
    await run(shop, 1)
    assert (delivered(s3), kept(s3), statuses) == ({FILE: ONE}, [], [])

    s3.fault = lambda request: is_placing(request) and 503
    failed = await run(shop, 2, expect="failed")
    assert "Cannot reach ${STORE}/out/n.csv: HTTP status 503. The tables are pub" in failed.error
    assert (await shop.rows("number"), delivered(s3)) == ([(2,)], {FILE: ONE})
    s3.fault = lambda request: None
    await ended(await shop.client.resume(failed.id))
    assert delivered(s3) == {FILE: TWO}


@pytest.mark.slow
async def test_a_file_that_is_resumed_late_does_not_replace_a_newer_one(shop, s3):
    async def export(n, name, **options):
        return await shop.run("daily", params={"n": str(n), "name": name}, **options)

    await define(shop, "${STORE}/{name}.csv")
    s3.fault = lambda request: request.method == "PUT" and request.path.endswith("/a.csv") and 403
    failed = await export(1, "a", expect="failed")
    await export(2, "b")
    s3.fault = lambda request: None
    await export(3, "a")
    await ended(await shop.client.resume(failed.id))
    assert delivered(s3) == {"a.csv": THREE, "b.csv": TWO}


@pytest.mark.slow
async def test_a_store_that_is_away_is_not_taken_to_lack_the_file(shop, s3, hurried):
    await define(shop)
    first = await run(shop, 1)
    s3.fault = lambda request: HANG_UP
    (planned,) = (await shop.client.plan("report")).steps
    assert planned.why == "only its run sees its files"
    statuses = [500, HANG_UP]
    s3.fault = lambda request: statuses and statuses.pop()
    assert (action(await run(shop, 1)), statuses) == ("skip", [])
    statuses = [500, HANG_UP]
    await shop.rollback(execution=first.id, cascade=True)
    assert (delivered(s3), statuses) == ({}, [])


@pytest.mark.slow
async def test_a_file_that_cannot_be_put_in_place_holds_up_no_other(shop, s3):
    await shop.define("""
        queries: {q: {sql: select 1 as n}}
        exports: {a: {input: q, file: '${STORE}/a.csv'}, b: {input: q, file: '${STORE}/b.csv'}}
    """)
    placed = []

    def refuse_the_first(request):
        if request.method == "PUT" and request.path.endswith(".csv"):
            placed.append(request.path)
            return request.path == placed[0] and 403
        return None

    s3.fault = refuse_the_first
    await shop.run(roots=["q"], expect="failed")
    assert list(delivered(s3).values()) == [ONE]


@pytest.mark.slow
async def test_a_store_that_refuses_does_not_keep_the_tables_from_going_back(shop, s3, caplog):
    await define(shop)
    await run(shop, 1)
    await run(shop, 2)
    s3.fault = lambda request: 403
    refusal = "Cannot write ${STORE}/out/n.csv: HTTP status 403."
    preview = await shop.client.preview_rollback("daily")
    assert (preview.refusal, refusal in preview.notes[0]) == (None, True)
    failed = await shop.rollback("daily", expect="failed")
    assert refusal in failed.error
    assert (await shop.rows("number"), delivered(s3)) == ([(1,)], {FILE: TWO})
    s3.fault = lambda request: None
    await ended(await shop.client.resume(failed.id))
    assert delivered(s3) == {FILE: ONE}
    assert SECRET not in caplog.text
    assert await erasing.traces(shop, value=SECRET) == []


@pytest.mark.slow
async def test_an_export_can_leave_a_store_that_refuses_it(shop, s3):
    await define(shop, settings="keep_runs: 1, keep_for: 0")
    await run(shop, 1)
    await run(shop, 2)
    s3.fault = lambda request: 403
    failed = await run(shop, 3, expect="failed")
    assert next(it.attempts for it in failed.steps if "HTTP status 403" in (it.error or "")) == 1
    await define(shop, FILE, "keep_runs: 1, keep_for: 0")
    for n in (1, 2, 3):
        await run(shop, n)
    assert (shop.folder / FILE).read_bytes() == THREE


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("${STORE}-gone/a.csv", "its bucket is not there"),
        ("s4://bucket/a.csv", "does not know its protocol"),
        ("http://127.0.0.1/a.csv", "needs a store"),
        ("simplecache::${STORE}/a.csv", "needs a store"),
        ("${STORE}.csv", "needs a path"),
        *((f"${{STORE}}/{it}.csv", "needs a path") for it in ("*", "a?", "[a]", "a::b", "../a")),
    ],
)
async def test_a_url_that_names_no_one_object_is_refused(s3, tmp_path, url, complaint):
    swap = FileSwap(tmp_path, url, 7)
    with pytest.raises(StepError, match=complaint) as raised:
        async with swap.staging(1) as staged:
            await swap.prepare(staged)
    assert (SECRET in str(raised.value), s3.names()) == (False, [])


async def test_a_parameter_is_taken_as_it_is(shop, store):
    await define(shop, "${STORE}/{name}.csv")
    await shop.run("daily", params={"n": "1", "name": "ö a+b%20c@d"})
    assert delivered(store) == {"ö a+b%20c@d.csv": ONE}
    await shop.rollback("daily")
    assert delivered(store) == {}


async def test_a_variable_may_end_in_a_slash(shop, s3, monkeypatch):
    monkeypatch.setenv("STORE", f"s3://{s3.bucket}/")
    await define(shop)
    await run(shop, 1)
    assert delivered(s3) == {FILE: ONE}


async def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "s3fs", None)
    monkeypatch.delitem(import_module("fsspec.registry")._registry, "s3", raising=False)
    with pytest.raises(StepError, match=r"^Cannot write s3://a/b.csv: .*`pip install s3fs`.$"):
        await FileSwap(tmp_path, "s3://a/b.csv", 7).digest()


@pytest.mark.parametrize("url", [f"ftp://me:{SECRET}@host/a.csv", f"s3://b/a?key={SECRET}.csv"])
async def test_a_definition_holds_no_credentials(idle_shop, url):
    with pytest.raises(DefinitionError, match="in its URL") as raised:
        await define(idle_shop, url)
    assert SECRET not in str(raised.value)
