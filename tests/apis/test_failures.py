"""What is tried again, and what stays private."""

import json

import pytest

from rerail.schemas.errors import StepError
from tests.apis.api import CUT_OFF, PAGE
from tests.apis.conftest import FEEDS

SOURCE = "sources: {issues: {dlt: 'feeds:%s', table_strategy: append}}"


@pytest.mark.slow
async def test_a_lost_connection_a_429_and_a_5xx_are_retried(shop, api):
    await shop.define(SOURCE % "issues")
    for id_ in range(5):
        api.put(id_, id_)
    # dlt gets over the first alone. Each pair after that outlasts it, and costs an attempt.
    api.faults = {1: [500], 2: [429, 429, 503, 503, CUT_OFF, CUT_OFF]}
    run = await shop.run("issues")
    assert (await shop.rows("issues"), run.steps[0].attempts) == (api.rows, 4)


SECRETIVE = """
AT_IMPORT = dlt.secrets["sources.at_import"]

@dlt.source
def private(token: str = dlt.secrets.value, region: str = dlt.config.value):
    print(token, AT_IMPORT, region)
    auth = {"type": "api_key", "name": "pass", "api_key": token, "location": "query"}
    params = {"sig": os.environ["UNDECLARED"]}
    return rest_api_resources(config(client={"auth": auth}, path=f"{token}/issues", params=params))

@dlt.resource
def careless(password: str = dlt.secrets.value):
    yield {"id": 1}
    raise ValueError(f"not with {password} or {AT_IMPORT}")

def misconfigured():
    print(os.environ["TRACKER_TOKEN"], os.environ["SORT_KEY"])
    token = os.environ["UNDECLARED"] * 3 + "\\n"
    return rest_api_resources(config(client={"auth": {"token": token}}))

@dlt.resource
def remembering(ctx, api_key: str = dlt.secrets.value):
    kept = {"next": f"/?key={api_key}", "refresh_token": "fresh", "page_token": "abcdefghijklmnop"}
    ctx.state["login"] = {name: kept[name] for name in (ctx.params["keep"], "page_token")}
    yield {"id": 1}
"""


@pytest.mark.slow
async def test_a_refused_login_fails_at_once_and_no_secret_is_kept(shop, api, monkeypatch):
    shop.write("feeds.py", FEEDS + SECRETIVE)
    shop.write(".dlt/secrets.toml", '[sources]\nat_import = "hush-1"\npassword = "hush-2"')
    monkeypatch.setenv("SOURCES__TOKEN", "hush-3/+")
    monkeypatch.setenv("SOURCES__REGION", "north")
    monkeypatch.setenv("UNDECLARED", "hush-4")
    monkeypatch.setenv("RUNTIME__LOG_LEVEL", "INFO")
    monkeypatch.setenv("TRACKER_TOKEN", "hush-7-undeclared")
    monkeypatch.setenv("SORT_KEY", "updated_at")
    monkeypatch.setenv("SOURCES__API_KEY", "hush-8-in-a-cursor")
    await shop.define("""
sources:
  a: {dlt: 'feeds:private'}
  b: {dlt: 'feeds:careless'}
  c: {dlt: 'feeds:misconfigured'}
  d: {dlt: 'feeds:remembering', table_strategy: append}
""")
    failed = await shop.run("c", expect="failed")
    assert "Bearer ***" in failed.steps[0].error
    assert "*** updated_at" in [line.text for line in await shop.client.logs(failed.id)]
    for key in ("next", "refresh_token"):
        failed = await shop.run("d", params={"keep": key}, expect="failed")
        assert f"has a secret under {key}" in failed.steps[0].error
    await shop.run("d", params={"keep": "page_token"})
    for status in (401, 403):
        api.faults, api.requests = {1: [status]}, []
        failed = await shop.run("a", expect="failed")
        ((_, query),) = api.requests
        assert (query["pass"], query["sig"]) == ("hush-3/+", "hush-4")
        assert failed.steps[0].error.startswith("The API refused the login.")
        assert "*** *** north" in [line.text for line in await shop.client.logs(failed.id)]
    assert (await shop.run("b", expect="failed")).steps[0].error.splitlines()[2:] == [
        '    raise ValueError(f"not with {password} or {AT_IMPORT}")',
        "ValueError: not with *** or ***",
    ]
    tables = "select schemaname, tablename from pg_tables where schemaname ~ '^rerail'"
    for schema, table in await shop.db.fetch(tables):
        assert not await shop.db.fetch(
            f"select t::text from {schema}.{table} t where t::text ~ 'hush'"
        )


TRACKED = """
from dlt.common.runtime import anon_tracker

def tracked(ctx):
    dlt.current.run_context()._global_dir = os.environ["HOME"]  # for root, it is not in HOME
    if ctx.params:  # as a pipeline would, which also writes a file
        anon_tracker.track("pipeline", "run", {})
        anon_tracker.disable_anon_tracker()  # which waits for what is being sent
    print("telemetry:", dlt.current.run_context().runtime_config.dlthub_telemetry)
    return issues()
"""


