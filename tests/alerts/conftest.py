import re
import socket
from contextlib import ExitStack

import pytest
from apprise.plugins import jira, opsgenie, pagerduty, splunk

from tests.alerts.pagers import Chat, Jira, Opsgenie, PagerDuty, SplunkOnCall, serving
from tests.engine.harness import open_shop

REGIONS = {
    PagerDuty: pagerduty.PAGERDUTY_API_LOOKUP,
    Opsgenie: opsgenie.OPSGENIE_API_LOOKUP,
    Jira: jira.JIRA_API_LOOKUP,
}


@pytest.fixture
def services(monkeypatch):
    """One of each, by its type, in place of its vendor's host and named in a variable."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **kwargs):
        assert host in ("127.0.0.1", "localhost")
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setenv("no_proxy", "*")
    found = {kind: kind() for kind in (PagerDuty, Opsgenie, Jira, SplunkOnCall, Chat)}
    with ExitStack() as exits:
        for kind, service in found.items():
            address = exits.enter_context(serving(service))
            service.url = service.url.format(address=address)
            monkeypatch.setenv(kind.__name__.upper(), service.url)
            for region, url in REGIONS.get(kind, {}).items():
                monkeypatch.setitem(REGIONS[kind], region, moved(url, address))
            if kind is SplunkOnCall:
                plugin = splunk.NotifySplunk
                monkeypatch.setattr(plugin, "notify_url", moved(plugin.notify_url, address))
        yield found


def moved(url, address):
    return re.sub("^https://[^/]+", f"http://{address}", url)


@pytest.fixture
def chat(services):
    return services[Chat]


@pytest.fixture
def pagers(services):
    return [it for kind, it in services.items() if kind is not Chat]


@pytest.fixture
async def shop(services, servers, tmp_path):
    async with open_shop(servers, tmp_path) as shop:
        yield shop


async def all_told(shop):
    """Waits until every notice has been sent or given up, and cuts their pauses short."""
    await shop.until("""
        with hurried as (
            update rerail.notices set not_before = now()
            where error is not null and not_before between now() and now() + interval '30 s'
        )
        select not exists (select from rerail.executions where is_to_be_told)
           and not exists (select from rerail.notices where not_before is not null)
    """)
