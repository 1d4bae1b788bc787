import asyncio

import pytest

from rerail import Context


@pytest.mark.parametrize("kind", ["def", "async def"])
async def test_a_hook_gets_its_context_and_returns_json(bench, servers, kind):
    jobs = f"""
        import os
        from rerail import Context
        {kind} run(ctx: Context):
            names = ["RERAIL_DATABASE_URL", "RERAIL_REDIS_URL", "RERAIL_EXECUTION"]
            given = [ctx.params, ctx.idempotency_key, ctx.result, ctx.progress, os.getcwd()]
            return given + [os.environ[name] for name in names]
    """
    assert await bench.call(jobs, result={"id": 10**30}, progress=[1]) == [
        *({"day": "mon"}, "key", {"id": 10**30}, [1], str(bench.folder)),
        *(servers.database_url, servers.redis_url, "7"),
    ]


async def test_a_checkpoint_is_saved_before_the_hook_goes_on(bench):
    jobs = """
        import asyncio, pathlib
        async def run(ctx):
            saved = pathlib.Path("saved").read_text
            seen = [saved()]
            ctx.checkpoint("plain")
            seen.append(saved())
            await ctx.checkpoint("awaited")
            seen.append(saved())
            await asyncio.to_thread(ctx.checkpoint, "thread")
            return [*seen, saved(), ctx.progress]
    """

    async def save(text="started"):
        await bench.logs()  # a round trip, which gives the hook a chance to run ahead
        (bench.folder / "saved").write_text(text)

    seen = await bench.call(jobs, on_start=save, on_checkpoint=save)
    assert seen == ["started", "plain", "awaited", "thread", "thread"]


async def test_a_checkpoint_that_cannot_be_saved_stops_the_hook(bench):
    async def refuse(_):
        raise ConnectionError

    with pytest.raises(ConnectionError):
        await bench.call("def run(ctx): ctx.checkpoint(1); open('on', 'w')", on_checkpoint=refuse)
    assert not (bench.folder / "on").exists()


def test_a_context_can_be_made_in_a_users_own_test():
    context = Context(params={"day": "mon"})
    context.checkpoint(3)
    assert context.progress == 3


async def test_code_comes_from_the_version_and_never_mixes(bench):
    for name in ("helper.py", "unapplied.py"):
        (bench.folder / name).write_text("WORD = 'checkout'")
    jobs = "import helper\ndef run(ctx): return helper.WORD"
    for name, word in [("shop", "one"), ("shop", "two"), ("bank", "three"), ("shop", "one")]:
        assert await bench.call(jobs, name=name, files={"helper.py": f"WORD = {word!r}"}) == word
    assert "No module named 'unapplied'" in await bench.failure(jobs, "unapplied:run")


async def test_packages_and_installed_modules_are_found(bench):
    files = {"workers/book.py": "from . import rate\ndef run(ctx): return rate.X"}
    assert await bench.call("", "workers.book:run", files=files | {"workers/rate.py": "X = 2"}) == 2
    assert await bench.call("", "operator:truth") is True


async def test_each_call_starts_in_the_projects_folder_with_the_workers_environment(bench):
    jobs = """
        import os
        def run(ctx):
            found = [os.getcwd(), os.environ.get("LEFT_OVER"), os.getpid()]
            os.chdir("/")
            os.environ["LEFT_OVER"] = "yes"
            return found
    """
    assert await bench.call(jobs) == await bench.call(jobs)
    bench.folder /= "not mounted"
    assert (await bench.call(jobs))[0] != "/"


async def test_an_error_shows_only_the_users_frames(bench):
    jobs = """
        from lib import sums
        async def run(ctx):
            try:
                sums.share(1)
            except ZeroDivisionError as error:
                raise ValueError("no share") from error
    """
    error = await bench.failure(jobs, files={"lib/sums.py": "def share(n):\n    return n / 0"})
    assert [line.strip() for line in error.splitlines() if "File" in line] == [
        'File "jobs.py", line 4, in run',
        'File "lib/sums.py", line 2, in share',
        'File "jobs.py", line 6, in run',
    ]
    assert error.endswith("ValueError: no share")


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("os._exit(3)", "exited with status 3"),
        ("os._exit(0)", "exited with status 0"),
        ("sys.exit('enough')", "SystemExit: enough"),
        ("ctypes.string_at(0)", "signal 11"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input()", "EOFError"),
        ("ctx.checkpoint({1})", "The checkpoint is not JSON"),
        (r"raise OSError('\0\ud800' + 'long ' * 10**6)", "long long"),
    ],
)
async def test_any_way_of_failing_names_the_line_and_spares_the_next_call(bench, statement, reason):
    jobs = f"import ctypes, os, sys\ndef run(ctx):\n    {statement}\ndef fine(ctx): return 1"
    error = await bench.failure(jobs)
    assert f'File "jobs.py", line 3, in run\n    {statement}' in error
    assert reason in error and "runner.py" not in error
    assert len(error.encode()) < 9000 and "\0" not in error
    assert await bench.call(jobs, "jobs:fine") == 1


async def test_a_result_must_be_json_that_postgresql_can_keep(bench):
    jobs = "loop = []; loop.append(loop)\ndef run(ctx): return eval(ctx.result)"
    for value in ("{1}", "float('nan')", r"{'\0': 1}", r"'\ud800'", "loop", "[{1: 3}]"):
        assert "What jobs:run returned is not JSON" in await bench.failure(jobs, result=value)
    assert "limit of 16 MB" in await bench.failure(jobs, result="'x' * 17_000_000")
    assert len(await bench.call(jobs, result="'x' * 16_000_000")) == 16_000_000


@pytest.mark.parametrize(
    ("jobs", "target", "reason"),
    [
        ("import absent", "jobs:run", 'File "jobs.py", line 1, in <module>'),
        ("def run(:", "jobs:run", 'File "jobs.py", line 1'),
        ("import os; os._exit(1)", "jobs:run", 'File "jobs.py", line 1, in <module>'),
        ("def runs(ctx): pass", "jobs:run", "jobs has no function run. Did you mean runs?"),
        ("run = 1", "jobs:run", "jobs:run is not a function"),
        ("", "signal:run", "Rename signal.py"),
    ],
)
async def test_a_hook_that_cannot_be_imported_never_starts(bench, jobs, target, reason):
    started = asyncio.Event()

    async def on_start():
        started.set()

    error = await bench.failure(jobs, target, files={"signal.py": ""}, on_start=on_start)
    assert reason in error and "importlib" not in error
    assert not started.is_set()


async def test_a_hook_can_use_a_process_pool(bench):
    jobs = """
        import multiprocessing
        def double(n): return 2 * n
        def run(ctx):
            with multiprocessing.get_context(ctx.result).Pool(1) as pool:
                return pool.map(double, [1, 2])
    """
    for method in ("fork", "spawn"):
        assert await bench.call(jobs, result=method) == [2, 4]


@pytest.mark.parametrize("statement", ["return [url]", "ctx.checkpoint({'next': url})"])
async def test_a_credential_is_not_stored(bench, monkeypatch, statement):
    monkeypatch.setenv("API_TOKEN", "open-sesame-open-sesame")
    jobs = f"import os\nurl = '/?t=' + os.environ['API_TOKEN']\ndef run(ctx): {statement}"
    error = await bench.failure(jobs)
    assert "holds the value of API_TOKEN" in error
    assert "sesame" not in error
