import json
import logging
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from rerail.notifications import notify
from rerail.schemas.errors import StepError


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def pager(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.status = [], 200
        server.url = f"json://127.0.0.1:{server.server_port}/t0ken"
        monkeypatch.setenv("PAGER_URL", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


async def test_the_text_arrives_as_it_is(pager):
    body = "<b>5 < 6</b> *é* :smile: ${PAGER_URL} C:\\new\nsecond line"
    await notify("${PAGER_URL}", "Month closed", body)
    assert [(m["title"], m["message"]) for m in pager.received] == [("Month closed", body)]


async def test_a_failure_never_shows_the_url(pager, caplog):
    caplog.set_level(logging.DEBUG)
    pager.status = 500
    for url in ("${PAGER_URL}", pager.url, "nothing://t0ken", "t0ken"):
        with pytest.raises(StepError, match="The notification URL") as raised:
            await notify(url, "Title", "Body")
        assert "t0ken" not in str(raised.value) + caplog.text
    assert len(pager.received) == 2


async def test_an_unset_variable_is_named():
    with pytest.raises(StepError, match="NO_SUCH_PAGER is not set"):
        await notify("${NO_SUCH_PAGER}", "Title", "Body")