async def test_dlt_sends_no_telemetry_and_leaves_no_files(shop, api, monkeypatch, tmp_path):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("DLT_DATA_DIR", str(home))
    monkeypatch.setenv("RUNTIME__DLTHUB_TELEMETRY_ENDPOINT", f"{api.url}/telemetry")
    monkeypatch.setenv("RUNTIME__DLTHUB_TELEMETRY", "true")
    shop.write("feeds.py", FEEDS + TRACKED)
    await shop.define(SOURCE % "tracked")
    api.put(1, 1)
    await shop.run("issues")
    assert not [*home.iterdir()]
    assert sorted(it.name for it in shop.folder.iterdir()) == ["feeds.py", "rerail.yaml"]
    run = await shop.run("issues", params={"track": "yes"})
    assert "telemetry: False" in [line.text for line in await shop.client.logs(run.id)]
    assert {path for path, _ in api.requests} == {"/issues"}


async def test_without_the_extra_the_error_is_one_line(shop):
    shop.write("feeds.py", "import dlt")
    shop.write("jobs.py", "import sys\ndef hide(ctx):\n    sys.modules['dlt'] = None")
    hiding = "processes: {hide: {tasks: {it: {python: 'jobs:hide'}}}}"
    await shop.define(f"{SOURCE % 'issues'}\n{hiding}")
    await shop.run("hide")  # in the process that the source then gets
    failed = await shop.run("issues", expect="failed")
    assert failed.steps[0].error == "The key dlt needs Rerail's extra: pip install '.[dlt]'"


HOOKED = """
from dlt.sources.helpers.rest_client import RESTClient, paginators

@dlt.resource
def hooked():
    paginator = paginators.PageNumberPaginator(base_page=1, total_path=None)
    client = RESTClient(os.environ["API"], paginator=paginator, data_selector="data")
    yield from client.paginate("issues", hooks={"response": [lambda response, **_: response]})

@dlt.resource
def guessing():
    yield from RESTClient(os.environ["API"]).paginate("issues")

def ignoring():
    return rest_api_resources(config(response_actions=[{"content": "no more", "action": "ignore"}]))
"""


async def test_the_first_page_is_not_taken_for_the_only_one(shop, api):
    shop.write("feeds.py", FEEDS + HOOKED)
    await shop.define("sources: {a: {dlt: 'feeds:guessing'}}")
    for id_ in range(2 * PAGE):
        api.put(id_, 1)
    assert "Set the `paginator`" in (await shop.run("a", expect="failed")).error
    api.faults = {1: [(200, {"id": 7})]}
    await shop.run("a")
    assert await shop.rows("a") == [(7,)]


@pytest.mark.slow
async def test_an_error_is_not_taken_for_the_last_page(shop, api):
    shop.write("feeds.py", FEEDS + HOOKED)
    await shop.define("sources: {a: {dlt: 'feeds:hooked'}, b: {dlt: 'feeds:ignoring'}}")
    for id_ in range(3 * PAGE):
        api.put(id_, 1)
    await shop.run("a")
    for fault, words in [
        (400, "The API failed: 400"),
        ((200, {"ok": False, "error": "slow down"}), 'instead of rows: "slow down"'),
        ((200, {"data": None, "errors": [{"code": 7}]}), 'instead of rows: [{"code": 7}]'),
        ((200, {"data": [{"id": 1}], "errors": [7]}), "error beside its rows: [7]"),
        ((200, {"result": {"items": [{"id": 1}]}}), "for data, the answer has result.items"),
        ((200, {"datas": {"id": 1}}), "for data, the answer has datas"),
        ((200, "<html>"), "answer is not JSON"),
    ]:
        api.faults = {2: [fault]}
        error = (await shop.run("a", expect="failed")).steps[0].error
        assert words in error
        assert "\n" not in error
    assert await shop.rows("a") == api.rows
    api.faults = {2: [(200, {"error": "no more"})], 4: [(200, {"errors": []})]}
    await shop.run("b")
    await shop.run("a")
    assert (await shop.rows("a"), await shop.rows("b")) == (api.rows, api.rows[:PAGE])


@pytest.mark.parametrize(
    ("selector", "body", "outcome"),
    [
        ("data.edges[*].node", {"data": {"edges": []}, "links": [{}]}, []),
        ("data.edges[*].node", {"data": None}, []),
        ("data.edges[*].nod", {"data": {"edges": [{"node": {"id": 1}}]}}, "has node"),
        ("data[?(@.id > 1)]", {"data": [{"id": 1}]}, []),
        ("items", {"total": 0}, []),
        ("items", [{"id": 1}], "has a list"),
        ("errors", {"errors": [{"id": 1}]}, [{"id": 1}]),
        ("$", {"errors": [7]}, [{"errors": [7]}]),
        (None, {"errors": [{"id": 1}], "data": None}, "instead of rows"),
    ],
)
def test_a_selector_gives_no_rows_only_where_there_are_none(selector, body, outcome):
    from dlt.sources.helpers.rest_client import RESTClient
    from requests import Response

    from rerail.workers.hooks.dlt.pages import detected_selector, rows_of_page

    client, response = RESTClient(""), Response()
    response.status_code, response._content = 200, json.dumps(body).encode()
    try:
        rows = rows_of_page(client, response, selector or detected_selector(client, response))
    except StepError as error:
        assert isinstance(outcome, str) and outcome in str(error)
    else:
        assert rows == outcome
