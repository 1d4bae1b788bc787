import pytest

from tests.apis.api import serving
from tests.engine.conftest import shop

__all__ = ["shop"]

FEEDS = """
import os
import dlt
from dlt.sources.rest_api import rest_api_resources, rest_api_source

def config(*more, client={}, **endpoint):
    paginator = {"type": "page_number", "base_page": 1, "total_path": None}
    endpoint = {"path": "issues", **endpoint}
    return {
        "client": {"base_url": os.environ["API"], "paginator": paginator, **client},
        "resource_defaults": {"endpoint": {"data_selector": "data"}},
        "resources": [{"name": "issues", "primary_key": "id", "endpoint": endpoint}, *more],
    }

SINCE = {"start_param": "since", "cursor_path": "version", "initial_value": 0}

def issues():
    return rest_api_source(config(incremental=SINCE))

def all_issues():
    return rest_api_resources(config())
"""


@pytest.fixture
def api(shop, monkeypatch):
    """And `feeds.py`, which reads it. dlt itself tries each request twice, with no pause."""
    shop.write("feeds.py", FEEDS)
    with serving() as api:
        monkeypatch.setenv("API", api.url)
        monkeypatch.setenv("RUNTIME__REQUEST_MAX_ATTEMPTS", "2")
        monkeypatch.setenv("RUNTIME__REQUEST_BACKOFF_FACTOR", "0")
        yield api
