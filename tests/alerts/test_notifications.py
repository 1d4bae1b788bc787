"""One message at a time."""

import logging

import pytest

from rerail.notifications import notify
from rerail.schemas.errors import StepError
from rerail.schemas.notices import Message
from tests.alerts.pagers import Jira, Opsgenie, PagerDuty, SplunkOnCall


def message(severity, key="a", body="Body"):
    return Message("Title", body, severity, key)


async def test_the_text_arrives_as_it_is(chat):
    body = "<b>5 < 6</b> *é* :smile: ${CHAT} C:\\new\nsecond line"
    await notify("${CHAT}", message("info", body=body))
    assert [(it["title"], it["message"]) for it in chat.received] == [("Title", body)]


@pytest.mark.parametrize("severity", ["failure", "success"])
async def test_a_failure_never_shows_the_url(services, caplog, severity):
    caplog.set_level(logging.DEBUG)
    for service in services.values():
        service.faults = ["refused"] * 2
    for url in ("${CHAT}", *(it.url for it in services.values()), "nothing://t0ken", "t0ken"):
        with pytest.raises(StepError, match="The notification URL") as raised:
            await notify(url, message(severity))
        shown = str(raised.value) + caplog.text
        assert "t0ken" not in shown and "api0key" not in shown


async def test_an_unset_variable_is_named():
    with pytest.raises(StepError, match="NO_SUCH_PAGER is not set"):
        await notify("${NO_SUCH_PAGER}", message("info"))


@pytest.mark.parametrize(
    ("kind", "query"),
    [
        (PagerDuty, "?dedup=all&action=trigger&region=eu"),
        (Opsgenie, "?alias=all&entity=all&action=new&region=eu"),
        (Jira, "?alias=all&action=new"),
        (SplunkOnCall, "/all?action=critical"),
    ],
)
async def test_no_setting_of_a_url_merges_incidents_or_keeps_one_open(services, kind, query):
    pager = services[kind]
    for key in "aab":
        await notify(pager.url + query, message("failure", key, body="long " * 300))
    await notify(pager.url + query, message("success", "a"))
    assert (pager.opened, list(pager.open)) == (2, ["b"])


async def test_a_warning_is_less_urgent_than_a_failure(services, pagers):
    for pager in pagers:
        for severity in ("failure", "warning"):
            await notify(pager.url, message(severity, key=severity))
    sent = {kind: it.open.values() for kind, it in services.items()}
    assert [it["payload"]["severity"] for it in sent[PagerDuty]] == ["critical", "warning"]
    assert [it["message_type"] for it in sent[SplunkOnCall]] == ["CRITICAL", "WARNING"]
    for kind in (Opsgenie, Jira):
        urgencies = [(it["priority"], len(it["responders"])) for it in sent[kind]]
        assert urgencies == [("P3", 2), ("P4", 2)]
