"""Loopback stand-ins for pagers. Each refuses what its vendor's API would, and keeps incidents."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from uuid import uuid4


class Pager:
    url: str  # for apprise

    def __init__(self):
        self.open = {}  # each incident's first request, by key
        self.opened = 0
        self.faults = []  # what befalls the next requests: "refused", or "answer lost"
        self.complaints = []

    @property
    def titles(self):
        return sorted(self.title(it) for it in self.open.values())

    def _trigger(self, key, request):
        self.opened += key not in self.open
        self.open.setdefault(key, request)


class PagerDuty(Pager):
    url = "pagerduty://routing0key@api0key"

    def receive(self, path, headers, request):
        assert (path, request["routing_key"]) == ("/v2/enqueue", "routing0key")
        assert len(request.get("dedup_key", "")) <= 255
        if request["event_action"] == "resolve":
            self.open.pop(request["dedup_key"], None)
        else:
            payload = request["payload"]
            assert request["event_action"] == "trigger" and payload["source"]
            assert payload["severity"] in ("critical", "error", "warning", "info")
            assert 0 < len(payload["summary"]) <= 1024
            self._trigger(request.get("dedup_key", uuid4()), request)
        return 202, {"status": "success"}

    def title(self, request):
        return request["payload"]["summary"].splitlines()[0]


class Opsgenie(Pager):
    url = "opsgenie://api0key/#data/@ann"
    alerts = "/v2/alerts"

    def receive(self, path, headers, request):
        assert headers["Authorization"] == "GenieKey api0key"
        if path == self.alerts:
            assert 0 < len(request["message"]) <= 130 and len(request.get("alias", "")) <= 512
            assert re.fullmatch("P[1-5]", request["priority"])
            self._trigger(request.get("alias", uuid4()), request)
        else:
            closing = re.fullmatch(rf"{self.alerts}/([\w-]+)/close\?identifierType=alias", path)
            assert closing and request.keys() <= {"user", "source", "note"}
            self.open.pop(closing[1], None)
        return 202, {"result": "Request will be processed", "requestId": str(uuid4())}

    def title(self, request):
        return request["message"]


class Jira(Opsgenie):
    url = "jira://api0key/#data/@ann"
    alerts = "/jsm/ops/integration/v2/alerts"


class SplunkOnCall(Pager):
    """It is set to open incidents for warnings too."""

    url = "splunk://data@api0key"

    def receive(self, path, headers, request):
        assert path == "/integrations/generic/20131114/alert/api0key/data"
        if request["message_type"] in ("CRITICAL", "WARNING"):
            self._trigger(request["entity_id"], request)
        elif request["message_type"] == "RECOVERY":
            self.open.pop(request["entity_id"], None)
        else:
            assert request["message_type"] == "INFO"
        return 200, {"result": "success", "entity_id": request["entity_id"]}

    def title(self, request):
        return request["entity_display_name"]


class Chat(Pager):
    url = "json://{address}/t0ken"

    def __init__(self):
        super().__init__()
        self.received = []

    def receive(self, path, headers, request):
        self.received.append(request)
        return 200, {}


@contextmanager
def serving(pager):
    """Gives its host and port."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            fault = pager.faults.pop(0) if pager.faults else None
            status, answer = 503, {}
            try:
                if fault != "refused":
                    status, answer = pager.receive(self.path, self.headers, request)
            except (AssertionError, KeyError):
                pager.complaints.append((self.path, request))
            self.send_response(503 if fault else status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
    assert pager.complaints == []
